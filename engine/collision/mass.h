// Exact mass properties at unit density, in doubles.
#pragma once

#include <array>

#include "engine/collision/convex.h"
#include "engine/collision/hull.h"

namespace topple {

using Matrix3d = std::array<std::array<double, 3>, 3>;

struct Mass {
  double volume = 0;
  Position centre;
  Matrix3d spread{};  ///< the integral of r rᵀ, about the centre
};

/// Of a box, a sphere, a capsule or a cylinder.
Mass mass_of(const Convex& primitive);
Mass mass_of(const HullPolygons& hull);

Mass operator*(const Pose& pose, const Mass& mass);
/// Where they overlap, that volume counts twice.
Mass operator+(const Mass& a, const Mass& b);

struct PrincipalAxes {
  Quat rotation;  ///< exactly the identity if the axes are principal already
  Vec3 inertia_per_mass;
};

PrincipalAxes principal_axes(const Mass& mass);

}  // namespace topple
