// The mesh is cut by planes at right angles to the axes, always where a hull traps the most air. The triangles
// themselves are clipped, with no grid of voxels, so a wall keeps its place and its thickness however thin it is.
#include "engine/models/decompose.h"

#include <algorithm>
#include <deque>

#include "engine/error.h"
#include "engine/models/hollows.h"
#include "engine/models/mesh_tools.h"
#include "engine/models/wrap.h"

namespace topple::models {
namespace {

constexpr std::size_t most_corners_of_whole = 256;
constexpr std::size_t most_corners_of_piece = 40;

/// The thickness of a wall that has none, and the depth of a dent that is not worth a cut: a hundredth of the size, or
/// less for a long and slender thing.
float grain_of(const Aabb& bounds) {
  const Vec3 size = bounds.high - bounds.low;
  const float middle = max(min(size.x, size.y), min(max(size.x, size.y), size.z));
  return min(greatest(size) / 100, middle / 25);
}

/// A connected part of the mesh.
struct Shell {
  std::optional<Interior> interior;  ///< none for a thin wall
  float grain = 0;
};

struct Piece {
  const Shell* shell = nullptr;
  Aabb cell;
  std::vector<Facet> facets;
  std::vector<Vec3> corners;
  std::vector<Hollow> hollows;
  float trapped_air = 0;
};

/// Those of the corners of a cell that are in the solid. They and the clipped triangles span all of it that is there.
void add_buried_corners(std::vector<Vec3>& points, const Aabb& cell, const Interior& interior) {
  // Unequal steps into the cell keep the test off the faces and edges that a cut runs along.
  const Vec3 step = (cell.high - cell.low) * Vec3{1.13e-3F, 1.71e-3F, 2.39e-3F};
  for (unsigned bits = 0; bits < 8; ++bits) {
    const auto pick = [bits](Vec3 low, Vec3 high) {
      return Vec3{(bits & 1U) != 0 ? high.x : low.x, (bits & 2U) != 0 ? high.y : low.y,
                  (bits & 4U) != 0 ? high.z : low.z};
    };
    if (interior.holds(pick(cell.low + step, cell.high - step))) points.push_back(pick(cell.low, cell.high));
  }
}

std::vector<Vec3> outline_of(const Piece& piece) {
  std::vector<Vec3> points;
  for (const Facet& facet : piece.facets) {
    for (const Vec3& corner : facet.corners) {
      if (piece.shell->interior) {
        points.push_back(corner);
      } else {
        const Vec3 half = facet.normal * (piece.shell->grain / 2);
        points.insert(points.end(), {corner + half, corner - half});
      }
    }
  }
  if (piece.shell->interior) add_buried_corners(points, piece.cell, *piece.shell->interior);
  return points;
}

/// Adds nothing for a piece with no volume.
void add_piece(std::vector<Piece>& pieces, Piece piece, std::size_t most_corners) {
  const std::optional<HullPolygons> hull = wrap(outline_of(piece), most_corners);
  if (!hull) return;
  const bool is_wall = !piece.shell->interior;
  piece.corners = hull->points;
  piece.hollows = find_hollows(piece.facets, *hull, piece.shell->grain * (is_wall ? 1.25F : 0.75F), is_wall);
  for (const Hollow& hollow : piece.hollows) piece.trapped_air += hollow.volume;
  pieces.push_back(std::move(piece));
}

void cut_in_two(std::vector<Piece>& pieces, const Piece& piece) {
  const Cut cut = choose_cut(piece.hollows, bounds_of(piece.corners), !piece.shell->interior);
  auto [low, high] = split(piece.facets, cut, piece.shell->grain / 1000);
  const auto moved_to_cut = [&](Vec3 p) {
    return Vec3{cut.axis == 0 ? cut.at : p.x, cut.axis == 1 ? cut.at : p.y, cut.axis == 2 ? cut.at : p.z};
  };
  const Aabb& cell = piece.cell;
  add_piece(pieces, {piece.shell, {cell.low, moved_to_cut(cell.high)}, std::move(low)}, most_corners_of_piece);
  add_piece(pieces, {piece.shell, {moved_to_cut(cell.low), cell.high}, std::move(high)}, most_corners_of_piece);
}

bool is_solid(const MeshMeasures& measures, const Aabb& bounds) {
  constexpr double most_holes = 0.04;  // of the area: a scan has gaps, but the mouth of a cup is larger
  const bool has_thickness = std::abs(measures.volume) > 2e-5 * measures.area * greatest(bounds.high - bounds.low);
  return measures.hole_area < most_holes * measures.area && has_thickness;
}

/// A few solids that were modelled apart, such as the legs of a table, are best wrapped apart. Open parts may be the
/// patches of one solid, and a part that is inside out is a cavity in another.
std::vector<MeshShape> parts_to_wrap(const MeshShape& mesh) {
  std::vector<MeshShape> parts = connected_parts(mesh);
  if (parts.size() == 1 || parts.size() > most_pieces) return {mesh};
  std::size_t solids = 0;
  for (const MeshShape& part : parts) {
    const MeshMeasures measures = measure(part);
    if (!is_solid(measures, bounds_of(part.points))) continue;
    if (measures.volume < 0) return {mesh};
    ++solids;
  }
  return solids == 0 ? std::vector{mesh} : parts;
}

/// Boxes collide more quickly than hulls, and are exact.
std::optional<Aabb> as_box(const std::vector<Vec3>& corners) {
  const Aabb bounds = bounds_of(corners);
  const Vec3 slack = (bounds.high - bounds.low) * 1e-4F;
  const auto is_corner = [&](Vec3 p) { return greatest(min(p - bounds.low, bounds.high - p) - slack) <= 0; };
  constexpr float least_side = 1e-5F;
  if (corners.size() != 8 || least(bounds.high - bounds.low) < least_side) return std::nullopt;
  return std::ranges::all_of(corners, is_corner) ? std::optional(bounds) : std::nullopt;
}

ShapePart part_of(std::vector<Vec3> corners) {
  if (const auto box = as_box(corners)) return {BoxShape{box->high - box->low}, {centre(*box)}};
  return {HullShape{std::move(corners)}};
}

Shape whole_of(std::vector<Vec3> corners) {
  ShapePart part = part_of(std::move(corners));
  const auto* box = std::get_if<BoxShape>(&part.shape);
  if (box == nullptr || length(part.pose.position) < 1e-4F * least(box->size)) return std::move(part.shape);
  return CompoundShape{{part}};
}

}  // namespace

Shape convex_shape(const std::vector<Vec3>& points) {
  if (auto hull = wrap(points, most_corners_of_whole)) return whole_of(std::move(hull->points));
  const auto furthest = [&](auto distance) { return std::ranges::max(points, {}, distance) - points.front(); };
  const Vec3 along = normalise(furthest([&](Vec3 p) { return length_squared(p - points.front()); }));
  const Vec3 across = furthest([&](Vec3 p) { return length_squared(cross(p - points.front(), along)); });
  const Vec3 half = normalise(cross(along, across), {}) * (grain_of(bounds_of(points)) / 2);
  std::vector<Vec3> thickened;
  for (const Vec3& point : points) thickened.insert(thickened.end(), {point + half, point - half});
  if (auto hull = wrap(thickened, most_corners_of_whole)) return whole_of(std::move(hull->points));
  throw InputError("has no area or volume");
}

Shape decompose(const MeshShape& mesh) {
  if (mesh.faces.empty()) return convex_shape(mesh.points);
  std::deque<Shell> shells;
  std::vector<Piece> pieces;
  const std::vector<MeshShape> parts = parts_to_wrap(mesh);
  for (const MeshShape& part : parts) {
    const Aabb bounds = bounds_of(part.points);
    const MeshMeasures measures = measure(part);
    std::vector<Facet> facets = facets_of(part, measures.volume < 0);
    Shell& shell = shells.emplace_back(Shell{.grain = grain_of(bounds)});
    if (is_solid(measures, bounds)) shell.interior.emplace(facets);
    add_piece(pieces, {&shell, bounds, std::move(facets)},
              parts.size() == 1 ? most_corners_of_whole : 2 * most_corners_of_piece);
  }
  // A cut may leave just one piece, so the cuts have a limit of their own.
  for (std::size_t cuts = 0; cuts < 2 * most_pieces && !pieces.empty() && pieces.size() < most_pieces; ++cuts) {
    const auto worst = std::ranges::max_element(pieces, {}, &Piece::trapped_air);
    if (!(worst->trapped_air > 0)) break;
    const Piece piece = std::move(*worst);
    pieces.erase(worst);
    cut_in_two(pieces, piece);
  }
  if (pieces.empty()) return convex_shape(mesh.points);
  if (pieces.size() == 1) return whole_of(std::move(pieces.front().corners));
  CompoundShape compound;
  for (Piece& piece : pieces) compound.parts.push_back(part_of(std::move(piece.corners)));
  return compound;
}

}  // namespace topple::models
