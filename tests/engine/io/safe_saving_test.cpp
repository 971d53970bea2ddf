// What becomes of a saved scene when the next save goes wrong.
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <random>

#include "engine/scene/file/scene_file.h"
#include "engine/scene/library.h"
#include "tests/support/scratch.h"

namespace topple {
namespace {

TEST(Saving, KillingItAtRandomMomentsLeavesOneWholeScene) {
  const Scratch scratch;
  const std::string path = scratch.path("work.topple");
  const std::array scenes{make_built_in("pile:4"), make_built_in("pile:5")};
  std::vector<std::string> saves;
  for (const Scene& scene : scenes) {
    write_scene_file(path, scene);
    saves.push_back(scratch.read("work.topple"));
  }
  std::mt19937 random(1);
  for (int trial = 0; trial < 100; ++trial) {
    const pid_t saver = fork();
    ASSERT_GE(saver, 0);
    if (saver == 0) {
      for (std::size_t i = 0;; ++i) write_scene_file(path, scenes[i % 2]);
    }
    usleep(random() % 20'000);
    kill(saver, SIGKILL);
    waitpid(saver, nullptr, 0);
    const std::string found = scratch.read("work.topple");
    ASSERT_TRUE(found == saves[0] || found == saves[1]) << trial;
  }
}

/// A limit on the size of files fails a write part of the way through, as a full disk does.
[[noreturn]] void save_with_room_for(rlim_t bytes, const std::string& path, const Scene& scene) {
  const rlimit room{bytes, bytes};
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  setrlimit(RLIMIT_FSIZE, &room);
  try {
    write_scene_file(path, scene);
  } catch (const std::system_error&) {
    _exit(1);
  }
  _exit(0);
}

TEST(Saving, RunningOutOfRoomIsReportedAndLeavesTheLastSave) {
  const Scratch scratch;
  const std::string path = scratch.write("work.topple", "the last save");
  const Scene scene = make_built_in("pile:5");
  for (const rlim_t room : {std::size_t{0}, std::size_t{5000}, format_scene(scene).size() - 1}) {
    const pid_t saver = fork();
    if (saver == 0) save_with_room_for(room, path, scene);
    int status = 0;
    waitpid(saver, &status, 0);
    EXPECT_EQ(WEXITSTATUS(status), 1) << room;
    EXPECT_EQ(scratch.read("work.topple"), "the last save");
    EXPECT_EQ(scratch.file_count(), 1);
  }
}

}  // namespace
}  // namespace topple
