#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <string>

#include "app/files/files.h"
#include "app/panels/gui.h"
#include "app/window/window.h"

namespace topple::app {

/// What the window shows after a breakdown: its last picture, and the ways on. It needs no simulation.
class RescueScreen {
 public:
  enum class Choice : std::uint8_t { leave, same_backend, cpu };

  struct Trouble {
    Trouble(const std::exception& error, bool on_gpu);

    const char* title = "Topple ran out of memory";
    std::string cause;
    bool is_of_host = true;
    bool offers_cpu = false;
    bool offers_retry = true;
  };

  /// All of these must outlive it.
  RescueScreen(Window& window, Editor& editor, Files& files, const Canvas& backdrop, Trouble trouble);

  /// Until the user has chosen.
  Choice run();

 private:
  void frame();
  void show_question();
  void show_ways_on();
  void show_other_ways();
  void present();

  Window* window_;
  Editor* editor_;
  Files* files_;
  const Canvas* backdrop_;
  Trouble trouble_;
  Gui gui_;
  GuiInput input_;
  std::optional<Choice> choice_;
};

}  // namespace topple::app
