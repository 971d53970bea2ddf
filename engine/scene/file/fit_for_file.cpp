#include "engine/scene/file/fit_for_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/error.h"
#include "engine/io/text.h"
#include "engine/scene/file/format.h"

namespace topple {
namespace scene_format {
namespace {

void check(std::string_view what, double value, NumberRange range) {
  if (value >= range.low && value <= range.high) return;
  throw InputError(fmt::format("{} must be from {:g} to {:g}, but is {:g}", what, range.low, range.high, value));
}

/// A file holds a float's shortest decimal, which may lie on the other side of a limit than the float itself.
void check(std::string_view what, float value, NumberRange range) {
  check(what, double{value}, {static_cast<float>(range.low), static_cast<float>(range.high)});
}

template <class T>
void check(std::string_view what, Vector3<T> v, NumberRange range) {
  for (const T value : {v.x, v.y, v.z}) check(what, value, range);
}

void check(std::string_view what, std::optional<float> value, NumberRange range) {
  if (value) check(what, *value, range);
}

void fit(std::string& label) {
  label = as_utf8(label);
  if (label.size() > most_name_bytes)
    throw InputError(fmt::format("a name can have {} bytes, but this has {}", most_name_bytes, label.size()));
}

void fit(Media& media) {
  for (Field& field : media.fields.fields) fit(field.name);
  for (ChargeSource& source : media.fields.charges) fit(source.name);
}

/// The reader leaves alone what is this near to unit length.
bool is_unit(std::string_view what, float squared) {
  if (!(squared > 1e-12F && squared < 1e12F)) throw InputError(fmt::format("{} must have a direction", what));
  return abs(squared - 1) < 7e-7F;
}

void fit(Quat& rotation) {
  if (!is_unit("a rotation", dot(rotation, rotation))) rotation = normalise(rotation);
}

void fit(Shape& shape);

struct ShapeFitter {
  void operator()(const BoxShape& box) const { check("a size", box.size, ranges::size); }
  void operator()(const SphereShape& sphere) const { check("a radius", sphere.radius, ranges::size); }
  template <class Round>
    requires requires(Round round) { round.height; }
  void operator()(const Round& round) const {
    check("a radius", round.radius, ranges::size);
    check("a height", round.height, std::is_same_v<Round, CapsuleShape> ? ranges::distance : ranges::size);
  }
  template <class Solid>
    requires requires(Solid solid) { solid.points; }
  void operator()(const Solid& solid) const {
    for (const Vec3 point : solid.points) check("a point", point, ranges::component);
  }
  void operator()(CompoundShape& compound) const {
    for (ShapePart& part : compound.parts) {
      fit(part.shape);
      check("a part's position", part.pose.position, ranges::component);
      fit(part.pose.rotation);
    }
  }
};

void fit(Shape& shape) { std::visit(ShapeFitter{}, shape); }

void fit(Body& body) {
  fit(body.name);
  check("a position", body.start.position, ranges::position);
  fit(body.start.rotation);
  check("a velocity", body.start.velocity, ranges::component);
  check("an angular velocity", body.start.angular_velocity, ranges::component);
  check("density", body.density, ranges::density);
  check("mass", body.mass, ranges::mass);
  check("friction", body.surface.friction, ranges::friction);
  check("restitution", body.surface.restitution, ranges::restitution);
  check("rolling resistance", body.surface.rolling_resistance, ranges::distance);
  for (const float damping : {body.linear_damping, body.angular_damping}) check("damping", damping, ranges::damping);
  check("charge", body.charge, ranges::component);
  if (body.colour) *body.colour &= 0xFFFFFFU;
}

void fit_coordinate(Joint& joint) {
  const bool hinge = joint.type == JointType::hinge;
  const auto fit_one = [&](std::string_view what, float& value) {
    if (hinge && abs(value) <= pi)
      value = clamp(value, -3.1415925F, 3.1415925F);  // the float for pi is past 180 degrees
    check(what, hinge ? value / radians(1) : value, coordinate_range(joint.type));
  };
  if (joint.limits) {
    fit_one("a limit", joint.limits->low);
    fit_one("a limit", joint.limits->high);
    if (joint.limits->low > joint.limits->high) throw InputError("the lower limit must not be above the upper one");
  }
  if (joint.motor) {
    check("a motor's speed", joint.motor->speed / (hinge ? radians(1) : 1), ranges::component);
    check("a motor's force", joint.motor->max_force, ranges::force);
  }
  if (!joint.spring) return;
  check("stiffness", joint.spring->stiffness, ranges::force);
  check("damping", joint.spring->damping, ranges::force);
  if (joint.spring->rest) fit_one("a spring's rest", *joint.spring->rest);
}

void fit(Joint& joint) {
  const Position far_anchor = joint.anchor_b.value_or(joint.anchor);
  for (const Position anchor : {joint.anchor, far_anchor}) check("an anchor", anchor, ranges::position);
  joint.anchor_b = joint.type == JointType::distance ? std::optional(far_anchor) : std::nullopt;
  if (!is_unit("an axis", length_squared(joint.axis))) joint.axis = normalise(joint.axis);
  if (joint.type == JointType::ball || joint.type == JointType::fixed) {
    joint.limits.reset();
    joint.motor.reset();
    joint.spring.reset();
  }
  fit_coordinate(joint);
  check("a breaking force", joint.break_force, ranges::force);
  check("a breaking torque", joint.break_torque, ranges::force);
}

void fit(Generator& generator) {
  fit(generator.like);
  fit(generator.group);
  generator.like.shape = 0;
  if (generator.type != GeneratorType::dominoes) generator.path.clear();
  if (generator.path.size() > most_path_points)
    throw InputError(fmt::format("a path can have {} points", most_path_points));
  for (const Position point : generator.path) check("a point", point, ranges::component);
  const int pieces = count_pieces(generator);
  std::erase_if(generator.omitted, [&](int piece) { return piece < 0 || piece >= pieces; });
  std::ranges::sort(generator.omitted);
  // With nothing left it would vanish, perhaps in the middle of a drag on its count.
  if (std::ssize(generator.omitted) >= pieces) generator.omitted.clear();
}

void fit(Document& document) {
  if (!is_tidy(document)) document = tidied(document);
  for (Shape& shape : document.shapes) fit(shape);
  for (Body& body : document.bodies) fit(body);
  for (BodyTag& tag : document.tags) fit(tag.group);
  for (Joint& joint : document.joints) fit(joint);
  fit(document.media);
  for (std::optional<Generator>& generator : document.generators) {
    if (generator) fit(*generator);
  }
  regenerate(document);
}

}  // namespace
}  // namespace scene_format

std::string fit_name(std::string_view name) {
  return std::string(shortened(as_utf8(name), scene_format::most_name_bytes));
}

void fit_for_file(Change& change) {
  using namespace scene_format;
  for (GeneratorEdit& edit : change.generators) {
    if (edit.generator) fit(*edit.generator);
  }
  if (change.media) fit(*change.media);
  for (BodyEdit& edit : change.bodies) {
    fit(edit.body);
    fit(edit.group);
  }
  if (change.added) fit(*change.added);
  for (Joint& joint : change.joints) fit(joint);
  if (change.settings) {
    check("gravity", change.settings->gravity, ranges::component);
    check("the time step", change.settings->dt, ranges::dt);
    check("substeps", 1.0 * change.settings->substeps, {automatic_substeps, most_substeps});
  }
  if (change.grab) check("a position", change.grab->point, ranges::position);
  if (change.pull) check("a position", *change.pull, ranges::position);
  if (!change.blast) return;
  check("a position", change.blast->centre, ranges::position);
  check("a blast's radius", change.blast->radius, ranges::size);
  check("a blast's speed", change.blast->speed, ranges::component);
}

}  // namespace topple
