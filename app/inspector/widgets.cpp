#include "app/inspector/widgets.h"

#include <fmt/format.h>

#include <cmath>

#include "app/panels/ink.h"

namespace topple::app {

ImU32 stage_colour(const Figures& step, std::string_view stage) {
  const Figures* row = step.part(stage);
  if (row == nullptr || row->kind != RowKind::stage) return theme::faint;
  return ink_of(stage_colours[(row - step.parts.data()) % stage_colours.size()]);
}

std::string microseconds_text(double ms) {
  return std::abs(ms) < 1 ? fmt::format("{:.1f}", ms * 1000) : grouped(std::llround(ms * 1000));
}

}  // namespace topple::app
