// The expanding polytope, which finds the shortest way out of an overlap (van den Bergen, 2001).
#pragma once

#include <array>
#include <cstdint>

#include "engine/collision/axes.h"

namespace topple::general {

/// A convex polyhedron of triangles that grows one vertex at a time, in a fixed space.
class Polytope {
 public:
  static constexpr int most_vertices = 40;

  // No default values: clearing the arrays would cost more than a typical search.
  struct Face {
    float x, y, z;   ///< the outward normal
    float distance;  ///< of its plane from the origin
    std::array<std::uint8_t, 3> corners;

    TOPPLE_INLINE Vec3 normal() const { return {x, y, z}; }
  };

  TOPPLE_INLINE explicit Polytope(const std::array<Vec3, 4>& tetrahedron) {
    for (const Vec3& corner : tetrahedron) add_vertex(corner);
    const bool is_above = dot(area_vector(vertex(0), vertex(1), vertex(2)), vertex(3) - vertex(0)) > 0;
    for (int i = 0; i < 3; ++i) add_face(is_above ? i : next_axis(i), is_above ? next_axis(i) : i, 3);
    add_face(0, is_above ? 2 : 1, is_above ? 1 : 2);
  }

  TOPPLE_INLINE Face nearest_face() const {
    int nearest = 0;
    for (int i = 1; i < face_count_; ++i) nearest = faces_[i].distance < faces_[nearest].distance ? i : nearest;
    return faces_[nearest];
  }

  /// Replaces the faces that `point` is more than `noise` above. False when it can grow no further.
  TOPPLE_INLINE bool expand(Vec3 point, float noise) {
    if (vertex_count_ == most_vertices) return false;
    // Bit b of edges[a] is the edge from a to b of a removed face. Those with no twin are the rim of the hole.
    std::array<std::uint64_t, most_vertices> edges;
    for (int a = 0; a < vertex_count_; ++a) edges[a] = 0;
    for (int i = face_count_ - 1; i >= 0; --i) {
      const Face face = faces_[i];
      if (dot(face.normal(), point) - face.distance <= noise) continue;
      for (int k = 0; k < 3; ++k) edges[face.corners[k]] |= std::uint64_t{1} << face.corners[next_axis(k)];
      faces_[i] = faces_[--face_count_];
    }
    const int apex = add_vertex(point);
    for (int a = 0; a < apex; ++a) {
      for (std::uint64_t rest = edges[a]; rest != 0; rest &= rest - 1) {
        const int b = lowest_bit(rest);
        if ((edges[b] >> a & 1) != 0) continue;
        if (face_count_ == most_faces) return false;
        add_face(a, b, apex);
      }
    }
    return face_count_ > 0;
  }

 private:
  static constexpr int most_faces = 2 * most_vertices - 4;

  TOPPLE_INLINE static int lowest_bit(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
    return __ffsll(static_cast<long long>(bits)) - 1;
#else
    return std::countr_zero(bits);
#endif
  }

  TOPPLE_INLINE Vec3 vertex(int index) const { return {vertices_[index][0], vertices_[index][1], vertices_[index][2]}; }

  TOPPLE_INLINE int add_vertex(Vec3 point) {
    vertices_[vertex_count_] = {point.x, point.y, point.z};
    return vertex_count_++;
  }

  TOPPLE_OUTLINE void add_face(int a, int b, int c) {
    const Vec3 normal = normalise(area_vector(vertex(a), vertex(b), vertex(c)), {});
    // A face with no area is never the nearest, and is never seen.
    faces_[face_count_++] = {
        normal.x,
        normal.y,
        normal.z,
        normal == Vec3{} ? huge : dot(normal, vertex(c)),
        {static_cast<std::uint8_t>(a), static_cast<std::uint8_t>(b), static_cast<std::uint8_t>(c)}};
  }

  std::array<std::array<float, 3>, most_vertices> vertices_;
  std::array<Face, most_faces> faces_;
  int vertex_count_ = 0;
  int face_count_ = 0;
};

}  // namespace topple::general
