#include "app/window/capturing.h"

#include <fmt/format.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include "app/capture/new_file.h"
#include "app/files/background.h"
#include "app/tell.h"

namespace topple::app {
namespace {

std::string report_of(LiveRecording& recording) {
  std::string text =
      fmt::format("Saved a recording of {:.1f} s as {}", recording.seconds(), recording.recorder().result());
  if (recording.seconds_waited() < 0.1 * recording.seconds() + 1) return text;
  return text + "\nThe run had to wait for the encoder. A smaller window or a lower frame rate keeps real time.";
}

/// Null unless Dear ImGui drew the timing overlay in this frame.
ImDrawList* drawn_overlay() {
  const ImGuiWindow* overlay = ImGui::FindWindowByName("timings");
  return overlay != nullptr && ImGui::GetDrawData()->CmdLists.contains(overlay->DrawList) ? overlay->DrawList : nullptr;
}

}  // namespace

Capturing::Capturing(Desk& desk, std::filesystem::path settings_file, std::filesystem::path folder)
    : desk_(&desk), settings_file_(std::move(settings_file)), folder_(std::move(folder)) {
  desk.editor.attempt([&] { kept_settings_ = settings = read_capture_settings(settings_file_); });
}

Capturing::~Capturing() {
  try {
    if (recording_) stop();
    report(true);
  } catch (const std::exception& error) {
    tell(error.what());
  }
}

double Capturing::admit(double elapsed) {
  report(false);
  keep_settings();
  if (recording_ && !desk_->editor.attempt([&] { elapsed = recording_->admit(elapsed); })) stop();
  return elapsed;
}

void Capturing::start(ImageSize window_size, ImageSize scene_size) {
  recording_ =
      std::make_unique<LiveRecording>(folder_, settings.recording_kind,
                                      recorded_ == Recorded::window ? window_size : scene_size, settings.recording_fps);
  if (recording_->lack()) desk_->editor.notices.complain(*recording_->lack());
}

void Capturing::stop() {
  desk_->records = false;
  if (!recording_) return;
  recording_->recorder().close(true);
  closing_.push_back(std::move(recording_));
}

void Capturing::record(const Canvas& window, const Canvas* scene, ImageSize scene_size) {
  if (!desk_->records || (recording_ && recording_->recorder().has_failed())) return stop();
  if (!recording_) recorded_ = settings.recorded;
  if (!recording_ && records_timings() && drawn_overlay() == nullptr) return;  // it takes two frames to appear
  const auto add = [&] {
    if (!recording_) start(window.size(), scene_size);
    if (!recording_->wants_picture()) return;
    if (recorded_ == Recorded::window || scene == nullptr) return recording_->add(window);
    recording_->add(recorded_ == Recorded::scene ? *scene : with_timings(*scene, scene_size));
  };
  if (!desk_->editor.attempt(add)) stop();
}

// Of all that Dear ImGui drew in this frame, it draws the overlay again.
const Canvas& Capturing::with_timings(const Canvas& scene, ImageSize size) {
  composed_.fit(scene, size);
  if (drawn_overlay() == nullptr) return composed_;
  ImDrawData alone = *ImGui::GetDrawData();
  alone.CmdLists.clear();
  alone.CmdLists.push_back(drawn_overlay());
  alone.CmdListsCount = 1;
  alone.DisplayPos = {desk_->view.corner.x, desk_->view.corner.y};
  alone.DisplaySize = {desk_->view.size.x, desk_->view.size.y};
  composed_.bind();
  ImGui_ImplOpenGL3_RenderDrawData(&alone);
  return composed_;
}

void Capturing::save_screenshot(const Canvas& canvas, bool with_alpha) {
  if (screenshot_.valid()) screenshot_.wait();
  report(false);
  screenshot_ = std::async(std::launch::async, [folder = folder_, image = canvas.read(with_alpha)] {
    return write_new_file(folder, ".png", [&](const auto& file) { write_png(image, file); });
  });
}

void Capturing::report(bool waits) {
  Editor& editor = desk_->editor;
  if (screenshot_.valid() && (waits || has_ended(screenshot_))) {
    editor.attempt([&] { editor.notices.say("Saved a screenshot as " + screenshot_.get().string()); });
  }
  for (; !closing_.empty() && (waits || closing_.front()->recorder().has_ended()); closing_.erase(closing_.begin())) {
    editor.attempt([&] { editor.notices.say(report_of(*closing_.front())); });
  }
}

void Capturing::keep_settings() {
  if (ImGui::IsAnyItemActive() || std::exchange(kept_settings_, settings) == settings) return;
  desk_->editor.attempt([&] { write_capture_settings(settings, settings_file_); });
}

std::string Capturing::status() const {
  if (!recording_) return closing_.empty() ? "" : "Finishing the recording";
  const auto seconds = static_cast<int>(recording_->seconds());
  return fmt::format("Recording {}:{:02}", seconds / 60, seconds % 60);
}

}  // namespace topple::app
