#include "app/render/feed.h"

#include <algorithm>
#include <utility>

#include "app/render/views.h"
#include "engine/compute/launch.h"
#include "engine/toolkit.h"

namespace topple::app {

Feed::Feed(Backend& backend)
    : backend_name_(backend.name()),
      culler_(backend.toolkit().make_culler()),
      standing_layers_(make_standing_layers(backend)),
      pieces(culler_->memory()),
      buffer(backend, *culler_),
      bodies(pieces, buffer) {}

std::vector<std::shared_ptr<Layer>> Feed::take_scene(const LiveScene& live, const Shot& shot) {
  std::vector<std::shared_ptr<Layer>> drawn;
  std::vector<DeviceMesh> meshes;
  for (const auto* layers : {&std::as_const(standing_layers_), &shot.layers}) {
    for (const std::shared_ptr<Layer>& layer : *layers) {
      if (layer->prepare(live, shot)) drawn.push_back(layer);
      std::ranges::copy(layer->meshes(), std::back_inserter(meshes));
    }
  }
  pieces.update(live, shot.ghost ? shot.ghost->item : nullptr, meshes, shot.camera.eye());
  return drawn;
}

void Feed::take_poses(const LiveScene& live, const Shot& shot, const FrameUniforms& frame, float splat_radius) {
  const auto& [camera, near, far] = frame.views;
  buffer.fill(live, shot,
              {.views = {for_culling(camera), for_culling(near), for_culling(far)},
               .shadow_overlap = 0.3F * length(near.up),
               .speck_radius = min(splat_radius, speck_radius),
               .small_radius = splat_radius,
               .picture_groups = {divide_up(camera.size.width, 8), divide_up(camera.size.height, 8)},
               .ghost = shot.ghost ? shot.ghost->pose : Pose{},
               .pieces = pieces.bounds(),
               .ranges = pieces.ranges()});
}

}  // namespace topple::app
