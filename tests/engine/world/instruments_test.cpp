#include "engine/world/instruments.h"

#include <algorithm>

#include "engine/fields/fields.h"
#include "engine/particles/particles.h"
#include "engine/scene/library.h"
#include "tests/support/physics_test.h"

namespace topple {
namespace {

TOPPLE_ON_EACH_BACKEND(Measuring);

Sample sample_of(Simulation& simulation, std::vector<int> bodies = {}) {
  simulation.instruments().stop_recording();
  simulation.instruments().start_recording(bodies);
  return simulation.instruments().take_samples().at(0);
}

TEST_P(Measuring, ATumblingBoxHasTheTextbookEnergyAndMomenta) {
  // 6 kg, with moments of inertia 6.5, 5 and 2.5 kg m^2 about its own axes; a quarter turn swaps the first two.
  add(BoxShape{{1, 2, 3}}, {2, 10, 0}, {.mass = 6}).start = {
      {2, 10, 0}, turn_about({0, 0, 1}, pi / 2), {0, 0, 3}, {1, 2, 4}};
  add(cube(1), {9, 9, 9}, static_body);
  const Totals totals = sample_of(world()).totals;
  EXPECT_NEAR(totals.kinetic, 0.5 * (6 * 9 + 5 * 1 + 6.5 * 4 + 2.5 * 16), 1e-4);
  EXPECT_NEAR(totals.potential, 6 * g * 10, 1e-3);
  EXPECT_LT(distance(totals.momentum, {0, 0, 18}), 1e-5);
  EXPECT_LT(distance(totals.angular_momentum, {10 * 18 + 5 * 1, -2 * 18 + 6.5 * 2, 2.5 * 4}), 1e-4);
}

TEST_P(Measuring, SpringsTradeTheirEnergyForMotionAndKeepTheSum) {
  for (const JointType type : {JointType::distance, JointType::slider, JointType::hinge}) {
    restart_in_space();
    scene.settings.substeps = 32;
    add(cube(1), {3, 0, 0}, {.mass = 2});
    const bool distance = type == JointType::distance;
    scene.joints.push_back({.type = type, .anchor = {3, 0, 0}, .spring = JointSpring{8, 0, distance ? 2.5F : 0.5F}});
    if (distance) scene.joints[0].anchor_b = Position{};
    EXPECT_NEAR(sample_of(world()).totals.springs, 0.5 * 8 * 0.25, 1e-5);
    run(120);
    double most_kinetic = 0;
    for (const Sample& sample : world().instruments().take_samples()) {
      EXPECT_NEAR(sample.totals.energy(), 1, 0.01) << sample.step;
      most_kinetic = std::max(most_kinetic, sample.totals.kinetic);
    }
    EXPECT_GT(most_kinetic, 0.98);
  }
}

TEST_P(Measuring, TotalsOfThousandsOfBodiesMatchAPlainSumAndHaveTheSameBitsEverywhere) {
  double kinetic = 0;
  for (int i = 0; i < 5000; ++i) {
    const auto speed = static_cast<float>(i % 37) / 8;
    add(SphereShape{0.1F}, {1.0 * i, 1, 0}, {.mass = 1 + i % 5}).start.velocity = {speed, 0, 0};
    kinetic += 0.5 * (1 + i % 5) * speed * speed;
  }
  const Totals totals = sample_of(world()).totals;
  EXPECT_NEAR(totals.kinetic / kinetic, 1, 1e-7);
  const auto other = open_cpu_backend(1);
  EXPECT_EQ(sample_of(*other->load(scene, {})).totals, totals);
}

TEST_P(Measuring, EveryStepIsSampledOnceThroughGrowthAndAgainAfterARewind) {
  for (int i = 0; i < 20; ++i) add(cube(1), {0.1 * (i % 3), 1 + 1.2 * i, 0});
  simulation = backend->load(scene, {.tiny_buffers = true});
  const Snapshot start = world().snapshot();
  world().instruments().start_recording(std::array{19});
  run(300);
  const std::vector<Sample> samples = world().instruments().take_samples();
  ASSERT_EQ(samples.size(), 301);
  EXPECT_NEAR(samples[30].bodies.at(0).velocity.y, -g / 2, 1e-3);
  world().restore(start);
  run(300);
  const std::vector<Sample> again = world().instruments().take_samples();
  ASSERT_EQ(again.size(), 301);
  for (int step = 0; step <= 300; ++step) {
    EXPECT_EQ(samples[step].step, step);
    EXPECT_EQ(samples[step].totals, again[step].totals);
  }
}

TEST_P(Measuring, StressInAColumnIsTheWeightAboveEachCentreOverTheArea) {
  for (int level = 0; level < 4; ++level) add(cube(0.5F), {0, 0.25 + 0.5 * level, 0});
  run(120);
  const std::vector<float> stresses = world().instruments().stresses();
  for (int level = 0; level < 4; ++level) EXPECT_NEAR(stresses[level] / (1000 * g * 0.5 * (3.5 - level)), 1, 0.02);
  EXPECT_EQ(world().instruments().peaks().stress, stresses[0]);
  EXPECT_NEAR(world().instruments().peaks().force, 4 * 125 * g, 10);
}

TEST_P(Measuring, TheForceOnABoxThatFrictionHoldsOnASlopeBalancesItsWeight) {
  tilt(15);
  add(cube(1), {0, 0.5, 0}, {.mass = 3});
  run(90);
  const std::vector<Mark> marks = world().instruments().marks({.force_scale = 0.1F}, 1);
  ASSERT_EQ(marks.size(), 1);
  EXPECT_LT(length(marks[0].to - marks[0].from + scene.settings.gravity * 0.3F), 0.01);
  EXPECT_NEAR(marks[0].from.x, 0.5 * 0.268, 0.01);  // straight below the centre of mass, by tan 15 degrees
  EXPECT_EQ(world().instruments().marks({.contacts = true}, 1).size(), 4);
}

TEST_P(Measuring, ColoursFollowSpeedAndIslandsAndSpareStaticBodies) {
  add(cube(1), {0, 0.5, 0});
  add(cube(1), {0, 1.5, 0});
  add(cube(1), {5, 9, 0}).start.velocity = {0, 0, 4};
  add(cube(1), {-5, 9, 0}, {.motion = Motion::fixed, .colour = 0x123456});
  std::vector<Instance> drawn(4);
  world().instruments().read_tinted(drawn, 1, {TintBy::speed, 8});
  EXPECT_EQ(drawn[0].colour, 0xFF000000 | heat_colour(0));
  EXPECT_EQ(drawn[2].colour, 0xFF000000 | heat_colour(0.5F));
  EXPECT_EQ(drawn[3].colour, 0xFF123456);
  const std::vector<Mark> arrows = world().instruments().marks({.velocity_scale = 0.5F}, 1);
  ASSERT_EQ(arrows.size(), 1);
  EXPECT_EQ(arrows[0].to, (Vec3{5, 9, 2}));
  run(5);
  world().instruments().read_tinted(drawn, 1, {TintBy::island});
  EXPECT_EQ(drawn[0].colour, drawn[1].colour);
  EXPECT_NE(drawn[0].colour, drawn[2].colour);
}

TEST_P(Measuring, EachLevelOfTheTreeEnclosesTheNextAndTheLastIsTheBodiesBounds) {
  for (int i = 0; i < 100; ++i) add(cube(1), {2.0 * (i % 10), 3, 0.2 * (i - i % 10)});
  run(1);
  ASSERT_EQ(tree_levels(101), 3);
  const auto level = [&](int index) { return world().instruments().marks({.tree_level = index}, 1); };
  for (int index = 0; index < 2; ++index) {
    const std::vector<Mark> outer = level(index);
    EXPECT_EQ(outer.size(), index == 0 ? 2 : 13);
    for (const Mark& inner : level(index + 1)) {
      const auto holds = [&](const Mark& box) { return contains({box.from, box.to}, {inner.from, inner.to}); };
      EXPECT_TRUE(std::ranges::any_of(outer, holds));
    }
  }
  EXPECT_EQ(level(2).size(), 100);
  EXPECT_EQ(world().instruments().marks({.bounds = true}, 1).size(), 100);
  EXPECT_TRUE(level(3).empty());
}

TEST_P(Measuring, ACrowdGetsOnlyAShareOfTheArrows) {
  for (int i = 0; i < 30'000; ++i) add(SphereShape{0.1F}, {1.0 * i, 1, 0}).start.velocity = {1, 0, 0};
  EXPECT_NEAR(world().instruments().marks({.velocity_scale = 1}, 1).size(), 7500, 400);
}

TEST_P(Measuring, TablesShowABodyItsContactsAndTheSolversTiledRows) {
  for (int i = 0; i < 40; ++i) add(cube(1), {2.0 * i, 0.5, 0}, {.mass = 1 + i});
  add(cube(1), {6, 1.5, 0}, {.mass = 10});
  run(60);
  const std::vector<Table> tables = world().instruments().tables();
  const auto cell = [&](std::string_view name, int row, std::string_view column) {
    const Table& table = table_named(tables, name);
    return table.column(column).number(table.read(row, 1)[0]);
  };
  EXPECT_EQ(cell("placements", 41, "position.y"), state(40).position.y);
  const std::vector<int> contacts = world().instruments().contacts_of(3);
  ASSERT_EQ(contacts.size(), 2);
  EXPECT_NEAR(cell("contacts", contacts[0], "forces.load"), 14 * g, 0.5);
  EXPECT_NEAR(cell("contacts", contacts[1], "forces.load"), 10 * g, 0.5);

  int rows = 0;
  for (int row = 0; row < table_named(tables, "impulses").size; ++row) {
    const auto contact = static_cast<int>(cell("row_contacts", row, "value"));
    if (contact < 0) continue;
    ++rows;
    EXPECT_NEAR(cell("impulses", row, "normal[1]") * cell("contacts", contact, "forces.substep_rate"),
                cell("contacts", contact, "forces.normal[1]"), 1e-4);
  }
  EXPECT_EQ(rows, 41);
  EXPECT_THROW(static_cast<void>(table_named(tables, "placements").read(41, 2)), std::out_of_range);
}

TEST_P(Measuring, TheTablesOfWaterAndChargesHoldTheirStates) {
  scene.media.particles.blocks = {{Substance::water, 0.1F, {0, 0, 0}, {0.3, 0.3, 0.3}}};
  scene.media.fields.charges = {{.type = SourceType::cloud, .position = {0, 5, 0}, .speed = {1, 2}, .count = 100}};
  run(3);
  const std::vector<ParticleState> water = world().particles().states();
  const std::vector<ChargeState> charges = world().fields().charges();
  const std::vector<Table> tables = world().instruments().tables();
  const auto cell = [&](std::string_view name, int row, std::string_view column) {
    const Table& table = table_named(tables, name);
    return table.column(column).number(table.read(row, 1)[0]);
  };
  ASSERT_EQ(table_named(tables, "particle_spots").size, 27);
  for (int row = 0; row < 27; ++row) {
    const auto id = static_cast<std::size_t>(cell("particle_ids", row, "value"));
    EXPECT_EQ(cell("particle_spots", row, "position.y"), water.at(id).position.y);
  }
  ASSERT_EQ(table_named(tables, "test_charges").size, 100);
  for (const ChargeState& charge : charges) EXPECT_EQ(cell("test_charges", charge.id, "velocity.z"), charge.velocity.z);
}

TEST_P(Measuring, LookingAtAWorldNeverChangesIt) {
  scene = make_built_in("pile:2");
  const auto unseen = backend->load(scene, {});
  advance(*unseen, 60);
  Instruments& instruments = world().instruments();
  instruments.start_recording(std::array{0, 5, 1'000'000});
  std::vector<Instance> drawn(scene.bodies.size());
  for (int step = 0; step < 60; ++step) {
    const auto observing = step % 4 == 0 ? instruments.observe([](const AfterLaunch&) {}) : nullptr;
    world().step();
    static_cast<void>(instruments.marks({1, 1, true, 0, true, true}, 0.5F));
    static_cast<void>(instruments.peaks());
    static_cast<void>(instruments.contacts_of(step));
    instruments.read_tinted(drawn, 0.5F, {static_cast<TintBy>(step % 4)});
  }
  EXPECT_EQ(world().hash(), unseen->hash());
}

}  // namespace
}  // namespace topple
