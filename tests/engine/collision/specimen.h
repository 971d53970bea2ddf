// Shapes for tests, with slow and simple answers in doubles that share no code with the narrow phase.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/collision/cooked_shape.h"
#include "engine/scene/generators/random.h"

namespace topple::specimens {

enum class Kind : std::uint8_t { triangle, plane, hull, cylinder, box, capsule, sphere };

std::string name_of(Kind kind);

/// A solid in its own frame.
struct Specimen {
  Kind kind = Kind::box;
  Convex convex;
  Triangle triangle;
  HullPolygons polygons;  ///< of a hull
  float inner_radius = huge;
  float outer_radius = 0;

  /// How far it reaches along a unit vector.
  [[nodiscard]] double extent(Position direction) const;
  /// 0 on the surface and negative inside. Outside a hull or a triangle it may fall short of the distance.
  [[nodiscard]] double height(Position point) const;
};

/// Makes specimens and collides them.
class Workshop {
 public:
  Specimen make(const Shape& shape);
  /// About `size` across, and up to `aspect` times thinner in each direction.
  Specimen make(Kind kind, float size, float aspect);

  [[nodiscard]] HullTable table() const { return table_of(hulls_); }
  [[nodiscard]] Manifold collide(const Specimen& a, const Specimen& b, const Pose& b_in_a, float margin) const;

  float between(float low, float high);
  Vec3 direction();
  /// A third each of: any; quarter turns; quarter turns that are slightly off.
  Quat rotation();

 private:
  HullShape hull(Vec3 half);

  HullStore hulls_;
  SceneRandom random_;
};

Specimen plane();
Specimen specimen_of(const Triangle& triangle);
HullShape box_hull(Vec3 size);
HullShape prism(int sides, float radius, float height);
/// A square grid around the origin, with its triangles wound both ways.
MeshShape terrain(int cells, float spacing, const std::function<float(float, float)>& height);

double gap_along(const Specimen& a, const Specimen& b, const Pose& b_in_a, Vec3 normal);

struct Axis {
  Vec3 normal;
  double gap = 0;
};

/// The widest gap, found by trying directions: the distance, or less the depth of the overlap.
Axis widest_gap(const Specimen& a, const Specimen& b, const Pose& b_in_a, Vec3 hint);

}  // namespace topple::specimens
