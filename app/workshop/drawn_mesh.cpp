#include "app/workshop/drawn_mesh.h"

#include <algorithm>

#include "engine/look/drawn_point.h"
#include "engine/mesh/on_host.h"

namespace topple::app {

bool DrawnMesh::show(Workshop& workshop, const Pipeline& pipeline) {
  if (pipeline == shown_) return false;
  shown_ = {};
  const std::shared_ptr<MadeMesh> made = workshop.make(pipeline);
  counts_ = made->drawn_counts();
  bounds_ = made->bounds();
  remember_bounds(pipeline, bounds_);
  points_.make_room(*backend_, counts_.points * sizeof(DrawnPoint), "a mesh");
  corners_.make_room(*backend_, counts_.triangles * sizeof(std::uint32_t) * 3, "a mesh");
  marks_.make_room(*backend_, with_marks_ ? counts_.triangles * sizeof(std::uint32_t) : 0, "a mesh");
  const bool in_place = points_.is_shared() && corners_.is_shared() && (marks_.is_shared() || !with_marks_);
  const auto write = in_place ? &KernelBuffer::write_in_place : &KernelBuffer::write_from_host;
  std::invoke(write, points_, [&](void* points) {
    std::invoke(write, corners_, [&](void* corners) {
      std::invoke(write, marks_, [&](void* marks) {
        const DrawnArrays arrays{static_cast<DrawnPoint*>(points), static_cast<std::uint32_t*>(corners),
                                 static_cast<std::uint32_t*>(marks)};
        in_place ? made->write_drawn(arrays) : made->read_drawn(arrays);
      });
    });
  });
  shown_ = pipeline;
  return true;
}

DeviceMesh DrawnMesh::mesh() const { return {points_.id(), corners_.id(), counts_.points, counts_.triangles, bounds_}; }

}  // namespace topple::app
