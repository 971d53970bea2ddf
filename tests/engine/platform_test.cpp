#include "engine/platform.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "tests/support/scratch.h"

namespace topple::platform {
namespace {

void stop_with_an_older_thread() {
  static_cast<void>(std::signal(SIGTERM, SIG_DFL));
  std::thread([] { std::this_thread::sleep_for(std::chrono::hours(1)); }).detach();
  hold_stop_signals();
  kill(getpid(), SIGTERM);
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  while (!is_stop_signal_waiting()) std::this_thread::yield();
  static_cast<void>(std::fputs("files closed", stderr));
  release_stop_signals();
}

TEST(PlatformDeathTest, AHeldStopSignalWaitsEvenIfAThreadBeganEarlierAndThenEndsTheProcess) {
#ifdef __SANITIZE_THREAD__
  GTEST_SKIP() << "ThreadSanitizer gives a signal's handler only a copy of the thread's mask";
#endif
  EXPECT_EXIT(stop_with_an_older_thread(), testing::KilledBySignal(SIGTERM), "files closed");
}

TEST(Platform, AFolderHasOneLockAtATime) {
  const Scratch scratch;
  OpenFile first = lock_folder(scratch.path());
  EXPECT_TRUE(first);
  EXPECT_FALSE(lock_folder(scratch.path()));
  first.reset();
  EXPECT_TRUE(lock_folder(scratch.path()));
}

}  // namespace
}  // namespace topple::platform
