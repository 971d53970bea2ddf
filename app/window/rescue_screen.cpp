#include "app/window/rescue_screen.h"

#include <imgui_impl_opengl3.h>

#include <utility>

#include "app/files/dialog.h"
#include "app/tell.h"
#include "engine/breakdown.h"
#include "engine/platform.h"

namespace topple::app {

RescueScreen::Trouble::Trouble(const std::exception& error, bool on_gpu) {
  const auto* failure = dynamic_cast<const GpuFailure*>(&error);
  if (failure == nullptr) return;
  const bool is_lost = failure->kind() == GpuFailure::Kind::lost;
  title = is_lost ? "The GPU has stopped working" : "The GPU ran out of memory";
  cause = failure->what();
  is_of_host = false;
  offers_cpu = on_gpu;
  offers_retry = !(is_lost && on_gpu);
}

RescueScreen::RescueScreen(Window& window, Editor& editor, Files& files, const Canvas& backdrop, Trouble trouble)
    : window_(&window),
      editor_(&editor),
      files_(&files),
      backdrop_(&backdrop),
      trouble_(std::move(trouble)),
      input_(window) {}

RescueScreen::Choice RescueScreen::run() {
  frame();
  tell((trouble_.is_of_host ? "out of memory" : trouble_.cause) + "; the run is paused, and the scene is kept");
  while (!choice_) {
    Window::take_events(GuiInput::has_events() ? 0 : 0.05);
    if (window_->take_close_request()) files_->quit();
    frame();
    if (files_->is_quitting() || platform::is_stop_signal_waiting()) return Choice::leave;
  }
  frame();
  return *choice_;
}

void RescueScreen::frame() {
  gui_.begin_frame(input_.begin_frame());
  if (!files_->is_asking()) show_question();
  files_->show();
  present();
}

void RescueScreen::show_question() {
  if (!begin_dialog(trouble_.title, 35)) return;
  paragraph("The run is paused. Your scene, its undo history and its timeline are all kept.");
  if (trouble_.offers_cpu) paragraph("The CPU is slower, and gives exactly the same run.");
  paragraph(trouble_.offers_retry ? "Closing other programs, or undoing a large edit, may make enough room."
                                  : "To use the GPU again, save and start Topple anew.");
  if (!trouble_.cause.empty()) paragraph("Cause: " + trouble_.cause, theme::faint);
  if (const std::vector<Notice>& notices = editor_->notices.shown(); !notices.empty())
    paragraph(notices.back().text, notices.back().is_error ? theme::error : theme::accent);
  ImGui::Spacing();
  if (choice_) {
    label("Catching up with the run...", theme::accent);
  } else {
    show_ways_on();
    ImGui::NewLine();
    show_other_ways();
  }
  ImGui::EndPopup();
}

void RescueScreen::show_ways_on() {
  if (!trouble_.offers_cpu) {
    if (dialog_button("Go on (Enter)", ImGuiKey_Enter)) choice_ = Choice::same_backend;
    return;
  }
  if (dialog_button("Go on with the CPU (Enter)", ImGuiKey_Enter)) choice_ = Choice::cpu;
  if (trouble_.offers_retry && dialog_button("Try the GPU again (G)", ImGuiKey_G)) choice_ = Choice::same_backend;
}

void RescueScreen::show_other_ways() {
  const std::string last_edit = editor_->undo_label();
  if (dialog_button("Undo the last edit (U)", ImGuiKey_U, !last_edit.empty())) {
    editor_->undo();
    editor_->notices.say("Undone: " + last_edit);
  }
  if (dialog_button("Save as... (S)", ImGuiKey_S)) files_->save_as();
  if (dialog_button("Quit", ImGuiKey_None)) files_->quit();
}

// Straight to the window, since there may be no room for a canvas.
void RescueScreen::present() {
  const float black[4]{};
  glClearNamedFramebufferfv(0, GL_COLOR, 0, black);
  if (backdrop_->framebuffer() != 0) backdrop_->copy_to(0, window_->pixels());
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  window_->swap_buffers();
}

}  // namespace topple::app
