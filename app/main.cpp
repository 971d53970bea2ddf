#include <algorithm>
#include <cstdio>
#include <new>
#include <string>

#include "app/commands/command_line.h"
#include "engine/error.h"

namespace {

constexpr int failed = 1;
constexpr int bad_input = 2;

/// Keeps the message to one line, whatever a file's name or contents have put in it.
int complain(std::string message, int status) {
  std::ranges::replace_if(message, [](unsigned char c) { return c < ' '; }, '?');
  static_cast<void>(std::fputs(("topple: " + message + '\n').c_str(), stderr));
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const int status = topple::run_command_line(argc, argv);
    const bool written = std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
    return written ? status : complain("cannot write to standard output", failed);
  } catch (const topple::InputError& error) {
    return complain(error.what(), bad_input);
  } catch (const std::bad_alloc&) {
    return complain("out of memory; try a smaller scene", failed);
  } catch (const std::exception& error) {
    return complain(error.what(), failed);
  }
}
