#include "app/window/sandbox_window.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/capture/new_file.h"
#include "app/panels/actions.h"
#include "app/panels/messages.h"
#include "app/panels/mouse.h"
#include "app/panels/palette_panel.h"
#include "app/panels/toolbar.h"

namespace topple::app {
namespace {

// Long enough for a tooltip to appear and a draft to be refined.
constexpr double ms_awake_after_input = 900;
constexpr double an_hour = 3600;

}  // namespace

SandboxWindow::SandboxWindow(Window& window, Backend& backend, Editor& editor)
    : window_(&window), backend_(&backend), desk_{editor}, input_(window), view_(backend) {
  editor.set_aspect(framed_aspect());
  editor.look_from_start();
}

float SandboxWindow::framed_aspect() const {
  return window_->pixels().aspect() * (desk_.shows_panels && desk_.shows_timings ? share_beside_overlay : 1);
}

void SandboxWindow::run() {
  // The panels take two frames to find their places, and the first picture waits for the shaders.
  for (int i = 0; i < 2; ++i) {
    since_frame_ = {};
    frame();
  }
  fmt::println(stderr, "topple: the window is open on {}, {}", gl::text_of(GL_RENDERER),
               view_.uses_interop() ? "with interop" : "without interop");
  since_frame_ = {};
  while (!desk_.quitting) {
    wait_for_work();
    if (window_->take_close_request()) desk_.quit();
    if (const ImageSize size = window_->pixels(); size.width > 0 && size.height > 0)
      frame();
    else
      Window::take_events(0.1);
  }
}

void SandboxWindow::wait_for_work() {
  Editor& editor = desk_.editor;
  Window::take_events(0);
  if (!editor.playback.playing() && !GuiInput::has_events()) {
    const bool settled =
        since_input_.ms() > ms_awake_after_input && !view_.is_draft() && !ImGui::IsKeyDown(ImGuiKey_Period);
    const bool notice_will_expire = !std::ranges::all_of(editor.notices.shown(), &Notice::is_error);
    const Stopwatch waited;
    Window::take_events(!settled ? 0.016 : (notice_will_expire ? 1 : an_hour));
    // Time spent asleep is owed to nobody but the notices.
    editor.notices.age(waited.ms() / 1000);
    since_frame_ = {};
  }
  if (GuiInput::has_events()) since_input_ = {};
}

// Whatever waits for the simulation comes before this frame's steps are queued, so that it seldom has to.
void SandboxWindow::frame() {
  Editor& editor = desk_.editor;
  const double elapsed_ms = std::exchange(since_frame_, {}).ms();
  const bool was_playing = editor.playback.playing();
  if (was_playing) frame_ms_ += (static_cast<float>(elapsed_ms) - frame_ms_) * 0.1F;
  editor.notices.age(elapsed_ms / 1000);

  editor.set_aspect(framed_aspect());
  gui_.begin_frame(input_.begin_frame());
  run_shortcuts(desk_);
  show_panels();
  follow_mouse(desk_);
  if (was_playing) editor.advance(elapsed_ms / 1000);
  draw();
  present();
}

void SandboxWindow::show_panels() {
  Editor& editor = desk_.editor;
  if (std::exchange(timed_edition_, editor.live().edition) != editor.live().edition) timings_ = {};
  editor.attempt([&] {
    desk_.stats = editor.live().simulation->stats();
    for (const StepProfile& profile : editor.live().simulation->take_profiles()) timings_.add(profile);
  });
  show_unsaved_question(desk_);  // first, or the Enter that picks a scene would answer it too
  if (desk_.shows_panels) {
    const float top = show_toolbar(desk_) + em(0.75F);
    show_palette(desk_, top);
    if (desk_.shows_timings) show_timings(top);
  }
  if (desk_.shows_help) show_help(desk_);
  show_notices(desk_);
  window_->set_title(editor.source() + (editor.has_unsaved_work() ? "* - Topple" : " - Topple"));
}

void SandboxWindow::show_timings(float top) {
  Editor& editor = desk_.editor;
  RunOptions run = editor.run_options();
  show_timing_overlay(
      {*backend_, editor.live(), desk_.stats, timings_, view_.uses_interop(), FrameTimes{frame_ms_, view_.draw_ms()}},
      top, &run);
  if (run.timers == editor.run_options().timers && run.launch == editor.run_options().launch) return;
  editor.attempt([&] {
    editor.set_timing(run.timers, run.launch);
    static_cast<void>(editor.live().simulation->take_profiles());  // taken the old way
  });
  timings_ = {};
}

void SandboxWindow::draw() {
  Editor& editor = desk_.editor;
  canvas_.resize(window_->pixels());
  if (!editor.attempt([&] { view_.draw(editor, desk_.screenshot ? Quality::best : desk_.quality, canvas_); })) {
    editor.playback.set_playing(false);
    view_.repeat(canvas_);
  }
  if (desk_.screenshot == Screenshot::scene_only) save_screenshot();
  Gui::draw_onto(canvas_);
  if (desk_.screenshot) save_screenshot();
}

void SandboxWindow::save_screenshot() {
  desk_.screenshot.reset();
  desk_.editor.attempt([&] {
    const auto path = write_new_file(".", ".png", [&](const auto& file) { write_png(canvas_.read(), file); });
    desk_.editor.notices.say("Saved a screenshot as " + path.string());
  });
  since_frame_ = {};
}

// Some drivers never make a swap wait, so a fence keeps the host at most one frame ahead.
void SandboxWindow::present() {
  canvas_.copy_to(0, canvas_.size());
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  window_->swap_buffers();
  if (last_frame_) glClientWaitSync(last_frame_.get(), GL_SYNC_FLUSH_COMMANDS_BIT, 5'000'000'000);
  last_frame_.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
}

}  // namespace topple::app
