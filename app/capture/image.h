#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "app/render/image_size.h"

namespace topple::app {

/// Three bytes of sRGB a pixel, top row first.
struct Image {
  ImageSize size;
  std::vector<std::uint8_t> rgb;
};

/// The file appears whole or not at all.
void write_png(const Image& image, const std::filesystem::path& path);

}  // namespace topple::app
