#include "engine/particles/lattice.h"

#include <fmt/format.h>

#include <cmath>

#include "engine/error.h"
#include "engine/particles/particle_view.h"

namespace topple {
namespace {

/// Grains that stood exactly on each other would stand for ever. Whole rows are shifted along themselves, which makes
/// no overlap, and those of the next layer the other way. Grains of two sizes alternate, so that a heap is no crystal.
LatticePoint shaken(Position position, float spacing, unsigned x, unsigned y, unsigned z) {
  const auto shift = [&](unsigned row) {
    const float size = 0.125F + 0.025F * scatter_of(row * 0x9E3779B9U + y);
    return (y % 2 == 0 ? size : -size) * spacing;
  };
  const float radius = (x + y + z) % 2 == 0 ? particle::large_grain : particle::small_grain;
  return {position + widen({shift(2 * z), 0, shift(2 * x + 1)}), radius * spacing};
}

void check_count(std::size_t count, int most, const char* things) {
  if (count > static_cast<std::size_t>(most))
    throw InputError(fmt::format("a scene holds at most {} {}, but this would have {}", most, things, count));
}

}  // namespace

float spacing_of(const ParticleSetup& setup) {
  float spacing = huge;
  for (const ParticleBlock& block : setup.blocks) spacing = min(spacing, block.spacing);
  for (const Tap& tap : setup.taps) spacing = min(spacing, tap.spacing);
  return spacing == huge ? 0 : spacing;
}

Aabb bounds_of(const ParticleSetup& setup) {
  Aabb bounds;
  for (const ParticleBlock& block : setup.blocks) bounds = merge(bounds, {narrow(block.min), narrow(block.max)});
  for (const Tap& tap : setup.taps)
    bounds = merge(bounds, inflate({narrow(tap.position), narrow(tap.position)}, tap.radius));
  return bounds;
}

Position lattice_size(const ParticleBlock& block, float spacing) {
  // A side that is a whole number of spacings keeps its last point, however the numbers were rounded.
  const auto fit = [&](int axis) { return std::max(std::floor((block.max - block.min)[axis] / spacing + 0.01), 0.0); };
  return {fit(0), fit(1), fit(2)};
}

double particles_in(const ParticleBlock& block, float spacing) {
  const Position size = lattice_size(block, spacing);
  return size.x * size.y * size.z;
}

void check_limits(const ParticleSetup& setup) {
  check_count(setup.blocks.size(), most_blocks, "blocks of particles");
  check_count(setup.taps.size(), most_taps, "taps");
  check_count(setup.drains.size(), most_drains, "drains");
  const float spacing = spacing_of(setup);
  double count = 0;
  for (const ParticleBlock& block : setup.blocks) count += particles_in(block, spacing);
  if (count > most_particles) {
    throw InputError(fmt::format("a spacing of {} m would make {:.0f} particles, and the most is {}; widen the spacing",
                                 spacing, count, most_particles));
  }
  for (const Tap& tap : setup.taps) {
    if (tap.radius > widest_tap * spacing) {
      throw InputError(fmt::format("a tap's radius of {} m is more than {} spacings of {} m; widen the spacing",
                                   tap.radius, widest_tap, spacing));
    }
  }
}

void for_each_point(const ParticleBlock& block, float spacing, const std::function<void(const LatticePoint&)>& visit) {
  if (particles_in(block, spacing) == 0) return;
  const Position size = lattice_size(block, spacing);
  for (unsigned x = 0; x < size.x; ++x) {
    for (unsigned y = 0; y < size.y; ++y) {
      for (unsigned z = 0; z < size.z; ++z) {
        const Position position = block.min + Position{x + 0.5, y + 0.5, z + 0.5} * double{spacing};
        visit(block.substance == Substance::sand ? shaken(position, spacing, x, y, z) : LatticePoint{position});
      }
    }
  }
}

}  // namespace topple
