#include "engine/io/isolated.h"

#include <gmock/gmock.h>

#include <cstdlib>

#include "tests/support/refusal.h"

namespace topple {
namespace {

using testing::HasSubstr;

std::string refusal(const std::function<std::string()>& work) {
  return refusal_of([&] { return run_isolated(work, {1, 100'000'000}); });
}

TEST(Isolated, AnAnswerOrARefusalComesBackWhole) {
  const std::string large(3'000'000, '\0');
  EXPECT_EQ(run_isolated([&] { return large + "end"; }, {10, 100'000'000}), large + "end");
  EXPECT_EQ(refusal([]() -> std::string { throw InputError("is wrong"); }), "is wrong");
}

TEST(Isolated, ACrashALoopOrGreedIsOnlyARefusal) {
  EXPECT_THAT(refusal([]() -> std::string { std::abort(); }), HasSubstr("is damaged"));
  EXPECT_THAT(refusal([] { return std::string(1'000'000'000, 'x'); }), HasSubstr("is damaged"));
  const auto endless = [] {
    for (volatile bool going = true; going;) going = true;
    return std::string();
  };
  EXPECT_THAT(refusal(endless), HasSubstr("far longer"));
}

}  // namespace
}  // namespace topple
