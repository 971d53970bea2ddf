// Where Topple keeps what belongs to the user and to no scene, by the XDG base directory specification.
#pragma once

#include <filesystem>

namespace topple::app {

std::filesystem::path home_folder();

// Topple's own folders, which may not exist yet.
std::filesystem::path config_folder();  ///< settings
std::filesystem::path data_folder();    ///< what the user made, such as saved groups
std::filesystem::path state_folder();   ///< recent files and autosaves

}  // namespace topple::app
