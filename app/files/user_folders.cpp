#include "app/files/user_folders.h"

#include <cstdlib>

namespace topple::app {
namespace {

namespace fs = std::filesystem;

/// The specification has a path that is empty or relative count as unset.
fs::path variable_or(const char* name, const fs::path& usual) {
  const char* value = std::getenv(name);
  return value != nullptr && value[0] == '/' ? value : usual;
}

}  // namespace

fs::path home_folder() { return variable_or("HOME", "."); }
fs::path config_folder() { return variable_or("XDG_CONFIG_HOME", home_folder() / ".config") / "topple"; }
fs::path data_folder() { return variable_or("XDG_DATA_HOME", home_folder() / ".local/share") / "topple"; }
fs::path state_folder() { return variable_or("XDG_STATE_HOME", home_folder() / ".local/state") / "topple"; }

}  // namespace topple::app
