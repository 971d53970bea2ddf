// Pipelines in a world: what runs again, what reaches the host, and terrain that changes under bodies.
#include <cstring>

#include "engine/collision/mesh_triangles.h"
#include "engine/compute/buffer.h"
#include "engine/look/culler.h"
#include "engine/look/drawn_point.h"
#include "engine/mesh/on_host.h"
#include "engine/particles/particles.h"
#include "engine/scene/replay.h"
#include "engine/toolkit.h"
#include "engine/world/world_view.h"
#include "tests/engine/mesh/mesh_test.h"

namespace topple::mesh {
namespace {

TOPPLE_MESHES_ON_EACH_BACKEND(MeshWorkshop);

Shape terrain(std::vector<MeshStep> steps) { return MeshShape{.pipeline = make_pipeline("terrain", std::move(steps))}; }
MeshStep raised(double by) { return MeshStep(transform).with("move", {0, by, 0}); }

void reshape(Simulation& world, Scene& scene, std::vector<MeshStep> steps) {
  Document document = scene;
  const Change change{.reshaped = {{0, make_pipeline("terrain", std::move(steps))}}};
  enact(world, document, change, apply_change(document, change));
  scene.shapes = document.shapes;
}

TEST_P(MeshWorkshop, OnlyTheStepsAfterAChangeRunAgain) {
  const auto reused = [&](const std::vector<MeshStep>& steps) {
    return std::ranges::count(make(steps)->steps(), true, &StepReport::reused);
  };
  std::vector steps{square_grid(8), MeshStep(MeshOp::catmull_clark), MeshStep(noise), MeshStep(normals)};
  EXPECT_EQ(reused(steps), 0);
  EXPECT_EQ(make(steps), make(steps));
  steps[2] = steps[2].with("height", 2);
  EXPECT_EQ(reused(steps), 2);
  EXPECT_EQ(result_of(steps), make_on_host(make_pipeline("afresh", steps))->read_polygons());
  steps[1].enabled = false;
  EXPECT_EQ(reused(steps), 1);
  EXPECT_EQ(make(steps)->counts().faces, 64);
}

TEST_P(MeshWorkshop, BetweenSourceColliderAndPictureOnlyCountsCross) {
  const auto culler = backend->toolkit().make_culler();
  const auto bytes_for = [&](int side) {
    restart();
    add(terrain({square_grid(1)}), {}, static_body);
    const std::size_t before = workshop().bytes_copied();
    reshape(world(), scene,
            {square_grid(side), MeshStep(array), MeshStep(transform), MeshStep(adjacency),
             selection(MeshElement::edges, {{0, 9, 0}}), MeshStep(select_sphere), MeshStep(validate),
             MeshStep(MeshOp::subdivide_edges), MeshStep(MeshOp::catmull_clark), MeshStep(noise).with("along", 1),
             MeshStep(triangulate), MeshStep(normals)});
    const auto mesh = workshop().make(*pipeline_of(scene.shapes[0]));
    const Buffer<DrawnPoint> points(culler->memory(), mesh->drawn_counts().points);
    const Buffer<std::uint32_t> corners(culler->memory(), 3 * mesh->drawn_counts().triangles);
    mesh->write_drawn({points.data(), corners.data()});
    EXPECT_THAT(mesh->report().problems, testing::IsEmpty());
    EXPECT_NE(points.read(points.size() - 1).normal, 0U);
    EXPECT_EQ(world().view().shapes.triangles.size, mesh->drawn_counts().triangles);
    const std::size_t bytes = workshop().bytes_copied() - before;
    EXPECT_LT(world().snapshot().bytes, 1'000'000U);
    return bytes;
  };
  const std::size_t small = bytes_for(3);
  EXPECT_LT(small, 1000U);
  EXPECT_EQ(bytes_for(30), small);
}

TEST_P(MeshWorkshop, ItsColliderIsThatOfTheSameTrianglesFromAFile) {
  const MeshStep tiles = MeshStep(array).with("counts", {2, 1, 2}).with("offset", {10, 0, 10});
  add(terrain({square_grid(8), tiles, MeshStep(noise)}), {}, static_body);
  const std::vector<Triangle> expected = triangles_of(listed_shape(std::get<MeshShape>(scene.shapes[0])));
  const Span<Triangle> made = world().view().shapes.triangles;
  ASSERT_EQ(made.size, std::ssize(expected));
  std::vector<Triangle> found(made.size);
  backend->toolkit().make_culler()->memory().copy(found.data(), made.data, made.size * sizeof(Triangle));
  int open = 0;
  for (int i = 0; i < made.size; ++i) {
    ASSERT_TRUE(found[i].a == expected[i].a && found[i].bends == expected[i].bends &&
                found[i].kinks == expected[i].kinks)
        << i;
    for (int side = 0; side < 3; ++side) open += found[i].bends[side] == open_edge ? 1 : 0;
  }
  EXPECT_EQ(open, 4 * 16) << "the seams between the tiles are no edges";
}

TEST_P(MeshWorkshop, AStackRisesWithItsTerrainAndFallsAfterIt) {
  scene.settings.sleep = true;
  add(terrain({square_grid(20)}), {0, 1, 0}, static_body);
  for (int i = 0; i < 3; ++i) add(cube(1), {0.1, 1.5 + i, 0.2});
  add(cube(1), {20, 0.5, 0});
  run(90);
  ASSERT_TRUE(state(1).asleep);
  reshape(world(), scene, {square_grid(33), raised(4)});
  run(30);
  for (int i = 0; i < 3; ++i) EXPECT_NEAR(state(1 + i).position.y, 5.5 + i, 0.01);
  EXPECT_NEAR(state(4).position.y, 0.5, 0.01);
  reshape(world(), scene, {square_grid(1), raised(3.8)});
  run(90);
  for (int i = 0; i < 3; ++i) EXPECT_NEAR(state(1 + i).position.y, 5.3 + i, 0.01);
}

TEST_P(MeshWorkshop, WaterAndSandRiseWithTheirTerrain) {
  add(terrain({square_grid(4)}), {0, 1, 0}, static_body);
  scene.media.particles.blocks = {{Substance::water, 0.1F, {-1, 1, 0}, {-0.6, 1.4, 0.4}},
                                  {Substance::sand, 0.1F, {1, 1, 0}, {1.4, 1.4, 0.4}},
                                  {Substance::sand, 0.1F, {20, 0, 0}, {20.2, 0.2, 0.2}}};
  run(10);
  const std::vector<ParticleState> before = world().particles().states();
  ASSERT_EQ(before.size(), 64 + 64 + 8);
  reshape(world(), scene, {square_grid(7), raised(2)});
  const std::vector<ParticleState> after = world().particles().states();
  for (std::size_t i = 0; i < before.size(); ++i)
    EXPECT_NEAR(after.at(i).position.y - before[i].position.y, before[i].position.x < 10 ? 2 : 0, 1e-4) << i;
  run(20);
  for (const ParticleState& particle : world().particles().states())
    EXPECT_EQ(particle.position.y > 3, particle.position.x < 10) << particle.id;
}

TEST_P(MeshWorkshop, ASnapshotBringsBackTheTerrainOfItsMoment) {
  add(terrain({square_grid(16), MeshStep(noise)}), {0, 2, 0}, static_body);
  add(MeshShape{{{-9, 0, -9}, {-9, 0, 9}, {9, 0, 0}}, {{0, 1, 2}}}, {20, 1, 0}, static_body);
  for (int i = 0; i < 8; ++i) add(SphereShape{0.4F}, {i - 4.0, 4, 0.3 * i - 1});
  add(cube(1), {20, 1.5, 0});
  run(40);
  const Snapshot snapshot = world().snapshot();
  const Scene then = scene;
  const auto carry_on = [&](Simulation& from) {
    scene.shapes = then.shapes;
    advance(from, 10);
    reshape(from, scene, {square_grid(5), MeshStep(wave), raised(1)});
    advance(from, 20);
    return from.hash();
  };
  const std::uint64_t hash = carry_on(world());
  EXPECT_NEAR(state(10).position.y, 1.5, 0.01) << "the other mesh's triangles have other numbers now";
  const auto cpu = open_cpu_backend(1);
  const auto other = cpu->load({}, {});
  for (Simulation* resumed : {&world(), other.get()}) {
    resumed->restore(snapshot);
    EXPECT_EQ(carry_on(*resumed), hash);
  }
}

}  // namespace
}  // namespace topple::mesh
