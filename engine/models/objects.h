// Makes bodies of the objects of a model that has no physics of its own.
#pragma once

#include <span>

#include "engine/models/affine.h"
#include "engine/models/model.h"

namespace topple::models {

struct PlacedObject {
  std::string name;
  const MeshShape* mesh = nullptr;
  Affine placing;  ///< in the world, in metres
  std::optional<Colour> colour;
};

/// From the file's units and axes to the world's. The options have been through `with_defaults`.
Affine file_to_world(const ModelOptions& options);

/// Throws InputError if a scene file could not hold a shape with these points, or a body at this position.
void check_size(std::span<const Vec3> points);
void check_position(Position position);

/// Adds a mesh to a running total, and throws InputError past the limit: a small file can repeat a large mesh often.
void count_points(std::size_t& total, const MeshShape& mesh);

/// One body for each object that has an area, with its origin in the middle of it. Throws InputError if none has.
Model bodies_of(std::span<const PlacedObject> objects, ImportAs as);

}  // namespace topple::models
