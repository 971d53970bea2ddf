#include "app/photo/photo_mode.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/panels/gui.h"
#include "app/panels/properties/fields.h"

namespace topple::app {
namespace {

constexpr float widest_slider_aperture = 0.06F;

}  // namespace

bool focus_camera(Editor& editor) {
  Camera& camera = editor.camera;
  const Vec3 eye = camera.eye();
  std::optional<Position> point;
  if (!editor.selection().empty()) {
    point = editor.state(editor.selection().front()).position;
  } else if (const std::optional<Touch> touch = editor.touch({eye, camera.forward()})) {
    point = touch->point;
  }
  const float depth = point ? dot(narrow(*point) - eye, camera.forward()) : 0;
  if (!(depth > 1e-3F * camera.distance)) return false;
  camera.target = mul_add(camera.forward(), depth, eye);
  camera.distance = depth;
  return true;
}

std::optional<PhotoSettings> PhotoMode::settings() const {
  if (!desk_->shows_photo) return std::nullopt;
  PhotoSettings settings = settings_;
  settings.aperture = dragged_aperture_.value_or(desk_->editor.film().aperture);
  return settings;
}

std::shared_ptr<const LinearPicture> PhotoMode::refine(const Shot& shot) {
  std::shared_ptr<const LinearPicture> photo;
  Editor& editor = desk_->editor;
  if (desk_->shows_photo)
    desk_->shows_photo = editor.attempt([&] { photo = sharpener_.refine(editor, shot, *settings()); });
  if (!desk_->shows_photo) sharpener_.stop();
  return photo;
}

void PhotoMode::show_progress() const {
  const int done = std::min(sharpener_.samples(), settings_.samples);
  const std::string text = desk_->editor.playback.playing() ? "Pause to take the photo"
                                                            : fmt::format("{} of {} samples", done, settings_.samples);
  ImGui::PushStyleColor(ImGuiCol_PlotHistogram, ImGui::GetColorU32(theme::accent, 0.55F));
  ImGui::ProgressBar(static_cast<float>(done) / static_cast<float>(settings_.samples), {-1, 0}, text.c_str());
  ImGui::PopStyleColor();
}

void PhotoMode::show_lens() {
  Editor& editor = desk_->editor;
  start_row("Aperture");
  float percent = 100 * settings()->aperture;
  if (ImGui::SliderFloat("##aperture", &percent, 0, 100 * widest_slider_aperture, percent > 0 ? "%.2f%%" : "all sharp",
                         ImGuiSliderFlags_AlwaysClamp))
    dragged_aperture_ = percent / 100;
  if (dragged_aperture_ && !ImGui::IsItemActive()) {
    Film film = editor.film();
    film.aperture = *std::exchange(dragged_aperture_, std::nullopt);
    editor.attempt([&] { editor.set_film("Aperture", std::move(film)); });
  }
  show_tooltip("Aperture", "", "Blurs what is nearer or further than the focus. It is saved with the scene.");

  start_row("Focus");
  if (ImGui::Button(editor.selection().empty() ? "On the middle###focus" : "On the selection###focus", {-1, 0})) {
    editor.attempt([&] {
      if (!focus_camera(editor)) editor.notices.say("There is nothing there to focus on");
    });
  }
  show_tooltip("Focus", fmt::format("now at {:.3g} m", editor.camera.distance), "Select a body to focus on it.");
}

void PhotoMode::show_panel() {
  if (!desk_->shows_photo || !desk_->shows_panels) return;
  const ViewFrame& view = desk_->view;
  // On the right, since the Film window opens it too, and is on the left.
  ImGui::SetNextWindowPos({view.corner.x + view.size.x - em(0.75F), view.corner.y + em(0.75F)}, ImGuiCond_Appearing,
                          {1, 0});
  ImGui::SetNextWindowSize({em(16), 0});
  const CompactRows compact;
  constexpr ImGuiWindowFlags flags =
      ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoFocusOnAppearing;
  bool is_open = true;
  if (ImGui::Begin("Photo", &is_open, flags)) {
    show_progress();
    start_row("Samples");
    ImGui::SliderInt("##samples", &settings_.samples, 1, 16384, "%d",
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    show_tooltip("Samples", "", "Paths of light for each pixel, here and in screenshots and films.");
    start_row("Bounces");
    ImGui::SliderInt("##bounces", &settings_.bounces, 1, 16, "%d", ImGuiSliderFlags_AlwaysClamp);
    show_tooltip("Bounces", "", "More let light reach deeper between bodies.");
    show_lens();
    start_row("Denoise");
    ImGui::Checkbox("##denoise", &settings_.denoise);
    if (ImGui::Button("Save the photo", {-1, 0})) desk_->screenshot = Screenshot::scene_only;
  }
  ImGui::End();
  desk_->shows_photo = is_open;
}

}  // namespace topple::app
