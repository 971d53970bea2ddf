#include "engine/collision/cooked_shape.h"

#include <gmock/gmock.h>

#include "engine/error.h"
#include "tests/engine/collision/specimen.h"

namespace topple::specimens {
namespace {

CookedShape cooked(const Shape& shape) {
  HullStore hulls;
  return cook(shape, hulls);
}

/// Per unit of mass, about an axis through the centre of mass.
float inertia_about(const CookedShape& shape, Vec3 axis) {
  const Vec3 principal = unrotate(shape.mass_frame.rotation, axis);
  return dot(principal * principal, shape.inertia_per_mass);
}

void expect_same_mass(const CookedShape& a, const CookedShape& b, double tolerance) {
  EXPECT_NEAR(a.volume / b.volume, 1, tolerance);
  EXPECT_LT(length(a.mass_frame.position - b.mass_frame.position), tolerance);
  Workshop shop;
  for (int i = 0; i < 20; ++i) {
    const Vec3 axis = shop.direction();
    EXPECT_NEAR(inertia_about(a, axis) / inertia_about(b, axis), 1, tolerance);
  }
}

TEST(Cook, PrimitivesHaveTextbookMassesInTheirOwnFrames) {
  const auto expect_mass = [](const Shape& shape, double volume, Vec3 inertia) {
    EXPECT_EQ(cooked(shape).mass_frame, Pose{});
    EXPECT_EQ(cooked(shape).pieces.at(0).pose, Pose{});
    expect_same_mass(cooked(shape), {.volume = volume, .inertia_per_mass = inertia}, 1e-6);
  };
  expect_mass(BoxShape{{1, 2, 3}}, 6, Vec3{13, 10, 5} / 12);
  expect_mass(SphereShape{2}, 32 * pi / 3, splat(1.6F));
  expect_mass(CylinderShape{2, 3}, 12 * pi, {1.75F, 2, 1.75F});
  expect_mass(CapsuleShape{2, 0}, 32 * pi / 3, splat(1.6F));
  expect_mass(CapsuleShape{1, 2}, 10 * pi / 3, {1.21F, 0.46F, 1.21F});
}

TEST(Cook, ACornerOfACubeHasTextbookMass) {
  const CookedShape corner = cooked(HullShape{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}});
  EXPECT_NEAR(corner.volume, 1.0 / 6, 1e-12);
  EXPECT_EQ(corner.mass_frame.position, splat(0.25F));
  EXPECT_NEAR(inertia_about(corner, {1, 0, 0}), 0.075, 1e-7);
  EXPECT_NEAR(inertia_about(corner, normalise(splat(1))), 0.1, 1e-7);
}

TEST(Cook, ATurnedBoxIsTheSameAsAHullAndAsNestedHalves) {
  Workshop shop;
  for (int i = 0; i < 50; ++i) {
    const Pose pose{shop.direction() * 2, shop.rotation()};
    const Vec3 size{shop.between(0.5F, 2), 1, i % 2 == 0 ? 1 : shop.between(0.5F, 2)};
    const CookedShape box{pose, size.x * size.y * size.z, cooked(BoxShape{size}).inertia_per_mass};

    HullShape hull = box_hull(size);
    hull.points.insert(hull.points.end(), {{}, {0, 0.5F, 0}, hull.points[0]});
    for (Vec3& point : hull.points) point = pose * point;
    expect_same_mass(cooked(hull), box, 1e-5);
    EXPECT_EQ(polygons_of(hull).faces.size(), 6U);
    EXPECT_EQ(polygons_of(hull).points.size(), 8U);

    const BoxShape half{{size.x, 0.5F, size.z}};
    const CompoundShape halves{{{half, {{0, 0.25F, 0}}}, {half, {{0, -0.25F, 0}}}}};
    const CookedShape nested = cooked(CompoundShape{{{halves, pose}}});
    expect_same_mass(nested, box, 1e-5);
    EXPECT_LT(length((nested.mass_frame * nested.pieces.at(0).pose).position - pose * Vec3{0, 0.25F, 0}), 1e-5);
  }
}

TEST(Cook, APrismOfAThousandSidesKeepsThemAllAndIsNearlyACylinder) {
  const HullShape hull = prism(1000, 0.5F, 2);
  EXPECT_EQ(polygons_of(hull).faces.size(), 1002U);
  expect_same_mass(cooked(hull), cooked(CylinderShape{0.5F, 2}), 2e-5);
}

TEST(Cook, ManyAtOnceAreTheSameAsOneByOne) {
  std::vector<Shape> shapes;
  for (int sides = 3; sides < 100; ++sides)
    shapes.emplace_back(CompoundShape{{{prism(sides, 1, 1), {}}, {BoxShape{}, {}}, {prism(3, 2, 1), {}}}});
  HullStore together;
  HullStore apart;
  const std::vector<CookedShape> all = cook_all(shapes, together);
  ASSERT_EQ(all.size(), shapes.size());
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const CookedShape one = cook(shapes[i], apart);
    EXPECT_EQ(all[i].volume, one.volume);
    EXPECT_EQ(all[i].pieces[0].convex.hull, 2 * i);
    EXPECT_EQ(all[i].pieces[2].convex.hull, 2 * i + 1);
  }
  EXPECT_EQ(together.corners, apart.corners);
  shapes[70] = HullShape{};
  EXPECT_THROW(cook_all(shapes, together), InputError);
}

TEST(Cook, SolidsWithNoVolumeAreRefused) {
  EXPECT_THROW(cooked(HullShape{}), InputError);
  EXPECT_THROW(cooked(HullShape{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}), InputError);
  EXPECT_THROW(cooked(HullShape{std::vector(9, Vec3{1, 2, 3})}), InputError);
  EXPECT_THROW(cooked(HullShape{{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}}}), InputError);
  EXPECT_THROW(cooked(prism(8, 1, 0)), InputError);
  HullShape slanted = prism(8, 1, 0);
  for (Vec3& point : slanted.points) point = rotate(turn_about({0.6F, 0, 0.8F}, 1), point);
  EXPECT_THROW(cooked(slanted), InputError);
  EXPECT_THROW(cooked(BoxShape{{1, 0, 1}}), InputError);
  EXPECT_THROW(cooked(SphereShape{-1}), InputError);
  EXPECT_THROW(cooked(CompoundShape{}), InputError);
}

TEST(Cook, AMeshIsJoinedAtEqualPointsHoweverItIsWound) {
  // Two triangles at a right angle that share no index, then one with no area.
  const CookedShape fold = cooked(MeshShape{{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {-0.0F, 0, 0}, {0, 0, 1}, {0, 1, 0}},
                                            {{0, 1, 2}, {3, 4, 5}, {0, 3, 5}}});
  ASSERT_EQ(fold.triangles.size(), 2U);
  EXPECT_EQ(fold.volume, 0);
  EXPECT_LT(length(fold.triangles[0].bends - Vec3{sqrt(0.5F), open_edge, open_edge}), 1e-6);
  EXPECT_LT(length(fold.triangles[1].bends - Vec3{-sqrt(0.5F), open_edge, open_edge}), 1e-6);
}

TEST(Cook, AFaceThatNamesNoPointIsRefused) {
  EXPECT_THAT([] { cooked(MeshShape{{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}}, {{0, 1, 3}}}); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("point 3")));
}

}  // namespace
}  // namespace topple::specimens
