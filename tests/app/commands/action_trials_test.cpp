#include "tests/app/commands/command_test.h"

namespace topple {
namespace {

using testing::HasSubstr;
using ActionTrials = CommandTest;

TEST_F(ActionTrials, TheEditorHasARowForEachActionAtTheStartAndInARun) {
  const std::string table = succeed({"bench", "editor:1", "--backend", "cpu", "--threads", "1", "--csv", "rows.csv"});
  for (const std::string action : {"save", "open", "pick", "move", "undo", "drop", "duplicate-all", "run/move",
                                   "run/grab", "run/trails", "run/scrub", "run/resume", "history/undo"}) {
    EXPECT_THAT(table, HasSubstr("editor:1/" + action));
    EXPECT_THAT(scratch.read("rows.csv"), HasSubstr("editor:1/" + action));
  }
}

TEST_F(ActionTrials, TheEditorTakesEachKindOfSizeAndScenesWithNoBodies) {
  const std::string table = succeed({"bench", "editor:generated:8", "editor:grouped:8", "editor:hulls:8",
                                     "editor:empty", "--seconds", "1", "--backend", "cpu", "--threads", "1"});
  for (const std::string row : {"generated:8/generator", "grouped:8/group", "hulls:8/scale", "empty/drop"})
    EXPECT_THAT(table, HasSubstr(row));
}

TEST_F(ActionTrials, ASizeThatIsNoNumberIsRefusedBeforeAnythingIsTimed) {
  EXPECT_THAT(refusal({"bench", "editor:1", "commands:hulls:many"}), HasSubstr("many"));
}

}  // namespace
}  // namespace topple
