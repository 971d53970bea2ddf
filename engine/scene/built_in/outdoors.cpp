// Showcase scenes in the open.
#include "engine/scene/built_in/props.h"
#include "engine/scene/built_in/showcase.h"
#include "engine/scene/generators/linkage.h"
#include "engine/scene/generators/random.h"
#include "engine/scene/generators/shapes.h"

namespace topple::built_in {
namespace {

constexpr double plank_pitch = 0.3;
constexpr double rope_offset = 0.55;  // from the middle of the deck
constexpr double rail_height = 0.9;

/// The deck's middle line: a parabola that sags by a twelfth of the span.
struct BridgeCurve {
  int planks = 0;

  [[nodiscard]] double span() const { return planks * plank_pitch; }
  [[nodiscard]] double bank_height() const { return 1.5 + span() / 12; }
  /// `place` runs from 0 at one bank to `planks` at the other.
  [[nodiscard]] Position at(double place, double z) const {
    const double u = 2 * place / planks - 1;
    return {u * span() / 2, 1.5 + u * u * span() / 12, z};
  }
};

void add_deck(SceneBuilder& builder, BridgeCurve curve) {
  Layout deck;
  for (int i = 0; i < curve.planks; ++i) {
    const Vec3 run = narrow(curve.at(i + 1, 0) - curve.at(i, 0));
    const Quat slope = turn_about({0, 0, 1}, angle_of(run.x, run.y));
    deck.push_back({BoxShape{{0.24F, 0.04F, 1.2F}}, curve.at(i + 0.5, 0), slope, 0.3 * (i % 2)});
  }
  add_layout(builder, deck, palettes::sandstone, wood());
  std::vector<Joint>& joints = builder.scene().joints;
  for (const double z : {-rope_offset, rope_offset}) {
    for (int i = 0; i < curve.planks; ++i) {
      joints.push_back(rope(i, curve.at(i + 0.2, z), i > 0 ? i - 1 : the_world, curve.at(i - 0.2, z)));
    }
    joints.push_back(
        rope(curve.planks - 1, curve.at(curve.planks - 0.2, z), the_world, curve.at(curve.planks + 0.2, z)));
  }
}

void add_hand_rope(SceneBuilder& builder, BridgeCurve curve, double z) {
  const Body hemp{.density = 900, .colour = 0x8A6B45};
  const Position lift{0, rail_height, 0};
  const Position clearance{0, 0.03, 0};
  std::vector<Position> points;
  for (int i = 0; i <= curve.planks; ++i) points.push_back(curve.at(i, z) + lift);
  const int first_link = add_chain(builder, points, 0.02F, hemp, {});
  for (int i = 0; i < curve.planks; ++i) {
    const Position foot = curve.at(i + 0.5, z);
    const std::array hanger{foot + clearance, foot + lift - clearance};
    add_chain(builder, hanger, 0.01F, hemp, {i, first_link + i});
  }
  for (const double end : {-1.0, 1.0}) {
    const Position place{end * (curve.span() / 2 + 0.1), curve.bank_height() + 0.5, z};
    builder.add(CylinderShape{0.06F, 1}, place, fixture(wood_colour));
  }
}

double wave(double phase) { return sin_cos(phase).sin; }

/// Rolling hills in a bowl, which keeps the bodies in.
double hills(double x, double z) {
  const double bowl = (x * x + z * z) / 200;
  return 2 + bowl + 1.3 * wave(0.33 * x + 1) * wave(0.27 * z) + 0.3 * wave(0.9 * x - 0.5 * z) * wave(0.8 * z + 2);
}

}  // namespace

Scene rope_bridge(int planks) {
  const BridgeCurve curve{planks};
  Scene scene;
  SceneBuilder builder(scene);
  add_deck(builder, curve);
  for (const double side : {-1.0, 1.0}) {
    add_hand_rope(builder, curve, side * rope_offset);
    const Position place{side * (curve.span() / 2 + 1.02), curve.bank_height() / 2, 0};
    builder.add(BoxShape{narrow({2, curve.bank_height(), 3})}, place, fixture(concrete_colour));
  }
  Layout crates;
  const int count = 1 + planks / 10;
  for (int i = 0; i < count; ++i) {
    const Position above = curve.at(planks * (i + 1.0) / (count + 1), 0) + Position{0, 1 + 0.5 * (i % 4), 0};
    crates.push_back({BoxShape{splat(0.45F)}, above, turn_about(up, i), share_of(i, count)});
  }
  add_layout(builder, crates, palettes::sunset, {.density = 250});
  return scene;
}

Scene terrain(int cells) {
  Scene scene;
  SceneBuilder builder(scene);
  builder.add(height_field(cells, 50, hills), {}, fixture(0x7FA36B)).name = "terrain";
  const HullShape gem{{{0.6F, 0, 0}, {-0.6F, 0, 0}, {0, 0.5F, 0}, {0, -0.5F, 0}, {0, 0, 0.45F}, {0, 0, -0.45F}}};
  const CompoundShape dumbbell{{{SphereShape{0.25F}, {{0, 0.45F, 0}}},
                                {CylinderShape{0.08F, 0.45F}, {}},
                                {SphereShape{0.25F}, {{0, -0.45F, 0}}}}};
  const std::array<Shape, 6> shapes{BoxShape{{0.9F, 0.5F, 0.7F}},
                                    SphereShape{0.4F},
                                    CapsuleShape{0.25F, 0.7F},
                                    CylinderShape{0.4F, 0.6F},
                                    gem,
                                    dumbbell};
  constexpr int per_side = 13;
  SceneRandom random;
  Layout layout;
  for (int i = 0; i < 3 * cells; ++i) {
    const int layer = i / (per_side * per_side);
    const Position cell{centred(i % per_side, per_side), 5.0 + layer, centred(i / per_side % per_side, per_side)};
    const Position place = cell * 2.2 + Position{random.next(), random.next(), random.next()} * 0.3;
    layout.push_back({shapes[i % shapes.size()], place, random.rotation(), share_of(i % 6, 6)});
  }
  add_layout(builder, layout, palettes::sunset, {.surface = {.rolling_resistance = 0.02F}});
  return scene;
}

}  // namespace topple::built_in
