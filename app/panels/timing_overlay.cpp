#include "app/panels/timing_overlay.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/panels/gui.h"

namespace topple::app {
namespace {

// Columns, in ems from the panel's left side.
constexpr float time_end = 16;
constexpr float bar_start = 16.5F;
constexpr float panel_end = 21;

constexpr auto stage_colours =
    std::to_array<ImU32>({IM_COL32(96, 178, 255, 255), IM_COL32(84, 208, 186, 255), IM_COL32(244, 206, 110, 255),
                          IM_COL32(196, 148, 240, 255), IM_COL32(246, 140, 110, 255), IM_COL32(160, 212, 116, 255)});

void show_figure(std::string_view name, std::string_view value, bool starts_line) {
  if (!starts_line) ImGui::SameLine(em(panel_end / 2 + 1.1F));
  label(name, theme::faint);
  label_ending_at(em(starts_line ? panel_end / 2 - 0.2F : panel_end), value);
}

void show_counts(const OverlayFacts& facts) {
  const StepStats& stats = facts.stats;
  const bool automatic = facts.live.scene.settings.substeps == automatic_substeps;
  show_figure("bodies", grouped(std::ssize(facts.live.scene.bodies)), true);
  show_figure("awake", grouped(stats.awake_bodies), false);
  show_figure("pairs", grouped(stats.pairs), true);
  show_figure("contacts", grouped(stats.contacts), false);
  show_figure("islands", grouped(stats.islands), true);
  show_figure("colours", grouped(stats.colours), false);
  show_figure("substeps", fmt::format("{}{}", stats.substeps, automatic ? " (auto)" : ""), true);
  show_figure("memory", fmt::format("{:.1f} MB", static_cast<double>(stats.memory_bytes) / 1e6), false);
  if (!facts.frame) return;
  show_figure("frame", fmt::format("{:.1f} ms", facts.frame->frame_ms), true);
  show_figure("drawing", fmt::format("{:.1f} ms", facts.frame->draw_ms), false);
}

void show_time(float ms, float step_ms, ImU32 text_colour, ImU32 bar_colour) {
  label_ending_at(em(time_end), fmt::format("{:.3f}", ms), text_colour);
  const float left = ImGui::GetWindowPos().x + em(bar_start);
  const float top = ImGui::GetItemRectMin().y + em(0.25F);
  const auto bar = [&](float share, ImU32 colour) {
    const float width = std::max(em(panel_end - bar_start) * share, 1.0F);
    ImGui::GetWindowDrawList()->AddRectFilled({left, top}, {left + width, top + em(0.55F)}, colour, em(0.12F));
  };
  bar(1, IM_COL32(255, 255, 255, 14));
  bar(step_ms > 0 ? std::clamp(ms / step_ms, 0.0F, 1.0F) : 0, bar_colour);
}

void show_stage(const TimingTable::Stage& stage, float step_ms, ImU32 colour) {
  heading(stage.name, colour);
  show_time(stage.ms, step_ms, colour, colour);
  if (stage.kernels.size() == 1 && stage.kernels[0].name == stage.name) return;
  ImGui::Indent(em(0.7F));
  for (const TimingTable::Kernel& kernel : stage.kernels) {
    label(kernel.calls > 1 ? fmt::format("{} ×{}", kernel.name, kernel.calls) : std::string(kernel.name));
    show_time(kernel.ms, step_ms, theme::text, ImGui::GetColorU32(colour, 0.6F));
  }
  ImGui::Unindent(em(0.7F));
}

void show_kernels(const TimingTable& table) {
  if (table.stages().empty()) {
    label("No step has been timed.", theme::faint);
    return;
  }
  heading("step");
  label_ending_at(em(time_end), fmt::format("{:.3f}", table.step_ms()));
  ImGui::SameLine(em(bar_start));
  label("ms", theme::faint);
  float rest = table.step_ms();
  std::size_t index = 0;
  for (const TimingTable::Stage& stage : table.stages()) {
    show_stage(stage, table.step_ms(), stage_colours[index++ % stage_colours.size()]);
    rest -= stage.ms;
  }
  label("timers and gaps", theme::faint);
  ImGui::SetItemTooltip("A timer costs %.1f µs, which is taken off each row above.", table.timer_ms() * 1000);
  show_time(std::max(rest, 0.0F), table.step_ms(), theme::faint, theme::faint);
}

template <class Enum>
void show_switch(const char* name, Enum& value, std::initializer_list<const char*> choices) {
  ImGui::AlignTextToFramePadding();
  label(name, theme::faint);
  int index = 0;
  for (const char* choice : choices) {
    ImGui::SameLine(index == 0 ? em(5) : 0);
    if (choice_button(choice, value == static_cast<Enum>(index))) value = static_cast<Enum>(index);
    ++index;
  }
}

/// The largest type, from the usual size down, in which every row fits above the bottom of the picture.
float font_size_for(const TimingTable& table, float top) {
  float rows = 16;
  for (const TimingTable::Stage& stage : table.stages()) rows += 1 + static_cast<float>(stage.kernels.size());
  const float room = (ImGui::GetIO().DisplaySize.y - top) / ImGui::GetStyle().FontScaleDpi;
  return std::clamp(std::floor(room / (1.15F * rows)), 10.0F, 14.0F);
}

}  // namespace

void show_timing_overlay(const OverlayFacts& facts, float top, RunOptions* run) {
  const float right = ImGui::GetIO().DisplaySize.x - em(0.75F);
  ImGui::PushFont(nullptr, font_size_for(facts.table, top));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.3F), em(0.15F)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.6F), em(0.15F)});
  ImGui::SetNextWindowSizeConstraints({}, {huge, ImGui::GetIO().DisplaySize.y - top});
  begin_panel("timings", {right, top}, {1, 0});
  heading(fmt::format("{} · {}", facts.backend.name() == "cuda" ? "CUDA" : "CPU", facts.backend.description()));
  label(facts.interop ? "Poses reach OpenGL through interop" : "Poses are copied to OpenGL", theme::faint);
  ImGui::Separator();
  show_counts(facts);
  ImGui::Separator();
  show_kernels(facts.table);
  if (run != nullptr) {
    ImGui::Separator();
    show_switch("timers", run->timers, {"off", "stages", "kernels"});
    if (facts.backend.name() == "cuda") show_switch("launch", run->launch, {"graph", "plain"});
  }
  ImGui::End();
  ImGui::PopStyleVar(2);
  ImGui::PopFont();
}

}  // namespace topple::app
