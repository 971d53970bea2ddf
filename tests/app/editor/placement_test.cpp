#include "engine/scene/generators/shapes.h"
#include "tests/app/editor/editing.h"
#include "tests/support/refusal.h"

namespace topple::app {
namespace {

using testing::HasSubstr;

TEST_F(Editing, EveryPaletteItemStaysWhereItsGhostWas) {
  for (const PaletteItem& entry : items) {
    if (entry.name == "Pile" || entry.name == "Chain" || entry.name == "Pendulum") continue;  // these are meant to fall
    editor.open("empty");
    const Landing landing = aim(editor, entry.contents, at({2, 0, -1}));
    EXPECT_FALSE(landing.overlaps) << entry.name;
    drop(editor, landing);
    const Aabb ghost = selection_bounds(editor);
    EXPECT_NEAR(centre(ghost).x, 2, 1e-3) << entry.name;
    EXPECT_NEAR(ghost.low.y, 0, 1e-5) << entry.name;
    run(20);
    const Aabb later = selection_bounds(editor);
    EXPECT_THAT(later.high, is_near(ghost.high, 0.02 * ghost.high.y)) << entry.name;
  }
}

TEST_F(Editing, ABlockSnapsToTheFaceOfATurnedBlockAndStacks) {
  const Quat turn = turn_about(up, 0.5);
  add(editor, document_of(BoxShape{}, {.start = {{0, 0.5, 0}, turn}}));
  run(5);
  const int top = put("Block", {0.1F, 0, -0.05F});
  EXPECT_THAT(place_of(top), is_near(Vec3{0, 1.5F, 0}, 0.005));
  EXPECT_NEAR(dot(editor.state(top).rotation, turn), 1, 1e-5);
  run(60);
  EXPECT_THAT(place_of(top), is_near(Vec3{0, 1.5F, 0}, 0.01));
}

TEST_F(Editing, ABlockAimedAtTheSideOfABlockSitsFlushBesideIt) {
  put("Block");
  const Landing landing = aim(editor, item("Block"), toward({0.5F, 0.6F, 0.1F}, {9, 1, 0}));
  EXPECT_THAT(narrow(landing.shift), is_near(Vec3{1, 0.5F, 0}, 1e-5));
  EXPECT_FALSE(landing.overlaps);
}

TEST_F(Editing, TheGridDrawsAGhostToItsLines) {
  const Landing landing = aim(editor, item("Ball"), down_on({1.2F, 0, -0.8F}), {.grid = 0.5F});
  EXPECT_THAT(narrow(landing.shift), is_near(Vec3{1, 0.5F, -1}, 1e-5));
}

TEST_F(Editing, ABlockLiesFlatOnARamp) {
  put("Ramp");
  const Landing landing = aim(editor, item("Block"), down_on({}));
  EXPECT_THAT(rotate(landing.turn, up), is_near(normalise(Vec3{1.5F, 4, 0}), 1e-4));
  EXPECT_FALSE(landing.overlaps);
}

TEST_F(Editing, AGhostIsRedOnlyWhereItReachesIntoABody) {
  put("Ball");
  // The boxes around two balls overlap in both places.
  EXPECT_TRUE(aim(editor, item("Ball"), down_on({0.6F, 0, 0.6F})).overlaps);
  EXPECT_FALSE(aim(editor, item("Ball"), down_on({0.75F, 0, 0.75F})).overlaps);
  delete_selection(editor);
  EXPECT_FALSE(aim(editor, item("Ball"), down_on({0.6F, 0, 0.6F})).overlaps);
}

TEST_F(Editing, AGhostIsRedInAValleyOfAMeshThatIsTooNarrowForIt) {
  add(editor, document_of(height_field(2, 20, [](double x, double) { return 1 + std::abs(x) / 2; }),
                          {.motion = Motion::fixed}));
  EXPECT_TRUE(aim(editor, item("Slab"), down_on({0.2F, 0, 1})).overlaps);
  EXPECT_FALSE(aim(editor, item("Slab"), down_on({5, 0, 1})).overlaps);
}

TEST_F(Editing, NoBrickAndNoWaterStartsUnderTheMeshThatItIsDroppedOn) {
  const auto height = [](double x, double) { return 1 + std::abs(x) / 2; };
  add(editor, document_of(height_field(2, 20, height), {.motion = Motion::fixed}));
  put_thing("Water", {0.2F, 0, -4});
  const ParticleBlock water = document().media.particles.blocks.at(0);
  EXPECT_NEAR(water.min.y, std::max(height(water.min.x, 0), height(water.max.x, 0)), 1e-3);
  EXPECT_FALSE(aim(editor, item("Wall"), down_on({0.2F, 0, 1})).overlaps);
  put("Wall", {0.2F, 0, 1});
  for (const int brick : editor.selection()) EXPECT_GT(place_of(brick).y, height(place_of(brick).x, 0));
}

TEST_F(Editing, DominoesAlongAStrokeWithACornerAllFall) {
  std::vector<Position> stroke;
  for (int i = 0; i <= 100; ++i) stroke.push_back({0.01 * std::min(i, 50), 0, 0.01 * std::max(i - 50, 0)});
  add(editor, document_of(dominoes_along(stroke).set("tipped", 1)));
  ASSERT_GT(document().bodies.size(), 30);
  run(180);
  for (const BodyState& state : editor.states()) EXPECT_LT(state.position.y, 0.02);
  EXPECT_THAT(refusal_of([&] { return dominoes_along(std::span(stroke).first(2)); }), HasSubstr("too short"));
}

TEST_F(Editing, ThePalettesDominoesBringDownThePalettesTower) {
  Generator dominoes = item("Dominoes")->generator(0);
  add(editor, document_of(dominoes.set("count", 40).set("tipped", 1)));
  const Vec3 last = place_of(39);
  const Vec3 onward = normalise((last - place_of(38)) * Vec3{1, 0, 1});
  put("Plank tower", Vec3{last.x, 0, last.z} + onward * 0.3F);
  const auto mean_height = [&] {
    float sum = 0;
    for (const int id : editor.selection()) sum += place_of(id).y;
    return sum / static_cast<float>(editor.selection().size());
  };
  const float standing = mean_height();
  run(30);
  EXPECT_NEAR(mean_height(), standing, 1e-3);
  run(270);
  EXPECT_LT(mean_height(), 0.5F * standing);
}

TEST_F(Editing, ASavedGroupComesBackOnThePaletteWithItsJointsAndGenerators) {
  put("Block");
  put("Block");
  join(editor, JointType::fixed, {0, {0, 1, 0}}, {1, {0, 1, 0}});
  put("Arch", {3, 0, 0});
  select_all(editor);
  save_group(scratch.path("groups"), "Café", selected_contents(editor));
  scratch.write("groups/broken.topple", "{");
  for (const char* name : {"Café", "../up", ""}) {
    EXPECT_THAT(refusal_of([&] { save_group(scratch.path("groups"), name, built()); }), HasSubstr("group"));
  }

  std::vector<std::string> problems;
  const std::vector<PaletteItem> saved = saved_groups(scratch.path("groups"), problems);
  EXPECT_THAT(problems, testing::ElementsAre(HasSubstr("broken.topple")));
  ASSERT_EQ(saved.size(), 1);
  EXPECT_EQ(saved[0].name, "Café");
  EXPECT_EQ(*saved[0].contents, built());
}

}  // namespace
}  // namespace topple::app
