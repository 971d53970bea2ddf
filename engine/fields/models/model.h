// What a field model is made of. docs/fields.md shows how to add one.
//
// A model is a struct of at most eight floats, with:
//   kind             its names
//   describe(form)   its parameters
//   at(offset)       its value, that far from its position. The unit that it returns says which field it adds to
//   reach(offset)    how far a charge may go there in one push. A uniform model leaves it out
// The last two are templates on a scalar that has no branches: a float, eight CPU lanes, or a Dual.
#pragma once

#include "engine/fields/units.h"
#include "engine/math/packs.h"
#include "engine/scene/form.h"

namespace topple {

struct ModelKind {
  std::string_view type;  ///< in files
  std::string_view label;
};

template <class T>
using Offset = quantity<Metres, Vector3<T>>;
template <class T>
using Electric = quantity<VoltsPerMetre, Vector3<T>>;
template <class T>
using Magnetic = quantity<Tesla, Vector3<T>>;
template <class T>
using Acceleration = quantity<MetresPerSecondSquared, Vector3<T>>;

/// It drags bodies, water and sand along.
template <class T>
struct MovingAir {
  quantity<MetresPerSecond, Vector3<T>> velocity;
  quantity<KilogramsPerCubicMetre, float> density;
};

/// A push may take a charge this share of its way to a field's source.
inline constexpr float reach_share = 0.03F;
/// A charge comes up to a sharp edge in ever shorter pushes, down to this share of the width of what has the edge.
inline constexpr float edge_share = 1.0F / 128;

inline constexpr Entry core_entry{"radius", "Radius", "m", 0, 1e7, Role::length};

inline void describe_axis(Form& form, Vec3& axis) {
  form.vector({"axis", "Axis", "", -1e6, 1e6, Role::direction}, axis);
  form.insist(length(axis) > 1e-6F, "axis", "must not be all zeros");
}

}  // namespace topple
