#include "app/panels/subject.h"

#include <cmath>
#include <ranges>

#include "app/editor/edits.h"
#include "app/editor/ramp.h"
#include "app/editor/selection.h"
#include "app/editor/things.h"
#include "app/panels/one_line.h"
#include "app/panels/outline.h"

namespace topple::app {
namespace {

constexpr auto degree = static_cast<float>(radians(1));

std::optional<Shape> as_primitive(const Shape& shape) {
  const bool is_primitive = std::holds_alternative<BoxShape>(shape) || std::holds_alternative<SphereShape>(shape) ||
                            std::holds_alternative<CapsuleShape>(shape) || std::holds_alternative<CylinderShape>(shape);
  return is_primitive || size_of_wedge(shape) ? std::optional(shape) : std::nullopt;
}

}  // namespace

void Subject::sketch(const Editor& editor) {
  constexpr int most_of_a_list = 300;
  const std::tuple now{editor.revision(), editor.timeline().past().size()};
  if (std::exchange(sketched_, now) == now) return;
  const Media& media = editor.document().media;
  sketches.clear();
  for (const Thing thing : things_in(media)) {
    if (thing.index < most_of_a_list) sketches.push_back({thing, sketch_of(media, thing)});
  }
}

void Subject::refresh(Editor& editor, double now) {
  sketch(editor);
  if (changes_ == editor.changes() && revision_ == editor.revision() && is_known) return;
  if (*ids != editor.selection() || things != editor.things()) {
    things = editor.things();
    ids = std::make_shared<std::vector<int>>(editor.selection());
    is_known = is_known && editor.in_gesture();
  }
  if (editor.in_gesture()) return;
  if (!editor.has_selection() || !editor.timeline().is_settled()) {
    is_known = false;
    return;
  }
  const bool can_wait = is_known && editor.playback.playing() && revision_ == editor.revision() && ids->size() > 1;
  if (can_wait && now < measured_at_ + 0.25) return;
  measure(editor);
  is_known = true;
  measured_at_ = now;
  changes_ = editor.changes();
  revision_ = editor.revision();
}

void Subject::measure(Editor& editor) {
  const Document& document = editor.document();
  if (ids->empty()) {
    pivot =
        widen(things.size() == 1 ? sketch_of(document.media, things.front()).anchor : centre(selection_bounds(editor)));
    generator_id.reset();
    return;
  }
  body = document.bodies[ids->front()];
  body.start = editor.state(ids->front());
  pivot = ids->size() == 1 && things.empty() ? body.start.position : widen(centre(selection_bounds(editor)));
  position = narrow(pivot);
  degrees = degrees_of(body.start.rotation);
  primitive = as_primitive(document.shapes[body.shape]);
  generator_id = selected_generator(editor);
  generator.reset();
  if (generator_id && !whole_generators(document, *ids).empty()) generator = document.generator(*generator_id);
  const std::vector<int> joints = selected_joints(editor);
  all_links = joints.size();
  links.clear();
  const auto end = [&](int id) { return id == the_world ? "the world" : one_line(name_of(document, id)); };
  for (const int id : joints | std::views::take(most_links)) {
    const Joint joint = joint_now(editor, id);
    const Vec3 arm = narrow(joint.anchor - joint.anchor_b.value_or(joint.anchor));
    const float angle = std::atan2(sign(arm.x) * std::hypot(arm.x, arm.z), -arm.y);
    links.push_back({id, joint, end(joint.a) + " to " + end(joint.b), arm, length(arm), angle / degree});
  }
}

Vec3 degrees_of(Quat rotation) {
  const Mat3 m = matrix_of(rotation);
  const float level = std::hypot(m.z.x, m.z.z);
  const float pitch = std::atan2(-m.z.y, level);
  // Pointing straight up or down, the other two turns are about one axis.
  if (level < 1e-4F) return Vec3{pitch, std::atan2(-m.x.z, m.x.x), 0} / degree;
  return Vec3{pitch, std::atan2(m.z.x, m.z.z), std::atan2(m.x.y, m.y.y)} / degree;
}

Quat rotation_of(Vec3 degrees) {
  const auto about = [&](int axis) { return turn_about(unit_axis(axis), degrees[axis] * degree); };
  return about(1) * about(0) * about(2);
}

}  // namespace topple::app
