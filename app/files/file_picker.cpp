#include "app/files/file_picker.h"

#include <fmt/chrono.h>
#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

#include "app/files/dialog.h"
#include "engine/breakdown.h"
#include "engine/platform.h"

namespace topple::app {
namespace {

namespace fs = std::filesystem;

std::string size_text(std::uintmax_t bytes) {
  const auto count = static_cast<double>(bytes);
  if (count < 1e3) return fmt::format("{} B", bytes);
  return count < 1e6 ? fmt::format("{:.0f} kB", count / 1e3) : fmt::format("{:.1f} MB", count / 1e6);
}

std::string time_text(std::time_t time) {
  const std::optional<std::tm> local = platform::local_time(time);
  return local ? fmt::format("{:%Y-%m-%d %H:%M}", *local) : "";
}

}  // namespace

FilePicker::FilePicker(Browser browser, std::vector<Place> places, Request request)
    : browser_(std::move(browser)),
      places_(std::move(places)),
      request_(std::move(request)),
      location_(browser_.folder()),
      name_(request_.name) {}

bool FilePicker::show() {
  if (!begin_dialog(request_.title, 50, 33)) return true;
  const bool asks = to_replace_ || new_folder_;
  ImGui::BeginDisabled(asks);
  if (!asks) follow_keys();
  show_location();
  const float footer = 2 * ImGui::GetFrameHeightWithSpacing() + ImGui::GetTextLineHeightWithSpacing();
  if (ImGui::BeginChild("places", {em(9), -footer})) show_places();
  ImGui::EndChild();
  ImGui::SameLine();
  const ImGuiTableFlags flags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_BordersOuter | ImGuiTableFlags_PadOuterX;
  if (ImGui::BeginTable("entries", 3, flags, {0, -footer})) {
    show_entries();
    ImGui::EndTable();
  }
  ImGui::EndDisabled();
  if (to_replace_) {
    show_replace_question();
  } else if (new_folder_) {
    show_new_folder();
  } else {
    show_name();
    show_buttons();
  }
  ImGui::EndPopup();
  return open_;
}

void FilePicker::follow_keys() {
  const int count = static_cast<int>(browser_.shown().size());
  constexpr int page = 12;
  if (ImGui::GetIO().KeyAlt && ImGui::IsKeyPressed(ImGuiKey_UpArrow)) {
    enter("..");
    return;
  }
  for (const auto& [key, move] : {std::pair{ImGuiKey_UpArrow, -1},
                                  {ImGuiKey_DownArrow, 1},
                                  {ImGuiKey_PageUp, -page},
                                  {ImGuiKey_PageDown, page}}) {
    if (count == 0 || !ImGui::IsKeyPressed(key)) continue;
    select(std::clamp(selected_ + move, 0, count - 1));
    wants_scroll_ = true;
  }
}

void FilePicker::show_location() {
  if (ImGui::Button("Up")) enter("..");
  ImGui::SetItemTooltip("The folder above (Alt+Up)");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - em(browser_.saves() ? 17.5F : 10));
  if (ImGui::InputText("##location", &location_,
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_ElideLeft)) {
    enter(location_);
  } else if (!ImGui::IsItemActive()) {
    location_ = browser_.folder();
  }
  typing_above_ = ImGui::IsItemActive() || ImGui::IsItemDeactivated();
  ImGui::SameLine();
  if (browser_.saves()) {
    if (ImGui::Button("New folder")) {
      new_folder_.emplace();
      error_.clear();
      wants_focus_ = true;
    }
    ImGui::SameLine();
  }
  ListFilter filter = browser_.filter();
  ImGui::SetNextItemWidth(-1);
  if (ImGui::InputTextWithHint("##filter", "Filter", &filter.text)) {
    browser_.set_filter(filter);
    selected_ = -1;
  }
  typing_above_ = typing_above_ || ImGui::IsItemActive() || ImGui::IsItemDeactivated();
}

void FilePicker::show_places() {
  for (const Place& place : places_) {
    ImGui::PushID(&place);
    if (text_row(place.name, place.folder == browser_.folder())) enter(place.folder);
    ImGui::SetItemTooltip("%s", printable(place.folder).c_str());
    ImGui::PopID();
  }
}

void FilePicker::show_entries() {
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableSetupColumn("Name", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("Size", ImGuiTableColumnFlags_WidthFixed, em(4.5F));
  ImGui::TableSetupColumn("Modified", ImGuiTableColumnFlags_WidthFixed, em(8));
  ImGui::TableHeadersRow();
  if (browser_.shown().empty()) {
    ImGui::TableNextColumn();
    label("Nothing to show here", theme::faint);
  }
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(browser_.shown().size()));
  if (wants_scroll_ && selected_ >= 0) clipper.IncludeItemByIndex(selected_);
  bool chosen = false;
  while (clipper.Step()) {
    for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) chosen = show_entry(index) || chosen;
  }
  if (wants_scroll_ && selected_ < 0) ImGui::SetScrollY(0);
  wants_scroll_ = false;
  if (chosen) submit();
}

bool FilePicker::show_entry(int index) {
  const FolderEntry& entry = browser_.shown()[index];
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  ImGui::PushID(index);
  const bool clicked = text_row(entry.is_folder ? entry.name + '/' : entry.name, index == selected_,
                                ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_AllowDoubleClick,
                                entry.is_folder && index != selected_ ? theme::accent : theme::text);
  ImGui::PopID();
  if (clicked) select(index);
  if (wants_scroll_ && index == selected_) ImGui::ScrollToItem();
  ImGui::TableNextColumn();
  if (!entry.is_folder) label(size_text(entry.bytes), theme::faint);
  ImGui::TableNextColumn();
  label(time_text(entry.modified), theme::faint);
  return clicked && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
}

// ImGui drops what is typed in the frames that a field takes to get the keyboard.
void FilePicker::keep_early_typing(bool name_has_keyboard) {
  ImVector<ImWchar>& typed = ImGui::GetIO().InputQueueCharacters;
  if (name_has_keyboard) {
    for (; !early_typing_.empty(); early_typing_.pop_back()) typed.push_front(early_typing_.back());
  } else if (!typing_above_ && !ImGui::IsAnyItemActive()) {
    early_typing_.append(typed.begin(), typed.end());
    typed.clear();
  }
}

void FilePicker::show_name() {
  ImGui::AlignTextToFramePadding();
  label("Name");
  ImGui::SameLine(em(4));
  ImGui::SetNextItemWidth(-1);
  // Typing always lands here, unless another field has been clicked.
  if (wants_focus_ || (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown())) ImGui::SetKeyboardFocusHere();
  wants_focus_ = false;
  // A field that is being edited has a copy of its text.
  ImGuiInputTextState* editing = ImGui::GetInputTextState(ImGui::GetID("##name"));
  if (std::exchange(name_changed_, false) && editing != nullptr) editing->ReloadUserBufAndSelectAll();
  keep_early_typing(ImGui::GetActiveID() == ImGui::GetID("##name"));
  const std::string before = name_;
  const bool entered = ImGui::InputTextWithHint(
      "##name", "A name or a path", &name_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  if (name_ != before) {
    request_.name = name_;
    selected_ = -1;
    error_.clear();
  }
  // After a click, the field takes a few frames to get the keyboard back.
  if (entered || (!typing_above_ && dialog_key(ImGuiKey_Enter))) submit();
  label(error_.empty() ? " " : printable(error_), theme::error);
  if (!error_.empty()) ImGui::SetItemTooltip("%s", error_.c_str());
}

void FilePicker::show_buttons() {
  if (choice_button(request_.verb, true, {em(5.5F), 0})) submit();
  ImGui::SameLine();
  if (dialog_button("Cancel", ImGuiKey_Escape)) open_ = false;
  if (request_.more) {
    request_.more();
    ImGui::SameLine();
  }
  ListFilter filter = browser_.filter();
  ImGui::SameLine(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowWidth() - em(13)));
  const bool kinds_changed = ImGui::Checkbox("All types", &filter.every_kind);
  ImGui::SetItemTooltip("Otherwise only %s", browser_.kind().name.c_str());
  ImGui::SameLine();
  if (ImGui::Checkbox("Hidden", &filter.hidden) || kinds_changed) {
    browser_.set_filter(filter);
    selected_ = -1;
  }
}

void FilePicker::show_replace_question() {
  ImGui::AlignTextToFramePadding();
  label(printable(to_replace_->filename()) + " exists already. Replace it?", theme::warning);
  label(" ");
  // Not Enter, a second press of which would lose a file unread.
  const bool replace = dialog_button("Replace (R)", ImGuiKey_R);
  const bool keep = dialog_button("Keep it (Esc)", ImGuiKey_Escape);
  if (!replace && !keep) return;
  const fs::path file = *std::exchange(to_replace_, std::nullopt);
  if (replace) take(file);
}

void FilePicker::show_new_folder() {
  ImGui::AlignTextToFramePadding();
  label("New folder");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::InputText("##folder", &*new_folder_);
  label(error_.empty() ? " " : error_, theme::error);
  if (dialog_button("Create", ImGuiKey_Enter)) {
    attempt([&] {
      browser_.make_folder(*new_folder_);
      new_folder_.reset();
      moved();
    });
  }
  if (dialog_button("Cancel", ImGuiKey_Escape)) {
    new_folder_.reset();
    error_.clear();
  }
}

void FilePicker::attempt(const std::function<void()>& action) {
  error_.clear();
  wants_focus_ = true;
  try {
    action();
  } catch (const std::exception& error) {
    if (is_breakdown(error)) throw;
    error_ = error.what();
  }
}

void FilePicker::enter(const fs::path& folder) {
  attempt([&] {
    browser_.enter(folder);
    moved();
  });
}

void FilePicker::moved() {
  selected_ = -1;
  wants_scroll_ = true;
  set_name(browser_.saves() ? request_.name : "");
}

void FilePicker::select(int index) {
  selected_ = index;
  error_.clear();
  set_name(browser_.shown()[index].name);
}

void FilePicker::set_name(std::string name) {
  name_ = std::move(name);
  name_changed_ = true;
}

void FilePicker::submit() {
  std::optional<fs::path> file;
  attempt([&] {
    file = browser_.submit(name_);
    if (file) return;
    if (request_.name == name_) request_.name.clear();
    moved();
  });
  std::error_code missing;
  if (file && browser_.saves() && fs::exists(*file, missing)) {
    to_replace_ = file;
  } else if (file) {
    take(*file);
  }
}

void FilePicker::take(const fs::path& file) {
  attempt([&] {
    request_.take(file);
    open_ = false;
  });
}

}  // namespace topple::app
