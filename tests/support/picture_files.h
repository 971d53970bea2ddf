#pragma once

#include <gtest/gtest.h>
#include <png.h>
#include <turbojpeg.h>

#include <memory>
#include <string>
#include <vector>

namespace topple {

/// 32 by 16 and black, but for a white top left quarter.
inline std::string jpeg_with(int orientation, bool high_first) {
  using namespace std::string_literals;
  std::vector<unsigned char> grey(32 * 16);
  for (int row = 0; row < 8; ++row) std::fill_n(&grey[32 * row], 16, 255);
  const std::unique_ptr<void, void (*)(tjhandle)> encoder(tj3Init(TJINIT_COMPRESS), tj3Destroy);
  tj3Set(encoder.get(), TJPARAM_QUALITY, 95);
  tj3Set(encoder.get(), TJPARAM_SUBSAMP, TJSAMP_GRAY);
  unsigned char* bytes = nullptr;
  std::size_t size = 0;
  EXPECT_EQ(tj3Compress8(encoder.get(), grey.data(), 32, 0, 16, TJPF_GRAY, &bytes, &size), 0);
  std::string file(bytes, bytes + size);
  tj3Free(bytes);
  const char value = static_cast<char>(orientation);
  const std::string tiff = high_first ? "MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0"s + value + "\0\0\0\0\0\0"s
                                      : "II*\0\x08\0\0\0\1\0\x12\x01\3\0\1\0\0\0"s + value + "\0\0\0\0\0\0\0"s;
  return file.insert(2, "\xFF\xE1\0"s + static_cast<char>(8 + tiff.size()) + "Exif\0\0"s + tiff);
}

/// A header for 16 bits in each of four channels, and the start of the data.
inline std::string png_declaring(png_uint_32 width, png_uint_32 height) {
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp writer, png_bytep bytes, std::size_t count) {
    static_cast<std::string*>(png_get_io_ptr(writer))->append(bytes, bytes + count);
  };
  png_set_write_fn(png, &file, append, nullptr);
  png_set_IHDR(png, info, width, height, 16, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, 0, 0);
  png_write_info(png, info);
  png_write_chunk(png, reinterpret_cast<png_const_bytep>("IDAT"), nullptr, 0);
  png_destroy_write_struct(&png, &info);
  return file;
}

}  // namespace topple
