#include "tests/app/commands/command_test.h"

namespace topple {
namespace {

using EditorBench = CommandTest;

TEST_F(EditorBench, HasARowForEachAction) {
  const std::string table = succeed({"bench", "editor:1", "--backend", "cpu", "--threads", "1", "--csv", "rows.csv"});
  for (const std::string action : {"save", "open", "pick", "move", "undo", "drop", "scrub", "resume"}) {
    EXPECT_THAT(table, testing::HasSubstr("editor:1/" + action));
    EXPECT_THAT(scratch.read("rows.csv"), testing::HasSubstr("editor:1/" + action));
  }
}

}  // namespace
}  // namespace topple
