// Linux.
#include "engine/platform.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>
#include <system_error>

namespace topple::platform {
namespace {

namespace fs = std::filesystem;

/// A sanitizer needs address space of its own.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool is_sanitized = true;
#else
constexpr bool is_sanitized = false;
#endif

constexpr std::array stop_signals{SIGINT, SIGTERM, SIGHUP};

std::string name_of(std::FILE* file) { return "/proc/self/fd/" + std::to_string(fileno(file)); }

OpenFile open_folder(const fs::path& folder) { return OpenFile(std::fopen(folder.c_str(), "re")); }

/// The XDG base directory specification has a path that is empty or relative count as unset.
fs::path variable_or(const char* name, const fs::path& usual) {
  const char* value = std::getenv(name);
  return value != nullptr && value[0] == '/' ? value : usual;
}

struct MemoryUse {
  std::size_t addressed = 0;
  std::size_t resident = 0;
};

MemoryUse memory_use() {
  MemoryUse pages;
  std::ifstream("/proc/self/statm") >> pages.addressed >> pages.resident;
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  return {pages.addressed * page, pages.resident * page};
}

/// The kernel refuses only where a tighter limit is set already.
void limit(decltype(RLIMIT_AS) resource, rlim_t most) {
  const rlimit both{most, most};
  setrlimit(resource, &both);
}

[[noreturn]] void be_the_copy(const std::function<std::string()>& work, int processor_seconds, std::size_t bytes,
                              std::FILE* answer) {
  dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);  // a failed assertion would add lines of its own
  release_stop_signals();
  limit(RLIMIT_CORE, 0);
  limit(RLIMIT_CPU, processor_seconds);
  if (!is_sanitized) limit(RLIMIT_AS, memory_use().addressed + bytes);
  alarm(60 * processor_seconds);  // it could be waiting for a lock whose thread was not copied
  try {
    const std::string text = work();
    _exit(std::fwrite(text.data(), 1, text.size(), answer) == text.size() && std::fflush(answer) == 0 ? 0 : 1);
  } catch (...) {
    _exit(1);
  }
}

/// Without those that the program was started to ignore, as under nohup.
sigset_t heeded_stop_signals() {
  sigset_t heeded{};
  sigemptyset(&heeded);
  for (const int signal : stop_signals) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&heeded, signal);
  }
  return heeded;
}

void treat_stop_signals(int masking, const struct sigaction& action) {
  const sigset_t heeded = heeded_stop_signals();
  for (const int signal : stop_signals) {
    if (sigismember(&heeded, signal) == 1) sigaction(signal, &action, nullptr);
  }
  pthread_sigmask(masking, &heeded, nullptr);
}

/// Runs on a thread that began before the signals were held. It holds this one too, and sends it again.
void pass_on(int signal, siginfo_t* /*about*/, void* interrupted) {
  sigaddset(&static_cast<ucontext_t*>(interrupted)->uc_sigmask, signal);
  kill(getpid(), signal);
}

}  // namespace

bool may_write(const fs::path& file) { return access(file.c_str(), W_OK) == 0; }
bool may_run(const fs::path& file) { return access(file.c_str(), X_OK) == 0; }

bool names_own_stream(const fs::path& path) {
  return path == "/dev/stdout" || path == "/dev/stderr" || path.parent_path() == "/dev/fd";
}

OpenFile open_null_device() { return OpenFile(std::fopen("/dev/null", "we")); }

OpenFile open_unnamed(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  return OpenFile(descriptor < 0 ? nullptr : fdopen(descriptor, "w"));
}

bool give_name(std::FILE* unnamed, const fs::path& name) {
  return linkat(AT_FDCWD, name_of(unnamed).c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

void set_permissions(std::FILE* file, fs::perms permissions) {
  fchmod(fileno(file), static_cast<mode_t>(permissions & fs::perms::all));
}

bool sync_file(std::FILE* file) { return fsync(fileno(file)) == 0; }

bool sync_folder(const fs::path& folder) {
  const OpenFile handle = open_folder(folder);
  return handle && sync_file(handle.get());
}

void rewind_shared(std::FILE* file) { lseek(fileno(file), 0, SEEK_SET); }

OpenFile lock_folder(const fs::path& folder) {
  OpenFile handle = open_folder(folder);
  if (handle && flock(fileno(handle.get()), LOCK_EX | LOCK_NB) != 0) handle.reset();
  return handle;
}

bool is_listed_before(const std::string& a, const std::string& b) { return strverscmp(a.c_str(), b.c_str()) < 0; }

fs::path user_folder(UserFolder which) {
  fs::path home = variable_or("HOME", ".");
  if (which == UserFolder::config) return variable_or("XDG_CONFIG_HOME", home / ".config");
  if (which == UserFolder::data) return variable_or("XDG_DATA_HOME", home / ".local/share");
  if (which == UserFolder::state) return variable_or("XDG_STATE_HOME", home / ".local/state");
  return home;
}

fs::path own_program() {
  std::error_code unknown;
  return fs::read_symlink("/proc/self/exe", unknown);
}

std::vector<fs::path> program_folders() {
  const char* path = std::getenv("PATH");
  std::istringstream list(path != nullptr ? path : "");
  std::vector<fs::path> folders;
  for (std::string folder; std::getline(list, folder, ':');) {
    if (!folder.empty()) folders.emplace_back(folder);
  }
  return folders;
}

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) != 0; }

bool has_only_x11() { return std::getenv("WAYLAND_DISPLAY") == nullptr; }

std::optional<std::tm> local_time(std::time_t time) {
  std::tm local{};
  return localtime_r(&time, &local) != nullptr ? std::optional(local) : std::nullopt;
}

std::size_t resident_bytes() { return memory_use().resident; }

std::string describe_exit(int status) {
  const int signal = status - 128;
  return signal > 0 && signal < SIGRTMIN ? strsignal(signal) : "exit status " + std::to_string(status);
}

CopyResult run_in_copy(const std::function<std::string()>& work, int processor_seconds, std::size_t bytes) {
  const OpenFile answer(fdopen(memfd_create("topple-answer", MFD_CLOEXEC), "w+"));
  const pid_t copy = answer ? fork() : -1;
  if (copy < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process to read the file");
  if (copy == 0) be_the_copy(work, processor_seconds, bytes, answer.get());
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(copy, &status, 0));
  if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGALRM))
    return {CopyResult::Ending::too_slow, ""};
  if (!WIFEXITED(status) || WEXITSTATUS(status) != 0) return {CopyResult::Ending::crashed, ""};
  constexpr std::size_t most_megabytes = 4000;
  return {CopyResult::Ending::returned, read_file(name_of(answer.get()), most_megabytes)};
}

void survive_closed_pipes() { static_cast<void>(std::signal(SIGPIPE, SIG_IGN)); }
void survive_file_size_limit() { static_cast<void>(std::signal(SIGXFSZ, SIG_IGN)); }

void hold_stop_signals() {
  struct sigaction passing_on{};
  passing_on.sa_sigaction = pass_on;
  passing_on.sa_flags = SA_SIGINFO | SA_RESTART;
  treat_stop_signals(SIG_BLOCK, passing_on);
}

bool is_stop_signal_waiting() {
  sigset_t waiting{};
  sigpending(&waiting);
  return std::ranges::any_of(stop_signals, [&](int signal) { return sigismember(&waiting, signal) == 1; });
}

void release_stop_signals() {
  struct sigaction ending{};
  ending.sa_handler = SIG_DFL;
  treat_stop_signals(SIG_UNBLOCK, ending);
}

}  // namespace topple::platform

#ifdef __SANITIZE_ADDRESS__
// A graphics driver that is unloaded takes with it the only pointers to its own tables, which then look like leaks.
extern "C" int dlclose(void* /*library*/) noexcept { return 0; }
#endif
