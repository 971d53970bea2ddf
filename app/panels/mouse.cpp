#include "app/panels/mouse.h"

#include <imgui.h>

#include <cmath>

namespace topple::app {
namespace {

float screen_aspect() { return ImGui::GetIO().DisplaySize.x / ImGui::GetIO().DisplaySize.y; }

/// From pixels, with Y down, to the camera's units.
glm::vec2 on_screen(ImVec2 pixels) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  return {2 * pixels.x / size.x, -2 * pixels.y / size.y};
}

bool is_over_scene() {
  constexpr auto any_panel = ImGuiHoveredFlags_AnyWindow | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem;
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  return !ImGui::IsWindowHovered(any_panel) && ImGui::IsMouseHoveringRect({}, size, false);
}

/// Whether a drag that began in the scene goes on. It counts the frame of its release, which may bring a last move.
bool drags_in_scene(ImGuiMouseButton button) {
  const bool held = ImGui::IsMouseDown(button) || ImGui::IsMouseReleased(button);
  return held && !ImGui::IsMouseClicked(button) && !ImGui::GetIO().MouseDownOwned[button];
}

void carry_toy(Desk& desk) { desk.dragged_toy = nullptr; }

void use_tool(Desk& desk) {
  Editor& editor = desk.editor;
  const Ray ray = mouse_ray(editor.camera);
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !ImGui::GetIO().WantCaptureMouse) {
    const bool pans = ImGui::GetIO().KeyShift;
    if (desk.tool == Tool::shoot && !pans) editor.shoot(ray);
    desk.orbiting = pans || (desk.tool == Tool::grab && !editor.grab(ray));
  }
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left))
    editor.drag(ray);
  else
    editor.release();
}

void move_camera(Desk& desk) {
  const ImGuiIO& io = ImGui::GetIO();
  Camera& camera = desk.editor.camera;
  const glm::vec2 moved = on_screen(io.MouseDelta);
  const bool turns = (desk.orbiting && drags_in_scene(ImGuiMouseButton_Left)) || drags_in_scene(ImGuiMouseButton_Right);
  if (drags_in_scene(ImGuiMouseButton_Middle) || (turns && io.KeyShift)) {
    camera.pan(moved, screen_aspect());
  } else if (turns) {
    camera.orbit(-1.6F * moved.x * screen_aspect(), -1.6F * moved.y);
  }
  if (io.MouseWheel != 0 && !io.WantCaptureMouse) desk.editor.zoom(mouse_ray(camera), std::pow(0.86F, io.MouseWheel));
}

}  // namespace

Ray mouse_ray(const Camera& camera) {
  const glm::vec2 cursor = ImGui::IsMousePosValid() ? on_screen(ImGui::GetMousePos()) + glm::vec2(-1, 1) : glm::vec2(0);
  return camera.ray_through(cursor, screen_aspect());
}

void follow_mouse(Desk& desk) {
  desk.editor.attempt([&] {
    move_camera(desk);
    if (desk.dragged_toy != nullptr)
      carry_toy(desk);
    else
      use_tool(desk);
  });
  if (desk.editor.is_holding() || desk.dragged_toy != nullptr) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
}

}  // namespace topple::app
