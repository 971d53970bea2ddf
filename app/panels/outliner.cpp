#include "app/panels/outliner.h"

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "app/editor/selection.h"
#include "app/panels/gui.h"
#include "app/panels/one_line.h"
#include "app/panels/tools/badges.h"
#include "app/panels/tools/navigation.h"

namespace topple::app {
namespace {

SelectMode mode_of_click() {
  return ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl ? SelectMode::toggle : SelectMode::replace;
}

}  // namespace

void Outliner::refresh(const Editor& editor) {
  // Each frame of a grab or a pour is a command, and none changes the rows.
  if ((editor.is_holding() || editor.hand()) && std::get<0>(listed_) == editor.revision() &&
      std::get<3>(listed_) == search_)
    return;
  const decltype(listed_) now{editor.revision(), editor.timeline().numbering(), editor.timeline().past().size(),
                              search_};
  if (std::exchange(listed_, now) != now) rows_ = outline_of(editor.document(), search_);
}

void Outliner::show_thing(Desk& desk, const SketchedThing& row) const {
  const std::string& title = row.sketch.title;
  if (!search_.empty() && ImStristr(title.c_str(), nullptr, search_.c_str(), nullptr) == nullptr) return;
  const bool selected = std::ranges::binary_search(desk.editor.things(), row.thing);
  const std::string id = fmt::format("##thing {} {}", row.thing.list, row.thing.index);
  const bool clicked = ImGui::Selectable(id.c_str(), selected, ImGuiSelectableFlags_AllowDoubleClick);
  ImGui::SameLine(em(0.4F));
  show_badge(row.sketch);
  ImGui::SameLine(0, em(0.4F));
  label(one_line(title));
  if (!clicked) return;
  desk.editor.attempt([&] {
    select_things(desk.editor, {row.thing}, mode_of_click());
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) frame_selection(desk);
  });
}

void Outliner::show_row(Desk& desk, int index) const {
  const OutlineRow& row = rows_[index];
  const Document& document = desk.editor.document();
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - em(0.3F);
  const std::vector<int>& selection = desk.editor.selection();
  const bool selected = std::ssize(selection) >= row.bodies && std::ranges::binary_search(selection, row.first_body);
  ImGui::PushID(index);
  const bool clicked = ImGui::Selectable("", selected, ImGuiSelectableFlags_AllowDoubleClick);
  ImGui::PopID();
  ImGui::SameLine(em(0.4F));
  label(one_line(name_of(document, row)));
  if (row.kind != OutlineRow::Kind::body)
    label_ending_at(right, grouped(row.bodies), selected ? theme::text : theme::faint);
  if (!clicked) return;
  desk.editor.attempt([&] {
    select(desk.editor, bodies_of(document, row), mode_of_click());
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) frame_selection(desk);
  });
}

void Outliner::show(Desk& desk, float height) {
  ImGui::SetNextItemWidth(-1);
  if (std::exchange(desk.starts_search, false)) ImGui::SetKeyboardFocusHere();
  ImGui::InputTextWithHint("##search", "Search the scene  (Ctrl+F)", &search_, ImGuiInputTextFlags_EscapeClearsAll);
  refresh(desk.editor);
  ImGui::BeginChild("outliner", {0, height});
  ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetColorU32(ImGuiCol_HeaderActive));
  const float top = ImGui::GetCursorPosY();
  for (const SketchedThing& row : desk.subject.sketches) show_thing(desk, row);
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(rows_.size()), ImGui::GetTextLineHeightWithSpacing());
  while (clipper.Step()) {
    for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) show_row(desk, index);
  }
  ImGui::PopStyleColor();
  if (rows_.empty() && ImGui::GetCursorPosY() == top)
    label(search_.empty() ? "Nothing yet. Drag something in from the left." : "No name has that in it.", theme::faint);
  ImGui::EndChild();
}

}  // namespace topple::app
