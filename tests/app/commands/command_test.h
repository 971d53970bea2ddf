// Drives the built program from outside, in a folder of its own.
#pragma once

#include <gmock/gmock.h>

#include <algorithm>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace topple {

class CommandTest : public testing::Test {
 protected:
  Finished attempt(std::vector<std::string> words) const {
    words.insert(words.begin(), TOPPLE_PROGRAM);
    return run_process(words, scratch.path());
  }

  /// Returns standard output.
  std::string succeed(const std::vector<std::string>& words) const {
    const Finished finished = attempt(words);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out;
  }

  /// Expects status 2 and one line, which it returns.
  std::string refusal(const std::vector<std::string>& words) const {
    const Finished finished = attempt(words);
    EXPECT_EQ(finished.status, 2) << finished.err;
    EXPECT_EQ(std::ranges::count(finished.err, '\n'), 1) << finished.err;
    EXPECT_EQ(finished.out, "");
    return finished.err;
  }

  Scratch scratch;
};

}  // namespace topple
