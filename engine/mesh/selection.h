// Merges a selection, by ranges or by a region, into the one that a mesh has.
#pragma once

#include "engine/mesh/adjacency.h"
#include "engine/mesh/step.h"

namespace topple::mesh {

/// A weight that leaves the old one.
inline constexpr float unchanged = -1;

/// Ordered ranges, flattened: piece i ends before ends[i], and begins where the one before it ends.
struct RangePieces {
  std::vector<int> ends;
  std::vector<float> weights;
};

RangePieces flatten(std::span<const SelectionRange> ranges);

struct ByRanges {
  Span<int> ends;
  Span<float> weights;

  template <class Place>
  TOPPLE_INLINE float operator()(int element, float old, const Place& /*place*/) const {
    const float weight = weights[first_not_below(ends, element + 1)];
    return weight == unchanged ? old : weight;
  }
};

/// A ball, or the pyramid behind a rectangle in a view.
struct ByRegion {
  Vec3 origin;
  std::array<Vec3, 4> walls;  ///< the pyramid's inward normals, in order round it
  float radius;               ///< 0 for a pyramid
  float fade;
  float weight;
  int keeps_rest;

  /// 1 in the middle, 0 at the rim, and less outside.
  [[nodiscard]] TOPPLE_INLINE float depth_of(Vec3 place) const {
    const Vec3 arm = place - origin;
    if (radius > 0) return 1 - length(arm) / radius;
    const auto across = [&](Vec3 one, Vec3 other) {
      const float nearer = min(dot(arm, one), dot(arm, other));
      return nearer < 0 ? -1 : 2 * nearer * inverse_or_zero(dot(arm, one) + dot(arm, other));
    };
    return min(across(walls[0], walls[2]), across(walls[1], walls[3]));
  }

  template <class Place>
  TOPPLE_INLINE float operator()(int /*element*/, float old, const Place& place) const {
    const float depth = depth_of(place());
    const float rest = keeps_rest != 0 ? old : 0;
    if (!(depth >= 0)) return rest;
    if (depth >= fade) return weight;
    const float share = depth / fade;
    return mul_add(weight - rest, share * share * (3 - 2 * share), rest);
  }
};

ByRegion region_of(const MeshStep& step);

/// A half-edge or a face is in a region if its middle is.
template <class Rule>
struct MergeWeights {
  Rule rule;
  Loops loops;
  Span<Point> points;
  Span<float> old;
  Span<float> weights;
  Word64 of_faces;

  TOPPLE_INLINE void operator()(int i) const {
    weights[i] = rule(i, weight_in(old, i), [&] {
      if (of_faces != 0) return middle_of(loops, points, loops.of_face(i)).position;
      return (points[loops.starts[i]].position + points[loops.end_of(i)].position) * 0.5F;
    });
  }
};

template <class Rule>
struct MergePointWeights {
  Rule rule;
  Span<Point> old;
  Span<Point> points;

  TOPPLE_INLINE void operator()(int i) const {
    const Point point = old[i];
    points[i] = {point.position, rule(i, point.weight, [&] { return point.position; })};
  }
};

template <class E, class Rule>
Mesh merge_selection(E& run, const Mesh& old, MeshElement element, const Rule& rule) {
  Mesh mesh = old;
  if (element == MeshElement::points) {
    mesh.points = new_array<Point>(run, old.counts().points);
    run.for_each("select points", {old.counts().points},
                 MergePointWeights<Rule>{rule, old.points->span(), mesh.points->span()});
    return mesh;
  }
  const bool of_faces = element == MeshElement::faces;
  Shared<float>& weights = of_faces ? mesh.face_weights : mesh.edge_weights;
  const Span<float> before = span_or_empty(weights);
  weights = new_array<float>(run, of_faces ? old.counts().faces : old.counts().half_edges);
  run.for_each(of_faces ? "select faces" : "select edges", {weights->size()},
               MergeWeights<Rule>{rule, old.loops(), old.points->span(), before, weights->span(), of_faces ? 1U : 0U});
  return mesh;
}

template <class E>
Mesh select_elements(E& run, const Mesh& mesh, const MeshStep& step) {
  const auto element = static_cast<MeshElement>(step.count("of"));
  if (step.op != MeshOp::select) return merge_selection(run, mesh, element, region_of(step));
  const RangePieces pieces = flatten(step.ranges);
  const Buffer<int> ends = upload(run, pieces.ends);
  const Buffer<float> weights = upload(run, pieces.weights);
  return merge_selection(run, mesh, element, ByRanges{ends.span(), weights.span()});
}

/// How strongly a point is selected: its own weight, times the greatest of its edges', times the greatest of its
/// faces'.
struct Influence {
  Loops loops;
  StarView stars;
  Span<float> edge_weights;
  Span<float> face_weights;

  [[nodiscard]] TOPPLE_INLINE float on(int point, float own_weight) const {
    if (stars.heads.size == 0) return own_weight;
    float of_edges = 0;
    float of_faces = 0;
    for (int edge = stars.heads[point]; edge != none; edge = stars.links[edge]) {
      const Loop loop = loops.of_edge(edge);
      of_edges = max(of_edges, max(weight_in(edge_weights, edge), weight_in(edge_weights, loop.previous(edge))));
      of_faces = max(of_faces, weight_in(face_weights, loop.face));
    }
    return own_weight * of_edges * of_faces;
  }
};

template <class E>
Influence influence_of(E& run, const Mesh& mesh) {
  return {mesh.loops(), mesh.edge_weights || mesh.face_weights ? stars_of(run, *mesh.topology) : StarView{},
          span_or_empty(mesh.edge_weights), span_or_empty(mesh.face_weights)};
}

}  // namespace topple::mesh
