#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/scene/library.h"
#include "tests/support/physics_test.h"

namespace topple {
namespace {

TOPPLE_ON_EACH_BACKEND(SameBits);

/// Each built-in scene at a small size, and its hash after 150 steps. A change to the solver changes these; a machine,
/// a compiler or a back end must not.
const std::map<std::string, std::string> hashes{
    {"sandbox", "29602898151bae2b"},         {"empty", "aceb07f81aa748cb"},
    {"plank-tower:150", "4c2c5a5e431afa02"}, {"plank-tower-hit:150", "1d7df9fba534f84c"},
    {"dominoes:200", "abaea8fcc76fd954"},    {"wrecking-ball", "9a806048f12d6868"},
    {"glued-wall:6", "8988ddb5785e956d"},    {"arch:9", "ecb756e3eacda4ba"},
    {"rope-bridge:12", "185a5d3341436922"},  {"galton:20", "a5a790f7fc248758"},
    {"cradle", "c16184c1ab9ca72a"},          {"ramp-race", "4fdcf4c292c0c913"},
    {"terrain:12", "c8060215013cba24"},      {"pyramid:20", "c822873967a1a7c9"},
    {"pyramids:2", "6dbec47c7a606f55"},      {"giza:6", "9946ffd48caa80cb"},
    {"tower:20", "d0f5bd4f09e3ec04"},        {"heavy:1000", "029689c348562f3a"},
    {"planks:10", "872fb935c1cb74a0"},       {"pile:2", "6a88e81bf754aa09"},
    {"mixed:3", "799176749ed2daeb"},         {"net:8", "24b373c4fc783c3c"},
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
