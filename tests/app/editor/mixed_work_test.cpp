#include <random>

#include "app/editor/hand.h"
#include "app/workshop/mesh_edits.h"
#include "engine/error.h"
#include "engine/mesh/on_host.h"
#include "tests/app/editor/editing.h"

namespace topple::app {
namespace {

/// Works at random with bodies, meshes, water and fields in one scene.
class MixedWork : public Editing, public testing::WithParamInterface<unsigned> {
 protected:
  int below(std::size_t count) { return static_cast<int>(random() % count); }
  float any(float reach) { return reach * static_cast<float>(below(2001) - 1000) / 1000; }
  Vec3 spot() { return {any(2), 0, any(2)}; }

  std::vector<MeshStep> hills() {
    return {MeshStep(MeshOp::grid).with("rows", 4).with("columns", 3 + below(3)),
            MeshStep(MeshOp::noise).with("seed", 1 + below(9))};
  }

  void choose_some() {
    select_all(editor);
    std::vector<int> bodies = editor.selection();
    std::vector<Thing> others = editor.things();
    std::erase_if(bodies, [&](int) { return below(3) > 0; });
    std::erase_if(others, [&](Thing) { return below(3) > 0; });
    editor.set_selection(bodies);
    editor.set_things(others);
  }

  /// Of the palette's, but with few particles.
  void add_thing() {
    Document contents = *things[below(things.size())].contents;
    for (ParticleBlock& block : contents.media.particles.blocks) block.max = block.min + Position{0.5, 0.5, 0.4};
    for (ChargeSource& source : contents.media.fields.charges) source.count = std::min(source.count, 20);
    for (FieldLine& line : contents.media.fields.lines) {
      for (auto& population : line.populations) population.count = 20;
    }
    drop(editor, aim(editor, std::make_shared<const Document>(contents), down_on(spot())));
  }

  void reshape_some() {
    for (const int body : editor.selection()) {
      if (pipeline_of(document().shapes[document().bodies[body].shape]) == nullptr) continue;
      editor.begin_gesture();
      for (int i = 0; i < 2; ++i) reshape_mesh(editor, body, hills(), "Reshape");
      keep_lifts(editor);
      editor.end_gesture();
      return;
    }
  }

  void use_hand(const std::optional<Hand>& hand) {
    if (!hand) return;
    editor.begin_hand(*hand);
    run(3);
    editor.release();
  }

  void act() {
    const std::vector<std::function<void()>> actions{
        [&] { put(items[below(3)].name, spot()); },
        [&] { add_thing(); },
        [&] { add_thing(); },
        [&] { add_thing(); },
        [&] { add_mesh(editor, make_pipeline("hills", hills()), spot(), 0x808080); },
        [&] { reshape_some(); },
        [&] { reshape_some(); },
        [&] { move_selection(editor, {{}, widen(spot()), turn_about(up, any(2))}); },
        [&] { scale_selection(editor, {}, {1.1F, 1, 0.9F}); },
        [&] { duplicate_selection(editor); },
        [&] { delete_selection(editor); },
        [&] { use_hand(pouring_hand(editor, down_on(spot()), static_cast<Substance>(below(2)))); },
        [&] { use_hand(stirring_hand(editor, down_on(spot()))); },
        [&] { editor.explode(down_on(spot())); },
        [&] { editor.scrub(below(editor.timeline().end() + 1)); },
        [&] { editor.undo(); },
        [&] { editor.redo(); },
        [&] { editor.reset(); },
        [&] { run(3); },
        [&] { run(3); }};
    choose_some();
    try {
      actions[below(actions.size())]();
    } catch (const InputError& refusal) {
      EXPECT_THAT(refusal.what(), testing::HasSubstr("1 field line"));
    }
    finish_winding();
  }

  std::mt19937 random{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Seed, MixedWork, testing::Range(1U, 25U));

TEST_F(Editing, AMeshThatNoFileCouldHoldIsRefused) {
  const auto sheet = [](int number) {
    return make_pipeline(std::to_string(number), {MeshStep(MeshOp::grid).with("rows", 1).with("columns", 1)});
  };
  Document full;
  for (int number = 0; number < 1000; ++number) full.meshes.push_back(sheet(number));
  editor.open(full, "full");
  EXPECT_THROW(add_mesh(editor, sheet(1000), {}, 0x808080), InputError);
  EXPECT_TRUE(document().bodies.empty());
  EXPECT_EQ(parse_project(saved_text()).document.meshes.size(), 1000);
}

TEST_F(Editing, TheRunGoesOnAfterAMeshIsDeletedWithTheBlockThatLayOnIt) {
  add_mesh(editor, make_pipeline("plain", {MeshStep(MeshOp::grid)}), {}, 0x808080);
  put("Block");
  run(3);
  select_all(editor);
  delete_selection(editor);
  run(3);
  const int ball = put("Ball");
  run(30);
  EXPECT_NEAR(place_of(ball).y, 0.5, 0.005);
}

TEST_P(MixedWork, ReplaysFromItsFileToTheSameBitsAndIsAllUndoneAndRedone) {
  for (int round = 0; round < 4; ++round) {
    for (int i = 0; i < 10; ++i) act();
    run(2);
    ASSERT_EQ(replayed_hash(), hash()) << "in round " << round;
    ASSERT_EQ(format_project(parse_project(saved_text())), saved_text());
  }
  put("Ball", {30, 0, 0});
  const std::uint64_t finished = hash();
  while (!editor.undo_label().empty()) editor.undo();
  editor.scrub(0);
  EXPECT_EQ(document(), Document{});
  while (!editor.redo_label().empty()) editor.redo();
  finish_winding();
  EXPECT_EQ(hash(), finished);
}

}  // namespace
}  // namespace topple::app
