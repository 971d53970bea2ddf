#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/scene/document.h"
#include "engine/scene/library.h"
#include "tests/support/physics_test.h"

namespace topple {
namespace {

TOPPLE_ON_EACH_BACKEND(SameBits);

/// Each built-in scene at a small size, and its hash after 150 steps. A change to the solver changes these; a machine,
/// a compiler or a back end must not.
const std::map<std::string, std::string> hashes{
    {"sandbox", "ed2b8c93c4676668"},
    {"empty", "aceb07f81aa748cb"},
    {"valley:4", "c6115cb040c980d5"},
    {"plank-tower:150", "723669dee83dae9f"},
    {"plank-tower-hit:150", "1c9194efc772d215"},
    {"dominoes:200", "646e6305ae4968df"},
    {"wrecking-ball", "1dda22b06489b6de"},
    {"glued-wall:6", "8c3acd262e7b0ae2"},
    {"arch:9", "649c1f5919f0559c"},
    {"rope-bridge:12", "680adb780ba06db2"},
    {"galton:20", "ca62000e0bc84b68"},
    {"cradle", "95b33da7cc738355"},
    {"ramp-race", "aa4f0e8b86acc73d"},
    {"terrain:12", "64ff0ed39028e1bd"},
    {"avalanche:30", "f3ea0fb3eae444f0"},
    {"marble-funnel:20", "d74004ab00995e62"},
    {"pyramid:20", "d8263d9313adfdd8"},
    {"pyramids:2", "f457ff250787e0d2"},
    {"giza:6", "587e220e8bef5da5"},
    {"tower:20", "7f6cb71e30706571"},
    {"heavy:1000", "49912c2255b7dd26"},
    {"planks:10", "34a8792bb30aee84"},
    {"pile:2", "73e3a438535e08d8"},
    {"mixed:3", "80fbf24f507dcda0"},
    {"rubble:2", "771b3a312c2e59eb"},
    {"net:8", "d97d42e378099718"},
    {"aurora:300", "1c73298570a755ab"},
    {"cyclotron", "9f0c793da335c1b0"},
    {"velocity-selector", "b60a302d8918e865"},
    {"magnetic-bottle:50", "55c1200ef4baab94"},
    {"whirlwind:20", "0d1339a84746ce18"},
    {"field-line:500", "ccd14be4d36e4543"},
    {"dipole-cloud:500", "b091a42c64585937"},
    {"flooded-town:1", "60e180bb253ecee5"},
    {"hourglass:8", "ab3b74d0a1c19f49"},
    {"water-wheel", "b0238380cd0f166f"},
    {"water-column:4", "8bd81bbaadc4b3cb"},
    {"dam:8", "00996cc182b874f5"},
    {"sand:8", "867ca737d7a4f9eb"},
};

std::string hash_after(Backend& backend, const std::string& name, int steps, const RunOptions& options = {}) {
  const auto simulation = backend.load(make_built_in(name), options);
  advance(*simulation, steps);
  return fmt::format("{:016x}", simulation->hash());
}

TEST(Hashes, EveryBuiltInSceneHasOne) {
  for (const BuiltInScene& built_in : built_in_scenes()) {
    const auto is_it = [&](const auto& entry) { return entry.first.substr(0, entry.first.find(':')) == built_in.name; };
    EXPECT_TRUE(std::ranges::any_of(hashes, is_it)) << built_in.name;
  }
}

TEST_P(SameBits, SmallScenesGiveTheirKnownHashes) {
  for (const auto& [name, hash] : hashes) EXPECT_EQ(hash_after(*backend, name, 150), hash) << name;
}

TEST_P(SameBits, BuffersThatStartTinyChangeNothing) {
  for (const char* name : {"mixed:3", "glued-wall:6", "terrain:12"}) {
    EXPECT_EQ(hash_after(*backend, name, 150, {.tiny_buffers = true}), hashes.at(name)) << name;
  }
}

TEST_P(SameBits, TimersAndPlainLaunchesChangeNothing) {
  for (const TimerLevel timers : {TimerLevel::stages, TimerLevel::kernels}) {
    for (const LaunchMode launch : {LaunchMode::graph, LaunchMode::plain}) {
      EXPECT_EQ(hash_after(*backend, "mixed:3", 150, {timers, launch}), hashes.at("mixed:3"));
    }
  }
}

TEST_P(SameBits, ALargeIslandGivesWhatOneThreadGives) {
  EXPECT_EQ(hash_after(*backend, "giza:16", 20), hash_after(*open_cpu_backend(1), "giza:16", 20));
  EXPECT_EQ(hash_after(*backend, "pile:7", 170), hash_after(*open_cpu_backend(5), "pile:7", 170));
}

TEST_P(SameBits, AHeapThatBouncesGivesWhatOneThreadGives) {
  const Document pile = document_of(make_generator(GeneratorType::pile).set("count", 1500));
  scene.shapes = pile.shapes;
  scene.bodies = pile.bodies;
  const auto alone = open_cpu_backend(1);
  const auto reference = alone->load(scene, {});
  advance(*reference, 70);
  run(70);
  EXPECT_LT(world().stats().islands, 400);  // so most are in one
  EXPECT_EQ(world().hash(), reference->hash());
}

TEST_P(SameBits, ASnapshotResumesExactlyHereAndOnTheCpu) {
  for (const char* name : {"mixed:3", "glued-wall:6", "terrain:12"}) {
    restart();
    scene = make_built_in(name);
    run(90);
    const Snapshot snapshot = world().snapshot();
    run(25);
    const auto cpu = open_cpu_backend(1);
    const auto other = cpu->load(make_built_in("pyramid:3"), {});
    for (Simulation* resumed : {&world(), other.get()}) {
      resumed->restore(snapshot);
      advance(*resumed, 60);
      EXPECT_EQ(fmt::format("{:016x}", resumed->hash()), hashes.at(name)) << name;
    }
  }
}

TEST_P(SameBits, LookingAtAWorldChangesNothing) {
  scene = make_built_in("mixed:3");
  std::vector<Instance> instances(scene.bodies.size());
  for (int step = 0; step < 150; ++step) {
    world().step();
    EXPECT_TRUE(world().cast_ray({{0.1F, 100, 0.2F}}).has_value());
    world().read_instances(instances, 0.5F);
  }
  EXPECT_EQ(fmt::format("{:016x}", world().hash()), hashes.at("mixed:3"));
}

}  // namespace
}  // namespace topple
