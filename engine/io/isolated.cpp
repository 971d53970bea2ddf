#include "engine/io/isolated.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <fstream>
#include <system_error>

#include "engine/error.h"
#include "engine/io/files.h"

namespace topple {
namespace {

constexpr int done = 0;
constexpr int refused = 2;
constexpr int broke = 3;

std::size_t address_space_bytes() {
  std::size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

/// The kernel refuses only where a tighter limit is set already.
void limit(decltype(RLIMIT_AS) resource, rlim_t most) {
  const rlimit both{most, most};
  setrlimit(resource, &both);
}

[[noreturn]] void be_the_copy(const std::function<std::string()>& work, Allowance allowance, std::FILE* answer) {
  dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);  // a failed assertion would add lines of its own
  limit(RLIMIT_CORE, 0);
  limit(RLIMIT_CPU, allowance.processor_seconds);
  limit(RLIMIT_AS, address_space_bytes() + allowance.bytes);
  alarm(60 * allowance.processor_seconds);  // it could be waiting for a lock whose thread was not copied
  std::string text;
  int status = done;
  try {
    text = work();
  } catch (const InputError& error) {
    text = error.what();
    status = refused;
  } catch (...) {
    status = broke;
  }
  const bool written = std::fwrite(text.data(), 1, text.size(), answer) == text.size() && std::fflush(answer) == 0;
  _exit(written ? status : broke);
}

}  // namespace

std::string run_isolated(const std::function<std::string()>& work, Allowance allowance) {
  const OpenFile answer(fdopen(memfd_create("topple-answer", MFD_CLOEXEC), "w+"));
  const pid_t copy = answer ? fork() : -1;
  if (copy < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process to read the file");
  if (copy == 0) be_the_copy(work, allowance, answer.get());
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(copy, &status, 0));
  if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGALRM)) {
    throw InputError("is damaged: it takes far longer to read than a file of its size should");
  }
  if (!WIFEXITED(status) || (WEXITSTATUS(status) != done && WEXITSTATUS(status) != refused)) {
    throw InputError("is damaged: its counts or indices do not fit its contents");
  }
  constexpr std::size_t most_megabytes = 4000;
  std::string text = read_file("/proc/self/fd/" + std::to_string(fileno(answer.get())), most_megabytes);
  if (WEXITSTATUS(status) == refused) throw InputError(text);
  return text;
}

}  // namespace topple
