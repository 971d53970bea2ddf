#include "engine/io/number.h"

#include <gtest/gtest.h>

namespace topple {
namespace {

TEST(NumberInText, MustBeTheWholeTextAndInRange) {
  EXPECT_EQ(number_in("100", 1, 100), 100);
  EXPECT_EQ(number_in<double>("-2.5e1"), -25);
  for (const char* text : {"", "0", "101", "7x", " 7", "1.5", "99999999999"})
    EXPECT_EQ(number_in(text, 1, 100), std::nullopt) << text;
  for (const char* text : {"nan", "inf", "1e999"}) EXPECT_EQ(number_in<double>(text), std::nullopt) << text;
}

}  // namespace
}  // namespace topple
