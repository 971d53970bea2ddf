#include "engine/collision/mass.h"

#include <numbers>

#include "engine/collision/axes.h"

namespace topple {
namespace {

struct Turn {
  Position v;
  double w = 1;
};

Turn operator*(const Turn& a, const Turn& b) {
  return {b.v * a.w + a.v * b.w + cross(a.v, b.v), a.w * b.w - dot(a.v, b.v)};
}

Turn normalise(const Turn& turn) {
  const double size = std::sqrt(length_squared(turn.v) + square(turn.w));
  return {turn.v / size, turn.w / size};
}

Position rotate(const Turn& turn, Position a) { return a + cross(turn.v, a * turn.w + cross(turn.v, a)) * 2; }

/// Adds weight * a bᵀ.
void add_product(Matrix3d& sum, Position a, Position b, double weight) {
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) sum[i][j] += weight * a[i] * b[j];
  }
}

Matrix3d rotate(const Turn& turn, const Matrix3d& spread) {
  const std::array axes{rotate(turn, Position{1, 0, 0}), rotate(turn, Position{0, 1, 0}),
                        rotate(turn, Position{0, 0, 1})};
  Matrix3d turned{};
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) add_product(turned, axes[i], axes[j], spread[i][j]);
  }
  return turned;
}

/// `mean_squares` are those of x, y and z over the solid.
Mass symmetric_mass(double volume, Position mean_squares) {
  Mass mass{volume};
  for (int i = 0; i < 3; ++i) mass.spread[i][i] = volume * mean_squares[i];
  return mass;
}

Mass cylinder_mass(double radius, double half_height) {
  return symmetric_mass(2 * std::numbers::pi * square(radius) * half_height,
                        {square(radius) / 4, square(half_height) / 3, square(radius) / 4});
}

}  // namespace

Mass mass_of(const Convex& primitive) {
  const Position half = widen(primitive.half);
  if (primitive.type == ConvexType::box) return symmetric_mass(8 * half.x * half.y * half.z, half * half / 3);
  const double radius = half.x;
  if (primitive.type == ConvexType::cylinder) return cylinder_mass(radius, half.y);
  // Two half balls, each moved out along the spine; a half ball's centre is 3/8 of the radius from its flat side.
  const double spine = half.y - radius;
  const double ball = square(radius) / 5;
  return cylinder_mass(radius, spine) + symmetric_mass(4 * std::numbers::pi / 3 * radius * square(radius),
                                                       {ball, ball + spine * (spine + 0.75 * radius), ball});
}

Mass mass_of(const HullPolygons& hull) {
  Mass mass;
  const Position apex = widen(hull.points[0]);
  for (const std::vector<int>& face : hull.faces) {
    for (std::size_t i = 2; i < face.size(); ++i) {
      const std::array corners{apex, widen(hull.points[face[0]]), widen(hull.points[face[i - 1]]),
                               widen(hull.points[face[i]])};
      Mass tetrahedron{dot(corners[1] - apex, cross(corners[2] - apex, corners[3] - apex)) / 6,
                       (corners[0] + corners[1] + corners[2] + corners[3]) / 4};
      if (tetrahedron.volume <= 0) continue;
      for (const Position& corner : corners) {
        add_product(tetrahedron.spread, corner - tetrahedron.centre, corner - tetrahedron.centre,
                    tetrahedron.volume / 20);
      }
      mass = mass + tetrahedron;
    }
  }
  return mass;
}

Mass operator*(const Pose& pose, const Mass& mass) {
  const Turn turn = normalise(Turn{widen(pose.rotation.v), pose.rotation.w});
  return {mass.volume, rotate(turn, mass.centre) + widen(pose.position), rotate(turn, mass.spread)};
}

Mass operator+(const Mass& a, const Mass& b) {
  if (a.volume == 0) return b;
  const double share = b.volume / (a.volume + b.volume);
  const Position between = b.centre - a.centre;
  Mass sum{a.volume + b.volume, a.centre + between * share, a.spread};
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) sum.spread[i][j] += b.spread[i][j];
  }
  add_product(sum.spread, between, between, a.volume * share);
  return sum;
}

PrincipalAxes principal_axes(const Mass& mass) {
  // Jacobi's method: each turn about an axis clears the product of the other two.
  Turn frame;
  Matrix3d spread = mass.spread;
  for (int step = 0; step < 36; ++step) {
    const int axis = step % 3;
    const int p = next_axis(axis);
    const int q = previous_axis(axis);
    if (std::abs(spread[p][q]) <= 1e-9 * (spread[p][p] + spread[q][q])) continue;
    const double cotangent = (spread[p][p] - spread[q][q]) / (2 * spread[p][q]);
    const double tangent = std::copysign(1.0, cotangent) / (std::abs(cotangent) + std::sqrt(square(cotangent) + 1));
    frame = normalise(frame * Turn{widen(unit_axis(axis)) * tangent, 1 + std::sqrt(1 + square(tangent))});
    spread = rotate(Turn{-frame.v, frame.w}, mass.spread);
  }
  const Position inertia{spread[1][1] + spread[2][2], spread[0][0] + spread[2][2], spread[0][0] + spread[1][1]};
  return {{narrow(frame.v), static_cast<float>(frame.w)}, narrow(inertia / mass.volume)};
}

}  // namespace topple
