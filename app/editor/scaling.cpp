#include "app/editor/scaling.h"

#include <utility>

#include "engine/error.h"
#include "engine/mesh/on_host.h"

namespace topple::app {
namespace {

/// How much each axis of a turned frame is stretched.
Vec3 factors_within(Quat rotation, Vec3 factors) {
  if (least(factors) == greatest(factors)) return factors;
  const Mat3 axes = matrix_of(rotation);
  return {length(axes.x * factors), length(axes.y * factors), length(axes.z * factors)};
}

/// What is round follows whichever factor does most.
float strongest(float a, float b) { return max(a, 1 / a) > max(b, 1 / b) ? a : b; }

struct Stretch {
  Vec3 factors;

  void operator()(BoxShape& box) const { box.size = box.size * factors; }
  void operator()(SphereShape& sphere) const { sphere.radius *= strongest(factors.y, strongest(factors.x, factors.z)); }
  template <class Round>
    requires requires(Round round) { round.height; }
  void operator()(Round& round) const {
    round = {round.radius * strongest(factors.x, factors.z), round.height * factors.y};
  }
  template <class Solid>
    requires requires(Solid solid) { solid.points; }
  void operator()(Solid& solid) const {
    for (Vec3& point : solid.points) point = point * factors;
    if constexpr (requires { solid.pipeline; }) {
      if (solid.pipeline) solid.pipeline = stretched(solid.pipeline, factors);
    }
  }
  void operator()(CompoundShape& compound) const {
    for (ShapePart& part : compound.parts) {
      std::visit(Stretch{factors_within(part.pose.rotation, factors)}, part.shape);
      part.pose.position = part.pose.position * factors;
    }
  }
};

void scale_lengths(Generator& generator, double factor) {
  for (const Parameter& parameter : kind_of(generator.type).parameters) {
    if (parameter.kind == ParameterKind::length) generator.set(parameter.key, generator.get(parameter.key) * factor);
  }
  for (Position& point : generator.path) point = point * factor;
}

void scale_lengths(Joint& joint, float factor) {
  if (joint.type == JointType::hinge) return;
  if (joint.limits) joint.limits = {joint.limits->low * factor, joint.limits->high * factor};
  if (joint.spring && joint.spring->rest) *joint.spring->rest *= factor;
}

}  // namespace

Document scaled(Document document, Position pivot, Vec3 factors) {
  if (!(least(factors) > 0)) throw InputError("a scale must be above 0");
  const bool even = least(factors) == greatest(factors);
  if (!even) break_generators(document);
  const auto stretch = [&](Position& point) { point = pivot + (point - pivot) * widen(factors); };
  const std::vector<Shape> shapes = std::exchange(document.shapes, {});
  SceneBuilder builder(document);
  std::vector<std::pair<Vec3, int>> last_made(shapes.size());  // from each shape: by what factors, and its new index
  for (Body& body : document.bodies) {
    const Vec3 own = factors_within(body.start.rotation, factors);
    auto& [last_factors, index] = last_made[body.shape];
    if (std::exchange(last_factors, own) != own) {
      Shape shape = shapes[body.shape];
      std::visit(Stretch{own}, shape);
      index = builder.share(shape);
    }
    body.shape = index;
    stretch(body.start.position);
  }
  for (Joint& joint : document.joints) {
    stretch(joint.anchor);
    if (joint.anchor_b) stretch(*joint.anchor_b);
    if (even) scale_lengths(joint, factors.x);
  }
  for (std::optional<Generator>& generator : document.generators) {
    if (!generator) continue;
    stretch(generator->like.start.position);
    scale_lengths(*generator, factors.x);
  }
  regenerate(document);
  return document;
}

}  // namespace topple::app
