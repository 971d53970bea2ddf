// What the shaders read, laid out as in shaders/scene.glsl and shaders/line.vert.
#pragma once

#include <array>
#include <cstdint>
#include <glm/mat4x4.hpp>

#include "app/render/image_size.h"
#include "engine/look/culler.h"
#include "engine/look/shading.h"

namespace topple::app {

inline constexpr unsigned instance_binding = 0;
inline constexpr unsigned piece_binding = 1;
inline constexpr unsigned point_binding = 2;
inline constexpr unsigned corner_binding = 3;
inline constexpr unsigned segment_binding = 4;
inline constexpr unsigned selection_binding = 5;
inline constexpr unsigned list_binding = 6;
inline constexpr unsigned particle_binding = 7;
inline constexpr unsigned outline_binding = 8;

inline constexpr unsigned id_unit = 0;
inline constexpr unsigned triangle_unit = 1;
inline constexpr unsigned depth_unit = 2;  ///< the camera's, and then each other view's
inline constexpr unsigned input_unit = 5;
inline constexpr unsigned backdrop_unit = 6;
inline constexpr unsigned spare_units = 7;

/// Bloom and the thickness of water are kept for cells of so many pixels each way.
inline constexpr int cell_pixels = 4;

inline ImageSize in_cells(ImageSize size) {
  return {(size.width + cell_pixels - 1) / cell_pixels, (size.height + cell_pixels - 1) / cell_pixels};
}

struct View {
  glm::mat4 to_clip{1};
  Vec3 origin;
  float parallel = 0;
  Vec3 right;
  float width = 0;
  Vec3 up;
  float height = 0;
  Vec3 forward;
  float near = 0;
  glm::ivec2 corner{0};
  ImageSize size;
};

struct FrameUniforms {
  std::array<View, view_count> views;
  shading::Lighting light{};
  std::array<glm::vec4, 6> ambient_cube{};
  Instance ghost{};
  int ghost_body = 0;
  int samples = 1;
  float focus_distance = 1;
  float body_size = 1;
  int has_ground = 0;
  int transparent = 0;
  int outline_pixels = 0;  ///< 0 while nothing is selected
  float reach = 0;
  float particle_spacing = 0;
};

enum class PieceKind : std::uint8_t { box, capsule, cylinder, polyhedron };

struct Piece {
  Vec3 position;
  int body = 0;
  Quat rotation;
  Vec3 half_size;
  std::uint32_t kind = 0;  ///< a PieceKind
  std::uint32_t first_triangle = 0;
  std::uint32_t first_point = 0;
  Colour colour = 0;                ///< where it has no body
  std::uint16_t is_shell = 0;       ///< a mesh has no inside
  std::uint16_t few_triangles = 0;  ///< how many it has, if compute shaders can draw them
};

// A pixel's id has room for so many triangles of each of so many pieces.
inline constexpr std::uint32_t most_splat_triangles = 1U << 8U;
inline constexpr int most_splat_polyhedra = (1 << 21) - 1;

struct alignas(16) LineSegment {
  Vec3 a;  ///< in its body's frame, as is `b`
  int body_a = the_world;
  Vec3 b;
  int body_b = the_world;
  float from = 0;
  float to = 1;
  float coil_radius = 0;
  float rope_length = 0;
  std::uint32_t colour = 0;
  float width = 0;  ///< in pixels, at a height of 1080
};

static_assert(sizeof(View) == 144 && sizeof(Instance) == 32 && sizeof(Piece) == 64 && sizeof(LineSegment) == 64);

}  // namespace topple::app
