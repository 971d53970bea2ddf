#include "engine/models/mesh_tools.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

namespace topple::models {
namespace {

using Face = std::array<int, 3>;

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

  int root(int item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }
  void join(int a, int b) {
    const int root_of_b = root(b);
    parents_[root(a)] = root_of_b;
  }

 private:
  std::vector<int> parents_;
};

/// Adds a face of `source` to `mesh`, with those of its points that `renumbered` does not have yet.
void copy_face(MeshShape& mesh, const MeshShape& source, Face face, std::vector<int>& renumbered) {
  for (int& corner : face) {
    if (renumbered[corner] < 0) {
      renumbered[corner] = static_cast<int>(mesh.points.size());
      mesh.points.push_back(source.points[corner]);
    }
    corner = renumbered[corner];
  }
  mesh.faces.push_back(face);
}

/// The edges that no neighbour runs along in the other direction.
std::vector<std::pair<int, int>> loose_edges(const MeshShape& mesh) {
  std::vector<std::pair<int, int>> forward;
  std::vector<std::pair<int, int>> backward;
  for (const Face& face : mesh.faces) {
    for (int i = 0; i < 3; ++i) {
      forward.emplace_back(face[i], face[(i + 1) % 3]);
      backward.emplace_back(face[(i + 1) % 3], face[i]);
    }
  }
  std::ranges::sort(forward);
  std::ranges::sort(backward);
  std::vector<std::pair<int, int>> loose;
  std::ranges::set_difference(forward, backward, std::back_inserter(loose));
  return loose;
}

double hole_area(const MeshShape& mesh) {
  const std::vector<std::pair<int, int>> edges = loose_edges(mesh);
  DisjointSets rims(mesh.points.size());
  for (const auto& [from, to] : edges) rims.join(from, to);
  std::map<int, Position> areas;
  for (const auto& [from, to] : edges) {
    areas[rims.root(from)] += cross(widen(mesh.points[from]), widen(mesh.points[to])) / 2;
  }
  double total = 0;
  for (const auto& [rim, area] : areas) total += std::sqrt(length_squared(area));
  return total;
}

}  // namespace

Aabb bounds_of(std::span<const Vec3> points) {
  Aabb bounds;
  for (const Vec3& point : points) bounds = merge(bounds, point);
  return bounds;
}

void append(MeshShape& mesh, const MeshShape& more, const Affine& placing) {
  const int first = static_cast<int>(mesh.points.size());
  const bool mirrors = determinant(placing.linear) < 0;
  for (const Vec3& point : more.points) mesh.points.push_back(narrow(widen(placing.linear * point) + placing.origin));
  for (const auto& [a, b, c] : more.faces) {
    mesh.faces.push_back({first + a, first + (mirrors ? c : b), first + (mirrors ? b : c)});
  }
}

MeshShape welded(const MeshShape& mesh) {
  if (mesh.faces.empty()) return mesh;
  std::vector<int> order(mesh.points.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](int i) { return std::tuple(mesh.points[i].x, mesh.points[i].y, mesh.points[i].z, i); });
  std::vector<int> first_equal(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    const bool repeats = i > 0 && mesh.points[order[i]] == mesh.points[order[i - 1]];
    first_equal[order[i]] = repeats ? first_equal[order[i - 1]] : order[i];
  }
  MeshShape result;
  std::vector<int> renumbered(order.size(), -1);
  for (const auto& [a, b, c] : mesh.faces) {
    const Face face{first_equal[a], first_equal[b], first_equal[c]};
    if (face[0] != face[1] && face[1] != face[2] && face[2] != face[0]) copy_face(result, mesh, face, renumbered);
  }
  return result;
}

std::vector<MeshShape> connected_parts(const MeshShape& mesh) {
  DisjointSets sets(mesh.points.size());
  for (const auto& [a, b, c] : mesh.faces) {
    sets.join(b, a);
    sets.join(c, a);
  }
  std::vector<MeshShape> parts;
  std::vector<int> part_of_root(mesh.points.size(), -1);
  std::vector<int> renumbered(mesh.points.size(), -1);
  for (const Face& face : mesh.faces) {
    int& part = part_of_root[sets.root(face[0])];
    if (part < 0) {
      part = static_cast<int>(parts.size());
      parts.emplace_back();
    }
    copy_face(parts[part], mesh, face, renumbered);
  }
  return parts;
}

MeshMeasures measure(const MeshShape& mesh) {
  MeshMeasures measures{.hole_area = hole_area(mesh)};
  const Position middle = widen(centre(bounds_of(mesh.points)));
  for (const auto& [a, b, c] : mesh.faces) {
    const Position corner = widen(mesh.points[a]);
    const Position normal = cross(widen(mesh.points[b]) - corner, widen(mesh.points[c]) - corner);
    measures.area += std::sqrt(length_squared(normal)) / 2;
    measures.volume += dot(corner - middle, normal) / 6;
  }
  return measures;
}

}  // namespace topple::models
