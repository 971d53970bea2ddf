// The words and limits of the scene format, shared by its reader and its writer.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "engine/io/json_reader.h"
#include "engine/scene/scene.h"

namespace topple::scene_format {

inline constexpr std::string_view name = "topple-scene";
inline constexpr int version = 1;

// In the order of Shape's alternatives, Motion and JointType.
inline constexpr auto shape_types =
    std::to_array<std::string_view>({"box", "sphere", "capsule", "cylinder", "hull", "mesh", "compound"});
inline constexpr auto motions = std::to_array<std::string_view>({"dynamic", "static", "kinematic"});
inline constexpr auto joint_types = std::to_array<std::string_view>({"ball", "hinge", "fixed", "slider", "distance"});
static_assert(shape_types.size() == std::variant_size_v<Shape>);

/// The keys that act on a joint's one coordinate.
struct CoordinateKeys {
  std::string_view limits, speed, max_force, rest;
};

constexpr CoordinateKeys coordinate_keys(JointType type) {
  if (type == JointType::hinge) return {"limits_deg", "speed_deg", "max_torque", "rest_deg"};
  return {"limits", "speed", "max_force", "rest"};
}

inline constexpr std::size_t most_megabytes = 1000;
inline constexpr std::size_t most_bodies = 4'000'000;
inline constexpr std::size_t most_joints = 4'000'000;
inline constexpr std::size_t most_generators = 10'000;
inline constexpr std::size_t most_meshes = 1000;
inline constexpr std::size_t most_name_bytes = 1000;
inline constexpr std::size_t most_commands = 4'000'000;
inline constexpr int most_recorded_steps = 2'000'000'000;
inline constexpr std::size_t most_parts = 10'000;
inline constexpr std::size_t most_hull_points = 100'000;
inline constexpr std::size_t most_mesh_points = 4'000'000;
inline constexpr std::size_t most_triangles = 4'000'000;
inline constexpr std::size_t most_corners = 256;

namespace ranges {
inline constexpr NumberRange size{1e-5, 1e6};
inline constexpr NumberRange distance{0, 1e6};
inline constexpr NumberRange position{-1e7, 1e7};
/// Of points in a shape, velocities, gravity, charge and the like.
inline constexpr NumberRange component{-1e6, 1e6};
inline constexpr NumberRange dt{1e-9, 1};
inline constexpr NumberRange density{1e-6, 1e12};
inline constexpr NumberRange mass{1e-12, 1e18};
inline constexpr NumberRange friction{0, 100};
inline constexpr NumberRange restitution{0, 1};
inline constexpr NumberRange damping{0, 1e6};
inline constexpr NumberRange force{0, 1e18};
inline constexpr NumberRange hinge_angle{-180, 180};
}  // namespace ranges

constexpr NumberRange coordinate_range(JointType type) {
  if (type == JointType::hinge) return ranges::hinge_angle;
  return type == JointType::distance ? ranges::distance : ranges::component;
}

}  // namespace topple::scene_format
