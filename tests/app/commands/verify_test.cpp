#include "tests/app/commands/command_test.h"

namespace topple {
namespace {

using testing::HasSubstr;

using Verify = CommandTest;

std::string hash_in(const std::string& summary) { return summary.substr(summary.rfind("hash ")); }

TEST_F(Verify, ComparingCheckingAndTracingAllEndAtTheUsualHash) {
  const std::string usual = hash_in(succeed({"simulate", "mixed:2", "--steps", "20"}));
  const std::string verdict = succeed({"simulate", "mixed:2", "--steps", "20", "--verify"});
  EXPECT_THAT(verdict, HasSubstr("agree for 20 steps"));
  EXPECT_EQ(hash_in(verdict), usual);
  const Finished traced = attempt({"simulate", "mixed:2", "--steps", "20", "--checked", "--watch", "9"});
  EXPECT_EQ(hash_in(traced.out), usual);
  EXPECT_THAT(traced.err, HasSubstr("step 20, kernel \"move bodies\": placements: "));
}

TEST_F(Verify, AMissingBodyOrABadConditionIsBadInput) {
  const Finished missing = attempt({"simulate", "tower:3", "--watch", "3"});
  EXPECT_EQ(missing.status, 2);
  EXPECT_THAT(missing.err, HasSubstr("--watch 3: bodies count from 0, and there are 3"));
  const Finished misspelt = attempt({"simulate", "tower:3", "--watch", "0", "--when", "velocities.linear.q < 1"});
  EXPECT_EQ(misspelt.status, 2);
  EXPECT_THAT(misspelt.err, HasSubstr("--when: velocities has no column"));
}

}  // namespace
}  // namespace topple
