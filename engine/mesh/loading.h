// Takes a model's polygons to the back end, checks them, and joins their equal points.
#pragma once

#include <algorithm>

#include "engine/mesh/validation.h"
#include "engine/mesh/weld.h"
#include "engine/models/objects.h"

namespace topple::mesh {

/// How many sides every face has; 0 if they differ.
inline int common_sides(const std::vector<int>& firsts) {
  const auto differs = [&](int first, int end) { return std::int64_t{end} - first != firsts[1]; };
  return firsts[0] == 0 && firsts[1] >= 3 && std::ranges::adjacent_find(firsts, differs) == firsts.end() ? firsts[1]
                                                                                                         : 0;
}

/// The lengths of its arrays must agree, but their contents may be anything.
template <class E>
Mesh upload_polygons(E& run, const Polygons& polygons) {
  const MeshCounts counts = checked_counts(static_cast<double>(polygons.points.size()),
                                           static_cast<double>(polygons.starts.size()), polygons.face_count());
  Mesh mesh = new_mesh(run, counts, common_sides(polygons.firsts));
  Topology& topology = *mesh.topology;
  topology.starts.write(0, polygons.starts);
  const Buffer<Vec3> uploaded = upload(run, polygons.points);
  const Span<Vec3> places = uploaded.span();
  const Span<Point> points = mesh.points->span();
  run.for_each("take points", {points.size}, [=] TOPPLE_HD(int i) { points[i] = {places[i]}; });
  if (topology.sides > 0) return mesh;
  topology.firsts.write(0, polygons.firsts);
  const Span<int> firsts = topology.firsts.span();
  const Span<int> faces = topology.faces.span();
  run.for_each("find faces", {faces.size},
               [=] TOPPLE_HD(int edge) { faces[edge] = first_not_below(firsts, edge + 1) - 1; });
  return mesh;
}

/// Keeps the first of each set of equal points, moved from the file's frame to the world's.
template <class E>
void weld_in_place(E& run, Mesh& mesh, const Mat3& to_world) {
  const Span<Point> old = mesh.points->span();
  const Buffer<int> representatives = weld(run, old);
  const Span<int> welded = representatives.span();
  const Ranks ranks = rank_where(run, "number points", old.size, [=] TOPPLE_HD(int i) { return welded[i] == i; });
  Shared<Point> result = new_array<Point>(run, ranks.read_total());
  const RankView kept = ranks.view();
  const Span<Point> points = result->span();
  const Span<int> starts = mesh.topology->starts.span();
  run.for_each("renumber points", {max(old.size, starts.size)}, [=] TOPPLE_HD(int i) {
    if (i < old.size && kept.has(i)) points[kept.rank(i)] = {to_world * old[i].position};
    if (i < starts.size) starts[i] = kept.rank(welded[starts[i]]);
  });
  mesh.topology->counts.points = points.size;
  mesh.points = std::move(result);
}

/// With `problems`, which are those of its structure, there is no mesh.
template <class E>
std::optional<Mesh> load_model(E& run, const MeshStep& step, std::vector<std::string>& problems) {
  problems = check_lengths(step.file->model);
  if (!problems.empty()) return std::nullopt;
  Mesh mesh = upload_polygons(run, step.file->model);
  problems = check_structure(run, mesh);
  if (!problems.empty()) return std::nullopt;
  const ModelOptions options{static_cast<LengthUnit>(step.count("unit")), static_cast<UpAxis>(step.count("up"))};
  weld_in_place(run, mesh, models::file_to_world(options).linear);
  return mesh;
}

}  // namespace topple::mesh
