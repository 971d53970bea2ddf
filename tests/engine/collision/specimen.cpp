#include "tests/engine/collision/specimen.h"

#include <algorithm>
#include <span>

#include "engine/collision/collide.h"

namespace topple::specimens {
namespace {

double size_of(Position a) { return std::sqrt(length_squared(a)); }
Position unit(Position a) { return a / size_of(a); }

/// Of a point that is these distances outside the pairs of faces of a box.
double box_height(Position outside) {
  const double most = std::max({outside.x, outside.y, outside.z});
  return most < 0 ? most : size_of({std::max(outside.x, 0.0), std::max(outside.y, 0.0), std::max(outside.z, 0.0)});
}

double triangle_height(const Triangle& triangle, Position point) {
  const Position normal = unit(cross(widen(triangle.b) - widen(triangle.a), widen(triangle.c) - widen(triangle.a)));
  double height = std::abs(dot(normal, point - widen(triangle.a)));
  for (int i = 0; i < 3; ++i) {
    const Position start = widen(triangle.corner(i));
    height = std::max(height, dot(unit(cross(widen(triangle.corner((i + 1) % 3)) - start, normal)), point - start));
  }
  return height;
}

double furthest(std::span<const Vec3> points, Position direction) {
  double most = -huge;
  for (const Vec3& point : points) most = std::max(most, dot(widen(point), direction));
  return most;
}

double exact_gap(const Specimen& a, const Specimen& b, const Pose& b_in_a, Position normal) {
  const Position v = -widen(b_in_a.rotation.v);
  const Position seen_by_b = normal + cross(v, normal * b_in_a.rotation.w + cross(v, normal)) * 2;
  return dot(widen(b_in_a.position), normal) - a.extent(normal) - b.extent(-seen_by_b);
}

}  // namespace

std::string name_of(Kind kind) {
  return std::array{"Triangle", "Plane", "Hull", "Cylinder", "Box", "Capsule", "Sphere"}[static_cast<int>(kind)];
}

double Specimen::extent(Position d) const {
  const Position half = widen(convex.half);
  switch (kind) {
    case Kind::triangle:
      return furthest(std::array{triangle.a, triangle.b, triangle.c}, d);
    case Kind::plane:
      return d == Position{0, 1, 0} ? 0 : huge;
    case Kind::hull:
      return furthest(polygons.points, d);
    case Kind::cylinder:
      return half.x * size_of({d.x, 0, d.z}) + half.y * std::abs(d.y);
    case Kind::box:
      return half.x * std::abs(d.x) + half.y * std::abs(d.y) + half.z * std::abs(d.z);
    default:
      return half.x + (half.y - half.x) * std::abs(d.y);
  }
}

double Specimen::height(Position p) const {
  const Position half = widen(convex.half);
  switch (kind) {
    case Kind::triangle:
      return triangle_height(triangle, p);
    case Kind::plane:
      return p.y;
    case Kind::hull: {
      double most = -huge;
      for (std::size_t i = 0; i < polygons.faces.size(); ++i) {
        most = std::max(most, dot(widen(polygons.normals[i]), p - widen(polygons.points[polygons.faces[i][0]])));
      }
      return most;
    }
    case Kind::cylinder:
      return box_height({size_of({p.x, 0, p.z}) - half.x, std::abs(p.y) - half.y, -huge});
    case Kind::box:
      return box_height(Position{std::abs(p.x), std::abs(p.y), std::abs(p.z)} - half);
    default:
      return size_of({p.x, std::max(std::abs(p.y) - (half.y - half.x), 0.0), p.z}) - half.x;
  }
}

Specimen Workshop::make(const Shape& shape) {
  const CookedShape cooked = cook(shape, hulls_);
  const CookedPiece& piece = cooked.pieces.at(0);
  Specimen specimen{.kind = static_cast<Kind>(static_cast<int>(piece.convex.type) + 1),
                    .convex = piece.convex,
                    .inner_radius = piece.inner_radius,
                    .outer_radius = piece.outer_radius};
  if (const auto* hull = std::get_if<HullShape>(&shape)) {
    specimen.polygons = polygons_of(*hull);
    for (Vec3& point : specimen.polygons.points) point -= cooked.mass_frame.position;
  }
  return specimen;
}

Specimen Workshop::make(Kind kind, float size, float aspect) {
  const Vec3 half{size / 2 / between(1, aspect), size / 2 / between(1, aspect), size / 2 / between(1, aspect)};
  switch (kind) {
    case Kind::triangle: {
      const float skew = between(-1, 1) * half.x;
      return specimen_of({{-half.x - skew, 0, -half.z}, {half.x - skew, 0, -half.z}, {2 * skew, 0, 2 * half.z}});
    }
    case Kind::plane:
      return plane();
    case Kind::hull:
      return make(hull(half));
    case Kind::cylinder:
      return make(CylinderShape{half.x, 2 * half.y});
    case Kind::box:
      return make(BoxShape{half * 2});
    case Kind::capsule:
      return make(CapsuleShape{half.x, 2 * half.y});
    default:
      return make(SphereShape{half.x});
  }
}

HullShape Workshop::hull(Vec3 half) {
  const float style = between(0, 4);
  if (style < 1) return box_hull(half * 2);
  if (style < 2) return prism(static_cast<int>(between(3, 30)), half.x, 2 * half.y);
  HullShape cloud;
  cloud.points.resize(static_cast<std::size_t>(style < 3 ? between(6, 12) : between(12, 100)));
  for (Vec3& point : cloud.points) point = direction() * half;
  return cloud;
}

Manifold Workshop::collide(const Specimen& a, const Specimen& b, const Pose& b_in_a, float margin) const {
  if (a.kind == Kind::triangle) return collide_triangle(a.triangle, b.convex, table(), b_in_a, margin);
  if (is_simple_pair(a.convex.type, b.convex.type)) return collide_simple(a.convex, b.convex, b_in_a, margin);
  return collide_general(a.convex, b.convex, table(), b_in_a, margin);
}

float Workshop::between(float low, float high) {
  return static_cast<float>(low + (high - low) * (random_.next() + 1) / 2);
}

Vec3 Workshop::direction() { return normalise(Vec3{between(-1, 1), between(-1, 1), between(-1, 1)}); }

Quat Workshop::rotation() {
  const float style = between(0, 3);
  if (style < 1) return random_.rotation();
  Quat turn;
  for (int axis = 0; axis < 3; ++axis)
    turn = turn * turn_about(unit_axis(axis), radians(90) * std::floor(between(0, 4)));
  if (style < 2) return normalise(turn);
  const Vec3 axis = direction();
  return normalise(turn * turn_about(axis, std::pow(10.0, between(-5, -1))));
}

Specimen plane() { return {Kind::plane, {ConvexType::plane}}; }

Specimen specimen_of(const Triangle& triangle) {
  return {.kind = Kind::triangle,
          .triangle = triangle,
          .outer_radius = max(length(triangle.a), max(length(triangle.b), length(triangle.c)))};
}

HullShape box_hull(Vec3 size) {
  HullShape hull;
  for (const float x : {-0.5F, 0.5F}) {
    for (const float y : {-0.5F, 0.5F}) {
      for (const float z : {-0.5F, 0.5F}) hull.points.push_back(size * Vec3{x, y, z});
    }
  }
  return hull;
}

HullShape prism(int sides, float radius, float height) {
  HullShape hull;
  for (int i = 0; i < sides; ++i) {
    const SinCos angle = sin_cos(radians(360) * i / sides);
    for (const double y : {-0.5, 0.5})
      hull.points.push_back(narrow({radius * angle.cos, height * y, radius * angle.sin}));
  }
  return hull;
}

MeshShape terrain(int cells, float spacing, const std::function<float(float, float)>& height) {
  MeshShape mesh;
  const auto coordinate = [&](int index) { return spacing * static_cast<float>(2 * index - cells) / 2; };
  for (int row = 0; row <= cells; ++row) {
    for (int column = 0; column <= cells; ++column) {
      const int here = static_cast<int>(mesh.points.size());
      mesh.points.push_back({coordinate(column), height(coordinate(column), coordinate(row)), coordinate(row)});
      if (row == cells || column == cells) continue;
      mesh.faces.push_back({here, here + 1, here + cells + 2});
      mesh.faces.push_back({here, here + cells + 1, here + cells + 2});
    }
  }
  return mesh;
}

double gap_along(const Specimen& a, const Specimen& b, const Pose& b_in_a, Vec3 normal) {
  return exact_gap(a, b, b_in_a, unit(widen(normal)));
}

Axis widest_gap(const Specimen& a, const Specimen& b, const Pose& b_in_a, Vec3 hint) {
  Position best = a.kind == Kind::plane ? Position{0, 1, 0} : unit(widen(hint));
  double widest = exact_gap(a, b, b_in_a, best);
  SceneRandom random;
  // From all over the sphere down to millionths of a radian.
  double spread = 8;
  for (int attempt = 0; attempt < 787; ++attempt, spread *= 0.98) {
    const Position trial = unit(best + Position{random.next(), random.next(), random.next()} * spread);
    const double gap = exact_gap(a, b, b_in_a, trial);
    if (gap > widest) best = trial;
    widest = std::max(widest, gap);
  }
  return {narrow(best), widest};
}

}  // namespace topple::specimens
