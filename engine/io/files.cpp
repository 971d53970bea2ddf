#include "engine/io/files.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "engine/error.h"
#include "engine/io/text.h"
#include "engine/platform.h"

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
  return special || platform::names_own_stream(path);
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t most_megabytes) {
  const auto check_size = [&](std::size_t bytes) {
    if (bytes <= most_megabytes * 1'000'000) return;
    throw InputError(fmt::format("{}: is larger than the limit of {} MB", path.string(), most_megabytes));
  };
  const OpenFile file(std::fopen(path.string().c_str(), "rb"));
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

void write_file(const fs::path& path, std::string_view text) {
  OutputFile file(path);
  file.write(text);
  file.commit();
}

bool has_extension(const fs::path& path, std::string_view extension) {
  return lower_case(path.extension().string()) == extension;
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  if (path_.empty()) throw InputError("the name of an output file is empty");
  file_ = is_stream(path_) ? OpenFile(std::fopen(path_.string().c_str(), "ab")) : open_draft();
  if (!file_) refuse(path_, "write");
}

OutputFile::~OutputFile() {
  file_.reset();
  if (std::error_code ignored; draft_is_named_) fs::remove(draft_, ignored);
}

OpenFile OutputFile::open_draft() {
  // Renaming would replace a read-only file without complaint.
  if (!platform::may_write(path_) && errno != ENOENT) return nullptr;
  target_ = fs::weakly_canonical(fs::absolute(path_));
  draft_ = target_.parent_path() / fmt::format(".topple-{:08x}.part", std::random_device{}());
  OpenFile file = platform::open_unnamed(target_.parent_path());
  if (!file) {
    file.reset(std::fopen(draft_.string().c_str(), "wbx"));
    draft_is_named_ = file != nullptr;
  }
  if (std::error_code missing; file && fs::exists(target_, missing))
    platform::set_permissions(file.get(), fs::status(target_, missing).permissions());
  return file;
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
  require(platform::sync_file(file_.get()));
  if (!draft_is_named_) require(platform::give_name(file_.get(), draft_));
  draft_is_named_ = true;
  std::error_code error;
  fs::rename(draft_, target_, error);
  if (error) throw std::system_error(error, path_.string() + ": cannot write");
  draft_is_named_ = false;
  platform::sync_folder(target_.parent_path());  // a folder that cannot be read or synced has the file all the same
}

}  // namespace topple
