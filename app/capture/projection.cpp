#include "app/capture/projection.h"

#include <algorithm>
#include <cmath>

#include "app/render/shape_bounds.h"
#include "engine/compute/launch.h"
#include "engine/error.h"
#include "engine/models/colour.h"

namespace topple::app {
namespace {

constexpr int most_cells = 2048;  ///< along a side; a million bodies show half as many

/// A picture in linear light, as running sums, so that the mean of any rectangle costs four look-ups.
class SummedPicture {
 public:
  explicit SummedPicture(const Bitmap& picture)
      : cell_(divide_up(std::max(picture.width, picture.height), most_cells)),
        width_(divide_up(picture.width, cell_)),
        height_(divide_up(picture.height, cell_)),
        sums_(std::size_t{1} * (width_ + 1) * (height_ + 1)) {
    const Vec3 backing = backing_for(picture);
    for (int y = 0; y < height_; ++y) {
      Position row;
      for (int x = 0; x < width_; ++x) {
        const auto [red, green, blue, alpha] = picture.at(x * cell_, y * cell_);
        row += widen(models::to_linear(models::pack_colour({red, green, blue})) * alpha + backing * (1 - alpha));
        sums_[index(x + 1, y + 1)] = sums_[index(x + 1, y)] + row;
      }
    }
  }

  /// The places run from 0 to 1, with Y down.
  [[nodiscard]] Vec3 mean(glm::vec2 low, glm::vec2 high) const {
    const auto edges = [](float from, float to, int count) {
      const auto cell_at = [count](float place, int last) {
        return static_cast<int>(clamp(place * count, 0.0F, 1.0F * last));
      };
      const float half_cell = 0.5F / count;
      const std::pair nearest{cell_at(from + half_cell, count), cell_at(to + half_cell, count)};
      const int middle = cell_at((from + to) / 2, count - 1);
      return nearest.first < nearest.second ? nearest : std::pair{middle, middle + 1};
    };
    const auto [left, right] = edges(low.x, high.x, width_);
    const auto [top, bottom] = edges(low.y, high.y, height_);
    const Position sum =
        sums_[index(right, bottom)] - sums_[index(left, bottom)] - sums_[index(right, top)] + sums_[index(left, top)];
    return narrow(sum / static_cast<double>((right - left) * (bottom - top)));
  }

  [[nodiscard]] Vec3 border() const {
    return (mean({0, 0}, {1, 0}) + mean({0, 1}, {1, 1}) + mean({0, 0}, {0, 1}) + mean({1, 0}, {1, 1})) / 4.0F;
  }

 private:
  /// What shows where the picture is transparent: dark behind a light logo, and otherwise light.
  [[nodiscard]] Vec3 backing_for(const Bitmap& picture) const {
    double lightness = 0;
    for (int y = 0; y < picture.height; y += cell_) {
      for (int x = 0; x < picture.width; x += cell_) {
        const auto [red, green, blue, alpha] = picture.at(x, y);
        lightness += alpha * ((red + 2 * green + blue) / 4 - 0.7F);
      }
    }
    return splat(lightness > 0 ? 0.02F : 0.85F);
  }

  [[nodiscard]] std::size_t index(int x, int y) const { return std::size_t{1} * y * (width_ + 1) + x; }

  int cell_;
  int width_;
  int height_;
  std::vector<Position> sums_;
};

/// Where a body is seen, in halves of the view's height, with Y down.
struct Spot {
  glm::vec2 centre{0};
  float radius = 0;
};

std::vector<std::optional<Spot>> spots_of(const Scene& scene, std::span<const BodyState> states, const Camera& camera) {
  const std::vector<Aabb> shapes = bounds_of_shapes(scene);
  const Vec3 eye = camera.eye();
  const Vec3 forward = camera.forward();
  std::vector<std::optional<Spot>> spots(states.size());
  for (std::size_t id = 0; id < states.size(); ++id) {
    if (scene.bodies[id].motion == Motion::fixed || states[id].parked) continue;
    const Aabb& shape = shapes[scene.bodies[id].shape];
    const Vec3 middle = centre(bounds_of(shape, pose_of(states[id])));
    const Vec3 size = size_of(shape);
    const float depth = dot(middle - eye, forward);
    if (depth <= 0) continue;
    spots[id] = {camera.project(middle, 1) * glm::vec2(1, -1),
                 std::cbrt(size.x * size.y * size.z) / 2 / (depth * Camera::half_height)};
  }
  return spots;
}

/// The range of the places, without the few strays that lie far from the rest.
std::pair<float, float> core_of(std::vector<float> places) {
  std::ranges::sort(places);
  const std::size_t strays = places.size() / 50;
  const float first = places[strays];
  const float last = places[places.size() - 1 - strays];
  const float reach = 0.05F * (last - first);
  return {first - reach, last + reach};
}

std::pair<float, float> span_of(std::span<const Spot> spots, int axis) {
  std::vector<float> places;
  for (const Spot& spot : spots) places.push_back(spot.centre[axis]);
  const auto [least, most] = core_of(std::move(places));
  std::pair span{huge, -huge};
  for (const Spot& spot : spots) {
    if (spot.centre[axis] < least || spot.centre[axis] > most) continue;
    span = {min(span.first, spot.centre[axis] - spot.radius), max(span.second, spot.centre[axis] + spot.radius)};
  }
  return span;
}

}  // namespace

Aabb heap_of(const Scene& scene, std::span<const BodyState> states) {
  const std::vector<Aabb> shapes = bounds_of_shapes(scene);
  std::vector<Aabb> boxes;
  for (std::size_t id = 0; id < states.size(); ++id) {
    if (scene.bodies[id].motion == Motion::fixed || states[id].parked) continue;
    boxes.push_back(bounds_of(shapes[scene.bodies[id].shape], pose_of(states[id])));
  }
  if (boxes.empty()) return {};
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    std::vector<float> places;
    for (const Aabb& box : boxes) places.push_back(dot(centre(box), axis));
    const std::pair core = core_of(std::move(places));
    std::erase_if(boxes, [&](const Aabb& box) {
      const float place = dot(centre(box), axis);
      return place < core.first || place > core.second;
    });
  }
  Aabb heap;
  for (const Aabb& box : boxes) heap = merge(heap, box);
  return heap;
}

std::vector<std::optional<Colour>> project_picture(const Bitmap& picture, const Scene& scene,
                                                   std::span<const BodyState> states, const Camera& camera,
                                                   float aspect) {
  const std::vector<std::optional<Spot>> spots = spots_of(scene, states, camera);
  std::vector<Spot> seen;
  for (const std::optional<Spot>& spot : spots) {
    if (spot && abs(spot->centre.x) <= aspect && abs(spot->centre.y) <= 1) seen.push_back(*spot);
  }
  if (seen.empty()) throw InputError("no moving body ends up in view, so there is nothing to paint");
  const auto [left, right] = span_of(seen, 0);
  const auto [top, bottom] = span_of(seen, 1);
  const glm::vec2 pixels(picture.width, picture.height);
  const glm::vec2 size = pixels * min((right - left) / pixels.x, (bottom - top) / pixels.y);
  const glm::vec2 corner = (glm::vec2(left + right, top + bottom) - size) / 2.0F;

  const SummedPicture sums(picture);
  std::vector<std::optional<Colour>> colours(spots.size());
  for (std::size_t id = 0; id < spots.size(); ++id) {
    if (scene.bodies[id].motion == Motion::fixed) continue;
    const glm::vec2 place = spots[id] ? (spots[id]->centre - corner) / size : glm::vec2(-1);
    const bool is_on_picture = min(place.x, place.y) >= 0 && max(place.x, place.y) <= 1;
    const Vec3 colour =
        is_on_picture ? sums.mean(place - spots[id]->radius / size, place + spots[id]->radius / size) : sums.border();
    colours[id] = models::pack_colour(models::to_srgb(colour));
  }
  return colours;
}

}  // namespace topple::app
