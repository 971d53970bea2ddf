#include "app/files/safety_net.h"

#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "app/editor/edits.h"
#include "engine/scene/library.h"
#include "tests/support/scratch.h"

namespace topple::app {
namespace {

/// One running program.
struct Copy {
  explicit Copy(const Scratch& scratch) : net(editor, scratch.path("state")) {}

  void build() { add(editor, document_of(BoxShape{}, {})); }
  void pass(std::chrono::seconds time) {
    now += time;
    for (net.keep_up(now); net.is_writing(); net.keep_up(now)) std::this_thread::yield();
  }

  std::unique_ptr<Backend> backend = open_cpu_backend(1);
  Editor editor{*backend, {}, {.source = "empty"}, {}};
  SafetyNet net;
  SafetyNet::Clock::time_point now = SafetyNet::Clock::now();
};

class Autosaving : public testing::Test {
 protected:
  /// Leaves what a program does that is killed with this scene unsaved.
  void crash_with(const char* scene) const {
    const pid_t doomed = fork();
    if (doomed == 0) {
      const AutosaveFolder folder = AutosaveFolder::make(scratch.path("state/autosave"));
      folder.write(make_built_in(scene), scene);
      static_cast<void>(std::raise(SIGKILL));
    }
    waitpid(doomed, nullptr, 0);
  }

  Scratch scratch;
};

TEST_F(Autosaving, WorkComesBackAfterACrashAndIsStillUnsaved) {
  crash_with("tower:3");
  Copy next(scratch);
  ASSERT_TRUE(next.net.has_offer());
  next.net.recover();
  EXPECT_EQ(next.editor.document().bodies.size(), 3);
  EXPECT_EQ(next.editor.source(), "tower:3");
  EXPECT_TRUE(next.editor.has_unsaved_work());
}

TEST_F(Autosaving, TheLatestEditsOutliveAnErrorThatEndsTheProgram) {
  const auto run = [&] {
    Copy failing(scratch);
    for (int i = 0; i < 2; ++i) {
      failing.build();
      failing.pass(SafetyNet::interval);
    }
    throw std::runtime_error("the device was lost");
  };
  EXPECT_THROW(run(), std::runtime_error);
  Copy next(scratch);
  ASSERT_TRUE(next.net.has_offer());
  next.net.recover();
  EXPECT_EQ(next.editor.document().bodies.size(), 2);
}

TEST_F(Autosaving, ARunningCopysWorkIsNotOfferedAndAnOrderlyEndLeavesNothing) {
  {
    Copy first(scratch);
    first.build();
    first.pass({});
    EXPECT_FALSE(Copy(scratch).net.has_offer());
    EXPECT_FALSE(std::filesystem::is_empty(scratch.path("state/autosave")));
  }
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path("state/autosave")));
}

TEST_F(Autosaving, EachCrashIsOfferedToOneCopyUntilItIsDiscarded) {
  crash_with("tower:2");
  {
    const Copy first(scratch);
    EXPECT_TRUE(first.net.has_offer());
    EXPECT_FALSE(Copy(scratch).net.has_offer());
  }
  crash_with("tower:3");
  Copy later(scratch);
  later.net.discard_offer();
  ASSERT_TRUE(later.net.has_offer());
  later.net.discard_offer();
  EXPECT_FALSE(later.net.has_offer());
}

TEST_F(Autosaving, OtherUsersCannotReadTheCopy) {
  const AutosaveFolder folder = AutosaveFolder::make(scratch.path("autosave"));
  EXPECT_EQ(std::filesystem::status(folder.scene_file().parent_path()).permissions(),
            std::filesystem::perms::owner_all);
}

TEST_F(Autosaving, SavingRemovesTheCopy) {
  Copy copy(scratch);
  copy.build();
  copy.pass({});
  copy.editor.save_as(scratch.path("kept.topple"));
  copy.pass({});
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path("state/autosave")));
}

TEST_F(Autosaving, AFailureIsReportedOnce) {
  scratch.write("state", "a file where the folder should be");
  Copy copy(scratch);
  copy.build();
  for (int i = 0; i < 3; ++i) copy.pass(SafetyNet::interval);
  ASSERT_EQ(copy.editor.notices.shown().size(), 1);
  EXPECT_THAT(copy.editor.notices.shown()[0].text, testing::HasSubstr("Autosave failed"));
}

}  // namespace
}  // namespace topple::app
