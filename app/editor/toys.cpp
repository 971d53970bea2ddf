#include "app/editor/toys.h"

#include <array>

namespace topple::app {
namespace {

Shape ramp(float size) {
  HullShape hull;
  for (const float z : {-size, size}) {
    for (const Vec3 corner : {Vec3{-1.5F, 0, 0}, Vec3{1.5F, 0, 0}, Vec3{-1.5F, 1.25F, 0}}) {
      hull.points.push_back(corner * size + Vec3{0, 0, z});
    }
  }
  return hull;
}

constexpr auto all_toys = std::to_array<Toy>({
    {"Block", 0xE2574C, [](float size) -> Shape { return BoxShape{splat(size)}; }},
    {"Plank", 0xD9A866, [](float size) -> Shape { return BoxShape{Vec3{4, 0.3F, 1} * size}; }},
    {"Domino", 0xEDE6D6, [](float size) -> Shape { return BoxShape{Vec3{0.3F, 2, 1} * size}; }},
    {"Ball", 0x3F8FD2, [](float size) -> Shape { return SphereShape{0.6F * size}; }},
    {"Capsule", 0x9A66C4, [](float size) -> Shape { return CapsuleShape{0.4F * size, size}; }},
    {"Cylinder", 0x35A79C, [](float size) -> Shape { return CylinderShape{0.55F * size, 1.2F * size}; }},
    {"Ramp", 0xF2B84B, ramp},
});

}  // namespace

std::span<const Toy> toys() { return all_toys; }

}  // namespace topple::app
