#include "app/editor/placement.h"

#include <algorithm>
#include <cmath>

#include "app/editor/aim.h"
#include "app/editor/bounds.h"
#include "app/editor/edits.h"
#include "app/editor/footing.h"

namespace topple::app {
namespace {

/// A surface that is no steeper than about 45 degrees is stood on, and any other is leant against.
constexpr float least_floor_normal = 0.7F;
/// How near a middle or an edge draws, as a share of the smaller of the two half sizes.
constexpr float snap_reach = 0.35F;

/// The shortest turn between two unit vectors that are not opposite.
Quat turn_between(Vec3 from, Vec3 to) { return normalise(Quat{cross(from, to), 1 + dot(from, to)}); }

/// Of the six directions along a body's axes, the nearest to `direction`.
Vec3 nearest_axis(Quat rotation, Vec3 direction) {
  const Vec3 local = unrotate(rotation, direction);
  int axis = 0;
  while (axis < 2 && abs(local[axis]) < greatest(abs(local))) ++axis;
  return rotate(rotation, unit_axis(axis) * sign(local[axis]));
}

/// The least turn that lays the world's axes along a box's.
Quat squared_to(Quat box) {
  const Quat tilt = turn_between(up, nearest_axis(box, up));
  const Vec3 along = rotate(tilt, {1, 0, 0});
  return normalise(turn_between(along, nearest_axis(box, along)) * tilt);
}

/// What the ray met.
struct Support {
  Touch touch;
  Quat frame;               ///< what is put on it is turned by this
  std::optional<Aabb> box;  ///< in that frame and about the touched point, where it is a box to snap to
};

Support find_support(Editor& editor, const Ray& ray, bool snap_to_faces) {
  const Touch in_the_air{.point = widen(point_on(ray, editor.camera.distance))};
  Support support{editor.touch(ray).value_or(in_the_air)};
  const Touch& touch = support.touch;
  if (touch.body == the_world || !snap_to_faces) return support;
  const Shape& shape = editor.document().shapes[editor.document().bodies[touch.body].shape];
  if (std::holds_alternative<BoxShape>(shape)) {
    const BodyState state = editor.state(touch.body);
    support.frame = squared_to(state.rotation);
    const Pose pose = Pose{{}, inverse(support.frame)} * Pose{narrow(state.position - touch.point), state.rotation};
    support.box = bounds_of(bounds_of(shape), pose);
  } else if (touch.normal.y > least_floor_normal && !std::holds_alternative<SphereShape>(shape)) {
    support.frame = turn_between(up, touch.normal);
  }
  return support;
}

/// How far to slide a point along the surface to bring it over the grid.
Vec3 slide_to_grid(Position point, Vec3 normal, double grid) {
  const auto to_line = [&](double x) { return static_cast<float>(std::round(x / grid) * grid - x); };
  Vec3 slide{to_line(point.x), 0, to_line(point.z)};
  if (normal.y > least_floor_normal) return slide - up * (dot(slide, normal) / normal.y);
  return slide - normal * dot(slide, normal);
}

/// Along one axis: the middle of the face, or flush with either edge, if one of those is near 0; otherwise `free`.
float snap_along(float low, float high, float half, float free) {
  const float nearest =
      std::ranges::min({(low + high) / 2, low + half, high - half}, {}, [](float x) { return abs(x); });
  return abs(nearest) < snap_reach * min(half, (high - low) / 2) ? nearest : free;
}

/// From the touched point to the middle of a box of that half size, in the support's frame.
Vec3 offset_of_middle(const Support& support, Vec3 half, bool round, float grid) {
  const Vec3 normal = unrotate(support.frame, support.touch.normal);
  Vec3 offset = normal * (round ? half.x : dot(abs(normal), half));
  if (grid > 0) {
    const Position middle = support.touch.point + widen(rotate(support.frame, offset));
    offset += unrotate(support.frame, slide_to_grid(middle, support.touch.normal, grid));
  }
  if (!support.box) return offset;
  const auto snapped = [&, box = *support.box](int axis) {
    return abs(normal[axis]) > 0.5F ? offset[axis]
                                    : snap_along(box.low[axis], box.high[axis], half[axis], offset[axis]);
  };
  return {snapped(0), snapped(1), snapped(2)};
}

/// Around the contents, and down to what is to touch the surface.
Aabb bounds_to_rest(const Document& contents, Quat heading) {
  Aabb bounds = bounds_of_contents(contents, heading);
  // What hangs from the world keeps its height.
  if (std::ranges::count(contents.joints, the_world, &Joint::b) > 0) bounds.low.y = min(bounds.low.y, 0.0F);
  const auto floats = [&](Thing thing) { return sketch_of(contents.media, thing).floats; };
  if (contents.bodies.empty() && std::ranges::all_of(things_in(contents.media), floats)) bounds.low.y = 0;
  // Level land would flicker through the ground.
  if (contents.bodies.size() == 1 && std::holds_alternative<MeshShape>(contents.shapes.front()))
    bounds.low.y -= 1e-3F * greatest(size_of(bounds));
  return bounds;
}

/// How far the support rises through the underside of a box, by a lattice of rays from above.
float rise_through(Editor& editor, const Support& support, Position middle, Vec3 half) {
  constexpr int rays_each_way = 4;
  const float reach = 2 * greatest(half);
  float rise = 0;
  for (int i = -rays_each_way; i <= rays_each_way; ++i) {
    for (int k = -rays_each_way; k <= rays_each_way; ++k) {
      const Vec3 across = Vec3{static_cast<float>(i), 0, static_cast<float>(k)} * half * (1.0F / rays_each_way);
      const Vec3 origin = narrow(middle) + rotate(support.frame, across + up * (reach - half.y));
      const auto hit = editor.simulation().cast_ray({origin, rotate(support.frame, -up)});
      if (hit && hit->body == support.touch.body) rise = max(rise, reach - hit->distance);
    }
  }
  return rise;
}

}  // namespace

Landing aim(Editor& editor, std::shared_ptr<const Document> contents, const Ray& ray, const Snapping& snapping) {
  if (holds_nothing(*contents)) return {std::move(contents)};
  Support support = find_support(editor, ray, snapping.faces);
  const bool on_land = is_on_land(editor.document(), support.touch);
  const bool levels = on_land && needs_level_ground(*contents);
  const bool hangs = std::ranges::count(contents->joints, the_world, &Joint::b) > 0;
  if (on_land && (contents->bodies.size() != 1 || hangs)) support = {{support.touch.body, support.touch.point}};
  const Quat heading = turn_about(up, snapping.heading);
  const Aabb bounds = bounds_to_rest(*contents, heading);
  const Vec3 half = size_of(bounds) * 0.5F;
  const bool round = contents->media == Media{} && contents->bodies.size() == 1 && !hangs &&
                     std::holds_alternative<SphereShape>(contents->shapes[contents->bodies[0].shape]);

  Position middle =
      support.touch.point + widen(rotate(support.frame, offset_of_middle(support, half, round, snapping.grid)));
  const double depth = round ? half.y : dot(abs(unrotate(support.frame, up)), half);
  if (editor.document().ground) middle.y = std::max(middle.y, depth);
  // A mesh has no inside, so a piece or a particle that starts under it would fall away.
  if (on_land && !levels && (contents->bodies.size() > 1 || !contents->media.particles.blocks.empty()))
    middle += widen(rotate(support.frame, up * rise_through(editor, support, middle, half)));
  const Move move{.to = middle - widen(rotate(support.frame, centre(bounds))),
                  .turn = normalise(support.frame * heading)};
  const bool overlaps = !contents->bodies.empty() && editor.would_overlap(*contents, move);
  const Landing landing{std::move(contents), move.to, move.turn, overlaps};
  return levels ? levelled(editor, landing) : landing;
}

void drop(Editor& editor, const Landing& landing, const std::string& label) {
  const Document contents = carried(*landing.contents, {.to = landing.shift, .turn = landing.turn});
  if (!landing.footing) return add(editor, contents, label);
  Document both = footing_of(*landing.footing);
  append(both, contents);
  add(editor, both, label);
  editor.set_selection({editor.selection().begin() + 1, editor.selection().end()});
}

}  // namespace topple::app
