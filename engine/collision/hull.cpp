#include "engine/collision/hull.h"

#include <libqhull_r/qhull_ra.h>

#include <cstdio>
#include <map>
#include <memory>
#include <string>

#include "engine/error.h"
#include "engine/math/bounds.h"
#include "engine/platform.h"
#include "engine/scene/scene.h"

namespace topple {
namespace {

constexpr const char* no_volume = "a hull needs at least four points that are not all in one plane";

/// One run of Qhull.
class QhullRun {
 public:
  explicit QhullRun(std::vector<double>& coordinates) {
    if (!messages_) throw std::runtime_error("cannot open /dev/null");
    qh_zero(state_.get(), messages_.get());
    // Faces are merged when they are in one plane to within the rounding of floats; the points are scaled to ±1.
    std::string options = "qhull C-2e-6 Q12";
    failed_ = qh_new_qhull(state_.get(), 3, static_cast<int>(coordinates.size() / 3), coordinates.data(), False,
                           options.data(), nullptr, messages_.get()) != 0;
  }
  QhullRun(const QhullRun&) = delete;
  QhullRun& operator=(const QhullRun&) = delete;
  ~QhullRun() {
    int blocks = 0;
    int bytes = 0;
    qh_freeqhull(state_.get(), False);
    qh_memfreeshort(state_.get(), &blocks, &bytes);
  }

  /// Each face as indices of the given points, in order around it. None if there is no hull.
  [[nodiscard]] std::vector<std::vector<int>> faces() const {
    std::vector<std::vector<int>> faces;
    if (failed_) return faces;
    qhT* state = state_.get();
    for (facetT* facet = state->facet_list; facet != nullptr && facet->next != nullptr; facet = facet->next) {
      setT* vertices = qh_facet3vertex(state, facet);
      std::vector<int>& face = faces.emplace_back(qh_setsize(state, vertices));
      // Qhull lists them clockwise.
      for (int& corner : face) corner = qh_pointid(state, static_cast<vertexT*>(qh_setdellast(vertices))->point);
      qh_settempfree(state, &vertices);
    }
    return faces;
  }

 private:
  /// Qhull explains each failure at length, to standard error unless it is given a file.
  OpenFile messages_ = platform::open_null_device();
  std::unique_ptr<qhT> state_ = std::make_unique<qhT>();
  bool failed_ = false;
};

std::vector<double> scaled_coordinates(const std::vector<Vec3>& points) {
  Aabb bounds;
  for (const Vec3& point : points) {
    if (!is_finite(point)) throw InputError("a hull's points must be finite");
    bounds = merge(bounds, point);
  }
  const double size = greatest(bounds.high - centre(bounds));
  if (points.size() < 4 || !(size > 0)) throw InputError(no_volume);
  std::vector<double> coordinates;
  for (const Vec3& point : points) {
    const Position scaled = (widen(point) - widen(centre(bounds))) / size;
    coordinates.insert(coordinates.end(), {scaled.x, scaled.y, scaled.z});
  }
  return coordinates;
}

Vec3 normal_of(const std::vector<Vec3>& points, const std::vector<int>& face) {
  const Position first = widen(points[face[0]]);
  Position area;
  for (std::size_t i = 2; i < face.size(); ++i) {
    area += cross(widen(points[face[i - 1]]) - first, widen(points[face[i]]) - first);
  }
  return narrow(area / std::sqrt(length_squared(area)));
}

float offset_of(const HullPolygons& polygons, std::size_t face, Vec3 origin) {
  return dot(polygons.normals[face], polygons.points[polygons.faces[face][0]] - origin);
}

}  // namespace

HullPolygons polygons_of(const HullShape& shape) {
  std::vector<double> coordinates = scaled_coordinates(shape.points);
  HullPolygons polygons{.faces = QhullRun(coordinates).faces()};
  if (polygons.faces.size() < 4) throw InputError(no_volume);
  std::vector<int> renumbered(shape.points.size(), -1);
  for (std::vector<int>& face : polygons.faces) {
    for (int& corner : face) {
      if (renumbered[corner] < 0) {
        renumbered[corner] = static_cast<int>(polygons.points.size());
        polygons.points.push_back(shape.points[corner]);
      }
      corner = renumbered[corner];
    }
    polygons.normals.push_back(normal_of(polygons.points, face));
  }
  return polygons;
}

float inner_radius_of(const HullPolygons& polygons, Vec3 origin) {
  float radius = huge;
  for (std::size_t face = 0; face < polygons.faces.size(); ++face)
    radius = min(radius, offset_of(polygons, face, origin));
  return radius;
}

int add_hull(HullStore& store, const HullPolygons& polygons, Vec3 origin) {
  const auto count = [](const auto& records) { return static_cast<int>(records.size()); };
  const Hull hull{count(store.vertices), count(polygons.points), count(store.faces), count(polygons.faces),
                  inner_radius_of(polygons, origin)};
  std::vector<std::map<int, HullEdge>> edges_from(polygons.points.size());
  for (int i = 0; i < hull.face_count; ++i) {
    const std::vector<int>& face = polygons.faces[i];
    store.faces.push_back({polygons.normals[i], offset_of(polygons, i, origin), count(store.corners), count(face)});
    int from = face.back();
    for (const int to : face) {
      store.corners.push_back(hull.first_vertex + to);
      edges_from[from][to].left_face = hull.first_face + i;
      edges_from[to][from].right_face = hull.first_face + i;
      from = to;
    }
  }
  for (int i = 0; i < hull.vertex_count; ++i) {
    store.vertices.push_back({polygons.points[i] - origin, count(store.edges), count(edges_from[i])});
    for (const auto& [to, edge] : edges_from[i]) {
      store.edges.push_back({hull.first_vertex + to, edge.left_face, edge.right_face});
    }
  }
  store.hulls.push_back(hull);
  return count(store.hulls) - 1;
}

}  // namespace topple
