// What the renderer takes of a mesh: its triangles, its marks and its bounds.
#pragma once

#include "engine/look/drawn_point.h"
#include "engine/mesh/triangulation.h"
#include "engine/mesh/validation.h"
#include "engine/spatial/tree_builder.h"

namespace topple::mesh {

/// A point is drawn with the normal of one of its corners. Each corner that differs, at a crease, is a further point.
template <class E>
Ranks find_creased_corners(E& run, const Mesh& mesh) {
  const Span<Vec3> normals = span_or_empty(mesh.normals);
  const Span<int> starts = mesh.topology->starts.span();
  const Span<int> heads = mesh.normals ? stars_of(run, *mesh.topology).heads : Span<int>{};
  return rank_where(run, "find creases", normals.size, [=] TOPPLE_HD(int edge) {
    return pack_normal(normals[edge]) != pack_normal(normals[heads[starts[edge]]]);
  });
}

template <class E>
void draw_marks(E& run, const Mesh& mesh, Span<int> corners, std::uint32_t* marks) {
  const Span<EdgeFlaw> flaws = adjacency_of(run, *mesh.topology).flaws.span();
  const Loops loops = mesh.loops();
  const Span<Point> points = mesh.points->span();
  const Span<float> edge_weights = span_or_empty(mesh.edge_weights);
  const Span<float> face_weights = span_or_empty(mesh.face_weights);
  run.for_each("draw marks", {corners.size / 3}, [=] TOPPLE_HD(int triangle) {
    const Loop loop = loops.of_edge(corners[3 * triangle]);
    constexpr int most_checked = 16;  // each triangle would check the whole of a larger face again
    std::uint32_t word =
        loop.size() <= most_checked && is_degenerate(loops, points, loop) ? drawn_marks::flawed_face : 0;
    for (int corner = 0; corner < 3; ++corner) {
      const int edge = corners[3 * triangle + corner];
      const float weight = points[loops.starts[edge]].weight * weight_in(face_weights, loop.face);
      word |= static_cast<std::uint32_t>(127 * clamp(weight, 0.0F, 1.0F))
              << (drawn_marks::first_weight_bit + 7 * corner);
      if (corners[next_corner(3 * triangle + corner)] != loop.next(edge)) continue;
      word |= drawn_marks::edge << corner;
      if (edge_weights.size > 0 && edge_weights[edge] != 0) word |= drawn_marks::selected_edge << corner;
      if (flaws.size > 0 && flaws[edge] != EdgeFlaw::sound) word |= drawn_marks::flawed_edge << corner;
    }
    marks[triangle] = word;
  });
}

/// `corners` is from cut_faces.
template <class E>
void draw_mesh(E& run, const Mesh& mesh, Span<int> corners, const RankView& creased, const DrawnArrays& to) {
  const Span<Point> points = mesh.points->span();
  const Span<Vec3> normals = span_or_empty(mesh.normals);
  const Span<int> starts = mesh.topology->starts.span();
  const Span<int> heads = mesh.normals ? stars_of(run, *mesh.topology).heads : Span<int>{};
  if (to.points != nullptr) {
    run.for_each("draw points", {max(points.size, normals.size)}, [=] TOPPLE_HD(int i) {
      if (i < points.size) {
        const std::uint32_t normal = heads.size > 0 && heads[i] != none ? pack_normal(normals[heads[i]]) : 0;
        to.points[i] = {points[i].position, normal};
      }
      if (i < normals.size && creased.has(i))
        to.points[points.size + creased.rank(i)] = {points[starts[i]].position, pack_normal(normals[i])};
    });
  }
  if (to.corners != nullptr) {
    run.for_each("draw corners", {corners.size}, [=] TOPPLE_HD(int i) {
      const int edge = corners[i];
      to.corners[i] = normals.size > 0 && creased.has(edge) ? points.size + creased.rank(edge) : starts[edge];
    });
  }
  if (to.marks != nullptr) draw_marks(run, mesh, corners, to.marks);
}

/// Of its finite points.
template <class E>
Aabb measure_bounds(E& run, Span<Point> points) {
  constexpr int points_each = 16;
  const Buffer<int> result(run, 6, pooled);
  result.fill_bytes(0x80);  // below any finite float but the very lowest
  const Span<int> extent = result.span();
  run.for_each("measure mesh", {divide_up(points.size, points_each)}, [=] TOPPLE_HD(int thread) {
    Aabb box;
    for (int i = thread * points_each; i < min(points.size, (thread + 1) * points_each); ++i) {
      if (is_finite(points[i].position)) box = merge(box, points[i].position);
    }
    for (int i = 0; i < 6; ++i) {
      const int bits = flip_negative(std::bit_cast<int>(i < 3 ? box.high[i] : -box.low[i - 3]));
      if (bits > atomic_read(extent[i])) atomic_max(extent[i], bits);
    }
  });
  const std::vector<int> bits = result.read();
  const auto value = [&](int i) { return std::bit_cast<float>(flip_negative(bits[i])); };
  return {-Vec3{value(3), value(4), value(5)}, {value(0), value(1), value(2)}};
}

}  // namespace topple::mesh
