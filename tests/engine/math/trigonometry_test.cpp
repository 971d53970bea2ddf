#include "engine/math/trigonometry.h"

#include <gtest/gtest.h>

namespace topple {
namespace {

TEST(Trigonometry, SineAndCosineMatchTheCLibrary) {
  for (int i = -2000; i <= 2000; ++i) {
    const double angle = i * 0.00731;
    EXPECT_NEAR(sin_cos(angle).sin, std::sin(angle), 2e-15);
    EXPECT_NEAR(sin_cos(angle).cos, std::cos(angle), 2e-15);
  }
}

TEST(Trigonometry, AngleOfInvertsThemInEveryQuadrant) {
  for (int i = -314; i <= 314; ++i) {
    const float angle = static_cast<float>(i) / 100;
    EXPECT_NEAR(angle_of(3 * std::cos(angle), 3 * std::sin(angle)), angle, 1e-6);
  }
}

}  // namespace
}  // namespace topple
