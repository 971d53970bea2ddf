#include <gmock/gmock.h>

#include <set>

#include "app/editor/edits.h"
#include "app/panels/actions.h"
#include "app/panels/one_line.h"
#include "engine/error.h"
#include "tests/app/panels/pilot.h"

namespace topple::app {
namespace {

class Panels : public testing::Test, protected Pilot {
 protected:
  void drop_in(const std::string& item) { drag({find("palette", item), at({0, 0, 0})}); }
  [[nodiscard]] const Body& selected() const { return editor.document().bodies.at(editor.selection().at(0)); }
};

TEST_F(Panels, ATypedCountRebuildsAGeneratorAsOneStepOfUndo) {
  drop_in("Generators/Pyramid");
  const long before = body_count();
  enter("Levels", "10");
  EXPECT_EQ(body_count(), 385);
  press(ImGuiMod_Ctrl | ImGuiKey_Z);
  EXPECT_EQ(body_count(), before);
  click(find("sidebar/properties", "Break into pieces"));
  EXPECT_EQ(outline_of(editor.document(), "").size(), before);
}

TEST_F(Panels, ACountPastTheLimitIsRefusedInTheWindowAndLosesNothing) {
  drop_in("Generators/Pyramid");
  const long before = body_count();
  enter("Levels", "900");
  EXPECT_EQ(body_count(), before);
  EXPECT_TRUE(editor.notices.shown().at(0).is_error);
}

TEST_F(Panels, TheInspectorTakesSiUnitsAndMaterials) {
  drop_in("Shapes/Block");
  enter("Position Y", "3");
  enter("Size X", "0.25");
  enter("Rotation Z", "30");
  click(find("sidebar/properties", "steel"));
  enter("Friction", "nan");
  EXPECT_NEAR(selected().start.position.y, 3, 1e-6);
  EXPECT_EQ(std::get<BoxShape>(editor.document().shapes[selected().shape]).size, (Vec3{0.25F, 1, 1}));
  EXPECT_NEAR(rotate(selected().start.rotation, {1, 0, 0}).y, 0.5, 1e-5);
  EXPECT_EQ(material_of(selected())->name, "steel");
}

TEST_F(Panels, WithNothingSelectedTheInspectorSetsGravity) {
  click(find("sidebar/properties", "Moon"));
  EXPECT_EQ(editor.document().settings.gravity, (Vec3{0, -1.62F, 0}));
}

TEST_F(Panels, ScrubbingBackAndPlayingOnGivesTheSameBits) {
  drop_in("Shapes/Ball");
  enter("Position Y", "9");
  click(find("timeline", "play"));
  frames(90, true);
  press(ImGuiKey_Space);
  const std::int64_t end = editor.timeline().step();
  const std::uint64_t hash = editor.simulation().hash();
  const Pixel track = find("timeline", "track");
  drag({track + Pixel(300, 0), track + Pixel(40, 0)});
  ASSERT_THAT(editor.timeline().step(), testing::AllOf(testing::Gt(0), testing::Lt(end)));
  for (std::int64_t step = editor.timeline().step(); step < end; ++step) press(ImGuiKey_RightArrow);
  EXPECT_EQ(editor.simulation().hash(), hash);
}

TEST_F(Panels, ChargesKeepUpWithAScrubAndStoredPosesServeForTheRest) {
  for (const bool has_charge : {false, true}) {
    Scene scene;
    if (has_charge) scene.media.fields.charges = {{.velocity = {1, 0, 0}}};
    editor.open(scene, "drift");
    frames(1);
    for (int step = 0; step < 90; ++step) editor.single_step();
    move_to(find("timeline", "track") + Pixel(40, 0));
    button(true);
    EXPECT_LT(editor.timeline().step(), 90);
    EXPECT_EQ(bench.shot().poses == nullptr, has_charge);
    button(false);
  }
}

TEST_F(Panels, SlowMotionTakesFewerSteps) {
  click(find("timeline", "##speed"));
  click(find("##Combo", "0.25×"));
  press(ImGuiKey_Space);
  frames(80, true);
  EXPECT_NEAR(static_cast<double>(editor.timeline().step()), 20, 1.5);
}

TEST_F(Panels, ASearchFindsOneBodyAmongManyAndAClickSelectsIt) {
  Scene scene{.shapes = {BoxShape{}}};
  for (int i = 0; i < 500; ++i)
    scene.bodies.push_back({.name = i == 321 ? "The %s##Keystone" : "", .start = {{2.0 * i, 1, 0}}});
  editor.open(scene, "many");
  press(ImGuiMod_Ctrl | ImGuiKey_F);
  type("keys");
  click(find("sidebar/outliner", "", 0));
  EXPECT_THAT(editor.selection(), testing::ElementsAre(321));
}

TEST_F(Panels, ASavedGroupJoinsThePaletteAndDropsWhole) {
  drop_in("Generators/Arch");
  const long stones = body_count();
  perform(desk, action_named("Save to the palette..."));
  frames(3);
  type("Gate");
  press(ImGuiKey_Enter);
  move_to({100, 400});
  ImGui::GetIO().AddMouseWheelEvent(0, -20);
  frames(3);
  drop_in("Saved groups/Gate");
  EXPECT_EQ(body_count(), 2 * stones);
}

TEST_F(Panels, AnExampleOpensFromTheGalleryAndPlays) {
  press(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_N);
  click(find("gallery", "cradle"));
  EXPECT_EQ(editor.source(), "cradle:5");
  EXPECT_TRUE(editor.playback.playing());
  EXPECT_FALSE(desk.shows_gallery);
}

TEST_F(Panels, AnEmptySceneThatIsOpenedInPlayWaitsAtItsFirstMoment) {
  press(ImGuiKey_Space);
  press(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_N);
  move_to(find("gallery", "empty"));
  button(true);
  ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, false);
  frames(5, true);
  EXPECT_EQ(editor.openings(), 1);
  EXPECT_EQ(editor.timeline().step(), 0);
}

TEST_F(Panels, EachThingInThePaletteGetsAPictureOfItsOwn) {
  while (bench.thumbnails.any_waiting()) bench.thumbnails.draw_next();
  std::set<std::vector<std::uint8_t>> pictures;
  for (const char* key : {"Shapes/Block", "Shapes/Ball", "Toys/Domino", "Generators/Wall"}) {
    std::vector<std::uint8_t> pixels(100'000);
    glGetTextureImage(bench.thumbnails.texture_of(key, {}, nullptr), 0, GL_RGBA, GL_UNSIGNED_BYTE, 100'000,
                      pixels.data());
    pictures.insert(pixels);
  }
  EXPECT_EQ(pictures.size(), 4);
}

TEST(OneLine, CutsANameAtALineBreakOrBetweenCharacters) {
  EXPECT_EQ(one_line("Keystone"), "Keystone");
  EXPECT_EQ(one_line("Key\nstone"), "Key...");
  EXPECT_EQ(one_line(std::string(31, 'a') + "é"), std::string(31, 'a') + "...");
}

TEST(Actions, NoTwoShareAKeyOrAName) {
  std::set<ImGuiKeyChord> keys;
  for (const Menu& menu : menus()) {
    for (const Action& action : menu.actions) {
      EXPECT_EQ(&action_named(action.name), &action);
      for (const ImGuiKeyChord chord : action.keys) EXPECT_TRUE(chord == 0 || keys.insert(chord).second) << action.name;
    }
  }
}

TEST(Angles, DegreesGiveBackTheRotationTheyCameFrom) {
  for (const Vec3 degrees : {Vec3{10, 20, 30}, Vec3{-80, 170, -120}, Vec3{90, 40, 10}, Vec3{-90, 0, 60}}) {
    const Quat rotation = rotation_of(degrees);
    EXPECT_NEAR(abs(dot(rotation_of(degrees_of(rotation)), rotation)), 1, 1e-6);
  }
}

TEST(Preferences, AreReadBackAsWrittenAndABadFileIsNamed) {
  const Scratch scratch;
  const std::string path = scratch.path("new/settings.json");
  EXPECT_EQ(read_preferences(path), Preferences{});
  const Preferences chosen{
      .quality = Quality::good, .interface_scale = 1.25F, .history_megabytes = 64, .snaps_to_grid = true};
  write_preferences(chosen, path);
  EXPECT_EQ(read_preferences(path), chosen);
  EXPECT_THAT([&] { read_preferences(scratch.write("bad.json", R"({"interface_scale": 0})")); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("bad.json: interface_scale")));
}

}  // namespace
}  // namespace topple::app
