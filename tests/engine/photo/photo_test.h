// A fixture that photographs its scene, once on each back end.
#pragma once

#include "engine/photo/path_tracer.h"
#include "engine/toolkit.h"
#include "tests/support/physics_test.h"

namespace topple {

class PhotoTest : public PhysicsTest {
 protected:
  /// The same radiance, 1, from every side.
  static constexpr shading::Lighting furnace{
      .to_sun = {0, 1, 0}, .sun_size = 0.02F, .zenith = {1, 1, 1}, .horizon = {1, 1, 1}, .ground = {1, 1, 1}};
  static constexpr shading::Lighting sun_alone{
      .to_sun = {0, 1, 0}, .sun_size = 0.02F, .sun_colour = {1, 1, 1}, .ground = {0.5F, 0.5F, 0.5F}};

  static Body finished(Finish finish, Colour colour = 0xFFFFFF) {
    return {.motion = Motion::fixed, .colour = colour, .finish = finish};
  }

  /// The picture is `half_width` to either side of the target.
  void look(Vec3 eye, Vec3 target, float half_width) {
    const float distance = length(target - eye);
    const Vec3 forward = (target - eye) / distance;
    const Vec3 right = normalise(cross(forward, {0, 1, 0}), {1, 0, 0}) * (half_width / distance);
    exposure.lens = {eye, forward, right, cross(right, forward), 0, distance};
    sitting.middle = target;
  }

  PathTracer& posed() {
    if (!tracer) tracer = backend->toolkit().make_path_tracer();
    sitting.ground = scene.ground.has_value();
    tracer->pose(world(), sitting);
    tracer->clear({0, 0, exposure.width, exposure.height});
    return *tracer;
  }

  LinearPicture shoot(int samples, bool denoise = false) {
    posed().expose(exposure, samples, exposure.width * exposure.height);
    return tracer->develop(denoise);
  }

  static float mean(const LinearPicture& picture, int channel = 1) {
    double sum = 0;
    for (const auto& pixel : picture.pixels) sum += pixel[channel];
    return static_cast<float>(sum / static_cast<double>(picture.pixels.size()));
  }
  static float at(const LinearPicture& picture, int x, int y, int channel = 1) {
    return picture.pixels[y * picture.width + x][channel];
  }

  Sitting sitting;
  Exposure exposure{.width = 16, .height = 16, .light = furnace, .haze_distance = 1e6F};
  std::unique_ptr<PathTracer> tracer;
};

}  // namespace topple
