// Real frames of the dialogs, with no display.
#include "app/files/files.h"

#include <gmock/gmock.h>

#include <thread>

#include "app/editor/edits.h"
#include "app/panels/gui.h"
#include "app/render/headless_context.h"
#include "engine/scene/file/scene_file.h"
#include "engine/scene/library.h"
#include "tests/engine/models/specimens.h"
#include "tests/support/scratch.h"

namespace topple::app {
namespace {

using testing::HasSubstr;

class FileDialogs : public testing::Test {
 protected:
  void frames(int count = 4) {
    for (int i = 0; i < count || files.is_busy(); ++i) {
      ImGui::GetIO().DisplaySize = {1280, 720};
      gui.begin_frame(1);
      files.show();
      ImGui::Render();
      if (i >= count) std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  }
  void press(ImGuiKey key) {
    frames();
    ImGui::GetIO().AddKeyEvent(key, true);
    ImGui::GetIO().AddKeyEvent(key, false);
    frames();
  }
  void enter(const std::string& text) {
    frames();
    ImGui::GetIO().AddInputCharactersUTF8(text.c_str());
    press(ImGuiKey_Enter);
  }

  void build() { add(editor, document_of(BoxShape{}, {})); }
  std::size_t bodies() const { return editor.document().bodies.size(); }
  std::size_t bodies_in(const char* name) const { return read_scene_file(scratch.path(name)).bodies.size(); }
  std::string tower(const char* name) const { return scratch.write(name, format_scene(make_built_in("tower:3"))); }

  Scratch scratch;
  HeadlessContext context;
  Gui gui;
  std::unique_ptr<Backend> backend = open_cpu_backend(1);
  Editor editor{*backend, {}, {.source = "empty"}, {}};
  Files files{editor, *backend, scratch.path(".state")};
};

TEST_F(FileDialogs, TheFirstSaveAsksForANameAndTheNextDoesNot) {
  build();
  files.save();
  enter(scratch.path("Türm ##1 %s"));
  EXPECT_EQ(bodies_in("Türm ##1 %s.topple"), 1);
  EXPECT_FALSE(ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup));
  build();
  files.save();
  EXPECT_FALSE(files.is_asking());
  EXPECT_EQ(bodies_in("Türm ##1 %s.topple"), 2);
  EXPECT_EQ(files.recent().at(0).filename(), "Türm ##1 %s.topple");
}

TEST_F(FileDialogs, NoLetterIsLostHoweverSoonTheTypingStarts) {
  files.save_as();
  for (const char letter : scratch.path("quick")) {
    ImGui::GetIO().AddInputCharacter(letter);
    frames(1);
  }
  press(ImGuiKey_Enter);
  EXPECT_EQ(editor.source(), scratch.path("quick.topple"));
}

TEST_F(FileDialogs, AFileIsReplacedOnlyOnceThatIsConfirmed) {
  build();
  files.save_as();
  enter(tower("old.topple"));
  press(ImGuiKey_Enter);
  press(ImGuiKey_Escape);
  EXPECT_EQ(bodies_in("old.topple"), 3);
  press(ImGuiKey_Enter);
  press(ImGuiKey_R);
  EXPECT_EQ(bodies_in("old.topple"), 1);
}

TEST_F(FileDialogs, TheArrowKeysPickAFile) {
  scratch.write("a.topple", "");
  tower("b.topple");
  files.open_dialog();
  enter(scratch.path());
  press(ImGuiKey_DownArrow);
  press(ImGuiKey_DownArrow);
  press(ImGuiKey_Enter);
  EXPECT_EQ(bodies(), 3);
}

TEST_F(FileDialogs, QuittingWaitsForTheSaveAndACancelledSaveCancelsIt) {
  build();
  files.quit();
  press(ImGuiKey_Enter);
  press(ImGuiKey_Escape);
  EXPECT_FALSE(files.is_asking());
  EXPECT_FALSE(files.is_quitting());
  files.quit();
  press(ImGuiKey_Enter);
  enter(scratch.path("last"));
  EXPECT_EQ(bodies_in("last.topple"), 1);
  EXPECT_TRUE(files.is_quitting());
}

TEST_F(FileDialogs, ASaveThatFailsDoesNotQuit) {
  std::filesystem::create_directory(scratch.path("stick"));
  editor.save_as(scratch.path("stick/a.topple"));
  std::filesystem::remove_all(scratch.path("stick"));
  build();
  files.quit();
  press(ImGuiKey_Enter);
  EXPECT_FALSE(files.is_quitting());
  EXPECT_TRUE(editor.has_unsaved_work());
  EXPECT_THAT(editor.notices.shown().back().text, HasSubstr("cannot write"));
}

TEST_F(FileDialogs, ADroppedSceneThatFailsToOpenLeavesTheWork) {
  build();
  files.drop(scratch.write("bad.topple", "{"));
  press(ImGuiKey_D);
  EXPECT_EQ(bodies(), 1);
  EXPECT_TRUE(editor.has_unsaved_work());
  EXPECT_THAT(editor.notices.shown().back().text, HasSubstr("bad.topple: line 1"));
  files.drop(tower("good.topple"));
  press(ImGuiKey_D);
  EXPECT_EQ(bodies(), 3);
}

TEST_F(FileDialogs, DroppedModelsStandOnTheGroundAndCanBeUndone) {
  build();
  files.drop(scratch.write("bad.obj", "f 1 2 3"));
  files.drop(scratch.write("brick.obj", models::as_obj(models::block({1, 3, 1}, {50, -20, 0}))));
  press(ImGuiKey_Enter);
  EXPECT_EQ(bodies(), 1);
  press(ImGuiKey_Escape);
  press(ImGuiKey_Enter);
  ASSERT_EQ(bodies(), 2);
  EXPECT_NEAR(editor.state(1).position.y, 1.5, 1e-5);
  EXPECT_NEAR(editor.camera.target.x, editor.state(1).position.x, 1e-5);
  editor.undo();
  EXPECT_FALSE(editor.document().has_body(1));
}

TEST_F(FileDialogs, AnOpenedModelIsNeverSavedOver) {
  const std::string text = models::as_obj(models::cup(0.004F, 8));
  files.open(scratch.write("cup.obj", text));
  press(ImGuiKey_Enter);
  files.save();
  press(ImGuiKey_Enter);
  EXPECT_EQ(scratch.read("cup.obj"), text);
  EXPECT_EQ(bodies_in("cup.topple"), 1);
}

TEST_F(FileDialogs, AnExportHoldsWhatWasBuilt) {
  build();
  files.export_dialog();
  enter(scratch.path("film"));
  EXPECT_EQ(read_model(scratch.path("film.glb"), {}).scene.bodies.size(), 1);
  EXPECT_TRUE(editor.has_unsaved_work());
}

}  // namespace
}  // namespace topple::app
