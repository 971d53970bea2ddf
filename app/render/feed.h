#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/render/body_pass.h"
#include "app/render/layer.h"

namespace topple::app {

/// In pixels: up to the first a thread draws a piece, and up to the second a team of threads.
inline constexpr float speck_radius = 4;
inline constexpr float small_radius = 56;

/// What the renderer takes from one back end. The window can switch that, and the renderer then makes a new feed.
class Feed {
 public:
  explicit Feed(Backend& backend);

  [[nodiscard]] bool is_from(const Backend& backend) const { return backend.name() == backend_name_; }
  /// Brings the layers and the pieces up to date. Returns the layers that have something to draw.
  std::vector<std::shared_ptr<Layer>> take_scene(const LiveScene& live, const Shot& shot);
  /// Takes the poses, and sorts the pieces into lists. Up to `splat_radius` in pixels, they are drawn as splats.
  void take_poses(const LiveScene& live, const Shot& shot, const FrameUniforms& frame, float splat_radius);

 private:
  std::string backend_name_;
  std::unique_ptr<Culler> culler_;
  std::vector<std::shared_ptr<Layer>> standing_layers_;

 public:
  PieceStore pieces;
  DrawBuffer buffer;
  BodyPass bodies;
};

}  // namespace topple::app
