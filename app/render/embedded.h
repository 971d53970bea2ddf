#pragma once

#include <map>
#include <string_view>

namespace topple::app {

/// The contents of the shaders and fonts, by file name. The build writes the definition.
std::map<std::string_view, std::string_view> embedded_files();

}  // namespace topple::app
