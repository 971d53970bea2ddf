#include <algorithm>

#include "app/editor/edits.h"
#include "app/panels/actions.h"
#include "app/panels/gui.h"
#include "app/panels/properties/fields.h"
#include "app/panels/properties/properties.h"
#include "app/panels/tools/navigation.h"
#include "app/render/shape_bounds.h"

namespace topple::app {
namespace {

bool parameter_field(const Parameter& parameter, double& value) {
  int whole = static_cast<int>(value);
  bool on = value != 0;
  auto metres = static_cast<float>(value);
  const double before = value;
  switch (parameter.kind) {
    case ParameterKind::count:
      if (count_field(parameter.label, whole, static_cast<int>(parameter.low), static_cast<int>(parameter.high)))
        value = whole;
      break;
    case ParameterKind::length:
      if (number_field(parameter.label, metres,
                       {"m", static_cast<float>(parameter.low), static_cast<float>(parameter.high)}))
        value = std::clamp<double>(metres, parameter.low, parameter.high);
      break;
    case ParameterKind::toggle:
      if (toggle_field(parameter.label, on)) value = on ? 1 : 0;
      break;
    case ParameterKind::choice:
      if (choice_field(parameter.label, whole, parameter.words)) value = whole;
      break;
  }
  return value != before;
}

/// The ends of a long run are too small to find by eye.
void offer_ends(Desk& desk) {
  constexpr auto ends = std::to_array<std::string_view>({"First piece", "Last piece"});
  int end = -1;
  if (!button_field("Go to", end, ends)) return;
  desk.editor.attempt([&] {
    const int id = end == 0 ? desk.subject.ids->front() : desk.subject.ids->back();
    const Document& document = desk.editor.document();
    const Aabb box = bounds_of(bounds_of(document.shapes[document.bodies[id].shape]), pose_of(desk.editor.state(id)));
    const Body& first = document.bodies[desk.subject.ids->front()];
    const float margin = max(7 * greatest(size_of(bounds_of(document.shapes[first.shape]))), greatest(size_of(box)));
    look_at(desk, inflate(box, margin));
    desk.editor.camera.target = centre(box);
  });
}

}  // namespace

void show_generator_properties(Desk& desk, int id, Generator& generator) {
  if (!section("Generator")) return;
  const bool was_drawn = !generator.path.empty();
  bool changed = false;
  for (std::size_t index = 0; const Parameter& parameter : kind_of(generator.type).parameters) {
    double& value = generator.values[index++];
    if (parameter.key == (was_drawn ? "course" : "fit") || !parameter_field(parameter, value)) continue;
    changed = true;
    // A drawn path sets its own count, until another is asked for.
    if (was_drawn && parameter.key == "count") generator.set("fit", 1);
  }
  if (changed) desk.edit_from_widget([&] { set_generator(desk.editor, id, generator); });
  offer_ends(desk);
  action_button(desk, "Break into pieces", true, ImGui::GetContentRegionAvail().x);
}

}  // namespace topple::app
