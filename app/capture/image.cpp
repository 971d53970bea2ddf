#include "app/capture/image.h"

#include <png.h>

#include <stdexcept>

#include "engine/io/files.h"

namespace topple::app {
namespace {

std::string encode_png(const Image& image) {
  png_image header{.version = PNG_IMAGE_VERSION,
                   .width = static_cast<png_uint_32>(image.size.width),
                   .height = static_cast<png_uint_32>(image.size.height),
                   .format = PNG_FORMAT_RGB};
  std::string bytes(PNG_IMAGE_PNG_SIZE_MAX(header), '\0');
  png_alloc_size_t size = bytes.size();
  if (png_image_write_to_memory(&header, bytes.data(), &size, 0, image.rgb.data(), 0, nullptr) == 0) {
    throw std::runtime_error(std::string("cannot encode a PNG: ") + header.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace

void write_png(const Image& image, const std::filesystem::path& path) {
  OutputFile file(path);
  file.write(encode_png(image));
  file.commit();
}

}  // namespace topple::app
