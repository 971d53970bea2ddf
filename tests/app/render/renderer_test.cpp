#include "app/render/draw_list.h"
#include "engine/look/lighting.h"
#include "engine/scene/library.h"
#include "tests/app/render/drawing.h"

namespace topple::app {
namespace {

TEST_F(Drawing, EveryShapeCoversThePixelsWhoseRaysHitItAtAnyScale) {
  for (const float size : {0.004F, 150.0F}) {
    for (const Shape& shape : one_of_each(size)) {
      Scene scene{.ground = std::nullopt};
      const Quat turn = turn_about(normalise(Vec3{1, 2, 3}), 0.8);
      SceneBuilder(scene).add(shape, {size, 2 * size, 0}, {.motion = Motion::fixed, .colour = red}).start.rotation =
          turn;
      const LiveScene live = load(scene);
      shot.camera.frame(subject_of(scene, live.layout), 1);
      shot.camera.pan({0.3, 0.2}, 1);
      const Image image = draw(live);
      EXPECT_GT(red_pixels(image), 300) << "shape " << shape.index() << " of size " << size;
      EXPECT_LE(wrong_pixels(live, image), 4) << "shape " << shape.index() << " of size " << size;
    }
  }
}

TEST_F(Drawing, ASphereShowsFromInsideItsBounds) {
  Scene scene{.ground = std::nullopt};
  SceneBuilder(scene).add(SphereShape{1}, {}, {.colour = red});
  const LiveScene live = load(scene);
  shot.camera = {.target = {1.2F, 0.3F, 0}, .distance = 1, .yaw = -0.4F, .pitch = 0.5F};
  ASSERT_LT(greatest(abs(shot.camera.eye())), 1);
  const Image image = draw(live);
  EXPECT_GT(red_pixels(image), 300);
  EXPECT_LE(wrong_pixels(live, image), 4);
}

TEST_F(Drawing, MoreSamplesBlendTheOutlineWithTheSky) {
  Scene scene{.ground = std::nullopt};
  SceneBuilder(scene).add(BoxShape{}, {}, {.colour = red});
  const LiveScene live = load(scene);
  const auto blended = [&](Quality quality) {
    shot.quality = quality;
    const Image image = draw(live);
    int count = 0;
    for (int y = 0; y < image.size.height; ++y) {
      for (int x = 0; x < image.size.width; ++x) {
        const bool is_sky =
            !live.simulation->cast_ray(shot.camera.ray_through(screen_of(image, x, y), shot.size.aspect()));
        const auto blue = [&](int column) { return image.rgb[3 * (y * image.size.width + column) + 2]; };
        count += is_sky && blue(x) < blue(0) - 10 ? 1 : 0;
      }
    }
    return count;
  };
  EXPECT_GT(blended(Quality::good), blended(Quality::draft) + 20);
}

TEST_F(Drawing, ABodyShadowsTheGroundAlongTheSunsRays) {
  Scene scene;
  SceneBuilder(scene).add(SphereShape{1}, {0, 4, 0});
  const LiveScene live = load(scene);
  const Vec3 sun = -lighting_of(shot.look).to_sun;
  const Vec3 shadow = Vec3{0, 4, 0} + sun * (4 / -sun.y);
  // The second camera leaves the shadow to the far map.
  for (const Camera camera : {Camera{shadow, 14}, Camera{shadow + Vec3{0, 2, 12}, 6, 0, 0.3F}}) {
    shot.camera = camera;
    const Image image = draw(live);
    const auto brightness = [&](Vec3 point) { return pixel_at(image, camera.project(point, shot.size.aspect()))[0]; };
    EXPECT_LT(brightness(shadow), 0.75 * brightness(shadow + Vec3{3, 0, 0}));
  }
}

TEST_F(Drawing, ThePenHidesItsContentsFromNoSide) {
  Scene scene = make_built_in("pile:2");
  for (Body& body : scene.bodies) body.colour = body.motion == Motion::dynamic ? red : 0x0000E0;
  const LiveScene live = load(scene);
  for (const float yaw : {0.0F, 2.0F, 4.0F}) {
    shot.camera = {.target = {0, 20, 0}, .distance = 15, .yaw = yaw};
    EXPECT_GT(red_pixels(draw(live)), 500) << yaw;
  }
}

TEST_F(Drawing, ARodIsALineBetweenItsEnds) {
  Scene scene{.ground = std::nullopt};
  SceneBuilder(scene).add(SphereShape{0.1F}, {0, 0, 0});
  const Image without = draw(load(scene));
  const Camera camera = shot.camera;
  scene.joints.push_back({.type = JointType::distance, .anchor_b = Position{0, 1, 0}});
  const LiveScene live = load(scene);
  shot.camera = camera;
  const glm::vec2 middle = camera.project({0, 0.5F, 0}, shot.size.aspect());
  EXPECT_LT(pixel_at(draw(live), middle)[2], pixel_at(without, middle)[2] - 30);
}

TEST_F(Drawing, AGhostAndThenABodyAppearInASceneThatWasEmpty) {
  LiveScene live = load({.shapes = {SphereShape{2}}});
  const Image bare = draw(live);
  shot.ghost = Ghost{std::make_shared<Scene>(Scene{.shapes = live.scene.shapes, .bodies = {Body{}}}), {{0, 2, 0}}};
  EXPECT_NE(draw(live).rgb, bare.rgb);
  shot.ghost.reset();
  EXPECT_EQ(draw(live).rgb, bare.rgb);
  live.scene.bodies.push_back({.start = {{0, 2, 0}}, .colour = red});
  live.simulation->extend(live.scene);
  EXPECT_GT(red_pixels(draw(live)), red_pixels(bare) + 300);
}

TEST_F(Drawing, BodiesAddedOneByOneUnderAGhostLookAsIfTheyHadBeenThereAllAlong) {
  const Scene whole = row_of_each();
  LiveScene live = load({});
  shot.ghost = Ghost{std::make_shared<Scene>(whole), {{0, 2, 0}}};
  for (const Body& body : whole.bodies) {
    static_cast<void>(draw(live));
    live.scene.shapes.push_back(whole.shapes[body.shape]);
    live.scene.bodies.push_back(body);
    live.simulation->extend(live.scene);
  }
  EXPECT_EQ(draw(live).rgb, Renderer(*backend).draw(live, shot).read().rgb);
}

TEST_F(Drawing, AnOverlappingGhostIsRedAndCoversWhatItsBodiesWill) {
  const int solid = red_pixels(draw(load(row_of_each())));
  const LiveScene live(*backend, {}, {});
  shot.ghost = Ghost{std::make_shared<Scene>(row_of_each())};
  EXPECT_LT(red_pixels(draw(live)), solid / 20);
  shot.ghost->overlaps = true;
  EXPECT_NEAR(red_pixels(draw(live)), solid, solid * 0.2);
}

TEST_F(Drawing, OnlyTheSelectedBodyIsHighlighted) {
  const LiveScene live = load({.shapes = {BoxShape{}}, .bodies = {{.start = {{-2, 1, 0}}}, {.start = {{2, 1, 0}}}}});
  const Image plain = draw(live);
  shot.selected = std::make_shared<std::vector<int>>(1, 1);
  const Image marked = draw(live);
  const auto blue_at = [&](const Image& image, float x) {
    return pixel_at(image, shot.camera.project({x, 1, 0}, shot.size.aspect()))[2];
  };
  EXPECT_EQ(blue_at(marked, -2), blue_at(plain, -2));
  EXPECT_LT(blue_at(marked, 2), blue_at(plain, 2));
}

TEST_F(Drawing, GivenPosesStandInForTheSimulations) {
  const LiveScene live = load(row_of_each());
  const Image all = draw(live);
  auto poses = std::make_shared<std::vector<Instance>>(live.scene.bodies.size());
  live.simulation->read_instances(*poses, 1);
  shot.poses = poses;
  EXPECT_EQ(draw(live).rgb, all.rgb);
  poses->resize(2);
  EXPECT_LT(red_pixels(draw(live)), red_pixels(all) * 0.7);
}

/// Enough of each shape for software to splat them too, from a few pixels across down to less than one.
Scene crowd() {
  Scene scene{.ground = std::nullopt};
  SceneBuilder builder(scene);
  const std::vector<Shape> shapes = one_of_each(0.3F);
  for (int i = 0; i < 4200; ++i) {
    const int row = i / 70;
    Body& body = builder.add(shapes[i % 4], {1.5 * (i % 70), 0, -1.5 * row}, {.motion = Motion::fixed, .colour = red});
    body.start.rotation = turn_about(normalise(Vec3{1, 2, 3}), i);
  }
  return scene;
}

TEST_F(Drawing, SmallShapesCoverThePixelsWhoseRaysHitThem) {
  const LiveScene live = load(crowd());
  shot.camera = {.target = {52, 0, -22}, .distance = 35, .yaw = 0.1F, .pitch = 0.4F};
  for (const DrawMethod method : {DrawMethod::rasteriser, DrawMethod::compute}) {
    const Image image = Renderer(*backend, method).draw(live, shot).read();
    EXPECT_GT(red_pixels(image), 2000);
    EXPECT_LE(wrong_pixels(live, image), red_pixels(image) / 200);
  }
}

TEST_F(Drawing, SmallHullsAndMeshesCoverThePixelsWhoseRaysHitThem) {
  Scene scene = crowd();
  scene.shapes = one_of_each(1.2F);
  for (int id = 0; Body& body : scene.bodies) body.shape = 4 + id++ % 2;
  scene.bodies.resize(1400);
  const LiveScene live = load(scene);
  shot.camera = {.target = {52, 0, -14}, .distance = 35, .yaw = 0.1F, .pitch = 0.9F};
  const Image image = Renderer(*backend, DrawMethod::compute).draw(live, shot).read();
  EXPECT_GT(red_pixels(image), 2000);
  EXPECT_LE(wrong_pixels(live, image), red_pixels(image) / 200);
}

TEST_F(Drawing, LargeHullsShowAmongHundredsOfOtherShapesThatAreOutOfSight) {
  Scene scene{.ground = std::nullopt};
  SceneBuilder builder(scene);
  for (int i = 0; i < 400; ++i) {
    const Position place = i == 3 || i == 300 ? Position{i == 3 ? -2.0 : 2.0, 0, 0} : Position{1000, 0, 5.0 * i};
    builder.add(one_of_each(1 + static_cast<float>(i) / 1000)[4], place, {.motion = Motion::fixed, .colour = red});
  }
  const LiveScene live = load(scene);
  shot.camera = {.distance = 9};
  const Image image = draw(live);
  EXPECT_GT(red_pixels(image), 500);
  EXPECT_LE(wrong_pixels(live, image), red_pixels(image) / 50);
}

TEST_F(Drawing, OtherShapesInThePlaceOfSomeThatWereTakenBackLookAsIfTheyHadBeenThereAllAlong) {
  const std::vector<Shape> larger = one_of_each(0.6F);
  LiveScene live = load(row_of_each());
  for (const std::size_t kept : {6, 5, 2, 0}) {
    const Image before = draw(live);
    live.begin_edition({kept, kept});
    live.scene.shapes[kept] = larger[4];
    live.begin_edition({live.scene.bodies.size(), live.scene.shapes.size()});
    EXPECT_NE(draw(live).rgb, before.rgb);
    EXPECT_EQ(draw(live).rgb, Renderer(*backend).draw(live, shot).read().rgb) << kept;
  }
}

TEST_F(Drawing, ComputeShadersAndTheRasteriserDrawTheSamePicture) {
  Scene scene = row_of_each();
  scene.bodies[2].finish = Finish::glass;
  SceneBuilder builder(scene);
  builder.add(BoxShape{{1, 0.5F, 40}}, {-1, 0.25, 0}, {.motion = Motion::fixed});  // which reaches behind the camera
  for (int i = 0; i < 300; ++i) builder.add(CylinderShape{1, 0.1F}, {2, 0.05 + 0.001 * i, -2 - 0.01 * i});
  const LiveScene live = load(scene);
  shot = {.size = {320, 240}, .quality = Quality::good};
  Renderer computing(*backend, DrawMethod::compute);
  Renderer rasterising(*backend, DrawMethod::rasteriser);
  for (const float distance : {3.0F, 12.0F}) {
    shot.camera = {.target = {0, 1, 0}, .distance = distance};
    EXPECT_LT(differing_pixels(computing.draw(live, shot).read(), rasterising.draw(live, shot).read(), 12), 80);
  }
}

TEST(DrawList, BoxesOfEverySizeShareOneDraw) {
  Scene scene;
  SceneBuilder builder(scene);
  for (int i = 0; i < 1000; ++i) builder.add(BoxShape{splat(1 + static_cast<float>(i) / 100)}, {0, 20.0 * i, 0});
  ShapeTable shapes;
  shapes.append(scene.shapes);
  const DrawList list = list_draws(scene, shapes);
  EXPECT_EQ(list.ranges[DrawList::boxes].count, 1000);
  EXPECT_GT(list.trends[DrawList::boxes].y, 0);
  EXPECT_EQ(list.ranges.size(), DrawList::polyhedra);
}

}  // namespace
}  // namespace topple::app
