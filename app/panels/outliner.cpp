#include "app/panels/outliner.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "app/editor/selection.h"
#include "app/panels/gui.h"
#include "app/panels/tools/navigation.h"

namespace topple::app {

void Outliner::refresh(const Editor& editor) {
  const decltype(listed_) now{editor.revision(), editor.timeline().numbering(), editor.timeline().past().size(),
                              search_};
  if (std::exchange(listed_, now) != now) rows_ = outline_of(editor.document(), search_);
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
  const std::string name = name_of(document, row);
  label(std::string_view(name).substr(0, name.find('\n')));
  if (row.kind != OutlineRow::Kind::body)
    label_ending_at(right, grouped(row.bodies), selected ? theme::text : theme::faint);
  if (!clicked) return;
  desk.editor.attempt([&] {
    const bool adds = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl;
    select(desk.editor, bodies_of(document, row), adds ? SelectMode::toggle : SelectMode::replace);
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
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(rows_.size()), ImGui::GetTextLineHeightWithSpacing());
  while (clipper.Step()) {
    for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) show_row(desk, index);
  }
  ImGui::PopStyleColor();
  if (rows_.empty())
    label(search_.empty() ? "Nothing yet. Drag something in from the left." : "No name has that in it.", theme::faint);
  ImGui::EndChild();
}

}  // namespace topple::app
