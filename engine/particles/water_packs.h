// Lets the CPU work out the water's sums for eight particles at once. Each gets the bits that it would get alone.
#pragma once

#include "engine/math/lane_packs.h"
#include "engine/particles/particle_view.h"

namespace topple {

TOPPLE_INLINE Lanes guess_inverse_root(Lanes x) {
  const __m256i halved = _mm256_srli_epi32(_mm256_castps_si256(x.v), 1);
  return _mm256_castsi256_ps(_mm256_sub_epi32(_mm256_set1_epi32(particle::inverse_root_bits), halved));
}

}  // namespace topple

namespace topple::particle {

/// One member of a quartet of each particle of a pack.
struct PackMembers {
  const std::array<const Quartet*, Lanes::width>& quartets;
  int member;
};

template <template <class> class Record, class Index>
TOPPLE_INLINE Record<Lanes> load_each(Span<Record<float>> records, const Index& index) {
  const auto pair = [&](int lane) {
    return _mm256_set_m128(std::bit_cast<__m128>(records[index(lane + 4)]),
                           std::bit_cast<__m128>(records[index(lane)]));
  };
  const __m256 a = pair(0);
  const __m256 b = pair(1);
  const __m256 c = pair(2);
  const __m256 d = pair(3);
  const __m256 low_ab = _mm256_unpacklo_ps(a, b);
  const __m256 low_cd = _mm256_unpacklo_ps(c, d);
  const __m256 high_ab = _mm256_unpackhi_ps(a, b);
  const __m256 high_cd = _mm256_unpackhi_ps(c, d);
  return {{_mm256_shuffle_ps(low_ab, low_cd, 0x44), _mm256_shuffle_ps(low_ab, low_cd, 0xEE),
           _mm256_shuffle_ps(high_ab, high_cd, 0x44)},
          _mm256_shuffle_ps(high_ab, high_cd, 0xEE)};
}

template <template <class> class Record>
TOPPLE_INLINE Record<Lanes> load(Span<Record<float>> records, At<Lanes> at) {
  return load_each(records, [&](int lane) { return at.index + lane; });
}

template <template <class> class Record>
TOPPLE_INLINE Record<Lanes> load(Span<Record<float>> records, const PackMembers& at) {
  return load_each(records, [&](int lane) { return at.quartets[lane]->members[at.member]; });
}

/// A list that ends before the others goes on with nobody, as does a lane past the last particle.
template <class Visit>
TOPPLE_INLINE void for_each_listed(const ParticleView& view, At<Lanes> at, const Visit& visit) {
  const int nobody = view.home.nobody();
  const Quartet empty{{nobody, nobody, nobody, nobody}};
  std::array<int, Lanes::width> ends{};
  int longest = 0;
  for (int lane = 0; lane < min(Lanes::width, view.grid.state->count - at.index); ++lane) {
    ends[lane] = view.quartets[at.index + lane];
    longest = max(longest, ends[lane]);
  }
  std::array<const Quartet*, Lanes::width> quartets{};
  for (int k = 0; k < longest; ++k) {
    TOPPLE_UNROLL
    for (int lane = 0; lane < Lanes::width; ++lane)
      quartets[lane] = k < ends[lane] ? &view.water_lists.at(at.index + lane, k) : &empty;
    for (int member = 0; member < 4; ++member) visit(PackMembers{quartets, member});
  }
}

}  // namespace topple::particle
