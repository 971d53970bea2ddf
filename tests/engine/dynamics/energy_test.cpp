// No crash may make energy, however slender the bodies and however fast they spin.
#include <random>

#include "tests/support/physics_test.h"

namespace topple {
namespace {

TOPPLE_ON_EACH_BACKEND(Energy);

/// Per unit of mass, of equal boxes.
double energy_of(const std::vector<BodyState>& boxes, Vec3 size) {
  const Vec3 squares = size * size;
  const Vec3 inertia = (splat(dot(size, size)) - squares) / 12;
  double energy = 0;
  for (const BodyState& box : boxes) {
    const Vec3 spin = unrotate(box.rotation, box.angular_velocity);
    energy += g * box.position.y + (length_squared(box.velocity) + dot(spin * inertia, spin)) / 2;
  }
  return energy;
}

const std::array<Vec3, 4> sizes{
    {{0.12F, 0.008F, 0.024F}, {0.3F, 0.005F, 0.005F}, {0.1F, 0.1F, 0.002F}, {1, 0.5F, 0.75F}}};

TEST_P(Energy, SpinningPlanksRodsAndCardsThrownTogetherOnlyLoseIt) {
  std::mt19937 random(5);
  std::uniform_real_distribution<float> unit(-1, 1);
  const auto draw = [&] { return Vec3{unit(random), unit(random), unit(random)}; };
  for (const Vec3 size : sizes) {
    for (const float restitution : {0.0F, 0.6F}) {
      restart();
      const float span = greatest(size);
      for (int i = 0; i < 48; ++i) {
        const Vec3 at = narrow({i % 4 - 1.5, 1 + std::floor(i / 16.0), std::floor(i % 16 / 4.0) - 1.5}) * (1.5F * span);
        const Vec3 inward = Vec3{at.x, 0, at.z} * (-10 / sqrt(span));
        add(BoxShape{size}, {}, {.surface = {.restitution = restitution}}).start = {
            widen(at), normalise(Quat{draw(), unit(random)}), inward - Vec3{0, 3, 0}, draw() * (3 / span)};
      }
      const double start = energy_of(world().states(), size);
      double last = start;
      const auto gain = [&] {
        return -std::exchange(last, energy_of(world().states(), size)) + energy_of(world().states(), size);
      };
      EXPECT_LT(most_during(120, gain), 0.02 * start) << span << " m, restitution " << restitution;
      EXPECT_LT(last, 0.1 * start);
      EXPECT_EQ(world().stats().parked_bodies, 0);
    }
  }
}

TEST_P(Energy, AWhipOfSlenderLinksOnlyLosesIt) {
  for (const Vec3 size : {sizes[0], sizes[1]}) {
    for (const JointType type : {JointType::ball, JointType::hinge}) {
      restart();
      for (int i = 0; i < 20; ++i) {
        const auto out = static_cast<float>(i) + 0.5F;
        add(BoxShape{size}, {size.x * out, 10.0 * size.x, 0}).start.velocity = {
            0, -0.3F * out, type == JointType::ball ? 0.1F * out : 0};
        scene.joints.push_back({.type = type, .a = i, .b = i - 1, .anchor = {size.x * (out - 0.5F), 10.0 * size.x, 0}});
      }
      const double start = energy_of(world().states(), size);
      EXPECT_LT(most_during(300, [&] { return energy_of(world().states(), size); }), 1.01 * start) << size.x;
      EXPECT_EQ(world().stats().parked_bodies, 0);
    }
  }
}

TEST_P(Energy, ASpinningTopPrecessesAtTheTextbookRate) {
  for (const bool jointed : {false, true}) {
    restart();
    // A disc on a light stem whose round foot is at the origin.
    const Quat lean = turn_about({0, 0, 1}, radians(20));
    const CompoundShape top{{{CylinderShape{0.1F, 0.02F}, {{0, 0.08F, 0}}}, {SphereShape{0.0005F}, {}}}};
    add(top, {0, 0.0005, 0}, {.start = {.rotation = lean, .angular_velocity = rotate(lean, {0, 150, 0})}});
    if (jointed) {
      scene.ground.reset();
      scene.joints.push_back({.anchor = {0, 0.0005, 0}});
    }
    run(120);
    const Vec3 axis = rotate(state(0).rotation, {0, 1, 0});
    EXPECT_NEAR(axis.y, std::cos(radians(20)), 0.02) << jointed;
    EXPECT_NEAR(std::atan2(axis.z, -axis.x), 2 * g * 0.08 / (0.005 * 150), 0.15) << jointed;
  }
}

}  // namespace
}  // namespace topple
