// The steps that only move points.
#pragma once

#include <numbers>

#include "engine/math/hashes.h"
#include "engine/mesh/normals.h"
#include "engine/mesh/selection.h"

namespace topple::mesh {

/// Gradient noise (Perlin, 2002), within about -1 and 1, with a hash in place of his table.
TOPPLE_INLINE float gradient_noise(Vec3 at, unsigned seed) {
  const Vec3 cell{floorf(at.x), floorf(at.y), floorf(at.z)};
  const Vec3 inside = at - cell;
  const auto whole = [](float x) { return static_cast<unsigned>(static_cast<int>(clamp(x, -1e9F, 1e9F))); };
  const auto ease = [](float t) { return t * t * t * mul_add(t, mul_add(t, 6, -15), 10); };
  const Vec3 far{ease(inside.x), ease(inside.y), ease(inside.z)};
  float sum = 0;
  TOPPLE_UNROLL
  for (unsigned corner = 0; corner < 8; ++corner) {
    const Vector3<unsigned> side{corner & 1, corner >> 1 & 1, corner >> 2};
    const unsigned hash = scramble(seed + (whole(cell.x) + side.x) * 0x9E3779B1U +
                                   (whole(cell.y) + side.y) * 0x7FEB352DU + (whole(cell.z) + side.z) * 0x846CA68BU);
    const auto slope = [&](int shift) { return mul_add(static_cast<float>(hash >> shift & 1023), 2.0F / 1023, -1); };
    const Vec3 arm = inside - Vec3{static_cast<float>(side.x), static_cast<float>(side.y), static_cast<float>(side.z)};
    const float share =
        (side.x != 0 ? far.x : 1 - far.x) * (side.y != 0 ? far.y : 1 - far.y) * (side.z != 0 ? far.z : 1 - far.z);
    sum = mul_add(share, dot(Vec3{slope(0), slope(10), slope(20)}, arm), sum);
  }
  return 1.5F * sum;
}

struct Noise {
  float height;
  float wavelength;
  float roughness;  ///< each octave's height over the last one's
  int octaves;
  unsigned seed;
  int ridges;

  TOPPLE_INLINE float operator()(Vec3 place) const {
    Vec3 at = place / wavelength;
    float sum = 0;
    float share = 1;
    for (int octave = 0; octave < octaves; ++octave) {
      // Off the lattice, on which every octave is 0.
      at += Vec3{0.37F, 0.61F, 0.19F};
      const float value = gradient_noise(at, scramble(seed * 16 + octave));
      sum = mul_add(share, ridges != 0 ? 0.5F - 2 * abs(value) : value, sum);
      share *= roughness;
      at = at * 2;
    }
    return height * sum;
  }
};

struct Bowl {
  Vec3 centre;
  float depth;
  float radius;
  int shape;

  TOPPLE_INLINE float operator()(Vec3 place) const {
    const float out = min(length(Vec3{place.x - centre.x, 0, place.z - centre.z}) / radius, 1.0F);
    const auto is = [&](BowlShape kind) { return shape == static_cast<int>(kind); };
    const float share = is(BowlShape::round) || is(BowlShape::smooth) ? 1 - out * out : 1 - out;
    return -depth * (is(BowlShape::smooth) || is(BowlShape::trumpet) ? share * share : share);
  }
};

struct Wave {
  Vec3 centre;
  Vec3 direction;  ///< none for rings
  float height;
  float wavelength;

  TOPPLE_INLINE float operator()(Vec3 place) const {
    const Vec3 arm{place.x - centre.x, 0, place.z - centre.z};
    const float turns = (length_squared(direction) > 0 ? dot(arm, direction) : length(arm)) / wavelength;
    return height * static_cast<float>(sin_cos(2 * std::numbers::pi * (turns - floorf(turns))).cos);
  }
};

inline Mesh with_new_points(Memory& memory, Mesh mesh) {
  mesh.points = new_array<Point>(memory, mesh.counts().points);
  mesh.normals = nullptr;
  return mesh;
}

template <class E, class Field>
Mesh displace_by(E& run, const Mesh& old, bool along_normals, const Field& field) {
  Mesh mesh = with_new_points(run, old);
  const Influence influence = influence_of(run, old);
  const Buffer<Point> measured = along_normals ? measure_corners(run, old) : Buffer<Point>(run);
  const StarView stars = along_normals ? stars_of(run, *old.topology) : StarView{};
  const Span<Point> corners = measured.span();
  const Span<Point> from = old.points->span();
  const Span<Point> to = mesh.points->span();
  run.for_each("displace", {to.size}, [=] TOPPLE_HD(int index) {
    Point point = from[index];
    if (const float weight = influence.on(index, point.weight); weight != 0) {
      const Vec3 direction = along_normals ? normal_at(stars, corners, index) : Vec3{0, 1, 0};
      point.position = mul_add(direction, weight * field(point.position), point.position);
    }
    to[index] = point;
  });
  return mesh;
}

template <class E>
Mesh displace(E& run, const Mesh& mesh, const MeshStep& step) {
  const bool along_normals = step.is_on("along");
  if (step.op == MeshOp::noise) {
    return displace_by(run, mesh, along_normals,
                       Noise{step.number("height"), step.number("wavelength"), step.number("roughness"),
                             step.count("octaves"), static_cast<unsigned>(step.count("seed")), step.count("ridges")});
  }
  const Vec3 centre{step.number("centre", 0), 0, step.number("centre", 1)};
  if (step.op == MeshOp::bowl)
    return displace_by(run, mesh, along_normals,
                       Bowl{centre, step.number("depth"), step.number("radius"), step.count("shape")});
  const SinCos turn = sin_cos(radians(step.number("direction_deg")));
  const Vec3 direction = step.is_on("rings") ? Vec3{} : narrow({turn.cos, 0, -turn.sin});
  return displace_by(run, mesh, along_normals,
                     Wave{centre, direction, step.number("height"), step.number("wavelength")});
}

template <class E>
Mesh transform_points(E& run, const Mesh& old, const MeshStep& step) {
  Quat turn;
  for (int axis = 0; axis < 3; ++axis)
    turn = turn_about(unit_axis(axis), radians(step.number("rotate_deg", axis))) * turn;
  const Pose pose{step.vector("move"), turn};
  const Vec3 scale = step.vector("scale");
  const bool selection_only = step.is_on("selection_only");
  const Influence influence = selection_only ? influence_of(run, old) : Influence{};
  Mesh mesh = with_new_points(run, old);
  const Span<Point> from = old.points->span();
  const Span<Point> to = mesh.points->span();
  run.for_each("transform", {to.size}, [=] TOPPLE_HD(int index) {
    const Point point = from[index];
    const Point moved{pose * (point.position * scale), point.weight};
    to[index] = selection_only ? between(point, moved, influence.on(index, point.weight)) : moved;
  });
  return mesh;
}

}  // namespace topple::mesh
