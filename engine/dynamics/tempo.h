// The length of a substep, and the stiffness that goes with it (Catto's "soft step", 2024).
#pragma once

#include "engine/world/world_view.h"

namespace topple {

/// A damped spring as a constraint: speed + bias_rate * error + give * impulse / mass = 0. The default is rigid.
template <class T>
struct Softness {
  T bias_rate = 0;
  T give = 0;
};

/// `turn` is the spring's angular frequency times the substep's length.
TOPPLE_INLINE Softness<float> make_softness(float turn, float damping_ratio, float inverse_h) {
  const float damping = 2 * damping_ratio + turn;
  return {turn * inverse_h / damping, 1 / (turn * damping)};
}

// Frequencies, as angles per substep: an eighth and a quarter of the substep rate.
inline constexpr float contact_turn = pi / 4;
inline constexpr float stiff_turn = pi / 2;

struct Tempo {
  int substeps;
  float h;
  float inverse_h;
  Vec3 gravity;
  Softness<float> contact;
  Softness<float> static_contact;  ///< stiffer, so that nothing is pressed through the ground
  Softness<float> joint;

  TOPPLE_INLINE Tempo(const Parameters& parameters, int effort)
      : substeps(parameters.base_substeps << effort),
        h(parameters.dt / static_cast<float>(substeps)),
        inverse_h(1 / h),
        gravity(parameters.gravity),
        contact(make_softness(contact_turn, 10, inverse_h)),
        static_contact(make_softness(stiff_turn, 5, inverse_h)),
        joint(make_softness(stiff_turn, 2, inverse_h)) {}
};

/// More substeps make a constraint stiffer, and one that is already squeezed would spring back and throw its load. So
/// the part of its error that the new stiffness does not need is set aside as relief, which fades over some steps.
/// `rate_before` is the last step's substep rate, or 0 for a new constraint.
TOPPLE_INLINE float next_relief(float relief, float error, float rate_before, const Tempo& tempo) {
  const float needed = rate_before > 0 ? min(square(rate_before * tempo.h), 1.0F) : 1;
  return 0.85F * (needed < 0.999F ? error - (error - relief) * needed : relief);
}

enum class Pass : std::uint8_t {
  warm_start,  ///< applies the last step's impulses
  push,        ///< soft, and corrects positions
  relax,       ///< rigid, and takes away the speed that the correction left
};

}  // namespace topple
