#include "engine/models/decompose.h"

#include <gmock/gmock.h>

#include <numbers>

#include "engine/scene/builder.h"
#include "tests/engine/models/specimens.h"
#include "tests/support/refusal.h"

namespace topple::models {
namespace {

std::size_t pieces_in(const Shape& shape) { return std::get<CompoundShape>(shape).parts.size(); }

/// How far a ray goes before it meets the shape; -1 if it never does.
float reach(const Shape& shape, Ray ray) {
  Scene scene{.ground = std::nullopt};
  SceneBuilder(scene).add(shape, {});
  const auto backend = open_cpu_backend(1);
  const std::optional<RayHit> hit = backend->load(scene, {})->cast_ray(ray);
  return hit ? hit->distance : -1;
}

class Cup : public testing::TestWithParam<float> {};

TEST_P(Cup, HoldsAMarbleAndCarriesItAlong) {
  constexpr float radius = 0.008F;
  Scene scene;
  SceneBuilder builder(scene);
  Body& vessel = builder.add(decompose(cup(GetParam())), {0, 0.001, 0}, {.mass = 0.3F, .surface = {.friction = 0}});
  vessel.start.velocity = {0.2F, 0, 0};
  builder.add(SphereShape{radius}, {0.03, 0.15, 0.01}, {.density = 2500});
  const std::vector<BodyState> end = states_after(scene, 120);
  const Vec3 inside = unrotate(end[0].rotation, narrow(end[1].position - end[0].position));
  EXPECT_GT(end[0].position.x, 0.3);
  EXPECT_LT(length(Vec3{inside.x, 0, inside.z}), 0.04F - GetParam() - radius + 0.001F);
  EXPECT_NEAR(inside.y, GetParam() + radius, 0.0015);
}

TEST_P(Cup, HasNoLeakAndNoLump) {
  const Shape shape = decompose(cup(GetParam()));
  for (int i = 0; i < 24; ++i) {
    const Vec3 outward = rotate(turn_about({0, 1, 0}, 0.27 * i), {1, 0, 0});
    const float y = 0.02F + 0.003F * static_cast<float>(i);
    EXPECT_NEAR(reach(shape, {{0, y, 0}, outward}), 0.04F - GetParam(), 0.002) << i;
  }
}

INSTANTIATE_TEST_SUITE_P(ThickThinAndOpen, Cup, testing::Values(0.005F, 0.0002F, 0.0F));

TEST(Decompose, ACupKeepsItsVolumeHoweverItsTrianglesFace) {
  const MeshShape mesh = cup(0.005F);
  MeshShape inside_out = mesh;
  for (auto& face : inside_out.faces) std::swap(face[1], face[2]);
  EXPECT_NEAR(volume_of(decompose(mesh)) / measure(mesh).volume, 1, 0.1);
  EXPECT_NEAR(volume_of(decompose(inside_out)) / measure(mesh).volume, 1, 0.1);
}

TEST(Decompose, ATiltedCupStaysHollow) {
  const Quat tilt = turn_about(normalise(Vec3{1, 0, 2}), 0.8);
  MeshShape mesh;
  append(mesh, cup(0.003F), {matrix_of(tilt)});
  EXPECT_NEAR(reach(decompose(mesh), {rotate(tilt, {0, 0.2F, 0}), rotate(tilt, {0, -1, 0})}), 0.197, 0.008);
}

TEST(Decompose, AScanWithGapsIsFilledAndKeepsItsHole) {
  std::vector<std::pair<float, float>> circle;
  for (int i = 0; i <= 60; ++i) {
    const SinCos turn = sin_cos(radians(6.0 * (i % 60)));
    circle.emplace_back(3 + turn.cos, turn.sin);
  }
  MeshShape ring = turned(circle, 120);
  int count = 0;
  std::erase_if(ring.faces, [&](const auto&) { return ++count % 211 == 0; });
  const Shape shape = decompose(ring);
  EXPECT_NEAR(volume_of(shape) / (6 * std::numbers::pi * std::numbers::pi), 1, 0.08);
  EXPECT_NEAR(reach(shape, {{}, {1, 0, 0}}), 2, 0.1);
  EXPECT_LE(pieces_in(shape), most_pieces);
  EXPECT_EQ(shape, decompose(ring));
}

TEST(Decompose, ATableIsItsFiveBoxes) {
  MeshShape table = block({2, 0.1F, 1}, {0, 0.75, 0});
  for (const double x : {-0.9, 0.9}) {
    for (const double z : {-0.4, 0.4}) append(table, block({0.1F, 0.7F, 0.1F}, {x, 0.35, z}));
  }
  const Shape shape = decompose(table);
  EXPECT_EQ(pieces_in(shape), 5);
  EXPECT_NEAR(volume_of(shape), 0.228, 1e-5);
}

TEST(Decompose, ASteppedSolidIsCutAlongItsStep) {
  const MeshShape peg = turned({{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}, 8);
  EXPECT_EQ(pieces_in(decompose(peg)), 2);
  EXPECT_NEAR(volume_of(decompose(peg)), measure(peg).volume, 1e-3);
}

TEST(Decompose, AConvexSolidStaysWhole) {
  EXPECT_EQ(decompose(block({1, 2, 3}, {})), Shape(BoxShape{{1, 2, 3}}));
  const MeshShape ball = welded(tessellate(SphereShape{1}).mesh);
  ASSERT_TRUE(std::holds_alternative<HullShape>(decompose(ball)));
  EXPECT_NEAR(volume_of(decompose(ball)) / measure(ball).volume, 1, 0.03);
}

TEST(Decompose, ASheetGainsAThicknessButALineIsRefused) {
  EXPECT_NEAR(volume_of(decompose(rectangle(0.5F, 0.5F))), 0.01, 1e-5);
  EXPECT_NEAR(volume_of(convex_shape(rectangle(0.5F, 0.5F).points)), 0.01, 1e-5);
  EXPECT_EQ(refusal_of([] { return convex_shape({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}); }), "has no area or volume");
}

}  // namespace
}  // namespace topple::models
