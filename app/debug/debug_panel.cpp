#include "app/debug/debug_panel.h"

#include <algorithm>

#include "app/panels/gui.h"
#include "engine/debug/body_trace.h"
#include "engine/debug/checks.h"
#include "engine/error.h"

namespace topple::app {
namespace {

constexpr std::size_t most_lines = 5000;

void check_box(const char* name, bool& value, const char* tip) {
  ImGui::Checkbox(name, &value);
  ImGui::SetItemTooltip("%s", tip);
  ImGui::SameLine();
}

void choose_marks(Instruments& instruments, Overlay& overlay) {
  MarkRequest& marks = overlay.marks;
  check_box("Bounds", marks.bounds, "The broad phase's padded boxes; green while awake");
  check_box("Contacts", marks.contacts, "Each point with its normal; yellow while it bears a load");
  check_box("Colours", marks.colours, "Each constraint in its solver colour; white is the overflow");
  bool islands = overlay.tint.by == TintBy::island;
  check_box("Islands", islands, "Colour each body by its island");
  if (islands != (overlay.tint.by == TintBy::island)) overlay.tint.by = islands ? TintBy::island : TintBy::nothing;
  ImGui::SetNextItemWidth(-1);
  const int levels = tree_levels(table_named(instruments.tables(), "colliders").size);
  ImGui::SliderInt("##level", &marks.tree_level, -1, levels - 1, marks.tree_level < 0 ? "No BVH" : "BVH level %d",
                   ImGuiSliderFlags_AlwaysClamp);
}

void show_lines(const std::deque<std::string>& lines) {
  ImGui::BeginChild("lines", {}, 0, ImGuiWindowFlags_HorizontalScrollbar);
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(lines.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) label(lines[i]);
  }
  if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
  ImGui::EndChild();
}

}  // namespace

void DebugPanel::update(const LabBench& bench) {
  Instruments& instruments = bench.live.simulation->instruments();
  observing_.clear();
  if (trace_)
    observing_.push_back(instruments.observe([trace = trace_](const AfterLaunch& launch) { (*trace)(launch); }));
  if (checked_) observing_.push_back(instruments.observe(check_launch));
}

void DebugPanel::show(const LabBench& bench, Overlay& overlay) {
  Instruments& instruments = bench.live.simulation->instruments();
  choose_marks(instruments, overlay);
  choose_body(bench);
  ImGui::SameLine();
  ImGui::Checkbox("Checked", &checked_);
  ImGui::SetItemTooltip("Stop at the kernel that writes a bad index or a value that is not finite. Slow.");
  if (!ImGui::BeginTabBar("Views")) return;
  if (ImGui::BeginTabItem("Buffers")) {
    if (bench.scrubbed_step)
      label("The timeline shows stored poses. Take a step to see the buffers.", theme::faint);
    else
      browser_.show(instruments);
    ImGui::EndTabItem();
  }
  if (ImGui::BeginTabItem("Trace")) {
    show_trace(instruments);
    ImGui::EndTabItem();
  }
  ImGui::EndTabBar();
}

void DebugPanel::choose_body(const LabBench& bench) {
  const int before = body_;
  const int selected = bench.selection.empty() ? -1 : bench.selection.front();
  if (std::exchange(selected_, selected) != selected && selected >= 0) body_ = selected;
  ImGui::AlignTextToFramePadding();
  label("Body", theme::faint);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(em(8));
  ImGui::InputInt("##body", &body_);
  body_ = std::max(std::min(body_, static_cast<int>(bench.live.scene.bodies.size()) - 1), 0);
  ImGui::SameLine();
  if (ImGui::Button("Its row") || body_ != before) browser_.go_to_body(body_);
  ImGui::SameLine();
  if (ImGui::Button("Its contacts")) browser_.go_to_contacts(body_);
  if (body_ != before) restart_trace(bench.live.simulation->instruments());
}

void DebugPanel::show_trace(Instruments& instruments) {
  if (ImGui::Checkbox("Trace when", &tracing_)) restart_trace(instruments);
  ImGui::SetItemTooltip("Print what each kernel changes in this body and its contacts. Slow.");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(em(-8));
  ImGui::InputTextWithHint("##when", "always, or velocities.linear.y < -2", condition_.data(), condition_.size());
  if (ImGui::IsItemDeactivatedAfterEdit()) restart_trace(instruments);
  ImGui::SameLine();
  if (ImGui::Button("Copy")) {
    std::string text;
    for (const std::string& line : lines_) text += line + '\n';
    ImGui::SetClipboardText(text.c_str());
  }
  ImGui::SameLine();
  if (ImGui::Button("Clear")) lines_.clear();
  if (!complaint_.empty()) label(complaint_, theme::error);
  show_lines(lines_);
}

void DebugPanel::restart_trace(Instruments& instruments) {
  trace_.reset();
  complaint_.clear();
  std::optional<TraceCondition> condition;
  try {
    if (condition_.front() != '\0') condition = parse_condition(condition_.data(), instruments.tables());
  } catch (const InputError& error) {
    complaint_ = error.what();
    return;
  }
  if (!tracing_) return;
  trace_ = std::make_shared<LaunchObserver>(trace_body(body_, condition, [this](const std::string& line) {
    if (lines_.size() == most_lines) lines_.pop_front();
    lines_.push_back(line);
  }));
}

}  // namespace topple::app
