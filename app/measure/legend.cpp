#include "app/measure/legend.h"

#include <fmt/format.h>

#include "app/measure/scale.h"
#include "app/panels/gui.h"
#include "app/panels/ink.h"

namespace topple::app {
namespace {

void show_heat_scale(std::string_view name, float top, std::string_view unit) {
  constexpr int parts = 16;
  label(name);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{em(14), em(0.7F)};
  for (int part = 0; part < parts; ++part) {
    const float from = static_cast<float>(part) / parts;
    const float to = static_cast<float>(part + 1) / parts;
    const ImU32 left = ink_of(heat_colour(from));
    const ImU32 right = ink_of(heat_colour(to));
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor(
        {corner.x + from * size.x, corner.y}, {corner.x + to * size.x, corner.y + size.y}, left, right, right, left);
  }
  const float end = ImGui::GetCursorPosX() + size.x;
  ImGui::Dummy(size);
  label("0", theme::faint);
  label_ending_at(end, with_unit(top, unit), theme::faint);
}

void show_arrow_scale(std::string_view name, float metres_per_unit, std::string_view unit, Colour colour) {
  if (metres_per_unit > 0)
    label(fmt::format("{}: 1 m of arrow is {}", name, with_unit(1 / metres_per_unit, unit)), ink_of(colour));
}

}  // namespace

void show_legend(const Overlay& overlay, bool thinned) {
  if (overlay.tint.by == TintBy::nothing && overlay.marks.velocity_scale == 0 && overlay.marks.force_scale == 0 &&
      !thinned) {
    return;
  }
  const ImGuiViewport& view = *ImGui::GetMainViewport();
  // Clear of the line of hints at the foot of the view.
  const ImVec2 corner{view.WorkPos.x + view.WorkSize.x - em(0.75F), view.WorkPos.y + view.WorkSize.y - em(3.25F)};
  begin_panel("Legend", corner, {1, 1}, ImGuiWindowFlags_NoInputs);
  if (overlay.tint.by == TintBy::speed) show_heat_scale("Speed", overlay.tint.top, "m/s");
  if (overlay.tint.by == TintBy::stress) show_heat_scale("Stress", overlay.tint.top, "Pa");
  if (overlay.tint.by == TintBy::island) label("A colour for each island; the dark ones sleep");
  show_arrow_scale("Velocity", overlay.marks.velocity_scale, "m/s", velocity_colour);
  show_arrow_scale("Force", overlay.marks.force_scale, "N", force_colour);
  if (thinned) label(fmt::format("Only a sample of up to {} is marked", grouped(most_marked)), theme::warning);
  ImGui::End();
}

}  // namespace topple::app
