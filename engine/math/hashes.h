// The hashes of all kernels. Terrain, sand, beams and saved checkpoints have their bits from them, so none may change,
// nor take the place of another.
#pragma once

#include <bit>
#include <cstdint>
#include "engine/compute/atomics.h"
#include "engine/math/vector.h"

namespace topple {

/// The finalisers of MurmurHash3 (Appleby, 2011).
TOPPLE_INLINE unsigned scramble(unsigned bits) {
  bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
  bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
  return bits ^ bits >> 16;
}

TOPPLE_INLINE Word64 scramble_wide(Word64 bits) {
  bits = (bits ^ bits >> 33) * 0xFF51AFD7ED558CCD;
  bits = (bits ^ bits >> 33) * 0xC4CEB9FE1A85EC53;
  return bits ^ bits >> 33;
}

/// From -1 to 1, and unrelated for any two seeds.
TOPPLE_INLINE float scatter_of(std::uint32_t seed) {
  seed = (seed ^ seed >> 16) * 0x7FEB352DU;
  seed = (seed ^ seed >> 15) * 0x846CA68BU;
  return static_cast<float>((seed ^ seed >> 16) >> 8) * 0x1p-23F - 1;
}

/// Mixes values in order. -0 counts as 0, and every NaN as the same one.
class Hasher {
 public:
  TOPPLE_INLINE explicit Hasher(Word64 seed) { add_bits(seed); }

  TOPPLE_INLINE void add(double x) { add_bits(x >= 0 || x < 0 ? std::bit_cast<Word64>(x + 0.0) : ~Word64{0}); }
  template <class T>
  TOPPLE_INLINE void add(Vector3<T> v) {
    for (int axis = 0; axis < 3; ++axis) add(v[axis]);
  }
  [[nodiscard]] TOPPLE_INLINE Word64 value() const { return state_; }

 private:
  /// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
  TOPPLE_INLINE void add_bits(Word64 bits) {
    state_ = (state_ ^ bits) + 0x9E3779B97F4A7C15;
    state_ = (state_ ^ state_ >> 30) * 0xBF58476D1CE4E5B9;
    state_ = (state_ ^ state_ >> 27) * 0x94D049BB133111EB;
    state_ ^= state_ >> 31;
  }

  Word64 state_ = 0;
};

}  // namespace topple
