#include <nlohmann/json.hpp>

#include "app/commands/bake.h"
#include "app/render/renderer.h"
#include "app/workshop/mesh_edits.h"
#include "app/workshop/presets.h"
#include "engine/mesh/on_host.h"
#include "engine/models/model.h"
#include "engine/particles/particles.h"
#include "tests/app/editor/editing.h"
#include "tests/app/panels/pilot.h"
#include "tests/support/refusal.h"

namespace topple::app {
namespace {

using enum MeshOp;

std::vector<MeshStep> plate(double height) {
  return {MeshStep(grid).with("rows", 4).with("columns", 4), MeshStep(transform).with("move", {0, height, 0})};
}

class MeshEdits : public Editing {
 protected:
  MeshEdits() {
    add_mesh(editor, make_pipeline("plate", plate(0)), {}, 0x808080);
    put("Block");
  }

  void slide_to(double height) {
    editor.begin_gesture();
    for (const double share : {2.0, 0.5, 1.0}) reshape_mesh(editor, 0, plate(height * share), "Transform");
    keep_lifts(editor);
    editor.end_gesture();
  }
};

TEST_F(MeshEdits, AReshapeInMidRunUndoesRewindsAndReplaysToTheSameBits) {
  run(20);
  const std::uint64_t before = hash();
  slide_to(2);
  run(20);
  EXPECT_NEAR(place_of(1).y, 2.51, 0.01);
  const std::uint64_t after = hash();
  EXPECT_EQ(replayed_hash(), after);
  editor.scrub(10);
  EXPECT_EQ(pipeline_of_body(document(), 0)->steps, plate(0));
  run(30);
  EXPECT_EQ(hash(), after);
  editor.undo();
  EXPECT_EQ(hash(), before);
}

TEST_F(MeshEdits, WhatIsLiftedBeforeTheRunStartsThere) {
  put("Pyramid", {3, 0, 3});
  slide_to(2);
  run(30);
  for (int id = 1; id < std::ssize(document().bodies); ++id) EXPECT_GT(place_of(id).y, 2);
  EXPECT_NEAR(place_of(1).y, 2.51, 0.01);
  EXPECT_EQ(document().generators.size(), 1U);
}

TEST_F(MeshEdits, WaterThatIsLiftedBeforeTheRunStartsThere) {
  const ParticleBlock on_it{Substance::water, 0.1F, {2, 0.1, 2}, {2.3, 0.4, 2.3}};
  const ParticleBlock beside_it{Substance::water, 0.1F, {9, 0, 9}, {9.3, 0.3, 9.3}};
  add(editor, Scene{.media = {.particles = {.blocks = {beside_it, on_it}}}});
  slide_to(2);
  EXPECT_EQ(document().media.particles.blocks.at(0), beside_it);
  EXPECT_NEAR(document().media.particles.blocks.at(1).min.y, 2.1, 1e-4);
  run(20);
  const std::vector<ParticleState> particles = editor.simulation().particles().states();
  ASSERT_EQ(particles.size(), 54);
  for (const ParticleState& particle : particles) EXPECT_EQ(particle.position.y > 2, particle.id >= 27);
}

TEST_F(MeshEdits, AStepThatIsTooLargeChangesNothing) {
  const Document before = document();
  EXPECT_THAT(refusal_of([&] {
                reshape_mesh(editor, 0, {MeshStep(grid), MeshStep(catmull_clark).with("levels", 20)}, "Levels");
              }),
              testing::HasSubstr("would make"));
  EXPECT_EQ(document(), before);
}

TEST_F(MeshEdits, ACopyIsAMeshOfItsOwnAndScalingAddsAStep) {
  choose({0});
  duplicate_selection(editor);
  reshape_mesh(editor, 2, plate(1), "Transform");
  EXPECT_EQ(pipeline_of_body(document(), 0)->steps, plate(0));
  scale_selection(editor, {}, splat(2));
  EXPECT_NEAR(topple::bounds_of(pipeline_of_body(document(), editor.selection().at(0))).high.x, 10, 1e-5);
  EXPECT_EQ(parse_project(saved_text()).document, built());
}

TEST_F(MeshEdits, AnExportShowsEachFormInItsTurn) {
  run(6);
  slide_to(2);
  Bake bake(*backend, editor.project(), "test", {scratch.path("run.glb"), 12});
  while (bake.has_steps_left()) bake.step();
  bake.write();
  const std::string bytes = scratch.read("run.glb");
  std::uint32_t length = 0;
  bytes.copy(reinterpret_cast<char*>(&length), sizeof length, 12);
  const auto root = nlohmann::json::parse(bytes.substr(20, length));
  std::vector<double> heights;
  for (const auto& channel : root["animations"][0]["channels"]) {
    if (channel["target"]["path"] != "scale") continue;
    EXPECT_NEAR(root["accessors"][root["animations"][0]["samplers"][channel["sampler"].get<int>()]["input"].get<int>()]
                    ["max"][0]
                        .get<double>(),
                0.1, 1e-6);
    const auto& mesh = root["meshes"][root["nodes"][channel["target"]["node"].get<int>()]["mesh"].get<int>()];
    heights.push_back(root["accessors"][mesh["primitives"][0]["attributes"]["POSITION"].get<int>()]["max"][1]);
  }
  EXPECT_THAT(heights, testing::ElementsAre(0, 2));
}

TEST(MeshPresets, AreValidAtAnyScale) {
  for (const float width : {0.1F, 300.0F}) {
    for (const MeshPreset& preset : mesh_presets(width))
      EXPECT_THAT(make_on_host(preset.pipeline, 1)->report().problems, testing::IsEmpty()) << preset.label;
  }
}

class WorkshopWindow : public testing::Test, protected Pilot {
 protected:
  WorkshopWindow() {
    press(ImGuiKey_W);
    pick("New mesh", "Plain grid");
  }

  Pixel widget(const std::string& name, std::optional<int> step = {}) { return find("Mesh workshop", name, step); }
  void pick(const std::string& button, const std::string& item) {
    click(widget(button));
    click(find("##Popup", item));
  }
  [[nodiscard]] const Pipeline& pipeline() const { return pipeline_of_body(editor.document(), 0); }
  [[nodiscard]] std::vector<MeshOp> ops() const {
    std::vector<MeshOp> all;
    for (const MeshStep& step : pipeline()->steps) all.push_back(step.op);
    return all;
  }
  /// How many pixels of the view pass the test.
  template <class Test>
  int pixels_that(const Test& test) {
    Shot shot = bench.shot();
    shot.size = {160, 100};
    shot.quality = Quality::draft;
    const Image image = renderer.draw(editor.live(), shot).read();
    int count = 0;
    for (std::size_t i = 0; i < image.rgb.size(); i += 3)
      count += test(image.rgb[i], image.rgb[i + 1], image.rgb[i + 2]) ? 1 : 0;
    return count;
  }

  Renderer renderer{*backend};
};

TEST_F(WorkshopWindow, StepsAreAddedReorderedSwitchedOffAndUndone) {
  pick("Add a step", "Noise");
  pick("Add a step", "Catmull-Clark");
  EXPECT_THAT(ops(), testing::ElementsAre(grid, noise, catmull_clark, normals));
  drag({widget("Catmull-Clark", 2), widget("Grid", 0), widget("Noise", 1)});
  EXPECT_THAT(ops(), testing::ElementsAre(grid, catmull_clark, noise, normals));
  click(widget("##on", 2));
  EXPECT_FALSE(pipeline()->steps[2].enabled);
  click(widget("×", 1));
  EXPECT_THAT(ops(), testing::ElementsAre(grid, noise, normals));
  for (int i = 0; i < 4; ++i) press(ImGuiMod_Ctrl | ImGuiKey_Z);
  EXPECT_THAT(ops(), testing::ElementsAre(grid, noise, normals));
  EXPECT_TRUE(pipeline()->steps[1].enabled);
}

TEST_F(WorkshopWindow, AWholeDragOfASliderIsOneStepOfUndo) {
  pick("Add a step", "Bowl");
  const Pipeline before = pipeline();
  const Pixel slider = widget("##Depth0", 1);
  drag({slider, slider + Pixel(20, 0), slider + Pixel(40, 0)});
  EXPECT_GT(topple::bounds_of(pipeline()).high.y, 1);
  press(ImGuiMod_Ctrl | ImGuiKey_Z);
  EXPECT_EQ(pipeline(), before);
}

TEST_F(WorkshopWindow, ABowlThatSinksIntoTheGroundCanBeRaisedOutOfIt) {
  pick("Add a step", "Bowl");
  EXPECT_GT(depth_under_ground(editor.document(), 0), 1);
  click(widget("Raise it"));
  EXPECT_NEAR(place_of(0).y + topple::bounds_of(pipeline()).low.y, 0.02, 0.02);
}

TEST_F(WorkshopWindow, ARectangleInTheViewSelectsWhatIsBehindItAndTintsIt) {
  const auto is_orange = [](int red, int green, int blue) { return red > green + 15 && red > blue + 40; };
  editor.set_selection({});
  frames(1);
  EXPECT_EQ(pixels_that(is_orange), 0);
  pick("Add a step", "Select in view");
  const Pixel low = at({}) + Pixel(40, -30);
  const Pixel high = low + Pixel(160, 90);
  drag({low, high});
  const auto mesh = make_on_host(pipeline(), 1);
  const std::vector<float> weights = mesh->read_details().point_weights;
  ASSERT_GT(std::ranges::count(weights, 1), 5);
  for (std::size_t i = 0; const Vec3 point : mesh->read_polygons().points) {
    const Pixel pixel = at(point + place_of(0));
    const float inside = std::min({pixel.x - low.x, high.x - pixel.x, pixel.y - low.y, high.y - pixel.y});
    EXPECT_TRUE(abs(inside) < 1 || weights[i] == (inside > 0 ? 1 : 0)) << i;
    ++i;
  }
  EXPECT_GT(pixels_that(is_orange), 100);
}

TEST_F(WorkshopWindow, ProblemsAreDrawnInRed) {
  const auto is_red = [](int red, int green, int blue) { return red > 2 * green && red > 2 * blue; };
  EXPECT_EQ(pixels_that(is_red), 0);
  reshape_mesh(editor, 0, {MeshStep(cylinder).with("height", 0).with("caps", 0).with("radius", 2)}, "Flatten");
  frames(1);
  EXPECT_GT(pixels_that(is_red), 30);
}

TEST_F(WorkshopWindow, AMeshBecomesASolidThatFalls) {
  reshape_mesh(editor, 0, {MeshStep(box), MeshStep(catmull_clark)}, "Box");
  frames(2);
  pick("Make a solid", "Shrink-wrapped, as one hull");
  ASSERT_EQ(body_count(), 2);
  EXPECT_TRUE(std::holds_alternative<HullShape>(editor.document().shapes[editor.document().bodies[1].shape]));
  EXPECT_EQ(editor.document().bodies[1].motion, Motion::dynamic);
}

}  // namespace
}  // namespace topple::app
