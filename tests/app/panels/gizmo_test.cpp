#include "app/panels/tools/gizmo.h"

#include <gtest/gtest.h>

namespace topple::app {
namespace {

constexpr Vec3 middle{1, 2, -1};
const ViewFrame view{{.target = {0, 1, 0}, .distance = 12}, {200, 60}, {1000, 700}};

Pixel at(Vec3 offset) { return view.pixel_of(middle + offset).value_or(Pixel(0)); }

GizmoChange drag(GizmoKind kind, Handle handle, Pixel from, Pixel to) {
  return Gizmo{kind, {middle}}.drag(handle, from, to, view).value_or(GizmoChange{});
}

TEST(Gizmo, AnArmFollowsTheCursorAlongItsAxisOnly) {
  for (const Handle handle : {Handle::x, Handle::y, Handle::z}) {
    const Vec3 axis = unit_axis(static_cast<int>(handle));
    EXPECT_LT(length(drag(GizmoKind::move, handle, at(axis), at(axis * 2.5F)).shift - axis * 1.5F), 1e-3);
    EXPECT_EQ(length(cross(drag(GizmoKind::move, handle, at(axis), at({1, 1, 1})).shift, axis)), 0);
  }
}

TEST(Gizmo, TheMiddleSlidesOnTheLevelAndNotPastTheHorizon) {
  EXPECT_LT(length(drag(GizmoKind::move, Handle::middle, at({}), at({2, 0, 1})).shift - Vec3{2, 0, 1}), 1e-3);
  EXPECT_FALSE((Gizmo{GizmoKind::move, {middle}}.drag(Handle::middle, at({}), at({0, 6, 0}), view)));
}

TEST(Gizmo, ARingTurnsByTheAngleThatTheCursorSweeps) {
  const GizmoChange change = drag(GizmoKind::rotate, Handle::y, at({0, 0, 1}), at({1, 0, 1}));
  EXPECT_NEAR(change.radians, pi / 4, 1e-3);
  EXPECT_EQ(change.axis, (Vec3{0, 1, 0}));
}

TEST(Gizmo, DraggingTwiceAsFarOutDoublesOneSideAndNeverTurnsItInsideOut) {
  const Pixel tip = at({1, 0, 0});
  EXPECT_LT(length(drag(GizmoKind::scale, Handle::x, tip, 2.0F * tip - at({})).scale - Vec3{2, 1, 1}), 1e-3);
  EXPECT_GT(drag(GizmoKind::scale, Handle::x, tip, at({-3, 0, 0})).scale.x, 0);
}

TEST(Gizmo, EachHandleIsFoundWhereItIsDrawn) {
  for (const GizmoKind kind : {GizmoKind::move, GizmoKind::rotate, GizmoKind::scale}) {
    const Gizmo gizmo{kind, {middle}};
    for (const Handle handle : {Handle::x, Handle::y, Handle::z}) {
      const std::vector<Pixel> line = gizmo.outline(handle, view);
      ASSERT_FALSE(line.empty());
      EXPECT_EQ(gizmo.handle_at(line[line.size() / 7], view), handle);
    }
    EXPECT_FALSE(gizmo.handle_at(at({}) + Pixel(200, 0), view));
  }
}

TEST(Gizmo, SnappingRoundsToCellsAndFifteenDegrees) {
  const GizmoChange change = snapped({.shift = {0.26F, 0, -0.6F}, .radians = 0.5F, .scale = {1.24F, 1, 0.01F}}, 0.25F);
  EXPECT_EQ(change.shift, (Vec3{0.25F, 0, -0.5F}));
  EXPECT_FLOAT_EQ(change.radians, pi / 6);
  EXPECT_EQ(change.scale, (Vec3{1.2F, 1, 0.1F}));
}

}  // namespace
}  // namespace topple::app
