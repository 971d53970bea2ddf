// The binary container of glTF.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace topple::models {

inline constexpr std::size_t most_gltf_megabytes = 2000;
inline constexpr std::string_view physics_extension = "KHR_physics_rigid_bodies";
inline constexpr std::string_view shapes_extension = "KHR_implicit_shapes";

struct GlbChunks {
  std::string_view json;
  std::string_view binary;
};

/// Text that is not a container is all JSON. Throws InputError for a container that is cut short.
GlbChunks split_glb(std::string_view bytes);

/// All of a container that comes before its binary data, whose size is a multiple of four.
std::string glb_front(std::string json, std::size_t binary_bytes);

}  // namespace topple::models
