// The settings that belong to the user, and not to a scene.
#pragma once

#include <filesystem>
#include <optional>

#include "app/render/shot.h"

namespace topple::app {

inline constexpr float least_interface_scale = 0.5F;
inline constexpr float most_interface_scale = 3;

struct Preferences {
  std::optional<Quality> quality;  ///< none to have it chosen
  float interface_scale = 1;       ///< on top of the screen's own
  int history_megabytes = 2000;
  bool snaps_to_grid = false;
  bool snaps_to_faces = true;
  bool shows_sidebar = true;
  bool shows_timings = false;
  bool starts_with_gallery = true;
  bool operator==(const Preferences&) const = default;
};

/// The usual ones if there is no such file. Throws InputError, naming the file, for a bad one.
Preferences read_preferences(const std::filesystem::path& path);
/// Makes the folder if need be.
void write_preferences(const Preferences& preferences, const std::filesystem::path& path);

}  // namespace topple::app
