#include "app/window/sandbox_window.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/editor/palette.h"
#include "app/files/user_folders.h"
#include "app/tell.h"
#include "engine/platform.h"

namespace topple::app {
namespace {

// Long enough for a tooltip to appear and a draft to be refined.
constexpr double ms_awake_after_input = 900;
constexpr double ms_until_autosaved = 2000.0 * SafetyNet::interval.count();
constexpr double an_hour = 3600;

std::filesystem::path preferences_file() { return config_folder() / "settings.json"; }

int pixels_in(float units) { return static_cast<int>(std::lround(units * ImGui::GetIO().DisplayFramebufferScale.x)); }

}  // namespace

SandboxWindow::SandboxWindow(Window& window, SwitchableBackend& backend, Editor& editor, Files& files, Canvas& canvas,
                             const Opening& opening)
    : window_(&window),
      backend_(&backend),
      editor_(&editor),
      files_(files),
      canvas_(canvas),
      opening_camera_(opening.camera),
      most_history_bytes_(opening.most_history_bytes),
      input_(window),
      bench_(editor, files_, saved_groups_folder()),
      inspector_(backend, editor),
      view_(backend),
      capturing_(bench_.desk, config_folder() / "capture.json", "."),
      film_panel_(bench_.desk, backend, capturing_.settings),
      photo_mode_(bench_.desk, backend) {
  editor.attempt([&] { kept_preferences_ = read_preferences(preferences_file()); });
  set_history_budget();
  bench_.show_costs = [this] { inspector_.show_costs(bench_.desk.shows_kernels); };
  bench_.desk.preferences = kept_preferences_;
  bench_.desk.shows_gallery = opening.offers_gallery && kept_preferences_.starts_with_gallery;
}

void SandboxWindow::run() {
  // The panels take two frames to find their places, and the first picture waits for the shaders.
  for (int i = 0; i < 2; ++i) {
    since_frame_ = {};
    frame();
  }
  tell(fmt::format("the window is open on {}, {}", gl::text_of(GL_RENDERER),
                   view_.uses_interop() ? "with interop" : "without interop"));
  since_frame_ = {};
  while (!files_.is_quitting() && !platform::is_stop_signal_waiting()) {
    wait_for_work();
    for (std::filesystem::path& file : window_->take_dropped_files()) {
      files_.drop(std::move(file));
      since_input_ = {};
    }
    if (window_->take_close_request()) files_.quit();
    if (const ImageSize size = window_->pixels(); size.width > 0 && size.height > 0)
      frame();
    else
      Window::take_events(0.1);
  }
}

bool SandboxWindow::is_busy() const {
  const Timeline& timeline = editor_->timeline();
  const bool catches_up = !bench_.desk.scrubbing && (!timeline.is_settled() || timeline.winding_to());
  return editor_->playback.playing() || catches_up || bench_.thumbnails.any_waiting() || inspector_.is_busy() ||
         files_.is_busy() || capturing_.is_busy() || photo_mode_.is_busy();
}

void SandboxWindow::wait_for_work() {
  Window::take_events(0);
  if (!is_busy() && !GuiInput::has_events()) {
    if (GuiInput::is_key_held()) since_input_ = {};
    const bool settled = since_input_.ms() > ms_awake_after_input && !view_.is_draft();
    const bool notice_will_expire = !std::ranges::all_of(editor_->notices.shown(), &Notice::is_error);
    const bool autosave_may_be_due = editor_->has_unsaved_work() && since_input_.ms() < ms_until_autosaved;
    const Stopwatch waited;
    Window::take_events(!settled ? 0.016 : (notice_will_expire || autosave_may_be_due ? 1 : an_hour));
    // Time spent asleep is owed to nobody but the notices.
    editor_->notices.age(waited.ms() / 1000);
    since_frame_ = {};
  }
  if (GuiInput::has_events()) since_input_ = {};
}

// Whatever waits for the simulation comes before this frame's steps are queued, so that it seldom has to.
void SandboxWindow::frame() {
  const double elapsed = std::exchange(since_frame_, {}).ms() / 1000;
  const bool was_playing = editor_->playback.playing();
  editor_->notices.age(elapsed);
  FrameTimer& timer = inspector_.begin_frame();

  timer.cpu("panels");
  gui_scale_ = input_.begin_frame() * bench_.desk.preferences.interface_scale;
  gui_.begin_frame(gui_scale_);
  editor_->attempt([&] { bench_.desk.stats = editor_->live().simulation->stats(); });
  bench_.show();
  if (opening_camera_) editor_->camera = *std::exchange(opening_camera_, std::nullopt);
  show_instruments();
  bench_.use_tools();
  keep_preferences();
  show_title();

  timer.cpu("simulation");
  const double admitted = capturing_.admit(elapsed) * film_panel_.speed();
  bench_.advance(was_playing || !editor_->playback.playing() ? admitted : 0);
  film_panel_.follow_preview();
  draw(timer);
  timer.both("present");
  present();
  inspector_.end_frame();
  if (bench_.desk.screenshot) {
    editor_->attempt([&] { take_screenshot(); });
    bench_.desk.screenshot.reset();
    since_frame_ = {};
  }
}

void SandboxWindow::show_title() {
  const std::string name = std::filesystem::path(editor_->source()).filename();
  const std::string status = capturing_.status();
  window_->set_title(fmt::format("{}{} - Topple{}{}", name, editor_->has_unsaved_work() ? "*" : "",
                                 status.empty() ? "" : " - ", status));
}

void SandboxWindow::show_instruments() {
  Desk& desk = bench_.desk;
  if ((desk.shows_panels && desk.preferences.shows_timings) || capturing_.records_timings())
    inspector_.show_overlay(view_.uses_interop(), desk.shows_kernels);
  if (desk.shows_panels && desk.shows_kernels) inspector_.show_window(desk.shows_kernels);
  film_panel_.show(photo_mode_.settings());
  photo_mode_.show_panel();
  inspector_.show_instead(photo_mode_.figures());
  lab_.shows_measure = desk.shows_panels && desk.shows_measures;
  lab_.shows_debug = desk.shows_panels && desk.shows_debug;
  lab_.show(*editor_);
  if (!desk.shows_panels) return;
  desk.shows_measures = lab_.shows_measure;
  desk.shows_debug = lab_.shows_debug;
}

void SandboxWindow::keep_preferences() {
  const Preferences& preferences = bench_.desk.preferences;
  if (ImGui::IsAnyItemActive() || std::exchange(kept_preferences_, preferences) == preferences) return;
  editor_->attempt([&] {
    set_history_budget();
    write_preferences(preferences, preferences_file());
  });
}

void SandboxWindow::set_history_budget() {
  editor_->set_history_budget(
      std::min(std::size_t{1'000'000} * kept_preferences_.history_megabytes, most_history_bytes_));
}

Shot SandboxWindow::view_shot() const {
  Shot shot = bench_.shot();
  shot.size = {pixels_in(bench_.desk.view.size.x), pixels_in(bench_.desk.view.size.y)};
  shot.overlay = lab_.overlay();
  shot.look = editor_->film().look;
  return shot;
}

void SandboxWindow::compose(const Canvas* picture, ImageSize picture_size, const Canvas& canvas) const {
  const Pixel corner = bench_.desk.view.corner;
  const int bottom = canvas.size().height - pixels_in(corner.y) - picture_size.height;
  if (picture != nullptr) picture->copy_to(canvas.framebuffer(), picture_size, pixels_in(corner.x), bottom);
  Gui::draw_onto(canvas);
}

void SandboxWindow::draw(FrameTimer& timer) {
  Shot shot = view_shot();
  if (bench_.desk.shows_photo) timer.cpu("photo");
  shot.photo = shown_photo_ = photo_mode_.refine(shot);
  canvas_.resize(window_->pixels());
  if (bench_.thumbnails.any_waiting()) since_input_ = {};  // the panels show them a frame later
  editor_->attempt([&] { view_.draw_thumbnails(bench_.thumbnails); });
  if (!editor_->attempt([&] { view_.draw(*editor_, shot, bench_.desk.preferences.quality, timer); }))
    editor_->playback.set_playing(false);

  timer.both("interface");
  compose(view_.picture(), shot.size, canvas_);
  if (bench_.desk.records) timer.both("recording");
  capturing_.record(canvas_, view_.picture(), shot.size);
}

// Some drivers never make a swap wait, so a fence keeps the host at most one frame ahead.
void SandboxWindow::present() {
  canvas_.copy_to(0, canvas_.size());
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  window_->swap_buffers();
  fence_.pace();
}

}  // namespace topple::app
