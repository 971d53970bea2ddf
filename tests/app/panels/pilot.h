// Works the editor's interface as a user does, through real Dear ImGui frames, with no window.
#pragma once

#include <gtest/gtest.h>
#include <imgui_internal.h>

#include <algorithm>
#include <functional>

#include "app/files/files.h"
#include "app/panels/gui.h"
#include "app/panels/workbench.h"
#include "app/render/headless_context.h"
#include "tests/support/scratch.h"

namespace topple::app {

class Pilot {
 public:
  static constexpr ImVec2 screen{1280, 800};

  explicit Pilot(Scene scene = {}) : editor(*backend, std::move(scene), {.source = "empty"}, {}) {
    editor.playback.set_playing(false);
    frames(2);
  }

  /// Each is a sixtieth of a second. A scene that is playing takes no steps unless `with_time`.
  void frames(int count, bool with_time = false) {
    for (int i = 0; i < count; ++i) {
      ImGui::GetIO().DisplaySize = screen;
      gui_.begin_frame(1);
      bench.show();
      bench.use_tools();
      bench.advance(with_time || !editor.playback.playing() ? 1.0 / 60 : 0);
      ImGui::EndFrame();
    }
  }

  void move_to(Pixel pixel) {
    const int x = static_cast<int>(std::lround(pixel.x));
    const int y = static_cast<int>(std::lround(pixel.y));
    ImGui::GetIO().AddMousePosEvent(static_cast<float>(x), static_cast<float>(y));
    sent({"mousemove", std::to_string(x), std::to_string(y)});
  }
  void button(bool down, ImGuiMouseButton which = ImGuiMouseButton_Left) {
    ImGui::GetIO().AddMouseButtonEvent(which, down);
    sent({down ? "mousedown" : "mouseup", std::array{"1", "3", "2"}[which]});
  }
  void click(Pixel pixel, int times = 1) {
    move_to(pixel);
    for (int i = 0; i < 2 * times; ++i) button(i % 2 == 0);
    frames(20);  // or the next would be a double click
  }
  void drag(std::initializer_list<Pixel> path, ImGuiMouseButton which = ImGuiMouseButton_Left) {
    for (const Pixel& pixel : path) {
      move_to(pixel);
      if (&pixel == path.begin()) button(true, which);
    }
    button(false, which);
    frames(20);
  }
  void hold(ImGuiKey key, bool down) {
    ImGui::GetIO().AddKeyEvent(key, down);
    frames(1);
  }
  /// `x_name` is what X11 calls the chord, for the echo.
  void press(ImGuiKeyChord chord, const char* x_name = "") {
    for (const bool down : {true, false}) {
      for (const ImGuiKey modifier : {ImGuiMod_Ctrl, ImGuiMod_Shift, ImGuiMod_Alt}) {
        ImGui::GetIO().AddKeyEvent(modifier, down && (chord & modifier) != 0);
      }
      hold(static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_), down);
    }
    sent({"key", x_name});
  }
  void type(const std::string& text) {
    ImGui::GetIO().AddInputCharactersUTF8(text.c_str());
    sent({"type", text});
  }
  /// Clicks a field of the inspector, and enters a value.
  void enter(const std::string& field, const std::string& text) {
    click(find("sidebar/properties", "##" + field));
    type(text);
    press(ImGuiKey_Enter, "Return");
  }

  /// Sweeps the cursor over the window whose name starts so, until it is on the widget. Throws if it never is.
  Pixel find(std::string_view window_name, const std::string& widget, std::optional<int> scope = {}) {
    const auto& windows = ImGui::GetCurrentContext()->Windows;
    const auto* found = std::ranges::find_if(windows, [&](const ImGuiWindow* window) {
      return window->Active && std::string_view(window->Name).starts_with(window_name) &&
             std::ranges::count(std::string_view(window->Name), '/') == std::ranges::count(window_name, '/');
    });
    if (found == windows.end()) throw std::runtime_error("no window is named " + std::string(window_name));
    ImGuiID seed = (*found)->ID;
    if ((*found)->MenuBarHeight > 0) seed = ImHashStr("##MenuBar", 0, seed);
    if (scope) seed = ImHashData(&*scope, sizeof(int), seed);
    return sweep((*found)->Rect(), ImHashStr(widget.c_str(), 0, seed), widget);
  }

  [[nodiscard]] Pixel at(Vec3 point) const { return desk.view.pixel_of(point).value_or(Pixel(-1)); }
  [[nodiscard]] Vec3 place_of(int body) { return narrow(editor.state(body).position); }
  [[nodiscard]] long body_count() const { return std::ranges::count(editor.document().tags, false, &BodyTag::removed); }

  Scratch scratch;
  std::unique_ptr<Backend> backend = open_cpu_backend(1);
  Editor editor;
  Files files{editor, *backend, scratch.path("state")};
  Workbench bench{editor, files, scratch.path("groups")};
  Desk& desk = bench.desk;
  /// Hears each input as the words for xdotool, so that a real window can be put through the same.
  std::function<void(std::vector<std::string>)> echo;

 private:
  void sent(std::vector<std::string> words) {
    frames(3);
    if (echo) echo(std::move(words));
  }

  Pixel sweep(ImRect area, ImGuiID id, const std::string& name) {
    for (int y = static_cast<int>(area.Min.y) + 4; y < static_cast<int>(area.Max.y); y += 13) {
      for (int x = static_cast<int>(area.Min.x) + 4; x < static_cast<int>(area.Max.x); x += 19) {
        ImGui::GetIO().AddMousePosEvent(static_cast<float>(x), static_cast<float>(y));
        frames(1);
        if (ImGui::GetCurrentContext()->HoveredId == id) return {x, y};
      }
    }
    throw std::runtime_error("the cursor cannot reach " + name);
  }

  HeadlessContext context_;
  Gui gui_;
};

}  // namespace topple::app
