#include "app/workshop/presets.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/scene/built_in/valley.h"
#include "engine/scene/generators/palette.h"

namespace topple::app {
namespace {

/// To two digits.
double rounded(double value) { return std::stod(fmt::format("{:.2g}", value)); }

/// For a step whose lengths were meant for a mesh ten metres across.
MeshStep fitted(MeshStep step, double width) {
  for (const MeshSetting& setting : kind_of(step.op).settings) {
    if (setting.kind != MeshSetting::Kind::length) continue;
    for (double& value : step.get(setting.key))
      value = std::clamp(rounded(value * width / 10), setting.allowed.low, setting.allowed.high);
  }
  return step;
}

}  // namespace

std::vector<MeshPreset> mesh_presets(float width) {
  using enum MeshOp;
  const auto preset = [&](const char* label, const char* name, Colour colour, std::vector<MeshStep> steps) {
    for (MeshStep& step : steps) step = fitted(step, width);
    steps.emplace_back(normals);
    return MeshPreset{label, make_pipeline(name, std::move(steps)), colour};
  };
  const MeshStep round = MeshStep(cylinder).with("caps", 0).with("segments", 64).with("rows", 24);
  const MeshStep smooth = MeshStep(catmull_clark).with("levels", 3);
  return {
      preset("Valley", "valley", 0x7FA36B, built_in::valley_steps(10)),
      preset("Terrain", "terrain", 0x7FA36B,
             // The hills fade out, so that its edges lie on the ground.
             {MeshStep(grid).with("rows", 128).with("columns", 128),
              MeshStep(select_sphere).with("radius", 5).with("fade", 0.4),
              MeshStep(transform).with("move", {0, 0.7, 0}).with("selection_only", 1),
              MeshStep(noise).with("height", 0.6).with("wavelength", 3)}),
      preset("Bowl", "bowl", 0x84B8D4,
             {round.with("radius", 2).with("taper", 0).with("height", 0),
              MeshStep(bowl).with("depth", 1.2).with("radius", 2)}),
      preset("Funnel", "funnel", 0xF29455,
             {round.with("radius", 0.25).with("taper", 8).with("height", 0.4),
              MeshStep(bowl).with("depth", 1.6).with("radius", 2).with("shape", static_cast<int>(BowlShape::trumpet))}),
      preset("Rounded block", "block", wood_colour,
             {MeshStep(box).with("size", {1.5, 1, 1}).with("divisions", 3), smooth}),
      preset("Boulder", "boulder", concrete_colour,
             {MeshStep(box).with("size", {2, 1.5, 1.6}), smooth.with("levels", 4),
              MeshStep(noise).with("height", 0.12).with("wavelength", 0.7).with("along", 1)}),
      preset("Ring", "ring", 0xF2CC6B, {MeshStep(torus)}),
      preset("Plain grid", "grid", concrete_colour, {MeshStep(grid)}),
  };
}

MeshStep step_for(MeshOp op, const Aabb& bounds) {
  const Vec3 size = bounds.high - bounds.low;
  MeshStep step = fitted(MeshStep(op), greatest(size));
  if (op != MeshOp::array) return step;
  const auto pitch = [](float extent) { return std::min(rounded(1.1 * extent), 1e6); };
  return step.with("offset", {pitch(size.x), pitch(size.y), pitch(size.z)});
}

}  // namespace topple::app
