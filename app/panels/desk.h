// What the panels share: the editor, and the state of the interface itself.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "app/editor/editor.h"

namespace topple::app {

enum class Tool : std::uint8_t { grab, shoot };
enum class Screenshot : std::uint8_t { window, scene_only };

struct Desk {
  Editor& editor;
  StepStats stats;  ///< as of the start of the frame
  Tool tool = Tool::grab;
  float toy_scale = 1;
  const void* dragged_toy = nullptr;
  bool orbiting = false;
  std::optional<Quality> quality;  ///< none to have it chosen
  bool shows_panels = true;
  bool shows_timings = true;
  bool shows_help = false;
  std::map<std::string_view, int> scene_sizes;
  std::string typed_source;

  // The window acts on these after the panels are done.
  std::optional<Screenshot> screenshot;
  bool quitting = false;

  /// What waits for an answer about unsaved work.
  std::function<void()> after_question;

  /// Does something that leaves the scene, but first asks if that would lose work.
  void leave_scene(std::function<void()> action) {
    if (editor.has_unsaved_work())
      after_question = std::move(action);
    else
      editor.attempt(action);
  }
  void open(std::string source) {
    leave_scene([this, source = std::move(source)] { editor.open(source); });
  }
  void quit() {
    leave_scene([this] { quitting = true; });
  }
};

}  // namespace topple::app
