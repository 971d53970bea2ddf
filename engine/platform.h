// All that Topple asks of the operating system beyond standard C++. A port to another one rewrites platform.cpp.
// A function that returns false or null leaves the cause in errno.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/io/files.h"

namespace topple::platform {

// Files.

bool may_write(const std::filesystem::path& file);
bool may_run(const std::filesystem::path& file);
/// Whether the path is a name for one of this process's own streams, such as /dev/stdout.
bool names_own_stream(const std::filesystem::path& path);
/// A file that swallows all that is written to it.
OpenFile open_null_device();
/// A file with no name, which vanishes even if the process is killed. Not every file system can make one.
OpenFile open_unnamed(const std::filesystem::path& folder);
bool give_name(std::FILE* unnamed, const std::filesystem::path& name);
void set_permissions(std::FILE* file, std::filesystem::perms permissions);
/// These return once a power cut can no longer undo what was done to the file, or to the names in the folder.
bool sync_file(std::FILE* file);
bool sync_folder(const std::filesystem::path& folder);
/// Rewinds a file that other programs share, and have moved in.
void rewind_shared(std::FILE* file);
/// Null if another holds the lock. It lasts until the file is closed, however the process ends.
OpenFile lock_folder(const std::filesystem::path& folder);
/// The order of a file manager, in which 9 comes before 10.
bool is_listed_before(const std::string& a, const std::string& b);

// The user's surroundings.

enum class UserFolder : std::uint8_t { home, config, data, state };
std::filesystem::path user_folder(UserFolder which);
/// Empty if it is not known.
std::filesystem::path own_program();
/// The folders in which a shell looks for programs.
std::vector<std::filesystem::path> program_folders();
bool standard_error_is_terminal();
/// Whether windows must go through X11, since there is no Wayland.
bool has_only_x11();
std::optional<std::tm> local_time(std::time_t time);

// Processes.

/// The host memory that this process holds.
std::size_t resident_bytes();
/// For a status as a shell reports it: "exit status 3", or the name of a signal.
std::string describe_exit(int status);

struct CopyResult {
  enum class Ending : std::uint8_t { returned, too_slow, crashed };
  Ending ending = Ending::returned;
  std::string text;
};

/// Runs `work` in a silent copy of this process, with this much time and further memory. To throw there is to crash.
/// Throws std::system_error if there can be no copy.
CopyResult run_in_copy(const std::function<std::string()>& work, int processor_seconds, std::size_t bytes);

// Signals.

/// After these, such a write fails with an error, where it would have ended the process.
void survive_closed_pipes();
void survive_file_size_limit();
/// Holds back Ctrl-C, a scheduler's request to stop and the closing of the terminal, in every thread.
void hold_stop_signals();
bool is_stop_signal_waiting();
/// One that is waiting ends the process now.
void release_stop_signals();

}  // namespace topple::platform
