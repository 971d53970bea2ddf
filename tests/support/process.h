#pragma once

#include <reproc++/run.hpp>
#include <string>
#include <system_error>
#include <vector>

namespace topple {

struct Finished {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs a program in `folder` to its end.
inline Finished run_process(const std::vector<std::string>& words, const std::string& folder) {
  reproc::options options;
  options.working_directory = folder.c_str();
  options.redirect.err.type = reproc::redirect::pipe;
  Finished finished;
  const auto [status, error] =
      reproc::run(words, options, reproc::sink::string(finished.out), reproc::sink::string(finished.err));
  if (error) throw std::system_error(error, words.front());
  finished.status = status;
  return finished;
}

}  // namespace topple
