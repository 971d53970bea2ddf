// The real window in this process, on a stand-in for a GPU that fails.
#include "app/window/session.h"

#include <cstdlib>
#include <thread>

#include "app/editor/edits.h"
#include "app/editor/selection.h"
#include "engine/scene/library.h"
#include "tests/app/window/failing_backend.h"
#include "tests/support/process.h"
#include "tests/support/running.h"
#include "tests/support/scratch.h"

namespace topple::app {
namespace {

/// Sets or unsets a variable of the environment while it lives.
class Variable {
 public:
  Variable(const char* name, const std::optional<std::string>& value) : name_(name) {
    if (const char* old = std::getenv(name)) old_ = old;
    set(value);
  }
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;
  ~Variable() { set(old_); }

 private:
  void set(const std::optional<std::string>& value) const {
    value ? setenv(name_, value->c_str(), 1) : unsetenv(name_);
  }

  const char* name_;
  std::optional<std::string> old_;
};

/// A key that comes as one screen gives way to the next is lost, so it presses them until they have had their effect.
void press_until(const std::vector<std::string>& keys, const std::function<bool()>& is_done) {
  std::vector<std::string> words{"xdotool", "key", "--delay", "100"};
  words.insert(words.end(), keys.begin(), keys.end());
  while (!is_done()) run_process(words, ".");
}

int breakdowns() {
  const char* count = std::getenv("TOPPLE_TEST_BREAKDOWNS");
  return count != nullptr ? std::stoi(count) : 4;
}

void break_and_rescue(Fuse& fuse, const std::atomic<bool>& has_ended) {
  for (int i = 0; i < breakdowns(); ++i) {
    const int blows = fuse.blows();
    const bool is_of_gpu = i % 2 == 0;
    fuse.blow_at(1 + (i * 37) % 151, is_of_gpu ? Fuse::Failure::gpu_memory : Fuse::Failure::host_memory);
    press_until({"t", "m", "i", "F3", "Right"}, [&] { return fuse.blows() > blows; });
    const int calls = fuse.calls();
    press_until({is_of_gpu ? "g" : "Return"}, [&] { return fuse.calls() > calls; });
  }
  const int blows = fuse.blows();
  fuse.blow_at(20, Fuse::Failure::gpu_lost);
  press_until({"Right"}, [&] { return fuse.blows() > blows; });
  press_until({"Escape", "Return", "Escape", "ctrl+q", "F5", "d"}, [&] { return has_ended.load(); });
}

TEST(Session, OutlivesBreakdownsAndGoesOnWithTheCpuWithItsSceneAndHistory) {
  const Scratch home;
  const VirtualDisplay screen;
  const Variable variables[]{{"DISPLAY", screen.name},
                             {"WAYLAND_DISPLAY", std::nullopt},
                             {"XDG_CONFIG_HOME", home.path()},
                             {"XDG_DATA_HOME", home.path()},
                             {"XDG_STATE_HOME", home.path()}};
  Fuse fuse;
  SwitchableBackend backend(std::make_unique<FailingBackend>(fuse), 1);
  Window window({640, 480});
  Editor editor(backend, Project(make_built_in("tower:2")), {.source = "tower:2"}, {});
  editor.single_step();
  add(editor, document_of(SphereShape{}, {.start = {.position = {3, 1, 0}}}), "Ball");
  select_none(editor);
  editor.single_step();

  std::atomic<bool> has_ended = false;
  const std::jthread user([&] { break_and_rescue(fuse, has_ended); });
  EXPECT_NO_THROW(run_session(window, backend, editor, false));
  has_ended = true;

  EXPECT_FALSE(backend.on_gpu());
  EXPECT_FALSE(editor.playback.playing());
  EXPECT_GE(editor.timeline().step(), 2);
  EXPECT_EQ(editor.states().size(), 3);
  EXPECT_EQ(editor.undo_label(), "Ball");
}

}  // namespace
}  // namespace topple::app
