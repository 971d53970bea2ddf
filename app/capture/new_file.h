#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace topple::app {

/// Claims the first free name of topple-001, topple-002 and so on in `folder`, has `write` fill it, and returns its
/// full path. It replaces nothing, even with another Topple writing there, and leaves nothing if `write` throws.
std::filesystem::path write_new_file(const std::filesystem::path& folder, std::string_view extension,
                                     const std::function<void(const std::filesystem::path&)>& write);

/// Makes the first of `name`, `name-2` and so on that is not there yet, and returns it.
std::filesystem::path make_new_folder(const std::filesystem::path& name);

/// Makes a folder in `parent` that has a random name and is for this user alone, and returns it.
std::filesystem::path make_private_folder(const std::filesystem::path& parent);

}  // namespace topple::app
