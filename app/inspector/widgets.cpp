#include "app/inspector/widgets.h"

#include <fmt/format.h>

#include <cmath>

namespace topple::app {

ImU32 stage_colour(const Figures& step, std::string_view stage) {
  const Figures* row = step.part(stage);
  if (row == nullptr || row->kind != RowKind::stage) return theme::faint;
  const std::uint32_t argb = stage_colours[(row - step.parts.data()) % stage_colours.size()];
  return IM_COL32(argb >> 16 & 255, argb >> 8 & 255, argb & 255, 255);
}

std::string microseconds_text(double ms) {
  return std::abs(ms) < 1 ? fmt::format("{:.1f}", ms * 1000) : grouped(std::llround(ms * 1000));
}

}  // namespace topple::app
