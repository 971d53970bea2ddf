#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/io/files.h"

namespace reproc {
class process;  // NOLINT(readability-identifier-naming): it is reproc's name
}  // namespace reproc

namespace topple::app {

/// An empty file with no name, which vanishes however the program ends.
OpenFile make_scratch_file();

/// Another program, started with no shell. Ending it waits for the program, once its input is closed.
class ChildProcess {
 public:
  /// With no `input`, it reads what `feed` is given; with no `output`, what it prints is dropped. Throws if it cannot
  /// start.
  explicit ChildProcess(const std::vector<std::string>& words, std::FILE* input = nullptr, std::FILE* output = nullptr);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// False if the program has stopped reading. From here on, no closed pipe ends this process.
  [[nodiscard]] bool feed(std::span<const std::uint8_t> bytes);
  /// Closes its input and waits. Returns why it failed, if it did: its first complaint, or else its status.
  [[nodiscard]] std::optional<std::string> finish();

 private:
  OpenFile complaints_ = make_scratch_file();
  std::unique_ptr<reproc::process> process_;
};

}  // namespace topple::app
