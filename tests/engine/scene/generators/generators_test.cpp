#include <gtest/gtest.h>

#include <algorithm>

#include "engine/math/bounds.h"
#include "engine/scene/generators/dominoes.h"
#include "engine/scene/generators/house.h"
#include "engine/scene/generators/linkage.h"
#include "engine/scene/generators/plank_tower.h"
#include "engine/scene/generators/stacks.h"

namespace topple {
namespace {

Aabb bounds_of(const LaidPiece& box) {
  const Vec3 half = abs(matrix_of(box.rotation)) * std::get<BoxShape>(box.shape).size * 0.5F;
  return shift({-half, half}, narrow(box.position));
}

/// Whether the box's centre lies over the ground or within the bounds of what it rests on.
bool is_borne(const LaidPiece& box, const Layout& layout) {
  constexpr float touch = 1e-5F;
  const Aabb own = bounds_of(box);
  Aabb support;
  for (const LaidPiece& other : layout) {
    const Aabb below = bounds_of(other);
    if (abs(below.high.y - own.low.y) < touch && overlaps(inflate(own, touch), below)) support = merge(support, below);
  }
  const Vec3 foot{centre(own).x, own.low.y - touch, centre(own).z};
  return own.low.y < touch || contains(support, {foot, foot});
}

TEST(Generators, EveryBlockOfAStackIsBorneByThoseBelow) {
  const Vec3 brick{1, 0.5F, 0.5F};
  for (const Layout& layout : {plank_tower(700), wall(4, 5, brick, 0.02), round_tower(12, 4, 2.3, brick),
                               house_walls({13, 6, 12}), house_walls({})}) {
    for (std::size_t i = 0; i < layout.size(); ++i)
      ASSERT_TRUE(is_borne(layout[i], layout)) << i << " of " << layout.size();
  }
}

TEST(Generators, APlankTowerHasAsManyPlanksAsAskedFor) {
  for (const int planks : {2, 58, 60, 998, 10'000}) EXPECT_EQ(plank_tower(planks).size(), planks);
}

TEST(Generators, AWallHasFlushEnds) {
  const Layout layout = wall(3, 2, {1, 0.5F, 0.5F}, 0.1);
  EXPECT_NEAR(bounds_of(layout[3]).low.x, bounds_of(layout[0]).low.x, 1e-6);
  EXPECT_NEAR(bounds_of(layout.back()).high.x, 1.6, 1e-6);
}

TEST(Generators, DominoesKeepTheirSpacingAndFaceAlongASpiral) {
  const Layout line = domino_path(spiral_path(0.3, 0.1, 3), 0.03);
  ASSERT_GE(line.size(), 100);
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Vec3 step = narrow(line[i].position - line[i - 1].position);
    EXPECT_NEAR(dot(step, rotate(line[i - 1].rotation, {1, 0, 0})), 0.03, 1e-4);
  }
}

TEST(Generators, ATippedDominoStandsOnItsEdgeWithItsCentreBeyond) {
  LaidPiece domino = domino_path(std::array{Position{}, Position{0, 0, 1}}, 2).front();
  tip_over(domino);
  EXPECT_NEAR(bounds_of(domino).low.y, 0, 1e-7);
  EXPECT_GT(domino.position.z, toy_domino.x / 2);
}

TEST(Generators, ACapsuleReachesBothPointsInAnyDirection) {
  for (const Position to : {Position{0, 2, 0}, Position{0, -2, 0}, Position{1, -1, 3}}) {
    const LaidPiece link = capsule_between({}, to, 0.1F);
    const Vec3 tip = rotate(link.rotation, up) * (std::get<CapsuleShape>(link.shape).height / 2 + 0.1F);
    EXPECT_NEAR(min(length(narrow(link.position) + tip), length(narrow(link.position) - tip)), 0, 1e-6);
  }
}

TEST(Generators, GlueJoinsEachPairOfBricksThatShareAFace) {
  Scene scene;
  SceneBuilder builder(scene);
  add_layout(builder, wall(3, 2, {1, 0.5F, 0.5F}, 0.01), palettes::brick);
  glue_boxes(scene, 0, {.type = JointType::fixed});
  EXPECT_EQ(scene.joints.size(), 2 + 3 + 6);  // within the two rows, and between them
}

}  // namespace
}  // namespace topple
