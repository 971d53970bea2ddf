// Photographs a world by following paths of light, on whichever back end steps it. docs/photo.md has the method.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/look/drawn_point.h"
#include "engine/look/lighting.h"
#include "engine/look/linear_picture.h"
#include "engine/simulation.h"
#include "engine/world/readings.h"

namespace topple {

/// What is in front of the camera.
struct Sitting {
  float blend = 1;                                 ///< from the poses before the last step to those after it
  std::optional<std::span<const Instance>> poses;  ///< in place of the simulation's; bodies past its end are hidden
  std::span<const DrawnParticle> particles;        ///< with `poses`, in place of the simulation's
  float spacing = 0;                               ///< of those
  Tint tint;
  std::vector<int> hidden;      ///< bodies
  std::vector<int> shadowless;  ///< bodies that let the sun through
  bool ground = true;
  float body_size = 0;  ///< of the usual body, which limits the bevels; 0 for no bevels, seams or markings
  Vec3 middle;          ///< the tracer is most precise near this point
};

/// A thin lens.
struct Lens {
  Vec3 eye;
  Vec3 forward{0, 0, -1};
  Vec3 right{1, 0, 0};  ///< as long as half the picture is wide, at a distance of 1
  Vec3 up{0, 1, 0};
  float radius = 0;  ///< in metres; at 0 all is sharp
  float focus = 1;   ///< along `forward`
};

/// In pixels, from a picture's top left corner.
struct PixelRect {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
};

inline constexpr int most_bounces = 64;
/// How far the denoiser looks, so how much wider than itself a part of a picture must be traced to join the next.
inline constexpr int denoiser_reach = 32;

struct Exposure {
  Lens lens;
  int width = 1;  ///< of the whole picture
  int height = 1;
  shading::Lighting light{};
  float haze_distance = huge;  ///< the scale of the haze and of the ground's grid
  int bounces = 4;
  bool transparent = false;  ///< leaves out the sky and the ground, but not the shadows on it
};

/// A sample depends on nothing but the sitting, the exposure, its pixel and its number.
class PathTracer {
 public:
  PathTracer() = default;
  PathTracer(const PathTracer&) = delete;
  PathTracer& operator=(const PathTracer&) = delete;
  virtual ~PathTracer() = default;

  /// Copies what it needs of a simulation on the same back end. Throws InputError for more than a tree can hold.
  virtual void pose(Simulation& simulation, const Sitting& sitting) = 0;
  /// Starts a picture of this part, with no samples.
  virtual void clear(const PixelRect& part) = 0;
  /// Takes so many more samples of each of the next `pixels` pixels, and may return before they are done. A pass over
  /// the picture may be split among calls with the same samples.
  virtual void expose(const Exposure& exposure, int samples, int pixels) = 0;
  /// Those of the whole passes.
  [[nodiscard]] virtual int samples() const = 0;
  /// The mean of the samples so far, between two passes.
  [[nodiscard]] virtual LinearPicture develop(bool denoise) = 0;
  virtual void finish() = 0;

  /// While the timers are on, every call waits for its launches.
  virtual void set_timing(bool on) = 0;
  /// All launches since the last call, end to end.
  [[nodiscard]] virtual StepProfile take_profile() = 0;
};

/// Each back end defines its own.
template <class E, class Device>
std::unique_ptr<PathTracer> make_path_tracer_on(Device& device);

}  // namespace topple
