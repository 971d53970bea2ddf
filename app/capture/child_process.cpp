#include "app/capture/child_process.h"

#include <array>
#include <cerrno>
#include <cstring>
#include <reproc++/reproc.hpp>
#include <system_error>
#include "engine/platform.h"

namespace topple::app {
namespace {

reproc::redirect to_file(std::FILE* file, enum reproc::redirect::type otherwise) {
  return {.type = file != nullptr ? reproc::redirect::file_ : otherwise, .file = file};
}

std::string first_line(std::FILE* file) {
  std::array<char, 400> line{};
  if (std::fseek(file, 0, SEEK_SET) != 0 || std::fgets(line.data(), line.size(), file) == nullptr) return "";
  return {line.data(), std::strcspn(line.data(), "\r\n")};
}

}  // namespace

OpenFile make_scratch_file() {
  OpenFile file(std::tmpfile());
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot make a temporary file");
  return file;
}

ChildProcess::ChildProcess(const std::vector<std::string>& words, std::FILE* input, std::FILE* output)
    : process_(std::make_unique<reproc::process>()) {
  reproc::options options;
  options.redirect.in = to_file(input, reproc::redirect::pipe);
  options.redirect.out = to_file(output, reproc::redirect::discard);
  options.redirect.err = to_file(complaints_.get(), reproc::redirect::discard);
  if (const std::error_code error = process_->start(words, options)) {
    throw std::system_error(error, "cannot start " + words.front());
  }
}

ChildProcess::~ChildProcess() { static_cast<void>(finish()); }

bool ChildProcess::feed(std::span<const std::uint8_t> bytes) {
  platform::survive_closed_pipes();
  while (!bytes.empty()) {
    const auto [written, error] = process_->write(bytes.data(), bytes.size());
    if (error && error != std::errc::interrupted) return false;
    if (!error) bytes = bytes.subspan(written);
  }
  return true;
}

std::optional<std::string> ChildProcess::finish() {
  if (const std::error_code error = process_->close(reproc::stream::in)) return error.message();
  const auto [status, error] = process_->wait(reproc::infinite);
  if (error) return error.message();
  if (status == 0) return std::nullopt;
  if (std::string complaint = first_line(complaints_.get()); !complaint.empty()) return complaint;
  return platform::describe_exit(status);
}

}  // namespace topple::app
