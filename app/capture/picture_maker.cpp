#include "app/capture/picture_maker.h"

#include <algorithm>

#include "engine/compute/launch.h"

namespace topple::app {
namespace {

constexpr int blur_exposures = 12;
/// A 4K frame is drawn whole. A tile has a margin, and so is smaller.
constexpr int largest_whole = 4096;
constexpr int largest_tile = 3072;
constexpr int gpu_paths_per_slice = 1 << 25;
constexpr int cpu_paths_per_slice = 1 << 16;

}  // namespace

std::vector<Tile> tiles_of(ImageSize size, int largest) {
  // Tiles of nearly one size spare the renderer from making room again for each.
  const auto side = [&](int length) { return divide_up(length, divide_up(length, largest)); };
  const ImageSize usual{side(size.width), side(size.height)};
  std::vector<Tile> tiles;
  for (int top = 0; top < size.height; top += usual.height) {
    for (int left = 0; left < size.width; left += usual.width) {
      tiles.push_back({left, top, {min(usual.width, size.width - left), min(usual.height, size.height - top)}});
    }
  }
  return tiles;
}

PictureMaker::PictureMaker(Backend& backend, ImageSize size, bool blurs, const std::optional<PhotoSettings>& photo)
    : size_(size),
      photo_(photo),
      paths_per_slice_(backend.name() == "cuda" ? gpu_paths_per_slice : cpu_paths_per_slice),
      exposures_(blurs ? std::min(blur_exposures, photo ? photo->samples : blur_exposures) : 1) {
  if (photo) photographer_.emplace(backend);
  // The run cannot go back to the shutter's opening for each tile.
  const bool is_whole = exposures_ > 1 || std::max(size.width, size.height) <= largest_whole;
  tiles_ = tiles_of(size, is_whole ? largest_image_side : largest_tile);
}

void PictureMaker::advance(Renderer& renderer, const LiveScene& live, Shot shot) {
  if (is_done()) tile_ = 0;
  shot.size = size_;
  shot.quality = Quality::best;
  if (tiles_.size() > 1) shot.tile = tiles_[tile_];
  const bool is_last = exposure_ == exposures_ - 1;
  if (photographer_) {
    if (!trace(live, shot)) return;
    if (is_last) shot.photo = photographer_->picture();
  } else {
    shot.earlier_exposures = exposure_;
  }
  if (is_last || !photographer_) place(renderer.draw(live, shot), shot);
  exposure_ = is_last ? 0 : exposure_ + 1;
  if (is_last) ++tile_;
}

bool PictureMaker::trace(const LiveScene& live, const Shot& shot) {
  if (!is_posed_ && exposure_ == 0) photographer_->start(live, shot, *photo_);
  if (!is_posed_ && exposure_ > 0) photographer_->move_to(live, shot);
  const int wanted = photo_->samples * (exposure_ + 1) / exposures_;
  const ImageSize size = tiles_[tile_].size;
  const int count = std::clamp(paths_per_slice_ / (size.width * size.height), 1, wanted - photographer_->samples());
  photographer_->add_samples(count, paths_per_slice_ / count);
  is_posed_ = photographer_->samples() < wanted;
  return !is_posed_;
}

void PictureMaker::place(const Canvas& part, const Shot& shot) {
  picture_ = shot.tile ? &whole_ : &part;
  if (!shot.tile) return;
  whole_.resize(size_);
  gl::check_errors("making room for the picture");
  const auto& [left, top, size] = *shot.tile;
  part.copy_to(whole_.framebuffer(), size, left, size_.height - top - size.height);
}

int PictureMaker::percent_done() const {
  const bool is_tracing = photographer_ && (is_posed_ || exposure_ > 0);
  const double of_tile = is_tracing ? 1.0 * photographer_->samples() / photo_->samples : 1.0 * exposure_ / exposures_;
  return static_cast<int>(100 * (static_cast<double>(tile_) + of_tile) / static_cast<double>(tiles_.size()));
}

}  // namespace topple::app
