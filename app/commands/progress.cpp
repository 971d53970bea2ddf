#include "app/commands/progress.h"

#include <fmt/format.h>

#include <cstdio>
#include <utility>
#include "engine/platform.h"

namespace topple {
namespace {

constexpr const char* wipe_line = "\r\033[K";
constexpr double ms_between_updates = 200;

}  // namespace

Progress::Progress(std::string label, int total)
    : label_(std::move(label)), total_(total), on_terminal_(platform::standard_error_is_terminal()) {}

Progress::~Progress() {
  if (shown_at_ms_ > 0) static_cast<void>(std::fputs(wipe_line, stderr));
}

void Progress::show(int done) {
  if (!on_terminal_ || done == 0 || clock_.ms() < shown_at_ms_ + ms_between_updates) return;
  shown_at_ms_ = clock_.ms();
  const double seconds_left = shown_at_ms_ / 1000 / done * (total_ - done);
  const std::string line =
      fmt::format("{}{:.36}: {} of {}, {:.0f} s left", wipe_line, label_, done, total_, seconds_left);
  static_cast<void>(std::fputs(line.c_str(), stderr));
}

}  // namespace topple
