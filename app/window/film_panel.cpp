#include "app/window/film_panel.h"

#include <fmt/format.h>

#include <cmath>

#include "app/capture/camera_path.h"
#include "app/capture/film_clock.h"
#include "app/capture/film_edits.h"
#include "app/files/dialog.h"
#include "app/panels/properties/fields.h"
#include "app/window/capture_tabs.h"
#include "app/window/film_jobs.h"
#include "engine/scene/film_rules.h"

namespace topple::app {
namespace {

Quantity quantity_of(const char* unit, NumberRange range, float least_step) {
  return {unit, static_cast<float>(range.low), static_cast<float>(range.high), least_step};
}

bool drag_double(const char* id, double& value, NumberRange range, const char* format, float width) {
  ImGui::SetNextItemWidth(width);
  const bool changed = ImGui::DragScalar(id, ImGuiDataType_Double, &value, 0.01F, &range.low, &range.high, format,
                                         ImGuiSliderFlags_AlwaysClamp);
  if (!std::isfinite(value)) value = range.low;
  return changed;
}

bool remove_button() {
  ImGui::SameLine(0, em(0.2F));
  const bool pressed = ImGui::Button("×", {-1, 0});
  ImGui::SetItemTooltip("Remove");
  return pressed;
}

/// One row for each item. `show_row` returns whether its item is to go.
template <class Item, class ShowRow>
void show_rows(std::vector<Item>& items, ShowRow show_row) {
  std::optional<int> removed;
  ImGui::PushID(&items);
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(items.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      ImGui::PushID(i);
      if (show_row(items[i])) removed = i;
      ImGui::PopID();
    }
  }
  ImGui::PopID();
  if (removed) items.erase(items.begin() + *removed);
}

void show_paint(Desk& desk, Backend& backend) {
  paragraph("Colours the bodies so that they form a picture where they come to rest, and then plays the run again.");
  paragraph("First look at the place where they will lie. The picture is thrown from this view.", theme::faint);
  if (choice_button("Choose a picture...", true, {-1, 0})) ask_to_paint(desk, backend);
}

}  // namespace

void FilmPanel::show(const std::optional<PhotoSettings>& photo) {
  Desk& desk = *desk_;
  if (!draft_differs_) draft_ = desk.editor.film();
  if (desk.shows_film && desk.shows_panels) {
    const ViewFrame& view = desk.view;
    ImGui::SetNextWindowPos({view.corner.x + em(0.75F), view.corner.y + em(0.75F)}, ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSizeConstraints({em(19), 0}, {em(19), view.size.y - em(1.5F)});
    const CompactRows compact;
    if (ImGui::Begin("Film", &desk.shows_film, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoNav)) {
      constexpr auto tabs = std::to_array<std::string_view>({"Video", "Record", "Picture", "Paint"});
      button_field("", tab_, tabs);
      ImGui::Separator();
      if (tab_ == 0) show_film(photo);
      if (tab_ == 1) show_recording_tab(desk, *settings_);
      if (tab_ == 2) show_screenshot_tab(desk, *settings_);
      if (tab_ == 3) show_paint(desk, *backend_);
    }
    ImGui::End();
  }
  keep_draft();
}

void FilmPanel::show_film(const std::optional<PhotoSettings>& photo) {
  const Film before = draft_;
  int look = static_cast<int>(draft_.look);
  if (choice_field("Look", look, look_names)) draft_.look = static_cast<Look>(look);
  show_span();
  number_field("Turntable", draft_.turntable_deg, quantity_of("°/s", film_rules::turntable, 0.5F));
  number_field("Motion blur", draft_.motion_blur, quantity_of("", film_rules::motion_blur, 0.01F));
  show_tooltip("Motion blur", "", "The share of each frame for which the shutter is open. A cinema's is 0.5.");
  show_keys();
  show_slow_motion();
  draft_differs_ |= draft_ != before;
  ImGui::Separator();
  show_video_settings(*settings_);
  toggle_field("Photo", desk_->shows_photo);
  show_tooltip("Photo", "F10", "Path-traces every frame, with the settings of photo mode");
  show_preview_button();
  ImGui::SameLine();
  const double seconds = FilmClock(desk_->editor.film()).film_time(film_end(desk_->editor));
  if (choice_button(fmt::format("Render {:.1f} s...###Render", seconds).c_str(), true, {-1, 0})) {
    ask_to_render(*desk_, *backend_, *settings_, photo);
  }
}

void FilmPanel::show_span() {
  start_row("From, to");
  const float width = share_of_row(2, em(2));
  double end = draft_.end.value_or(film_end(desk_->editor));
  drag_double("##start", draft_.start, {0, draft_.end.value_or(film_rules::time.high)}, "%.2f s", width);
  ImGui::SameLine(0, em(0.2F));
  if (drag_double("##end", end, {draft_.start, film_rules::time.high}, "%.2f s", width)) draft_.end = end;
  ImGui::SameLine(0, em(0.2F));
  ImGui::BeginDisabled(draft_.start == 0 && !draft_.end);
  if (ImGui::Button("×##span", {-1, 0})) {
    draft_.start = 0;
    draft_.end.reset();
  }
  ImGui::EndDisabled();
  ImGui::SetItemTooltip("Film the whole run");
}

void FilmPanel::show_keys() {
  Editor& editor = desk_->editor;
  ImGui::Spacing();
  if (ImGui::Button("Add a camera key", {-1, 0})) editor.attempt([&] { add_camera_key(editor); });
  show_tooltip("Add a camera key", "K", "Keeps this view for this moment. With no keys, a video has the present view.");
  show_rows(draft_.keys, [&](CameraKey& key) {
    const float width = share_of_row(2, em(2));
    drag_double("##time", key.time, film_rules::time, "at %.2f s", width);
    ImGui::SameLine(0, em(0.2F));
    if (ImGui::Button("Go there", {width, 0})) {
      editor.attempt([&] { editor.scrub(std::llround(key.time / film_dt(editor))); });
      editor.camera = CameraPath(editor.film(), editor.camera).at(FilmClock(editor.film()).film_time(key.time));
    }
    return remove_button();
  });
}

void FilmPanel::show_slow_motion() {
  Editor& editor = desk_->editor;
  if (ImGui::Button("Add slow motion", {-1, 0})) editor.attempt([&] { add_slow_motion(editor); });
  show_tooltip("Add slow motion", "", "From this moment on. A speed above 1 makes a time lapse.");
  show_rows(draft_.slow, [&](SlowMotion& section) {
    const float width = share_of_row(3, em(2));
    drag_double("##from", section.from, film_rules::time, "from %.2f", width);
    ImGui::SameLine(0, em(0.2F));
    drag_double("##to", section.to, film_rules::time, "to %.2f s", width);
    ImGui::SameLine(0, em(0.2F));
    drag_double("##speed", section.speed, film_rules::speed, "%.3g×", width);
    return remove_button();
  });
}

void FilmPanel::keep_draft() {
  if (ImGui::IsAnyItemActive() || !std::exchange(draft_differs_, false)) return;
  desk_->editor.attempt([&] {
    film_rules::put_in_order(draft_);
    desk_->editor.set_film("Film", draft_);
  });
}

void FilmPanel::show_preview_button() {
  Editor& editor = desk_->editor;
  const bool pressed = choice_button("Preview", preview_from_.has_value(), {em(6.2F), 0});
  show_tooltip("Preview", "", "Plays the run with the film's camera and speed");
  if (!pressed) return;
  if (preview_from_) return editor.playback.set_playing(false);
  editor.attempt([&] { editor.scrub(std::llround(editor.film().start / film_dt(editor))); });
  editor.playback.set_playing(true);
  preview_from_ = editor.camera;
  preview_end_ = film_end(editor);
}

double FilmPanel::speed() const {
  return preview_from_ ? FilmClock(desk_->editor.film()).speed_at(present_time(desk_->editor)) : 1;
}

void FilmPanel::follow_preview() {
  if (!preview_from_) return;
  Editor& editor = desk_->editor;
  const double time = present_time(editor) - (1 - editor.playback.blend()) * film_dt(editor);
  editor.camera = CameraPath(editor.film(), *preview_from_).at(FilmClock(editor.film()).film_time(time));
  if (time >= preview_end_ - film_dt(editor) / 2) editor.playback.set_playing(false);
  if (editor.playback.playing()) return;
  // A turntable with no keys starts from the user's own view, which must not drift with each preview.
  if (editor.film().keys.empty()) editor.camera = *preview_from_;
  preview_from_.reset();
}

}  // namespace topple::app
