// Where Topple keeps what belongs to the user and to no scene. The folders may not exist yet.
#pragma once

#include <filesystem>

#include "engine/platform.h"

namespace topple::app {

/// Settings.
inline std::filesystem::path config_folder() { return platform::user_folder(platform::UserFolder::config) / "topple"; }
/// What the user made, such as saved groups.
inline std::filesystem::path data_folder() { return platform::user_folder(platform::UserFolder::data) / "topple"; }
/// Recent files and autosaves.
inline std::filesystem::path state_folder() { return platform::user_folder(platform::UserFolder::state) / "topple"; }

}  // namespace topple::app
