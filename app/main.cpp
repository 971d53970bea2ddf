#include <cstdio>
#include <new>
#include <string>

#include "app/commands/command_line.h"
#include "app/tell.h"
#include "engine/breakdown.h"
#include "engine/error.h"
#include "engine/platform.h"

namespace {

constexpr int failed = 1;
constexpr int bad_input = 2;

int complain(const std::string& message, int status) {
  topple::tell(message);
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  topple::platform::survive_file_size_limit();
  try {
    const int status = topple::run_command_line(argc, argv);
    const bool written = std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
    return written ? status : complain("cannot write to standard output", failed);
  } catch (const topple::InputError& error) {
    return complain(error.what(), bad_input);
  } catch (const topple::GpuFailure& failure) {
    const bool draws = failure.kind() == topple::GpuFailure::Kind::out_of_memory_for_drawing;
    return complain(std::string(failure.what()) + "; try again with " + (draws ? "a smaller --size" : "--backend cpu"),
                    failed);
  } catch (const std::bad_alloc&) {
    return complain("out of memory; try a smaller scene", failed);
  } catch (const std::exception& error) {
    return complain(error.what(), failed);
  }
}
