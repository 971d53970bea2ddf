#pragma once

namespace topple {

/// In pixels.
struct ImageSize {
  int width = 0;
  int height = 0;

  [[nodiscard]] float aspect() const { return static_cast<float>(width) / static_cast<float>(height); }
  bool operator==(const ImageSize&) const = default;
};

/// Throws InputError, naming --size, if it is under `least` or more than can be drawn.
void check_size(ImageSize size, ImageSize least);

}  // namespace topple
