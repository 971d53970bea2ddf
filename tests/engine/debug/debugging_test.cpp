#include <gmock/gmock.h>

#include <cmath>

#include "engine/compute/buffer.h"
#include "engine/debug/body_trace.h"
#include "engine/debug/checks.h"
#include "engine/debug/comparison.h"
#include "engine/error.h"
#include "engine/scene/library.h"
#include "tests/support/physics_test.h"

namespace topple {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

TOPPLE_ON_EACH_BACKEND(Debugging);

struct Cell {
  std::string_view table;
  int row = 0;
  std::string_view column;
};

/// Stands for a mistake in a kernel: writes a value to the back end as that kernel ends.
template <class T>
std::shared_ptr<void> plant(Simulation& simulation, int step, std::string_view kernel, Cell cell, T value) {
  return simulation.instruments().observe([=](const AfterLaunch& launch) {
    if (launch.step != step || launch.kernel != kernel) return;
    const Table& table = table_named(launch.tables, cell.table);
    auto* row = static_cast<std::byte*>(table.data) + cell.row * table.row_bytes;
    table.memory->copy(row + table.column(cell.column).offset, &value, sizeof(value));
  });
}

Scene column_of_three() {
  Scene scene{.settings = {.sleep = false}};
  SceneBuilder builder(scene);
  for (int level = 0; level < 3; ++level) builder.add(cube(1), {0, 0.5 + level, 0});
  return scene;
}

TEST_P(Debugging, APlantedBadIndexIsNamedBeforeAnyKernelUsesIt) {
  scene = column_of_three();
  run(2);
  const Snapshot sound = world().snapshot();
  auto mistake = plant(world(), 5, "colour", {"contact_links", 1, "b"}, 1 << 28);
  const auto checks = world().instruments().observe(check_launch);
  const auto names_it = ThrowsMessage<std::runtime_error>(
      "step 5, kernel \"colour\": contact_links[1].b = 268435456 is outside placements, which has 4 elements");
  EXPECT_THAT([&] { run(10); }, names_it);
  EXPECT_THAT([&] { run(1); }, names_it);
  EXPECT_EQ(world().stats().steps, 4);

  mistake.reset();
  world().restore(sound);
  run(10);
  const auto undisturbed = backend->load(scene, {});
  advance(*undisturbed, 12);
  EXPECT_EQ(world().hash(), undisturbed->hash());
}

TEST_P(Debugging, ACheckedBuildNamesTheKernelThatUsesABadIndex) {
#ifdef NDEBUG
  GTEST_SKIP() << "only the checked preset checks each use of an index";
#endif
  scene = column_of_three();
  const auto mistake = plant(world(), 3, "prepare contacts", {"row_b", 0, "value"}, 4);
  EXPECT_THAT([&] { run(5); }, ThrowsMessage<std::runtime_error>(
                                   AllOf(StartsWith("step 3, kernel \"solve small islands\": index 4 is outside "),
                                         HasSubstr("which has 4 elements"), Not(HasSubstr("a buffer")))));
}

TEST_P(Debugging, TheFirstValueThatIsNotFiniteIsNamed) {
  scene = column_of_three();
  const auto mistake = plant(world(), 3, "solve small islands", {"velocities", 2, "angular.z"}, NAN);
  const auto checks = world().instruments().observe(check_launch);
  EXPECT_THAT([&] { run(5); },
              ThrowsMessage<std::runtime_error>(
                  "step 3, kernel \"solve small islands\": velocities[2].angular.z (body 1) = nan is not finite"));
}

TEST_P(Debugging, SoundWorldsPassTheChecksAndAgreeAfterEveryKernelEvenWhileTheyGrow) {
  const auto other = open_cpu_backend(1);
  for (const char* name : {"mixed:2", "net:4", "terrain:6"}) {
    scene = make_built_in(name);
    const auto first = backend->load(scene, {.tiny_buffers = true});
    const auto second = other->load(scene, {.tiny_buffers = true});
    const auto checks = first->instruments().observe(check_launch);
    for (int step = 0; step < 40; ++step) {
      const std::optional<Difference> found = compare_next_step(*first, *second);
      ASSERT_FALSE(found) << name << ", " << found->moment << ": " << found->element;
    }
  }
}

TEST_P(Debugging, EveryBufferHasComeIntoViewByTheEndOfAStep) {
  scene = column_of_three();
  std::size_t in_view = 0;
  const auto counting =
      world().instruments().observe([&](const AfterLaunch& launch) { in_view = launch.tables.size(); });
  run(1);
  EXPECT_EQ(in_view, world().instruments().tables().size()) << "a table's filled_by names no kernel";
}

TEST_P(Debugging, APlantedDifferenceIsTracedToItsKernelAndElement) {
  scene = column_of_three();
  const auto other = open_cpu_backend(1);
  const auto sound = other->load(scene, {});
  // Scratch memory, which shows only later, in the bodies' places.
  const auto mistake = plant(world(), 7, "place members", {"shifts", 3, "linear.x"}, 1e-6F);
  EXPECT_FALSE(find_difference(world(), *sound, 6));
  const std::optional<Difference> found = find_difference(world(), *sound, 20);
  ASSERT_TRUE(found);
  EXPECT_EQ(found->moment, "step 7, kernel \"place members\"");
  EXPECT_EQ(found->element, "shifts[3].linear.x (body 2)");
  EXPECT_EQ(found->first, "1e-06");
  EXPECT_EQ(found->second, "0");
}

TEST_P(Debugging, ADifferenceInAContactNamesItsColliders) {
  scene = column_of_three();
  const auto other = open_cpu_backend(1);
  const auto sound = other->load(scene, {});
  EXPECT_FALSE(find_difference(world(), *sound, 3));
  const int row = world().instruments().contacts_of(2).at(0);
  const auto mistake = plant(world(), 4, "store forces", {"contacts", row, "forces.torque.y"}, 0.5F);
  const std::optional<Difference> found = find_difference(world(), *sound, 3);
  ASSERT_TRUE(found);
  EXPECT_EQ(found->moment, "step 4, kernel \"store forces\"");
  EXPECT_THAT(found->element, HasSubstr("forces.torque.y (colliders 2 and 3)"));
}

TEST_P(Debugging, ATraceSpeaksOfOneBodyAndOnlyWhileItsConditionHolds) {
  add(cube(1), {5, 0.5, 0});
  add(SphereShape{0.5F}, {0, 1, 0});
  std::vector<std::string> fast;
  std::vector<std::string> all;
  Instruments& instruments = world().instruments();
  const TraceCondition falling = parse_condition("velocities.linear.y < -2", instruments.tables());
  const auto first = instruments.observe(trace_body(1, falling, [&](const auto& line) { fast.push_back(line); }));
  const auto second = instruments.observe(trace_body(1, {}, [&](const auto& line) { all.push_back(line); }));
  run(30);
  // It passes 2 m/s after 12.2 steps, and lands after 19.2.
  EXPECT_THAT(fast.at(0), StartsWith("step 13, kernel \"solve small islands\": velocities: linear.y -1.96"));
  EXPECT_THAT(fast, Each(testing::ContainsRegex("^step (1[3-9]|20),")));
  EXPECT_THAT(all, Contains(HasSubstr("\"collide primitives\": contact of the ground and collider 2 begins")));
  EXPECT_THAT(all, Each(Not(HasSubstr("collider 1"))));
}

TEST_P(Debugging, ABadConditionIsRefusedWithTheNearestName) {
  const std::vector<Table> tables = world().instruments().tables();
  const auto refuses = [&](std::string_view text, const char* hint) {
    EXPECT_THAT([&] { parse_condition(text, tables); }, ThrowsMessage<InputError>(HasSubstr(hint))) << text;
  };
  refuses("", "not a condition");
  refuses("speed > 1.5", "not a condition");
  refuses("velocity.linear.y < 1", "velocities");
  refuses("velocities.liner.y < 1", "linear.y");
  refuses("contacts.count > 1", "a row for each body");
  refuses("velocities.linear.y < fast", "not a number");
  EXPECT_EQ(parse_condition("activities.life = asleep", tables).value, 3);
}

}  // namespace
}  // namespace topple
