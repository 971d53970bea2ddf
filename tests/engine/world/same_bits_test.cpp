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
    {"sandbox", "74ac637a4695b3c0"},         {"empty", "aceb07f81aa748cb"},
    {"plank-tower:150", "4b39952577f9b24d"}, {"plank-tower-hit:150", "56b188544ba1254c"},
    {"dominoes:200", "ddef5bdb6d1fde9c"},    {"wrecking-ball", "affcee05b9515bec"},
    {"glued-wall:6", "0dd24675d053bf34"},    {"arch:9", "6b18c8110b28f90c"},
    {"rope-bridge:12", "adae03b6f1b99b64"},  {"galton:20", "fd0967b1b3aff106"},
    {"cradle", "19a9c2e8e02caae6"},          {"ramp-race", "43a7cb296a466af1"},
    {"terrain:12", "29f30a961cd3c308"},      {"pyramid:20", "ce2f990f8007773c"},
    {"pyramids:2", "0dde512f50ab7b3c"},      {"giza:6", "7f6925d19dbcbc86"},
    {"tower:20", "fa222f601f2fef77"},        {"heavy:1000", "32d90fca72e16848"},
    {"planks:10", "8f60bb678902abd1"},       {"pile:2", "883de2b00df3b954"},
    {"mixed:3", "a0a5048cb9be1b32"},         {"net:8", "c9e861e08b80b3bc"},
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
