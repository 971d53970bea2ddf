// Pictures that users bring: PNG and JPEG files.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <vector>

namespace topple {

inline constexpr std::int64_t most_bitmap_pixels = std::int64_t{16384} * 16384;

/// The samples as the file has them, with no change of gamma, so that a height image keeps its heights.
struct Bitmap {
  int width = 0;
  int height = 0;
  int channels = 0;                 ///< grey; grey and alpha; red, green and blue; or those and alpha
  int sample_bytes = 1;             ///< or 2, the high one first
  std::vector<std::uint8_t> bytes;  ///< top row first

  /// Red, green, blue and alpha, each from 0 to 1.
  [[nodiscard]] std::array<float, 4> at(int column, int row) const;
};

/// Goes by the file's contents and not by its name, and stands a photograph upright as its Exif tag says. Throws
/// InputError, naming the file.
Bitmap read_bitmap(const std::filesystem::path& path, std::int64_t most_pixels = most_bitmap_pixels);

}  // namespace topple
