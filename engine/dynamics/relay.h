// Hands each body's velocity from one constraint to the next, so that a sweep needs no sync between its colours.
//
// A constraint waits only for the ones before it on its own two bodies, which gives the bits of a sweep colour by
// colour. On its way a velocity is two halves, each written whole with a mark that names its writer's colour. So one
// read brings both the news and the value, and needs no fence. A body's last constraint leaves a plain velocity.
#pragma once

#include <algorithm>
#include <bit>

#include "engine/dynamics/body_pair.h"

namespace topple {

TOPPLE_INLINE void nap([[maybe_unused]] unsigned nanoseconds) {
#ifdef __CUDA_ARCH__
  __nanosleep(nanoseconds);
#endif
}

/// One body's part in the relay, for a constraint of one colour.
class Baton {
 public:
  TOPPLE_INLINE Baton(const BodyArrays& bodies, int body, int colour)
      : halves_(reinterpret_cast<Half*>(&bodies.velocities[body])), inertia_(bodies.inertias[body]) {
    read();
    const unsigned colours = bodies.relay_colours[body];
    const unsigned earlier = colours & ((1U << colour) - 1);
    awaited_ = last_mark(earlier);
    own_ = colours >> colour > 1 ? mark_of(colour) : 0;
  }

  /// Its velocity is right once it has arrived, which that of a body that is not dynamic always has.
  [[nodiscard]] TOPPLE_INLINE SolverBody<float> body() const {
    return {{linear_.value, inertia_.inverse_mass, angular_.value}, inertia_};
  }
  [[nodiscard]] TOPPLE_INLINE bool is_late() const {
    return std::min((linear_.mark ^ awaited_) | (angular_.mark ^ awaited_), awaited_) != 0;
  }

  TOPPLE_INLINE void read() {
    linear_ = atomic_read(halves_[0]);
    angular_ = atomic_read(halves_[1]);
  }

  TOPPLE_INLINE void pass_on(const Velocity<float>& velocity) const {
    if (own_ == 0 && velocity.inverse_mass == 0) return;
    atomic_write(halves_[0], {velocity.linear, own_ != 0 ? own_ : std::bit_cast<unsigned>(velocity.inverse_mass)});
    atomic_write(halves_[1], {velocity.angular, own_});
  }

 private:
  struct alignas(16) Half {
    Vec3 value;
    unsigned mark = 0;
  };
  static_assert(2 * sizeof(Half) == sizeof(Velocity<float>));

  /// With the sign bit, which no inverse mass has.
  TOPPLE_INLINE static unsigned mark_of(int colour) { return ~static_cast<unsigned>(colour); }

  /// 0 with no colours.
  TOPPLE_INLINE static unsigned last_mark(unsigned colours) { return mark_of(highest_bit(colours)); }

  Half* halves_;
  Inertia<float> inertia_;
  Half linear_;
  Half angular_;
  unsigned awaited_;  ///< 0 for the body's first constraint
  unsigned own_;      ///< 0 for its last
};

/// For a team whose members all run at once, and take their constraints in the order of the colours.
class Relay {
 public:
  TOPPLE_INLINE Relay(const BodyArrays& bodies, int a, int b, int colour)
      : a_(bodies, a, colour), b_(bodies, b, colour) {}

  [[nodiscard]] TOPPLE_INLINE BodyPair<float> take() const { return {a_.body(), b_.body()}; }

  TOPPLE_INLINE void wait_for(BodyPair<float>& pair) {
    for (;;) {
      const bool a_is_late = a_.is_late();
      const bool b_is_late = b_.is_late();
      if (!(a_is_late | b_is_late)) break;
      nap(200);  // or the reads of those that wait would hold up those that work
      if (a_is_late) a_.read();
      if (b_is_late) b_.read();
    }
    pair = take();
  }

  TOPPLE_INLINE void give_back(const BodyPair<float>& pair) const {
    a_.pass_on(pair.a.velocity);
    b_.pass_on(pair.b.velocity);
  }

 private:
  Baton a_;
  Baton b_;
};

}  // namespace topple
