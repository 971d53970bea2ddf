#include <random>

#include "tests/support/physics_test.h"

namespace topple {
namespace {

TOPPLE_ON_EACH_BACKEND(ScatteredEdits);

TEST_P(ScatteredEdits, SettingManyBodiesAtOnceEqualsSettingThemOneByOne) {
  const CompoundShape pair{{{cube(0.4F), {{0.3F, 0, 0}}}, {cube(0.4F), {{-0.3F, 0, 0}}}}};
  for (int i = 0; i < 3000; ++i) add(i % 7 == 0 ? Shape(pair) : Shape(cube(1)), {2.0 * i, 0.5, 0});
  const auto one_by_one = backend->load(scene, {});
  std::mt19937 random(1);
  std::vector<int> ids;
  std::vector<Body> bodies;
  for (int id = 0; ids.size() < 200;) {
    // Mostly near neighbours, with some repeats and some leaps either way.
    id = (id + static_cast<int>(random() % (random() % 20 == 0 ? 3000 : 4))) % 3000;
    Body body = scene.bodies[id];
    body.start.velocity.y = static_cast<float>(ids.size()) / 50;
    ids.push_back(id);
    bodies.push_back(body);
    one_by_one->set_body(id, body);
  }
  world().set_bodies(ids, bodies);
  EXPECT_EQ(world().states(), one_by_one->states());
  run(3);
  advance(*one_by_one, 3);
  EXPECT_EQ(world().hash(), one_by_one->hash());
}

}  // namespace
}  // namespace topple
