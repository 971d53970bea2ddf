#include "app/panels/actions.h"

#include <algorithm>
#include <array>

#include "app/panels/mouse.h"

namespace topple::app {
namespace {

void cancel(Desk& desk) {
  desk.dragged_toy = nullptr;
  desk.shows_help = false;
  desk.editor.notices.dismiss_errors();
}

constexpr auto all_actions = std::to_array<Action>({
    {ImGuiKey_Space, "Space", "Play or pause",
     [](Desk& desk) { desk.editor.playback.set_playing(!desk.editor.playback.playing()); }},
    {ImGuiKey_Period, "Full stop", "Take one step", [](Desk& desk) { desk.editor.single_step(); }, true},
    {ImGuiKey_R, "R", "Go back to the start, keeping what you dropped in", [](Desk& desk) { desk.editor.reset(); }},
    {ImGuiKey_1, "1", "Grab and throw with the left button", [](Desk& desk) { desk.tool = Tool::grab; }},
    {ImGuiKey_2, "2", "Shoot with the left button", [](Desk& desk) { desk.tool = Tool::shoot; }},
    {ImGuiKey_B, "B", "Shoot a ball at the cursor",
     [](Desk& desk) { desk.editor.shoot(mouse_ray(desk.editor.camera)); }},
    {ImGuiKey_F, "F", "Bring everything into view", [](Desk& desk) { desk.editor.frame_scene(); }},
    {ImGuiKey_T, "T", "Show or hide the timings", [](Desk& desk) { desk.shows_timings = !desk.shows_timings; }},
    {ImGuiKey_H, "H", "Show or hide all panels", [](Desk& desk) { desk.shows_panels = !desk.shows_panels; }},
    {ImGuiKey_F12, "F12", "Save a screenshot", [](Desk& desk) { desk.screenshot = Screenshot::window; }},
    {ImGuiMod_Shift | ImGuiKey_F12, "Shift+F12", "Save a screenshot without the panels",
     [](Desk& desk) { desk.screenshot = Screenshot::scene_only; }},
    {ImGuiMod_Ctrl | ImGuiKey_S, "Ctrl+S", "Save the scene as it stands, to a new file",
     [](Desk& desk) { desk.editor.save("."); }},
    {ImGuiKey_F1, "F1", "Show or hide the help", [](Desk& desk) { desk.shows_help = !desk.shows_help; }},
    {ImGuiKey_Escape, "Esc", "Cancel a drag, or dismiss an error", cancel},
    {ImGuiMod_Ctrl | ImGuiKey_Q, "Ctrl+Q", "Quit", [](Desk& desk) { desk.quit(); }},
});

}  // namespace

std::span<const Action> actions() { return all_actions; }

const Action& action_for(ImGuiKeyChord keys) { return *std::ranges::find(all_actions, keys, &Action::keys); }

void run_shortcuts(Desk& desk) {
  if (ImGui::GetIO().WantTextInput || desk.after_question) return;
  // In a slow frame, a key can go down and its modifier come up again.
  ImGuiKeyChord modifiers = ImGui::GetIO().KeyMods;
  for (const ImGuiKey modifier : {ImGuiMod_Ctrl, ImGuiMod_Shift}) {
    if (ImGui::IsKeyReleased(modifier)) modifiers |= modifier;
  }
  for (const Action& action : all_actions) {
    const bool modifiers_match = modifiers == (action.keys & ImGuiMod_Mask_);
    if (modifiers_match && ImGui::IsKeyPressed(static_cast<ImGuiKey>(action.keys & ~ImGuiMod_Mask_), action.repeats)) {
      desk.editor.attempt([&] { action.run(desk); });
    }
  }
}

}  // namespace topple::app
