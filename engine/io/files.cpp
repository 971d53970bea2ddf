#include "engine/io/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "engine/error.h"

namespace topple {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const fs::path& path, std::string_view action) {
  throw InputError(fmt::format("{}: cannot {}: {}", path.string(), action, std::generic_category().message(errno)));
}

/// Whether the path is something other than an ordinary file, or a name for one of this process's own streams.
bool is_stream(const fs::path& path) {
  std::error_code missing;
  const bool special = fs::exists(path, missing) && !fs::is_regular_file(path, missing);
  return special || path == "/dev/stdout" || path == "/dev/stderr" || path.parent_path() == "/dev/fd";
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t most_megabytes) {
  const auto check_size = [&](std::size_t bytes) {
    if (bytes <= most_megabytes * 1'000'000) return;
    throw InputError(fmt::format("{}: is larger than the limit of {} MB", path.string(), most_megabytes));
  };
  const OpenFile file(std::fopen(path.c_str(), "rbe"));
  if (!file) refuse(path, "read");
  std::string text;
  if (fs::is_regular_file(path)) {
    check_size(fs::file_size(path));
    text.reserve(fs::file_size(path));
  }
  std::array<char, 65536> block{};
  while (std::feof(file.get()) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
    if (std::ferror(file.get()) != 0) refuse(path, "read");
    check_size(text.size() + count);
    text.append(block.data(), count);
  }
  return text;
}

bool has_extension(const fs::path& path, std::string_view extension) {
  return strcasecmp(path.extension().c_str(), std::string(extension).c_str()) == 0;
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  if (path_.empty()) throw InputError("the name of an output file is empty");
  const int descriptor = is_stream(path_) ? open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC) : open_draft();
  if (descriptor < 0) refuse(path_, "write");
  file_.reset(fdopen(descriptor, "w"));
  require(file_ != nullptr);
}

OutputFile::~OutputFile() {
  if (draft_is_named_) unlink(draft_.c_str());
}

int OutputFile::open_draft() {
  // Renaming would replace a read-only file without complaint.
  if (access(path_.c_str(), W_OK) != 0 && errno != ENOENT) return -1;
  target_ = fs::weakly_canonical(fs::absolute(path_));
  draft_ = target_.parent_path() / fmt::format(".topple-{:08x}.part", std::random_device{}());
  // A draft with no name vanishes even if the process is killed, but not every file system can make one.
  int descriptor = open(target_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor < 0) {
    descriptor = open(draft_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    draft_is_named_ = descriptor >= 0;
  }
  struct stat earlier{};
  if (descriptor >= 0 && stat(target_.c_str(), &earlier) == 0) fchmod(descriptor, earlier.st_mode & 0777U);
  return descriptor;
}

void OutputFile::require(bool success) const {
  if (!success) throw std::system_error(errno, std::generic_category(), path_.string() + ": cannot write");
}

void OutputFile::write(std::string_view text) {
  require(std::fwrite(text.data(), 1, text.size(), file_.get()) == text.size());
}

void OutputFile::commit() {
  require(std::fflush(file_.get()) == 0);
  if (target_.empty()) return;
  require(fsync(fileno(file_.get())) == 0);
  if (!draft_is_named_) {
    const std::string handle = fmt::format("/proc/self/fd/{}", fileno(file_.get()));
    require(linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) == 0);
    draft_is_named_ = true;
  }
  require(std::rename(draft_.c_str(), target_.c_str()) == 0);
  draft_is_named_ = false;
  // The new name must outlast a power cut too. A folder that cannot be read or synced has the file all the same.
  const int folder = open(target_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

}  // namespace topple
