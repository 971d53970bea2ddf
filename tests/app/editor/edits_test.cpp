#include "tests/app/editor/editing.h"
#include "tests/support/refusal.h"

namespace topple::app {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST_F(Editing, ClicksAndBoxesSelectAddAndTakeAway) {
  for (const float x : {0.0F, 2.0F, 4.0F}) put("Block", {x, 0, 0});
  select_at(editor, down_on({}));
  select_at(editor, down_on({4, 0, 0}), SelectMode::add);
  EXPECT_THAT(editor.selection(), ElementsAre(0, 2));
  select_at(editor, down_on({}), SelectMode::toggle);
  EXPECT_THAT(editor.selection(), ElementsAre(2));
  select_where(editor, [](Vec3 place) { return place.x < 3; });
  EXPECT_THAT(editor.selection(), ElementsAre(0, 1));
  select_at(editor, down_on({0, 0, 3}));
  EXPECT_THAT(editor.selection(), IsEmpty());
}

TEST_F(Editing, AGroupIsSelectedAsOneAndItsCopyIsAnother) {
  put("Block");
  put("Ball", {2, 0, 0});
  select_all(editor);
  group_selection(editor, free_group_name(document()));
  duplicate_selection(editor);
  EXPECT_THAT(editor.selection(), ElementsAre(2, 3));
  select_at(editor, down_on({}));
  EXPECT_THAT(editor.selection(), ElementsAre(0, 1));
  group_selection(editor, "");
  select_at(editor, down_on({}));
  EXPECT_THAT(editor.selection(), ElementsAre(0));
}

TEST_F(Editing, EachPasteFindsAFreePlace) {
  put("Block");
  copy_selection(editor);
  paste(editor);
  paste(editor);
  EXPECT_THAT(place_of(1), is_near(Vec3{1.25F, 0.5F, 0}, 1e-5));
  EXPECT_THAT(place_of(2), is_near(Vec3{2.5F, 0.5F, 0}, 1e-5));
}

/// The same edits at the start, and in the middle of a run.
class EditingAt : public Editing, public testing::WithParamInterface<int> {};
INSTANTIATE_TEST_SUITE_P(Step, EditingAt, testing::Values(0, 7));

TEST_P(EditingAt, BodiesMoveTurnAndStretchAboutThePivot) {
  put("Block", {2, 0, 0});
  run(GetParam());
  rotate_selection(editor, {}, turn_about(up, radians(90)));
  shift_selection(editor, {1, 0, 0});
  scale_selection(editor, {}, {3, 2, 1});
  run(1);
  const Aabb bounds = selection_bounds(editor);
  EXPECT_THAT(bounds.low, is_near(Vec3{1.5F, 0, -2.5F}, 0.01));
  EXPECT_THAT(bounds.high, is_near(Vec3{4.5F, 2, -1.5F}, 0.01));
  EXPECT_EQ(built().bodies.size(), 1);
}

TEST_P(EditingAt, WhatRestedOnADeletedBlockFallsUnlessItIsPinned) {
  for (const float x : {0.0F, 0.0F, 3.0F, 3.0F}) put("Block", {x, 0, 0});
  run(20 * GetParam());
  pin_selection(editor, true);
  choose({0, 2});
  delete_selection(editor);
  run(60);
  EXPECT_NEAR(editor.touch(down_on({})).value().point.y, 1, 0.01);
  EXPECT_NEAR(editor.touch(down_on({3, 0, 0})).value().point.y, 2, 0.01);
}

TEST_P(EditingAt, IceSlidesOnWhereRubberStops) {
  for (const float z : {0.0F, 3.0F}) put("Slab", {0, 0, z});
  run(GetParam());
  set_material(editor, materials::rubber);
  choose({0});
  set_material(editor, materials::ice);
  select_all(editor);
  edit_selection(editor, "Velocity", [](Body& body) { body.start.velocity = {2, 0, 0}; });
  run(60);
  EXPECT_NEAR(editor.state(0).velocity.x, 2 - 9.81 * std::sqrt(0.02 * 0.6), 0.05);
  EXPECT_NEAR(editor.state(1).velocity.x, 0, 0.01);
}

TEST_F(Editing, RecolouringAFallingBodyLeavesItsFallAndItsStartAlone) {
  add(editor, document_of(BoxShape{}, {.start = {{0, 50, 0}}}));
  run(30);
  const BodyState before = editor.state(0);
  set_colour(editor, 0x123456);
  EXPECT_EQ(editor.state(0), before);
  editor.reset();
  EXPECT_EQ(place_of(0).y, 50);
  EXPECT_EQ(document().bodies[0].colour, 0x123456);
}

TEST_P(EditingAt, AHingeMadeByTwoClicksHoldsAndGoesAlongWithItsBody) {
  add(editor, document_of(BoxShape{{2, 0.2F, 0.2F}}, {.start = {{1, 5, 0}}, .angular_damping = 8}));
  run(GetParam());
  const Position pivot = editor.state(0).position - Position{1, 0, 0};
  join(editor, JointType::hinge, {0, pivot, {0, 0, 1}}, {});
  run(GetParam());
  shift_selection(editor, {0, 0, 3});
  run(400);
  EXPECT_THAT(place_of(0), is_near(narrow(pivot) + Vec3{0, -1, 3}, 0.05));
  EXPECT_EQ(replayed_hash(), hash());
  delete_joint(editor, selected_joints(editor).at(0));
  run(20);
  EXPECT_LT(editor.state(0).velocity.y, -3);
}

TEST_P(EditingAt, AJointOutlivesTheScalingOfOneOfItsBodies) {
  add(editor, document_of(BoxShape{}, {.motion = Motion::fixed, .start = {{0, 9, 0}}}));
  add(editor, document_of(SphereShape{}, {.start = {{0, 5, 0}}}));
  join(editor, JointType::distance, {0, {0, 9, 0}}, {1, {0, 5, 0}});
  run(GetParam());
  scale_selection(editor, {0, 5, 0}, splat(2));
  run(60);
  EXPECT_NEAR(selection_bounds(editor).low.y, 4, 0.02);
}

TEST_P(EditingAt, AGeneratorRebuildsAtOnceAndStaysOneWhenMovedScaledOrPainted) {
  put("Pyramid");
  run(GetParam());
  set_generator(editor, 0, Generator(document().generator(0)).set("levels", 2));
  EXPECT_EQ(editor.selection().size(), 5);
  shift_selection(editor, {1, 0, 0});
  set_material(editor, materials::steel);
  scale_selection(editor, {1, 0, 0}, splat(2));
  EXPECT_NEAR(editor.touch(down_on({1, 0, 0})).value().point.y, 0.4, 1e-4);
  const Document result = built();
  ASSERT_EQ(result.generators.size(), 1);
  EXPECT_EQ(result.generator(0).get("size"), 0.2);
  EXPECT_EQ(material_of(result.bodies.back())->name, "steel");
}

TEST_P(EditingAt, APieceThatIsMovedLeavesItsGeneratorAndKeepsItsPlace) {
  add(editor, document_of(make_generator(GeneratorType::dominoes).set("count", 10).set("course", 1)));
  run(GetParam());
  choose({4});
  shift_selection(editor, {0, 0, 1});
  set_generator(editor, 0, Generator(document().generator(0)).set("count", 20));
  const Document result = built();
  EXPECT_EQ(result.bodies.size(), 20);
  EXPECT_THAT(result.generator(0).omitted, ElementsAre(4));
  EXPECT_NEAR(result.bodies[0].start.position.z, 1, 1e-3);
  run(5);
  EXPECT_EQ(replayed_hash(), hash());
}

TEST_F(Editing, AGeneratorOutlivesShrinkingToOnlyItsDeletedPieces) {
  put("Pile");
  choose({0});
  delete_selection(editor);
  set_generator(editor, 0, Generator(document().generator(0)).set("count", 1));
  EXPECT_EQ(pieces_of(document(), 0).size(), 1);
}

TEST_F(Editing, BreakingAGeneratorKeepsItsBodiesAndJoints) {
  put("Chain");
  const Document before = built();
  break_generator(editor, 0);
  const Document after = parse_project(saved_text()).document;
  EXPECT_THAT(after.generators, IsEmpty());
  EXPECT_EQ(static_cast<const Scene&>(after), static_cast<const Scene&>(before));
}

TEST_P(EditingAt, AGestureIsOneStepOfUndoAndLeavesNothingBehind) {
  put("Arch");
  run(GetParam());
  const std::string before = saved_text();
  const std::size_t bodies = document().bodies.size();
  editor.begin_gesture();
  for (const double span : {0.9, 1.0, 1.1})
    set_generator(editor, 0, Generator(document().generator(0)).set("span", span));
  editor.end_gesture();
  EXPECT_EQ(document().bodies.size(), 2 * bodies);
  editor.begin_gesture();
  shift_selection(editor, {9, 0, 0});
  editor.cancel_gesture();
  EXPECT_NEAR(centre(selection_bounds(editor)).x, 0, 1e-4);
  editor.undo();
  EXPECT_EQ(saved_text(), before);
}

TEST_P(EditingAt, AValueThatNoFileCouldHoldIsRefusedAndChangesNothing) {
  put("Grid");
  run(GetParam());
  const std::string before = saved_text();
  const auto refused = [&](const auto& action) {
    std::string message = refusal_of(action);
    EXPECT_EQ(saved_text(), before) << message;
    return message;
  };
  EXPECT_THAT(refused([&] { edit_selection(editor, "", [](Body& body) { body.density = 0; }); }), HasSubstr("density"));
  EXPECT_THAT(refused([&] { shift_selection(editor, {std::nan(""), 0, 0}); }), HasSubstr("position"));
  EXPECT_THAT(refused([&] { scale_selection(editor, {}, {1, 0, 1}); }), HasSubstr("scale"));
  EXPECT_THAT(refused([&] { set_generator(editor, 0, Generator(document().generator(0)).set("rows", 1e6)); }),
              HasSubstr("25000000"));
  EXPECT_THAT(refused([&] { join(editor, JointType::ball, {1}, {1}); }), HasSubstr("two different bodies"));
  EXPECT_THAT(refused([&] { reshape_selection(editor, HullShape{{{}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}}}); }),
              testing::Ne("(accepted)"));
  run(3);
  EXPECT_EQ(replayed_hash(), hash());
}

}  // namespace
}  // namespace topple::app
