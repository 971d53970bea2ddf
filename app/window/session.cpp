#include "app/window/session.h"

#include <condition_variable>
#include <mutex>
#include <thread>

#include "app/commands/stop_signals.h"
#include "app/files/user_folders.h"
#include "app/tell.h"
#include "app/window/rescue_screen.h"
#include "app/window/sandbox_window.h"
#include "engine/breakdown.h"

namespace topple::app {
namespace {

using Choice = RescueScreen::Choice;
using Trouble = RescueScreen::Trouble;

constexpr std::chrono::milliseconds between_looks{200};
constexpr std::chrono::seconds time_to_close{20};
constexpr std::size_t least_history_bytes = 100'000'000;

/// Wakes a sleeping window when a stop signal comes, and lets the signal end one that is too busy to close.
void watch_for_stop_signal(const std::stop_token& session_ended) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any alarm;
  const auto sleeps_through = [&](auto time) {
    return !alarm.wait_for(lock, session_ended, time, [&] { return session_ended.stop_requested(); });
  };
  while (!platform::is_stop_signal_waiting()) {
    if (!sleeps_through(between_looks)) return;
  }
  Window::wake();
  if (sleeps_through(time_to_close)) platform::release_stop_signals();
}

class Session {
 public:
  Session(Window& window, SwitchableBackend& backend, Editor& editor)
      : window_(&window), backend_(&backend), editor_(&editor), files_(editor, backend, state_folder()) {}

  void run(bool offers_gallery) {
    std::optional<Trouble> trouble = work(Choice::same_backend, {.offers_gallery = offers_gallery});
    while (trouble) {
      const Choice choice = rescue(*trouble);
      if (choice == Choice::leave) break;
      trouble = work(choice, {.camera = editor_->camera, .most_history_bytes = most_history_bytes_});
    }
    if (platform::is_stop_signal_waiting() && files_.safety_net().leave_copy())
      tell("stopped; the next start will offer the unsaved work");
  }

 private:
  /// Until the user quits, or there is a breakdown.
  std::optional<Trouble> work(Choice choice, const SandboxWindow::Opening& opening) {
    try {
      if (choice == Choice::cpu) backend_->flip();
      static_cast<void>(editor_->simulation());
      SandboxWindow(*window_, *backend_, *editor_, files_, canvas_, opening).run();
      return std::nullopt;
    } catch (const std::exception& error) {
      if (is_breakdown(error)) return Trouble(error, backend_->on_gpu());
      files_.safety_net().copy_now();
      throw;
    }
  }

  Choice rescue(const Trouble& trouble) {
    // The history is the one large thing on the host that can shrink at no loss.
    if (trouble.is_of_host) {
      most_history_bytes_ = std::max(editor_->timeline().bytes() / 2, least_history_bytes);
      editor_->set_history_budget(most_history_bytes_);
    }
    editor_->drop_simulation();
    files_.safety_net().copy_now();  // a GPU that is lost may take the window with it
    editor_->notices = {};
    static_cast<void>(glGetError());  // or the new renderer would take an old one for its own
    return RescueScreen(*window_, *editor_, files_, canvas_, trouble).run();
  }

  Window* window_;
  SwitchableBackend* backend_;
  Editor* editor_;
  Files files_;
  Canvas canvas_;
  std::size_t most_history_bytes_ = SIZE_MAX;
};

}  // namespace

void run_session(Window& window, SwitchableBackend& backend, Editor& editor, bool offers_gallery) {
  platform::survive_closed_pipes();
  const HeldStopSignals signals;
  const std::jthread watcher(watch_for_stop_signal);
  Session(window, backend, editor).run(offers_gallery);
}

}  // namespace topple::app
