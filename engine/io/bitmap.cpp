#include "engine/io/bitmap.h"

#include <fmt/format.h>
#include <png.h>
#include <turbojpeg.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <string_view>

#include "engine/io/blame.h"
#include "engine/io/exif.h"
#include "engine/io/files.h"

namespace topple {
namespace {

constexpr std::size_t most_megabytes = 1000;

/// An honest progressive JPEG has about ten, and each is a pass over the whole picture.
constexpr int most_scans = 500;
/// The most that zlib's format can expand by.
constexpr std::size_t deflate_ratio = 1032;

void check_pixels(std::int64_t width, std::int64_t height, std::int64_t most) {
  if (width * height > most)
    throw InputError(fmt::format("is {}x{}, which is past the limit of {} pixels", width, height, most));
}

Bitmap blank(std::int64_t width, std::int64_t height, int channels, int sample_bytes) {
  return {static_cast<int>(width), static_cast<int>(height), channels, sample_bytes,
          std::vector<std::uint8_t>(width * height * channels * sample_bytes)};
}

struct PngReader {
  PngReader() = default;
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }

  png_structp png = png_create_read_struct(
      PNG_LIBPNG_VER_STRING, nullptr,
      [](png_structp, const char* cause) { throw InputError(fmt::format("is a damaged PNG: {}", cause)); },
      [](png_structp, const char*) {});
  png_infop info = png_create_info_struct(png);
};

// libpng's one-call reader would change the gamma of a 16-bit file.
Bitmap decode_png(std::string_view file, std::int64_t most_pixels) {
  const PngReader reader;
  png_set_read_fn(reader.png, &file, [](png_structp png, png_bytep to, std::size_t count) {
    auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (count > rest.size()) png_error(png, "it ends too soon");
    rest.remove_prefix(rest.copy(reinterpret_cast<char*>(to), count));
  });
  png_read_info(reader.png, reader.info);
  const std::uint32_t width = png_get_image_width(reader.png, reader.info);
  const std::uint32_t height = png_get_image_height(reader.png, reader.info);
  check_pixels(width, height, most_pixels);
  if (png_get_rowbytes(reader.png, reader.info) * height > deflate_ratio * file.size())
    png_error(reader.png, "it ends too soon");
  png_set_expand(reader.png);
  png_set_interlace_handling(reader.png);
  png_read_update_info(reader.png, reader.info);
  Bitmap bitmap =
      blank(width, height, png_get_channels(reader.png, reader.info), png_get_bit_depth(reader.png, reader.info) / 8);
  std::vector<png_bytep> rows(bitmap.height);
  for (std::size_t row = 0; row < rows.size(); ++row)
    rows[row] = &bitmap.bytes[bitmap.bytes.size() / rows.size() * row];
  png_read_image(reader.png, rows.data());
  return bitmap;
}

Bitmap decode_jpeg(std::string_view file, std::int64_t most_pixels) {
  const std::unique_ptr<void, void (*)(tjhandle)> decoder(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  const auto require = [&](int status) {
    if (status != 0) throw InputError(fmt::format("cannot be read as a JPEG: {}", tj3GetErrorStr(decoder.get())));
  };
  const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
  require(tj3DecompressHeader(decoder.get(), bytes, file.size()));
  const int width = tj3Get(decoder.get(), TJPARAM_JPEGWIDTH);
  const int height = tj3Get(decoder.get(), TJPARAM_JPEGHEIGHT);
  if (width < 1 || height < 1) throw InputError("cannot be read as a JPEG: it holds no picture");
  check_pixels(width, height, most_pixels);
  require(tj3Set(decoder.get(), TJPARAM_SCANLIMIT, most_scans));
  require(tj3Set(decoder.get(), TJPARAM_STOPONWARNING, 1));
  Bitmap bitmap = blank(width, height, 3, 1);
  require(tj3Decompress8(decoder.get(), bytes, file.size(), bitmap.bytes.data(), 0, TJPF_RGB));
  return bitmap;
}

Bitmap upright(Bitmap stored, Orientation orientation) {
  if (orientation == Orientation{}) return stored;
  Bitmap shown = stored;
  if (orientation.transposed) std::swap(shown.width, shown.height);
  const std::size_t pixel = stored.channels;
  for (int row = 0; row < shown.height; ++row) {
    for (int column = 0; column < shown.width; ++column) {
      std::size_t x = orientation.mirrored ? shown.width - 1 - column : column;
      std::size_t y = orientation.flipped ? shown.height - 1 - row : row;
      if (orientation.transposed) std::swap(x, y);
      std::memcpy(&shown.bytes[(std::size_t{1} * row * shown.width + column) * pixel],
                  &stored.bytes[(y * stored.width + x) * pixel], pixel);
    }
  }
  return shown;
}

}  // namespace

std::array<float, 4> Bitmap::at(int column, int row) const {
  const std::uint8_t* pixel = &bytes[(std::size_t{1} * row * width + column) * channels * sample_bytes];
  const auto sample = [&](int channel) {
    if (sample_bytes == 1) return static_cast<float>(pixel[channel]) / 255;
    return static_cast<float>(pixel[2 * channel] * 256 + pixel[2 * channel + 1]) / 65535;
  };
  const float alpha = channels % 2 == 0 ? sample(channels - 1) : 1;
  if (channels <= 2) return {sample(0), sample(0), sample(0), alpha};
  return {sample(0), sample(1), sample(2), alpha};
}

Bitmap read_bitmap(const std::filesystem::path& path, std::int64_t most_pixels) {
  const std::string file = read_file(path, most_megabytes);
  return blaming(path.string(), [&] {
    if (file.starts_with("\x89PNG")) return decode_png(file, most_pixels);
    if (file.starts_with("\xFF\xD8")) return upright(decode_jpeg(file, most_pixels), orientation_of_jpeg(file));
    throw InputError("is neither a PNG nor a JPEG; save the picture as one of those");
  });
}

}  // namespace topple
