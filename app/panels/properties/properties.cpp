#include "app/panels/properties/properties.h"

#include <fmt/format.h>

#include "app/editor/selection.h"
#include "app/editor/things.h"
#include "app/panels/actions.h"
#include "app/panels/gui.h"
#include "app/panels/one_line.h"
#include "app/panels/outline.h"
#include "app/panels/properties/fields.h"

namespace topple::app {
namespace {

std::string title_of(const Desk& desk) {
  const Subject& subject = desk.subject;
  const std::string count = grouped(std::ssize(*subject.ids));
  if (subject.ids->empty() && subject.things.size() == 1)
    return one_line(sketch_of(desk.editor.document().media, subject.things.front()).title);
  if (!subject.things.empty()) return grouped(std::ssize(*subject.ids) + std::ssize(subject.things)) + " things";
  if (subject.generator) return fmt::format("{}  ·  {} pieces", one_line(name_of(*subject.generator)), count);
  return subject.ids->size() == 1 ? one_line(name_of(desk.editor.document(), subject.ids->front())) : count + " bodies";
}

void show_actions(Desk& desk) {
  constexpr auto names = std::to_array<std::string_view>({"Duplicate", "Delete", "Frame", "Follow"});
  const float width = (ImGui::GetContentRegionAvail().x - 3 * em(0.2F)) / 4;
  ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, 0);
  for (const std::string_view name : names) {
    if (name != names.front()) ImGui::SameLine(0, em(0.2F));
    action_button(desk, name, true, width);
  }
  ImGui::PopStyleVar();
}

void offer_whole(Desk& desk, int id) {
  const Document& document = desk.editor.document();
  if (id >= std::ssize(document.generators) || !document.generators[id]) return;
  if (icon_button("whole", Icon::none, ("Select all of " + one_line(name_of(document.generator(id)))).c_str(), false,
                  ImGui::GetContentRegionAvail().x)) {
    select(desk.editor, pieces_of(document, id));
  }
  ImGui::SetItemTooltip("To change its counts and sizes. A double click on a piece does the same.");
}

void show_joints(Desk& desk) {
  Subject& subject = desk.subject;
  for (int place = 0; Subject::Link& link : subject.links) {
    ImGui::PushID(place++);  // a joint's own id changes as it is edited
    show_joint_properties(desk, link);
    ImGui::PopID();
  }
  if (subject.all_links > subject.links.size()) {
    label(fmt::format("and {} more joints", subject.all_links - subject.links.size()), theme::faint);
  }
}

}  // namespace

void show_properties(Desk& desk) {
  Subject& subject = desk.subject;
  if (!desk.editor.has_selection()) return show_world_properties(desk);
  if (!subject.is_known) return label("Going to that moment...", theme::faint);
  heading(title_of(desk));
  show_actions(desk);
  // An action above may have left the subject behind.
  if (*subject.ids != desk.editor.selection() || subject.things != desk.editor.things()) return;
  if (subject.ids->empty() && subject.things.size() == 1) show_thing_properties(desk, subject.things.front());
  if (!subject.things.empty()) return;
  if (subject.generator_id && subject.generator)
    show_generator_properties(desk, *subject.generator_id, *subject.generator);
  if (subject.generator_id && !subject.generator) offer_whole(desk, *subject.generator_id);
  // A joint that has just been made would otherwise be out of sight, and so would a pendulum's length.
  const bool joints_first =
      desk.tools.tool == Tool::joint || (subject.all_links == 1 && subject.links.front().joint.b == the_world);
  if (joints_first) show_joints(desk);
  show_body_properties(desk);
  if (!joints_first) show_joints(desk);
}

}  // namespace topple::app
