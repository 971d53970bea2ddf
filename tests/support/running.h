#pragma once

#include <csignal>
#include <cstdint>
#include <reproc++/reproc.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace topple {

/// A program that runs beside the test, and is ended with it.
class Running {
 public:
  Running(const std::vector<std::string>& words, const std::string& folder, reproc::stream stream) : stream_(stream) {
    reproc::options options;
    options.working_directory = folder.c_str();
    options.redirect.err.type = stream == reproc::stream::err ? reproc::redirect::pipe : reproc::redirect::discard;
    options.stop = {{reproc::stop::terminate, reproc::milliseconds(5000)}, {reproc::stop::kill, patience}};
    if (const std::error_code error = process_.start(words, options)) throw std::system_error(error, words.front());
  }

  /// Waits for a line with `marker` in it, and returns what follows the marker.
  std::string line_after(std::string_view marker) {
    std::string line = next_line();
    while (line.find(marker) == std::string::npos) line = next_line();
    return line.substr(line.find(marker) + marker.size());
  }

  void send_signal(int signal) { kill(process_.pid().first, signal); }
  int exit_status() { return process_.wait(patience).first; }

 private:
  static constexpr reproc::milliseconds patience{240'000};

  std::string next_line() {
    const std::size_t start = heard_.size();
    for (std::uint8_t byte = 0; byte != '\n'; heard_ += static_cast<char>(byte)) {
      const int event = stream_ == reproc::stream::err ? reproc::event::err : reproc::event::out;
      if (process_.poll(event, patience).first == 0 || process_.read(stream_, &byte, 1).second) {
        throw std::runtime_error("the program fell silent after: " + heard_);
      }
    }
    return heard_.substr(start, heard_.size() - start - 1);
  }

  reproc::process process_;
  reproc::stream stream_;
  std::string heard_;
};

/// An X server of the test's own.
struct VirtualDisplay {
  Running server{{"Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"},
                 ".",
                 reproc::stream::out};
  std::string name = ":" + server.line_after("");
};

}  // namespace topple
