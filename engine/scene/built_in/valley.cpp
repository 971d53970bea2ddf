#include "engine/scene/built_in/valley.h"

#include "engine/fields/field_list.h"
#include "engine/scene/built_in/props.h"
#include "engine/scene/generators/dominoes.h"
#include "engine/scene/generators/stacks.h"

namespace topple::built_in {
namespace {

constexpr double turf = 0.02;

void add_land(SceneBuilder& builder) {
  std::vector<MeshStep> steps = valley_steps(16);
  steps.emplace_back(MeshOp::normals);
  builder.add(MeshShape{.pipeline = make_pipeline("valley", std::move(steps))}, {0, turf, 0}, fixture(0x7FA36B)).name =
      "valley";
}

/// Hinged planks that hang across the flood's path, from a pier on either side.
void add_bridge(SceneBuilder& builder) {
  constexpr int planks = 24;
  constexpr double span = 7.2;
  constexpr double pier_height = 1.7;
  const auto at = [](double place) {
    const double u = 2 * place / planks - 1;
    return Position{-0.6, pier_height - 0.6 * (1 - u * u), u * span / 2};
  };
  Layout deck;
  for (int i = 0; i < planks; ++i) {
    const Vec3 run = narrow(at(i + 1) - at(i));
    deck.push_back(
        {BoxShape{{0.8F, 0.05F, 0.26F}}, at(i + 0.5), turn_about({-1, 0, 0}, angle_of(run.z, run.y)), 0.3 * (i % 2)});
  }
  const int first = add_layout(builder, deck, palettes::sandstone, wood());
  for (int i = 0; i <= planks; ++i) {
    builder.scene().joints.push_back({.type = JointType::hinge,
                                      .a = first + min(i, planks - 1),
                                      .b = i % planks == 0 ? the_world : first + i - 1,
                                      .anchor = at(i),
                                      .axis = {1, 0, 0}});
  }
  for (const double side : {-1.0, 1.0})
    builder.add(BoxShape{narrow({1, pier_height, 0.8})}, {at(0).x, pier_height / 2, side * (span / 2 + 0.42)},
                fixture(concrete_colour));
}

void add_buildings(SceneBuilder& builder) {
  for (const double side : {-1.0, 1.0}) {
    const Layout tower = round_tower(8, side < 0 ? 16 : 13, 0.52, {0.3F, 0.22F, 0.22F});
    add_layout(builder, moved(tower, {1, turf, 1.7 * side}), side < 0 ? palettes::brick : palettes::berry,
               {.density = 150, .finish = Finish::stone});
  }
  std::vector<Position> arc;
  for (int degrees = -70; degrees <= 70; degrees += 2) arc.push_back(turned({3.9, turf, 0}, radians(degrees)));
  add_layout(builder, domino_path(arc, 0.36, {0.1F, 0.65F, 0.32F}), palettes::sunset, wood());
}

void add_whirlwind(SceneBuilder& builder) {
  constexpr int crates = 14;
  const Position foot{2.3, turf, 0};
  const Vortex vortex{.radius = in<Metres>(0.8F),
                      .speed = in<MetresPerSecond>(6.0F),
                      .inflow = in<MetresPerSecond>(9.0F),
                      .lift = in<MetresPerSecond>(14.0F)};
  const FieldRecord record = FieldModels::record_of(vortex, in<Metres>(narrow(foot) + up * 1.9F));
  builder.scene().media.fields.fields = {
      {"Whirlwind", within(record, RegionShape::cylinder, in<Metres>(Vec3{4, 3.8F, 4}))}};
  Layout ring;
  for (int i = 0; i < crates; ++i) {
    const double turn = radians(360.0 * i / crates);
    ring.push_back(
        {BoxShape{splat(0.2F)}, foot + turned({0.8, 0.1, 0}, turn), turn_about(up, turn), share_of(i, crates)});
  }
  add_layout(builder, ring, palettes::sunset, {.density = 20});
}

}  // namespace

std::vector<MeshStep> valley_steps(double width) {
  using enum MeshOp;
  const MeshStep ring = MeshStep(select_sphere).with("radius", 0.5 * width).with("fade", 0.22);
  return {MeshStep(grid).with("rows", 96).with("columns", 96).with("size", {width, width}), ring,
          ring.with("radius", 0.4 * width).with("fade", 0.3).with("weight", 0).with("keep_rest", 1),
          MeshStep(transform).with("move", {0, 0.09 * width, 0}).with("selection_only", 1),
          MeshStep(noise).with("height", 0.035 * width).with("wavelength", 0.2 * width)};
}

Scene valley(int across) {
  Scene scene;
  SceneBuilder builder(scene);
  add_land(builder);
  add_bridge(builder);
  add_buildings(builder);
  add_whirlwind(builder);
  scene.media.particles.blocks = {
      {Substance::water, 2.4F / static_cast<float>(across), {-3.9, turf, -2.1}, {-1.5, 2.9, 2.1}}};
  return scene;
}

}  // namespace topple::built_in
