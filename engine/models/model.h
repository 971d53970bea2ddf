// Model files (OBJ, STL, PLY, glTF and GLB) as scenes; docs/models.md describes them.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/scene.h"

namespace topple {

enum class LengthUnit : std::uint8_t { metre, centimetre, millimetre, inch, foot };
enum class UpAxis : std::uint8_t { y, z, x };

/// What each object of a model with no physics of its own becomes.
enum class ImportAs : std::uint8_t {
  solid,  ///< a dynamic body that keeps its hollows
  hull,   ///< a dynamic body, shrink-wrapped
  fixed,  ///< a static mesh with every triangle
};

// In the order of the enumerations.
inline constexpr auto unit_names = std::to_array<std::string_view>({"m", "cm", "mm", "in", "ft"});
inline constexpr auto unit_metres = std::to_array<double>({1, 0.01, 0.001, 0.0254, 0.3048});
inline constexpr auto up_axis_names = std::to_array<std::string_view>({"y", "z", "x"});
inline constexpr auto import_as_names = std::to_array<std::string_view>({"solid", "hull", "static"});

inline constexpr auto model_extensions = std::to_array<std::string_view>({".glb", ".gltf", ".obj", ".stl", ".ply"});

/// What is left unset follows the habit of the format.
struct ModelOptions {
  std::optional<LengthUnit> unit;
  std::optional<UpAxis> up;
  ImportAs as = ImportAs::solid;
  bool operator==(const ModelOptions&) const = default;
};

struct Model {
  Scene scene;
  bool has_physics = false;
  /// The features that the file uses and Topple lacks, each with what was done about it.
  std::vector<std::string> lacking;
};

bool is_model_file(const std::filesystem::path& path);

/// Sets what is unset: millimetres with Z up for STL, and metres with Y up for the rest.
ModelOptions with_defaults(ModelOptions options, const std::filesystem::path& path);

/// The same file gives the same bits. Throws InputError with the file and the cause.
Model read_model(const std::filesystem::path& path, const ModelOptions& options);

}  // namespace topple
