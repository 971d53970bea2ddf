#include "app/commands/unseen_window.h"

#include <imgui_internal.h>

#include <algorithm>

namespace topple::app {

UnseenWindow::UnseenWindow(Backend& backend, Project project, const std::filesystem::path& folder)
    : editor(backend, std::move(project), {.source = "untitled"}, {}),
      files(editor, backend, folder),
      bench(editor, files, folder / "groups"),
      renderer_(backend) {
  editor.playback.set_playing(false);
}

void UnseenWindow::frame() {
  ImGui::GetIO().DisplaySize = {1600, 900};
  gui_.begin_frame(1);
  bench.desk.stats = editor.live().simulation->stats();
  bench.show();
  lab.show(editor);
  bench.advance(editor.playback.playing() ? editor.document().settings.dt : 0);
  ImGui::EndFrame();

  Shot shot = bench.shot();
  shot.size = {static_cast<int>(bench.desk.view.size.x), static_cast<int>(bench.desk.view.size.y)};
  shot.quality = Quality::good;
  shot.overlay = overlay.value_or(lab.overlay());
  renderer_.prepare(editor.live(), shot);
  glFinish();
  const std::vector<Notice>& notices = editor.notices.shown();
  if (const auto error = std::ranges::find_if(notices, &Notice::is_error); error != notices.end())
    throw std::runtime_error(error->text);
}

void UnseenWindow::tick_measure(const char* label) {
  lab.shows_measure = true;
  frame();
  ImGui::ActivateItemByID(ImHashStr(label, 0, ImHashStr("Measure")));
  frame();
  frame();
  lab.shows_measure = false;
}

void UnseenWindow::draw() {
  renderer_.draw_prepared();
  glFinish();
}

}  // namespace topple::app
