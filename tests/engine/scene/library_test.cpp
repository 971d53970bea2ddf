#include "engine/scene/library.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "engine/scene/file/scene_file.h"
#include "engine/scene/load.h"
#include "engine/simulation.h"
#include "tests/support/refusal.h"

namespace topple {
namespace {

using testing::HasSubstr;

std::vector<std::string> built_in_names() {
  std::vector<std::string> names;
  for (const BuiltInScene& scene : built_in_scenes()) names.emplace_back(scene.name);
  return names;
}

class EveryBuiltIn : public testing::TestWithParam<std::string> {
 protected:
  /// At its least size, and at a fifth of its usual one.
  static std::array<Scene, 2> small_scenes() {
    const BuiltInScene& scene = *std::ranges::find(built_in_scenes(), GetParam(), &BuiltInScene::name);
    return {scene.make(scene.size.least), scene.make(std::max(scene.size.least, scene.size.usual / 5))};
  }
};

TEST_P(EveryBuiltIn, SurvivesAFileUnchanged) {
  for (const Scene& scene : small_scenes()) EXPECT_TRUE(parse_scene(format_scene(scene)) == scene);
}

// With no weight, no speed, no joints and no wind, only an overlap can move a body.
TEST_P(EveryBuiltIn, StartsWithNoOverlap) {
  const auto backend = open_cpu_backend(1);
  for (Scene& scene : small_scenes()) {
    scene.settings.gravity = {};
    scene.joints.clear();
    scene.media.fields = {};
    for (Body& body : scene.bodies) body.start.velocity = {};
    const auto simulation = backend->load(scene, {});
    for (int step = 0; step < 10; ++step) simulation->step();
    const std::vector<BodyState> states = simulation->states();
    for (std::size_t id = 0; id < states.size(); ++id) {
      ASSERT_LT(length(narrow(states[id].position - scene.bodies[id].start.position)), 2e-5) << "body " << id;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Library, EveryBuiltIn, testing::ValuesIn(built_in_names()), [](const auto& test) {
  std::string name = test.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST(Library, ScenesHaveTheirStatedNumbersOfBodies) {
  EXPECT_EQ(make_built_in("pyramid:20").bodies.size(), 210);
  EXPECT_EQ(make_built_in("pyramids:14").bodies.size(), 10'780);
  EXPECT_EQ(make_built_in("giza:4").bodies.size(), 30);
  EXPECT_EQ(make_built_in("pile:16").bodies.size(), 10'244);
  EXPECT_EQ(make_built_in("net:4").joints.size(), 12);
  EXPECT_EQ(make_built_in("dominoes").bodies.size(), 20'000);
  EXPECT_EQ(make_built_in("dominoes:5003").bodies.size(), 5003);
}

TEST(Library, TheTowerTakesTheAgreedRandomDraws) {
  // From a state of 1, the generator's first two states are 1015568748 and 1586005467.
  const Position first = make_built_in("tower:1").bodies[0].start.position;
  EXPECT_EQ(first.x, static_cast<float>(0.01 * ((1015568748 >> 8) / 8388608.0 - 1)));
  EXPECT_EQ(first.z, static_cast<float>(0.01 * ((1586005467 >> 8) / 8388608.0 - 1)));
}

TEST(Library, AMistakenNameOrSizeIsExplained) {
  const auto refusal = [](const char* source) { return refusal_of([&] { return load_project(source); }); };
  EXPECT_THAT(refusal("dominos:5"), HasSubstr(R"(did you mean "dominoes"?)"));
  for (const char* source : {"pile:0", "pile:311", "pile:", "pile:2.5", "pile:99999999999"}) {
    EXPECT_THAT(refusal(source), HasSubstr("must be a whole number from 1 to 310"));
  }
  EXPECT_THAT(refusal("empty:3"), HasSubstr("takes no size"));
  EXPECT_EQ(refusal("absent.topple"), "absent.topple: cannot read: No such file or directory");
}

}  // namespace
}  // namespace topple
