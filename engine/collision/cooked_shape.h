// Turns a described shape into what the kernels use: convex pieces or triangles, and exact mass properties.
#pragma once

#include <span>
#include <vector>

#include "engine/collision/convex.h"
#include "engine/collision/hull.h"
#include "engine/collision/triangle.h"
#include "engine/scene/scene.h"

namespace topple {

struct CookedPiece {
  Convex convex;
  Pose pose;  ///< in the shape's mass frame
  /// The nearest and the furthest that the surface is from the piece's origin.
  float inner_radius = 0;
  float outer_radius = 0;
};

struct CookedShape {
  /// The centre of mass and the principal axes, in the shape's own frame. Exactly the identity for a primitive.
  Pose mass_frame;
  double volume = 0;
  Vec3 inertia_per_mass;  ///< about the principal axes
  std::vector<CookedPiece> pieces;
  std::vector<Triangle> triangles;  ///< of meshes, in the mass frame
  Pipeline pipeline;                ///< if set, a workshop makes its triangles, and it has nothing else

  [[nodiscard]] bool has_mesh() const { return !triangles.empty() || pipeline; }
};

/// Adds the shape's hulls to `hulls`. Throws InputError, with the cause but no place, for a solid with no volume.
CookedShape cook(const Shape& shape, HullStore& hulls);
/// The same as one by one, on all cores.
std::vector<CookedShape> cook_all(std::span<const Shape> shapes, HullStore& hulls);
bool can_cook(const Shape& shape);

/// Fewer are not worth waking another core for.
inline constexpr std::size_t shapes_per_core = 32;

}  // namespace topple
