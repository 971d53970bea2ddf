// A contact as the solver streams it. All of a manifold's points share one frame at their centre: a point's speed
// along the normal is the centre's, plus its two levers times the rates of tilt. So the points are solved against
// each other in three numbers, and the bodies are touched once.
#pragma once

#include <array>

#include "engine/collision/convex.h"
#include "engine/math/symmetric.h"

namespace topple {

template <class T>
using PerPoint = std::array<T, most_points>;

template <class T>
struct RowPoint {
  T lever_u{}, lever_v{};  ///< about the tangent, and about normal x tangent
  T separation{};          ///< when the step begins
  T mass{};                ///< 0 for a point that is not there
};

template <class T>
struct ContactRow {
  Vector3<T> normal;
  Vector3<T> tangent;
  Vector3<T> arm_a;  ///< from each centre of mass to the contact's centre
  Vector3<T> arm_b;
  /// The change of (normal speed, tilt rate u, tilt rate v) for a unit of (push, torque u, torque v).
  Symmetric3<T> response;
  PerPoint<RowPoint<T>> points;
  T size{};
  T rocking_radius{};                    ///< a tilt carries the points sideways by this much for each radian
  T firmness{};                          ///< scales the push; less where the points crowd together
  T slide_uu{}, slide_uv{}, slide_vv{};  ///< the mass matrix for sliding
  T twist_mass{};
  T roll_mass{};
  T friction{};
  T twist_lever{};  ///< friction times the points' mean distance from their centre; at least the next
  T roll_lever{};
  T restitution{};
};

template <class T>
struct RowImpulses {
  PerPoint<T> normal{};
  T slide_u{}, slide_v{};
  T twist{};
  T roll_u{}, roll_v{};
  T rocked_u{}, rocked_v{};  ///< how far the points had been carried when the normal impulses were last applied
};

}  // namespace topple
