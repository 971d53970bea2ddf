// All of the particles' memory, as the kernels see it. Positions are taken from `origin`.
#pragma once

#include "engine/dynamics/body.h"
#include "engine/math/bounds.h"
#include "engine/math/hashes.h"
#include "engine/particles/grid.h"
#include "engine/particles/recipe.h"

namespace topple::particle {

template <class T>
struct alignas(4 * sizeof(T)) Flow {
  Vector3<T> velocity;
  T pressure{};  ///< in the recipe's units; negative for sand
};

/// A particle further out than this many spacings has left the world: a float no longer places it well.
inline constexpr float edge_in_spacings = 1e6F;
/// A removed particle waits here for the next sort. It is beyond every reach, and the square of its distance is finite.
inline constexpr float nowhere = 1e15F;

TOPPLE_INLINE bool is_removed(const Spot<float>& spot) { return !(spot.position.x < nowhere); }
TOPPLE_INLINE bool is_grain(const Spot<float>& spot) { return spot.size > 0; }

TOPPLE_INLINE float pascals_of(const Flow<float>& flow, const Recipe& recipe) {
  return abs(flow.pressure) * (flow.pressure < 0 ? recipe.sand_pascals : recipe.water_pascals);
}

/// The last of each is nobody: a removed particle that fills out the lists of neighbours.
struct Swarm {
  Span<Spot<float>> spots;
  Span<Flow<float>> flows;

  [[nodiscard]] TOPPLE_INLINE int nobody() const { return spots.size - 1; }
};

/// A short list for each particle. Those of a warp's particles are interleaved, so that it reads an entry of each at
/// once.
template <class T, int room>
struct Lists {
  static constexpr int most = room;
  static constexpr int tile = 32;
  Span<T> entries;

  TOPPLE_INLINE T& at(int particle, int entry) const {
    const auto index = static_cast<unsigned>(particle);
    return entries[static_cast<int>(index / tile * (tile * room) + index % tile) + entry * tile];
  }
  static int size_for(int particles) { return divide_up(particles, tile) * tile * room; }
};

struct alignas(16) Quartet {
  std::array<int, 4> members;
};

/// Sand's time goes on reading these, so they are small.
struct GrainContact {
  static constexpr int other_bits = 24;
  static_assert(2 * most_particles < 1 << other_bits);  // an edit can double the count until the next sort

  /// The other grain, and above it the anchor: see sand.h. That is 0 while they do not touch.
  Word64 bits = 0;

  [[nodiscard]] TOPPLE_INLINE int other() const { return static_cast<int>(bits % (1U << other_bits)); }
  [[nodiscard]] TOPPLE_INLINE Word64 anchor() const { return bits >> other_bits; }
  TOPPLE_INLINE static GrainContact with(int other, Word64 anchor) {
    return {anchor << other_bits | static_cast<unsigned>(other)};
  }
};

/// A plane that a particle stays in front of until the next search, and that a solid lies behind.
struct alignas(16) Wall {
  Vec3 normal;  ///< in the frame of the body's stand-in
  float offset = 0;
  int body = world_body;  ///< which stands for all that never move
  float friction = 0;
  float share = 0;  ///< of its side that no nearer wall has filled already
  float unused = 0;
};

struct alignas(8) Surroundings {
  int walls = 0;
  float top_speed = 0;  ///< at which the particle cannot reach a solid that has no wall
};

/// Water has 26 neighbours and a grain a dozen, so these lists fill only at twice the density.
using WaterLists = Lists<Quartet, 16>;
using GrainLists = Lists<GrainContact, 20>;
using WallLists = Lists<Wall, 8>;

enum class StandInRole : int { still, moving, speck };

/// What the particles meet in a body's place, through their own substeps: see stand_ins.h.
struct alignas(16) StandIn {
  Vec3 position;
  float inverse_mass = 0;  ///< in water particles; 0 for one that the particles cannot move
  Quat rotation;
  Vec3 velocity;  ///< as it is expected to be in this substep
  int turns = 0;  ///< 0 for a sphere, whose walls would only roll away from their particles
  Vec3 spin;
  StandInRole role = StandInRole::still;
};

struct Twist {
  Vec3 linear;
  Vec3 angular;
};

/// What the particles have given a body in this substep, in fixed point.
struct Blows {
  MotionSum impulse;
  Word64 mass = 0;  ///< of the particles that touch it
  Word64 inertia = 0;
};

/// A body's step so far.
struct Drift {
  Twist start;
  Twist pull;      ///< of gravity and the fields
  Twist velocity;  ///< of its stand-in
  Twist gained;    ///< from the particles
};

/// How much of each change in its load a body has lately followed, as a running least-squares fit.
struct Response {
  float followed = 0;
  float asked = 0;
  float burden = 0;  ///< what it seems to move besides itself, as a multiple of itself
};

/// What a body remembers from step to step. The twists are accelerations.
struct Bearing {
  Twist support;  ///< from its contacts and joints
  Twist load;     ///< from the particles, when it was last awake
  Twist last_load;
  Twist acceleration;
  Response linear;
  Response angular;
};

struct Coupling {
  Span<StandIn> stand_ins;
  Span<Blows> blows;
  Span<Drift> drifts;
  Span<Bearing> bearings;
  Span<float> volumes;
};

struct Nozzle {
  Vec3 position;
  Vec3 velocity;
  float pitch = 0;  ///< between its particles
  int points = 0;   ///< in a layer; 0 while it is shut
  int limit = 0;
  int sand = 0;
  float travel = 0;  ///< of the newest layer, in pitches
  int first = 0;     ///< among those that are born in this step
};

struct Census {
  std::uint32_t next_id = 0;
  std::uint32_t first_newborn = 0;  ///< the lowest id that has not yet taken a step
  int born = 0;
  int stopping_limit = 0;

  [[nodiscard]] TOPPLE_INLINE bool is_newborn(std::uint32_t id) const {
    return id - first_newborn < next_id - first_newborn;
  }
};

struct Stirring {
  Vec3 centre;
  float radius = 0;
  Vec3 velocity;
  int wanted = 0;  ///< 1 if there is a stir or a drain
};

struct Sources {
  Census* census = nullptr;
  const Stirring* stirring = nullptr;
  Span<Nozzle> nozzles;
  Span<std::array<float, 2>> disc;  ///< lattice points, from the centre outward
  Span<Aabb> drains;
};

struct ParticleView {
  Recipe recipe;
  Vec3 origin;
  Vec3 down;
  float abyss = huge;  ///< a particle this far along `down` has fallen off the world
  bool water = false;
  bool sand = false;

  Grid grid;
  Swarm home;  ///< where the particles are between searches
  std::array<Swarm, 2> away;
  Span<std::uint32_t> ids;
  Span<std::uint32_t> sorted_ids;
  Span<int> old_places;
  Span<float> densities;

  Span<std::uint8_t> quartets;
  WaterLists water_lists;
  std::array<Span<std::uint8_t>, 2> grain_counts;
  std::array<GrainLists, 2> grain_lists;
  Span<Surroundings> surroundings;
  WallLists walls;

  Coupling coupling;
  Sources sources;

  [[nodiscard]] TOPPLE_INLINE bool is_newborn(std::uint32_t id) const { return sources.census->is_newborn(id); }
};

inline constexpr std::uint32_t inverse_root_bits = 0x5F1FFFF9;

/// 1 / sqrt(x) to one part in 1,500, from a guess at its bits and one tuned step of Newton's method.
/// Unlike a processor's own estimate it is the same everywhere, and it is finite at 0.
TOPPLE_INLINE float guess_inverse_root(float x) {
  return std::bit_cast<float>(inverse_root_bits - (std::bit_cast<std::uint32_t>(x) >> 1));
}

template <class T>
TOPPLE_INLINE T rough_inverse_root(T x) {
  const T guess = guess_inverse_root(x);
  return guess * mul_add(x * guess * guess, T(-0.703952253F), T(1.68191409F));
}

}  // namespace topple::particle
