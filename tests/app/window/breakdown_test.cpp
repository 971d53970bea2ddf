// A failure at each call to the back end in turn, with what the rescue screen then does to the editor.
#include "app/editor/hand.h"
#include "app/inspector/switchable_backend.h"
#include "app/photo/photographer.h"
#include "app/render/headless_context.h"
#include "app/render/renderer.h"
#include "app/workshop/mesh_edits.h"
#include "engine/scene/library.h"
#include "tests/app/editor/editing.h"
#include "tests/app/window/failing_backend.h"

namespace topple::app {
namespace {

using Action = std::function<void(Editor&)>;
using Failure = Fuse::Failure;

Document water_and_fields() {
  Document contents;
  contents.media.particles.blocks = {{Substance::water, 0.2F, {3, 1, 0}, {3.4, 1.4, 0.4}}};
  contents.media.fields = make_built_in("velocity-selector").media.fields;
  return contents;
}

Pipeline plain() { return make_pipeline("plain", {MeshStep(MeshOp::grid).with("rows", 2).with("columns", 2)}); }

/// Each is one step of undo at most.
std::vector<Action> work() {
  const Action step = &Editor::single_step;
  std::vector<Action> actions{[](Editor& editor) { editor.open("tower:2"); },
                              [](Editor& editor) { add_mesh(editor, plain(), {20, 0, 0}, 0x808080); },
                              [](Editor& editor) { add(editor, water_and_fields()); }};
  actions.insert(actions.end(), 10, step);
  actions.insert(actions.end(),
                 {[](Editor& editor) { editor.advance(0); },  // takes a snapshot
                  [](Editor& editor) { add(editor, document_of(SphereShape{}, {.start = {.position = {-3, 1, 0}}})); },
                  [](Editor& editor) { join(editor, JointType::ball, {editor.selection().front(), {-3, 1.5, 0}}, {}); },
                  [](Editor& editor) {
                    editor.begin_gesture();
                    shift_selection(editor, {0, 1, 0});
                  },
                  [](Editor& editor) { shift_selection(editor, {0, 2, 0}); },
                  step,
                  [](Editor& editor) { editor.grab(down_on({0, 2, 0})); },
                  step,
                  &Editor::release,
                  [](Editor& editor) { editor.begin_hand(*pouring_hand(editor, down_on({3, 0, 0}), Substance::sand)); },
                  step,
                  &Editor::release,
                  [](Editor& editor) { editor.explode(down_on({})); },
                  step,
                  &Editor::undo,
                  &Editor::redo,
                  [](Editor& editor) { editor.scrub(11); },
                  step,
                  &Editor::reset,
                  step});
  return actions;
}

/// What must outlive a failure.
struct Holdings {
  explicit Holdings(const Editor& editor)
      : document(editor.document()), undo(editor.undo_label()), redo(editor.redo_label()) {}
  bool operator==(const Holdings&) const = default;

  Document document;
  std::string undo;
  std::string redo;
};

std::uint64_t hash_from_file(const Editor& editor) {
  Project project = parse_project(format_project(editor.project()));
  const auto backend = open_cpu_backend(1);
  const auto simulation = backend->load(project.document, {});
  Replay replay(project.document, *simulation, project.recording, "saved");
  for (int step = 0; step < editor.timeline().step(); ++step) replay.step();
  return simulation->hash();
}

struct Rig {
  /// False if there was a breakdown.
  bool survives(const Action& action) {
    try {
      EXPECT_TRUE(editor.attempt([&] { action(editor); }));
      return true;
    } catch (const std::exception& error) {
      EXPECT_TRUE(is_breakdown(error)) << error.what();
      return false;
    }
  }

  Fuse fuse;
  SwitchableBackend backend{std::make_unique<FailingBackend>(fuse), 1};
  Editor editor{backend, {}, {.source = "empty"}, {}};
};

class Breakdown : public testing::TestWithParam<Failure> {};

INSTANTIATE_TEST_SUITE_P(Of, Breakdown, testing::Values(Failure::gpu_memory, Failure::gpu_lost, Failure::host_memory));

TEST_P(Breakdown, AtAnyCallKeepsTheSceneItsUndoHistoryAndItsTimeline) {
  const std::vector<Action> actions = work();
  std::vector<Holdings> unharmed;
  Rig sound;
  for (const Action& action : actions) {
    unharmed.emplace_back(sound.editor);
    action(sound.editor);
  }
  unharmed.emplace_back(sound.editor);

  for (int call = 1; !HasFailure(); ++call) {
    SCOPED_TRACE(call);
    Rig rig;
    Editor& editor = rig.editor;
    editor.playback.set_playing(false);
    rig.fuse.blow_at(call, GetParam());
    std::size_t done = 0;
    std::int64_t step = 0;
    for (; done < actions.size() && rig.survives(actions[done]); ++done) step = editor.timeline().step();
    if (done == actions.size()) {
      EXPECT_EQ(rig.fuse.blows(), 0) << "a failure was swallowed";
      EXPECT_GT(call, 100);
      break;
    }
    const bool was_in_gesture = editor.in_gesture();
    editor.drop_simulation();
    if (GetParam() == Failure::gpu_lost) rig.backend.flip();

    EXPECT_FALSE(editor.playback.playing());
    EXPECT_TRUE(was_in_gesture || Holdings(editor) == unharmed[done] || Holdings(editor) == unharmed[done + 1]) << done;
    EXPECT_TRUE(editor.timeline().end() >= step || done + 2 >= actions.size()) << done;
    editor.single_step();
    EXPECT_EQ(editor.simulation().hash(), hash_from_file(editor));
    editor.drop_simulation();
    while (!editor.undo_label().empty()) editor.undo();
    EXPECT_EQ(editor.document(), unharmed[std::min<std::size_t>(done, 1)].document);
  }
}

TEST_P(Breakdown, AtAnyCallOfDrawingOrOfAPhotoUnwindsAndLeavesTheSamePicture) {
  const HeadlessContext context;
  const auto build = [](Editor& editor) {
    const std::vector<Action> actions = work();
    for (const Action& action : std::span(actions).first(4)) action(editor);
    editor.look_from_start();
  };
  const auto shot_of = [](const Editor& editor) {
    return Shot{.camera = editor.camera, .size = {32, 24}, .quality = Quality::draft};
  };
  Rig sound;
  build(sound.editor);
  Renderer renderer(sound.backend);
  const Image expected = renderer.draw(sound.editor.live(), shot_of(sound.editor)).read();
  for (int call = 1; !HasFailure(); ++call) {
    SCOPED_TRACE(call);
    Rig rig;
    build(rig.editor);
    rig.fuse.blow_at(call, GetParam());
    const auto draw = [&](Editor& editor) {
      Renderer(rig.backend).prepare(editor.live(), shot_of(editor));
      Photographer(rig.backend).start(editor.live(), shot_of(editor), {});
    };
    if (rig.survives(draw) && rig.fuse.blows() == 0) {
      EXPECT_GT(call, 10);
      break;
    }
    rig.editor.drop_simulation();
    rig.backend.flip();
    static_cast<void>(rig.editor.simulation());
    EXPECT_EQ(renderer.draw(rig.editor.live(), shot_of(rig.editor)).read().rgb, expected.rgb);
  }
}

}  // namespace
}  // namespace topple::app
