#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

#include "app/editor/edits.h"
#include "app/editor/ramp.h"
#include "app/panels/gui.h"
#include "app/panels/properties/fields.h"
#include "app/panels/properties/properties.h"
#include "engine/look/paint.h"

namespace topple::app {
namespace {

constexpr Quantity extent{"m", 1e-4F, 1e4F};

/// Gives every selected body the part of the draft that `part` picks out.
template <class Part>
void share(Desk& desk, const char* what, Part part) {
  desk.edit_from_widget([&] {
    edit_selection(desk.editor, what,
                   [&](Body& body) { std::invoke(part, body) = std::invoke(part, desk.subject.body); });
  });
}

/// A new slope keeps the base, and changes the height.
bool ramp_fields(Shape& shape, Vec3 size) {
  bool changed = vector_field("Size", size, extent);
  if (auto slope = static_cast<float>(std::atan2(size.y, size.x) / radians(1));
      number_field("Slope", slope, {"°", 0.1F, 85, 0.1F})) {
    size.y = clamp(size.x * static_cast<float>(std::tan(radians(slope))), extent.low, extent.high);
    changed = true;
  }
  if (changed) shape = wedge(size);
  return changed;
}

bool shape_fields(Shape& shape) {
  if (const std::optional<Vec3> size = size_of_wedge(shape)) return ramp_fields(shape, *size);
  return std::visit(
      [](auto& kind) {
        bool changed = false;
        if constexpr (requires { kind.size; }) changed |= vector_field("Size", kind.size, extent);
        if constexpr (requires { kind.radius; }) changed |= number_field("Radius", kind.radius, extent);
        if constexpr (requires { kind.height; }) changed |= number_field("Height", kind.height, extent);
        return changed;
      },
      shape);
}

void show_one_body(Desk& desk) {
  Editor& editor = desk.editor;
  Subject& subject = desk.subject;
  if (vector_field("Rotation", subject.degrees, {"°", -360, 360, 0.5F})) {
    const Quat turn = normalise(rotation_of(subject.degrees) * inverse(subject.body.start.rotation));
    desk.edit_from_widget([&] { rotate_selection(editor, subject.pivot, turn); });
  }
  if (subject.primitive && shape_fields(*subject.primitive)) {
    desk.edit_from_widget([&] { reshape_selection(editor, *subject.primitive); });
  }
  if (vector_field("Velocity", subject.body.start.velocity, {"m/s", -1000, 1000, 0.02F})) {
    share(desk, "Velocity", [](Body& body) -> Vec3& { return body.start.velocity; });
  }
  if (vector_field("Spin", subject.body.start.angular_velocity, {"rad/s", -1000, 1000, 0.05F})) {
    share(desk, "Spin", [](Body& body) -> Vec3& { return body.start.angular_velocity; });
  }
}

void show_place(Desk& desk) {
  Subject& subject = desk.subject;
  const bool is_one = subject.ids->size() == 1;
  if (is_one && ImGui::InputText(start_row("Name").c_str(), &subject.body.name)) share(desk, "Rename", &Body::name);
  if (vector_field("Position", subject.position, {"m", -1e5F, 1e5F, 0.001F * desk.view.camera.distance})) {
    desk.edit_from_widget(
        [&] { shift_selection(desk.editor, widen(subject.position) - widen(narrow(subject.pivot))); });
  }
  if (is_one) show_one_body(desk);
  bool pinned = subject.body.motion == Motion::fixed;
  if (toggle_field("Pinned", pinned)) desk.edit_from_widget([&] { pin_selection(desk.editor, pinned); });
  ImGui::SetItemTooltip("A pinned body never moves  (P)");
}

void show_colour(Desk& desk) {
  Colour colour = desk.subject.body.colour.value_or(0xB0B0B0);
  if (!colour_field(colour)) return;
  desk.subject.body.colour = colour;
  desk.edit_from_widget([&] { set_colour(desk.editor, colour); });
}

void show_mass(Desk& desk) {
  Body& body = desk.subject.body;
  if (body.mass) {
    if (number_field("Mass", *body.mass, {"kg", 1e-6F, 1e9F})) share(desk, "Mass", &Body::mass);
  } else if (number_field("Density", body.density, {"kg/m³", 0.01F, 1e6F})) {
    share(desk, "Density", &Body::density);
  }
  bool given = body.mass.has_value();
  if (!toggle_field("Set the mass", given)) return;
  body.mass = given ? std::optional(1.0F) : std::nullopt;
  share(desk, "Mass", &Body::mass);
}

void show_material(Desk& desk) {
  Body& body = desk.subject.body;
  std::array<std::string_view, materials::all.size()> names;
  std::ranges::transform(materials::all, names.begin(), &Material::name);
  const Material* material = material_of(body);
  int index = material != nullptr ? static_cast<int>(material - materials::all.data()) : -1;
  if (button_field("", index, names)) desk.edit_from_widget([&] { set_material(desk.editor, materials::all[index]); });
  show_colour(desk);
  if (int finish = static_cast<int>(finish_of(body)); choice_field("Finish", finish, finish_names)) {
    body.finish = static_cast<Finish>(finish);
    share(desk, "Finish", &Body::finish);
  }
  show_mass(desk);
  if (number_field("Friction", body.surface.friction, {"", 0, 10, 0.005F})) {
    share(desk, "Friction", [](Body& each) -> float& { return each.surface.friction; });
  }
  ImGui::SetItemTooltip(
      "A contact takes the geometric mean of its two surfaces. For a textbook's value, give it to both.");
  if (number_field("Bounce", body.surface.restitution, {"", 0, 1, 0.005F})) {
    share(desk, "Bounce", [](Body& each) -> float& { return each.surface.restitution; });
  }
  ImGui::SetItemTooltip("The restitution. A contact takes the larger of its two surfaces.");
  if (number_field("Air drag", body.linear_damping, {"/s", 0, 1000, 0.005F}))
    share(desk, "Drag", &Body::linear_damping);
  if (number_field("Charge", body.charge, {"C", -1e6F, 1e6F, body.charge == 0 ? 0.01F : 0.004F * abs(body.charge)}))
    share(desk, "Charge", &Body::charge);
}

}  // namespace

void show_body_properties(Desk& desk) {
  if (section("Body")) show_place(desk);
  if (section("Material")) show_material(desk);
}

}  // namespace topple::app
