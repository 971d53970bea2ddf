// What there is to drag into a scene.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/scene/document.h"

namespace topple::app {

inline constexpr std::string_view solids_page = "Solids";
inline constexpr std::string_view land_page = "Land";
inline constexpr std::string_view fluids_page = "Fluids";

struct PaletteItem {
  std::string name;
  std::string section;  ///< such as "Shapes", "Fields" or "Saved groups"
  std::shared_ptr<const Document> contents;
  std::string_view page = solids_page;
};

/// The solids; things.h has the rest. Shapes and ramps match a cube of side `size`. Toys and generators have their real
/// sizes.
std::vector<PaletteItem> palette_items(float size);
/// Terrain that is `width` across, and other meshes that the workshop can reshape.
std::vector<PaletteItem> land_items(float width);

/// Dominoes along a stroke of the mouse, which is given in world space and smoothed. Throws InputError if it is too
/// short to hold one.
Generator dominoes_along(std::span<const Position> stroke);

/// `topple/groups` in the user's data folder.
std::filesystem::path saved_groups_folder();
/// Writes `name`.topple. Throws InputError for a name that no file can have, or that is taken.
void save_group(const std::filesystem::path& folder, const std::string& name, const Document& contents);
/// In order of name. A file that cannot be read is left out, and its cause is added to `problems`.
std::vector<PaletteItem> saved_groups(const std::filesystem::path& folder, std::vector<std::string>& problems);

}  // namespace topple::app
