#include "engine/models/wrap.h"

#include <algorithm>

#include "engine/error.h"
#include "engine/models/mesh_tools.h"

namespace topple::models {
namespace {

/// As a share of the size. Anything less is the rounding of floats.
constexpr float least_height = 1e-5F;

/// Four points that are far from one plane, or none.
std::vector<Vec3> first_corners(const std::vector<Vec3>& points, float tolerance) {
  const auto furthest = [&](auto distance) { return std::ranges::max(points, {}, distance); };
  const Vec3 a = furthest([&](Vec3 p) { return length_squared(p - points.front()); });
  const Vec3 b = furthest([&](Vec3 p) { return length_squared(p - a); });
  const Vec3 along = normalise(b - a);
  const Vec3 c = furthest([&](Vec3 p) { return length_squared(cross(p - a, along)); });
  const Vec3 normal = normalise(cross(along, c - a));
  const Vec3 d = furthest([&](Vec3 p) { return abs(dot(p - a, normal)); });
  if (!(abs(dot(d - a, normal)) > tolerance)) return {};
  return {a, b, c, d};
}

struct Outlier {
  float height = 0;
  Vec3 point;
};

/// The point furthest above each face, highest first. Drops the points that are inside from `points`.
std::vector<Outlier> find_outliers(const HullPolygons& hull, std::vector<Vec3>& points, float tolerance) {
  std::vector<float> offsets;
  for (std::size_t face = 0; face < hull.faces.size(); ++face) offsets.push_back(offset_of(hull, face));
  std::vector<Outlier> outliers(offsets.size());
  std::erase_if(points, [&](Vec3 point) {
    std::size_t highest = 0;
    float height = -huge;
    for (std::size_t face = 0; face < offsets.size(); ++face) {
      const float above = dot(hull.normals[face], point) - offsets[face];
      if (above > height) highest = face;
      height = max(above, height);
    }
    if (height > outliers[highest].height) outliers[highest] = {height, point};
    return height <= tolerance;
  });
  std::erase_if(outliers, [&](const Outlier& outlier) { return outlier.height <= tolerance; });
  std::ranges::stable_sort(outliers, std::greater{}, &Outlier::height);
  return outliers;
}

std::optional<HullPolygons> hull_of(const HullShape& corners) {
  try {
    return polygons_of(corners);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<HullPolygons> wrap(std::vector<Vec3> points, std::size_t most_corners) {
  if (points.empty()) return std::nullopt;
  const Aabb bounds = bounds_of(points);
  const float tolerance = least_height * greatest(bounds.high - bounds.low);
  std::optional<HullPolygons> hull = hull_of({first_corners(points, tolerance)});
  constexpr int most_rounds = 24;
  for (int round = 0; round < most_rounds && hull && hull->points.size() < most_corners; ++round) {
    const std::vector<Outlier> outliers = find_outliers(*hull, points, tolerance);
    if (outliers.empty()) break;
    HullShape corners{hull->points};
    for (const Outlier& outlier : outliers) {
      // Corners are scarce, so those that matter little wait for a later round.
      if (corners.points.size() == most_corners || outlier.height < outliers.front().height / 8) break;
      corners.points.push_back(outlier.point);
    }
    hull = hull_of(corners);
  }
  return hull;
}

}  // namespace topple::models
