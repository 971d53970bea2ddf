// Convex hulls, as flat arrays that every hull of a world shares. All indices count from the start of those arrays.
#pragma once

#include <vector>

#include "engine/compute/span.h"
#include "engine/math/vector.h"

namespace topple {

struct HullShape;

/// Its origin is its centre of mass.
struct Hull {
  int first_vertex = 0;
  int vertex_count = 0;
  int first_face = 0;
  int face_count = 0;
  float inner_radius = 0;  ///< from the origin to the nearest face
};

struct HullVertex {
  Vec3 position;
  int first_edge = 0;  ///< of those that leave it
  int edge_count = 0;
};

struct HullEdge {
  int to = 0;
  int left_face = 0;
  int right_face = 0;
};

struct HullFace {
  Vec3 normal;
  float offset = 0;  ///< of its plane from the origin
  int first_corner = 0;
  int corner_count = 0;
};

/// On the host. It only ever grows.
struct HullStore {
  std::vector<Hull> hulls;
  std::vector<HullVertex> vertices;
  std::vector<HullEdge> edges;
  std::vector<HullFace> faces;
  std::vector<int> corners;  ///< each face's vertices, anticlockwise from outside
};

/// What kernels capture.
struct HullTable {
  Span<const Hull> hulls;
  Span<const HullVertex> vertices;
  Span<const HullEdge> edges;
  Span<const HullFace> faces;
  Span<const int> corners;
};

/// `place` is given each vector in turn, and returns a view of wherever it has put it.
template <class Place>
HullTable table_of(const HullStore& store, Place&& place) {
  return {place(store.hulls), place(store.vertices), place(store.edges), place(store.faces), place(store.corners)};
}

/// Views the store where it is.
inline HullTable table_of(const HullStore& store) {
  return table_of(store, [](const auto& records) { return span_of(records); });
}

/// A hull in its shape's own frame, with coplanar faces merged.
struct HullPolygons {
  std::vector<Vec3> points;
  std::vector<std::vector<int>> faces;  ///< anticlockwise from outside
  std::vector<Vec3> normals;            ///< one for each face
};

/// Throws InputError if the points enclose no volume.
HullPolygons polygons_of(const HullShape& shape);

/// From `origin` to the nearest face.
float inner_radius_of(const HullPolygons& polygons, Vec3 origin);

/// Appends a hull, moved so that `origin` is its own, and returns its index.
int add_hull(HullStore& store, const HullPolygons& polygons, Vec3 origin);

}  // namespace topple
