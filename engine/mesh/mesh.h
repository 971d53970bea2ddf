// A half-edge mesh on the back end. The half-edges of a face lie side by side, in order, so the next one needs no
// storage, and a mesh whose faces are all alike is just its points and the start of each half-edge. Arrays never change
// once they are filled, so each step shares with the one before all that it leaves alone.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "engine/compute/buffer.h"
#include "engine/compute/launch.h"
#include "engine/mesh/workshop.h"

namespace topple::mesh {

inline constexpr int none = -1;

struct alignas(16) Point {
  Vec3 position;
  float weight = 1;  ///< of its selection

  friend TOPPLE_INLINE Point operator+(Point a, Point b) { return {a.position + b.position, a.weight + b.weight}; }
  friend TOPPLE_INLINE Point operator-(Point a, Point b) { return {a.position - b.position, a.weight - b.weight}; }
  friend TOPPLE_INLINE Point operator*(Point a, float s) { return {a.position * s, a.weight * s}; }
};

/// The four half-edges of a quad, written at once.
struct alignas(16) Four {
  int a, b, c, d;
};

inline Span<Four> in_fours(Span<int> values) { return {reinterpret_cast<Four*>(values.data), values.size / 4}; }

/// The half-edges of one face.
struct Loop {
  int face;
  int first;
  int end;

  [[nodiscard]] TOPPLE_INLINE int size() const { return end - first; }
  [[nodiscard]] TOPPLE_INLINE int next(int edge) const { return edge + 1 == end ? first : edge + 1; }
  [[nodiscard]] TOPPLE_INLINE int previous(int edge) const { return (edge == first ? end : edge) - 1; }
};

struct Loops {
  Span<const int> starts;  ///< the point that each half-edge leaves
  Span<const int> firsts;  ///< of each face, and then the count of half-edges
  Span<const int> faces;   ///< of each half-edge
  int sides;               ///< unless 0, every face has so many, and `firsts` and `faces` are empty
  int face_count;

  [[nodiscard]] TOPPLE_INLINE Loop of_face(int face) const {
    return sides > 0 ? Loop{face, face * sides, face * sides + sides} : Loop{face, firsts[face], firsts[face + 1]};
  }
  [[nodiscard]] TOPPLE_INLINE Loop of_edge(int edge) const {
    if (sides == 4) return {edge >> 2, edge & ~3, (edge & ~3) + 4};
    return of_face(sides > 0 ? edge / sides : faces[edge]);
  }
  [[nodiscard]] TOPPLE_INLINE int next(int edge) const { return of_edge(edge).next(edge); }
  [[nodiscard]] TOPPLE_INLINE int previous(int edge) const { return of_edge(edge).previous(edge); }
  [[nodiscard]] TOPPLE_INLINE int end_of(int edge) const { return starts[next(edge)]; }
};

/// The half-edges that leave each point, as linked lists in no fixed order. So whatever is made of a star must not
/// depend on order: a least value, a count, or a sum in fixed point.
struct StarView {
  Span<int> heads;
  Span<int> links;
};

struct Stars {
  Buffer<int> heads;
  Buffer<int> links;

  [[nodiscard]] StarView view() const { return {heads.span(), links.span()}; }
};

enum class EdgeFlaw : std::uint8_t { sound, non_manifold, flipped, collapsed };

struct Adjacency {
  Buffer<int> companions;
  Buffer<EdgeFlaw> flaws;  ///< of each half-edge; empty if all are sound
  int boundary_edges = 0;
};

struct Topology {
  Topology(Memory& memory, const MeshCounts& sizes, int sides_of_all)
      : counts(sizes),
        sides(sides_of_all),
        starts(memory, sizes.half_edges, pooled),
        firsts(memory, sides > 0 ? 0 : sizes.faces + 1, pooled),
        faces(memory, sides > 0 ? 0 : sizes.half_edges, pooled) {}

  [[nodiscard]] Loops loops() const { return {starts.span(), firsts.span(), faces.span(), sides, counts.faces}; }

  MeshCounts counts;
  int sides;
  Buffer<int> starts;
  Buffer<int> firsts;
  Buffer<int> faces;
  // Found when first needed.
  std::optional<Stars> stars;
  std::optional<Adjacency> adjacency;
};

template <class T>
using Shared = std::shared_ptr<Buffer<T>>;

template <class T>
Shared<T> new_array(Memory& memory, int size) {
  return std::make_shared<Buffer<T>>(memory, size, pooled);
}

/// One of `size` items if there is a `model`, and otherwise none.
template <class T>
Shared<T> new_like(Memory& memory, const Shared<T>& model, int size) {
  return model ? new_array<T>(memory, size) : nullptr;
}

template <class T>
Buffer<T> upload(Memory& memory, const std::vector<T>& values) {
  Buffer<T> buffer(memory, static_cast<int>(values.size()), pooled);
  buffer.write(0, values);
  return buffer;
}

template <class T>
Span<T> span_or_empty(const Shared<T>& array) {
  return array ? array->span() : Span<T>{};
}

/// With no weights, all is selected.
TOPPLE_INLINE float weight_in(Span<float> weights, int index) { return weights.size > 0 ? weights[index] : 1; }

struct Mesh {
  Shared<Point> points;
  std::shared_ptr<Topology> topology;
  Shared<float> edge_weights;  ///< of half-edges
  Shared<float> face_weights;
  Shared<Vec3> normals;  ///< of half-edges, at their starts. A step that moves points drops them

  [[nodiscard]] const MeshCounts& counts() const { return topology->counts; }
  [[nodiscard]] Loops loops() const { return topology->loops(); }
};

/// Throws InputError, with the sizes, if they pass the limit.
MeshCounts checked_counts(double points, double half_edges, double faces);

/// With nothing filled in.
inline Mesh new_mesh(Memory& memory, const MeshCounts& counts, int sides) {
  return {new_array<Point>(memory, counts.points), std::make_shared<Topology>(memory, counts, sides)};
}

/// Twice the area, along the normal.
TOPPLE_INLINE Vec3 area_of(const Loops& loops, Span<Point> points, const Loop& loop) {
  const Vec3 origin = points[loops.starts[loop.first]].position;
  Vec3 area;
  Vec3 last;
  for (int edge = loop.first + 1; edge < loop.end; ++edge) {
    const Vec3 arm = points[loops.starts[edge]].position - origin;
    area += cross(last, arm);
    last = arm;
  }
  return area;
}

TOPPLE_INLINE Point middle_of(const Loops& loops, Span<Point> points, const Loop& loop) {
  Point sum{{}, 0};
  for (int edge = loop.first; edge < loop.end; ++edge) sum = sum + points[loops.starts[edge]];
  const auto corners = static_cast<float>(loop.size());
  return {sum.position / corners, sum.weight / corners};
}

TOPPLE_INLINE Point between(const Point& a, const Point& b, float share) {
  return {mul_add(b.position - a.position, share, a.position), mul_add(b.weight - a.weight, share, a.weight)};
}

}  // namespace topple::mesh
