#pragma once

namespace topple {

/// Parses the arguments, runs the command and returns its exit status. Throws InputError for bad usage.
int run_command_line(int argc, const char* const* argv);

}  // namespace topple
