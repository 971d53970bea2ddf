// A fixture that builds a scene and runs it, once on each back end.
#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "cuda/backend.h"
#include "engine/scene/builder.h"
#include "engine/simulation.h"

namespace topple {

inline constexpr float g = 9.81F;

/// Skips the test, visibly, where there is no GPU. Call it from SetUp.
inline void open_gpu_or_skip(std::unique_ptr<Backend>& backend) {
  try {
    backend = open_cuda_backend();
  } catch (const NoUsableGpu& reason) {
    GTEST_SKIP() << "no GPU: " << reason.what();
  }
}

inline void advance(Simulation& simulation, int steps) {
  for (int i = 0; i < steps; ++i) simulation.step();
  simulation.finish();
}

inline float distance(Position a, Position b) { return length(narrow(a - b)); }

class PhysicsTest : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (GetParam() == "cuda") {
      open_gpu_or_skip(backend);
    } else {
      backend = open_cpu_backend(2);
    }
    restart();
  }

  /// An empty scene, with sleep off so that it hides nothing.
  void restart() {
    simulation.reset();
    scene = {.settings = {.sleep = false}};
    builder = std::make_unique<SceneBuilder>(scene);
  }

  void restart_in_space() {
    restart();
    scene.settings.gravity = {};
    scene.ground.reset();
  }

  /// Makes the level ground a slope that falls toward +x.
  void tilt(float degrees) {
    const SinCos slope = sin_cos(radians(degrees));
    scene.settings.gravity = narrow({g * slope.sin, -g * slope.cos, 0});
  }

  Body& add(const Shape& shape, Position at, const Body& like = {}) { return builder->add(shape, at, like); }

  /// Loads the scene on first use.
  Simulation& world() {
    if (!simulation) simulation = backend->load(scene, {});
    return *simulation;
  }

  void run(int steps) { advance(world(), steps); }
  BodyState state(int id) { return world().state(id); }

  /// The largest value of `measure` after any of the steps.
  template <class Measure>
  double most_during(int steps, const Measure& measure) {
    double most = -1e300;
    for (int i = 0; i < steps; ++i) {
      run(1);
      const double value = measure();
      if (!(value <= most)) most = value;
    }
    return most;
  }

  float drift() {
    const std::vector<BodyState> states = world().states();
    float most = 0;
    for (std::size_t i = 0; i < states.size(); ++i)
      most = max(distance(states[i].position, scene.bodies[i].start.position), most);
    return most;
  }

  float top_speed() {
    float most = 0;
    for (const BodyState& body : world().states()) most = max(length(body.velocity), most);
    return most;
  }

  std::unique_ptr<Backend> backend;
  Scene scene;
  std::unique_ptr<SceneBuilder> builder;
  std::unique_ptr<Simulation> simulation;
};

inline const Body static_body{.motion = Motion::fixed};

inline BoxShape cube(float side) { return {splat(side)}; }

}  // namespace topple

// NOLINTBEGIN(bugprone-macro-parentheses): a class's name cannot stand in them
#define TOPPLE_ON_EACH_BACKEND(Suite)  \
  class Suite : public PhysicsTest {}; \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values("cpu", "cuda"), [](const auto& test) { return test.param; })
// NOLINTEND(bugprone-macro-parentheses)
