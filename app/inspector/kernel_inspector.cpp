#include "app/inspector/kernel_inspector.h"

#include <fmt/format.h>
#include <implot.h>

#include <algorithm>

#include "app/capture/new_file.h"
#include "app/commands/trace.h"
#include "app/inspector/figure_files.h"
#include "app/inspector/history_plots.h"
#include "app/inspector/widgets.h"
#include "engine/world/instruments.h"

namespace topple::app {
namespace {

// Figures that change more often than this cannot be read.
constexpr float ms_between_captures = 200;
constexpr int reruns = 100;
constexpr float rerun_ms_per_frame = 30;

void write_trace(const FrameHistory& history, const std::filesystem::path& path) {
  TraceFile trace(path);
  for (const TimedFrame& frame : history.frames()) trace.add(frame);
  trace.commit();
}

std::string capture_json(const Backend& backend, const Capture& capture, const Tally& steps) {
  JsonArray groups(2);
  for (const Figures& tree : std::span(capture).subspan(1)) groups.add(figures_json(tree, 2));
  JsonObject report(1);
  report.add("backend", backend.name()).add("device", backend.description());
  report.add("timers", timers_json(capture[0], steps)).add("kernels", kernels_json(capture[0]));
  return report.add("frame", groups.done()).done().text + '\n';
}

/// Goes on along the line if there is room for `width` more, and otherwise starts the next.
void flow(float width) {
  ImGui::SameLine(0, em(1.2F));
  if (ImGui::GetContentRegionAvail().x < em(width)) ImGui::NewLine();
}

void offer_window(bool& shows_window, float width) {
  if (choice_button("more", shows_window, {width, 0})) shows_window = !shows_window;
  ImGui::SetItemTooltip("The kernel inspector (I)");
}

}  // namespace

FrameTimer& KernelInspector::begin_frame() {
  timer_.begin_frame(editor_->run_options().timers != TimerLevel::off);
  timer_.cpu("profiler");
  if (!editor_->attempt([&] { collect(); })) rerun_.reset();
  if (history_.frozen() && !was_frozen_) editor_->playback.set_playing(false);
  was_frozen_ = history_.frozen();
  if (milliseconds(HostClock::now() - captured_) > ms_between_captures) {
    capture_ = rerun_ ? Capture{rerun_->tally().figures()} : history_.capture();
    if (instead_ && !rerun_) capture_[0] = *instead_;
    captured_ = HostClock::now();
  }
  return timer_;
}

void KernelInspector::collect() {
  if (std::exchange(timed_source_, editor_->source()) != editor_->source()) restart_figures();
  // Playing on ends a freeze.
  if (was_frozen_ && editor_->playback.playing()) history_.thaw();
  if (!history_.frozen()) rerun_.reset();
  Simulation& simulation = *editor_->live().simulation;
  stats_ = simulation.stats();
  for (StepProfile& profile : simulation.take_profiles()) history_.add_step(std::move(profile));
  timer_.deliver(history_);
  if (rerun_) rerun_->advance(rerun_ms_per_frame);
}

void KernelInspector::end_frame() {
  TimedFrame frame = timer_.end_frame();
  // The frames of a paused scene that nobody touches would push the others out of the history.
  const bool changed = std::exchange(recorded_changes_, editor_->changes()) != editor_->changes();
  if (!changed && !editor_->playback.playing()) return;
  frame.steps_on_gpu = backend_->on_gpu();
  frame.bodies = static_cast<int>(editor_->live().scene.bodies.size());
  frame.stats = stats_;
  for (const Table& table : editor_->live().simulation->instruments().tables())
    frame.buffers.push_back({table.name, table.bytes()});
  history_.add_frame(std::move(frame));
}

void KernelInspector::restart_figures() {
  static_cast<void>(editor_->live().simulation->take_profiles());  // taken the old way
  history_.restart_figures();
  rerun_.reset();
  captured_ = {};
}

void KernelInspector::switch_backend() {
  backend_->flip();
  try {
    editor_->reload_simulation();
  } catch (...) {
    backend_->flip();
    throw;
  }
}

void KernelInspector::start_rerun() {
  history_.freeze();
  editor_->playback.set_playing(false);
  if (const TimedFrame* frame = history_.shown(); frame != nullptr && !frame->steps.empty())
    editor_->scrub(std::ranges::max_element(frame->steps, {}, &StepProfile::ms)->step - 1);
  static_cast<void>(editor_->states());  // brings the simulation to that moment
  const LiveScene& live = editor_->live();
  rerun_.emplace(*backend_, live.scene, live.simulation->snapshot(), editor_->run_options().launch, reruns);
}

void KernelInspector::save(Export format) {
  const char* extension = std::array{".trace.json", ".csv", ".json"}[static_cast<int>(format)];
  const auto path = write_new_file(".", extension, [&](const std::filesystem::path& file) {
    if (format == Export::trace)
      write_trace(history_, file);
    else
      write_file(file, format == Export::csv ? figures_csv(capture_) : capture_json(*backend_, capture_, step_tally()));
  });
  editor_->notices.say("Saved " + path.string());
}

void KernelInspector::show_run_switches(bool all) {
  const RunOptions before = editor_->run_options();
  RunOptions run = before;
  bool on_gpu = backend_->on_gpu();
  show_switch("timers", run.timers, {"off", "stages", "kernels"});
  if (all) {
    flow(12);
    show_switch("back end", on_gpu, {"CPU", "CUDA"});
    flow(11);
    ImGui::BeginDisabled(!backend_->on_gpu());
    show_switch("launch", run.launch, {"graph", "plain"});
    ImGui::EndDisabled();
  }
  if (run.timers == before.timers && run.launch == before.launch && on_gpu == backend_->on_gpu()) return;
  editor_->attempt([&] {
    if (on_gpu != backend_->on_gpu()) switch_backend();
    editor_->set_timing(run.timers, run.launch);
    restart_figures();
  });
}

void KernelInspector::show_freeze_controls() {
  if (choice_button("Freeze", history_.frozen())) {
    if (history_.frozen())
      editor_->playback.set_playing(true);
    else
      history_.freeze();
  }
  ImGui::SetItemTooltip("Pauses, and keeps the history as it is until you play on");
  Threshold& threshold = history_.threshold;
  flow(22);
  ImGui::Checkbox("Freeze when a", &threshold.armed);
  ImGui::SameLine();
  if (ImGui::Button(threshold.on_steps ? "step###of" : "frame###of")) threshold.on_steps = !threshold.on_steps;
  ImGui::SameLine();
  ImGui::SetNextItemWidth(em(9));
  ImGui::DragFloat("##threshold", &threshold.ms, 0.02F * threshold.ms, 0.01F, 10'000, "is over %.2f ms",
                   ImGuiSliderFlags_AlwaysClamp);
}

void KernelInspector::show_compare_controls() {
  flow(8);
  if (ImGui::Button("Re-run step")) editor_->attempt([&] { start_rerun(); });
  ImGui::SetItemTooltip(
      "Goes back to the frame's longest step, and takes it %d times from the same state, for steady figures", reruns);
  flow(8);
  if (choice_button("Pin baseline", baseline_.has_value()))
    baseline_ = baseline_ ? std::nullopt : std::optional(capture_);
  ImGui::SetItemTooltip("Keeps these figures, and shows each row's change from them");
  flow(15);
  ImGui::AlignTextToFramePadding();
  label("save", theme::faint);
  for (const auto& [name, format] : {std::pair{"trace", Export::trace}, {"CSV", Export::csv}, {"JSON", Export::json}}) {
    ImGui::SameLine();
    if (ImGui::Button(name)) editor_->attempt([&] { save(format); });
  }
}

void KernelInspector::show_timer_facts() const {
  const Tally& tally = step_tally();
  if (rerun_)
    label(fmt::format("Step {}, run {} of {} times.", rerun_->step(), rerun_->done(), rerun_->runs()), theme::warning);
  if (rerun_) ImGui::SameLine();
  if (editor_->run_options().timers == TimerLevel::off && !rerun_) {
    label("The timers are off.", theme::faint);
    return;
  }
  label(
      fmt::format("{}. Timing a launch costs {:.2f} µs, which is taken off the gaps. The clock ticks every {:.0f} ns.",
                  backend_->description(), tally.timer_ms() * 1e3, tally.tick_ms() * 1e6),
      theme::faint);
}

void KernelInspector::show_views() {
  if (!ImGui::BeginTabBar("views")) return;
  const auto tab = [](const char* name, const auto& show) {
    if (!ImGui::BeginTabItem(name)) return;
    show();
    ImGui::EndTabItem();
  };
  tab("Table", [&] { table_.show(capture_, baseline_ ? &*baseline_ : nullptr, backend_->on_gpu()); });
  tab("Timeline", [&] { timeline_.show(history_, capture_[0]); });
  tab("Counts", [&] { show_count_plots(history_); });
  tab("Memory", [&] { show_memory_plot(history_); });
  ImGui::EndTabBar();
}

void KernelInspector::show_overlay(bool interop, bool& shows_window) {
  show_timing_overlay({*backend_, editor_->live(), stats_, capture_, interop}, [&] {
    show_run_switches(false);
    ImGui::SameLine(0, em(1));
    offer_window(shows_window, 0);
  });
}

void KernelInspector::show_costs(bool& shows_window) {
  ImGui::Separator();
  ImGui::AlignTextToFramePadding();
  heading(backend_->on_gpu() ? "Kernels on the GPU" : "Kernels on the CPU");
  ImGui::SameLine(ImGui::GetContentRegionAvail().x - em(4));
  offer_window(shows_window, em(4));
  if (stats_.awake_bodies == 0 && stats_.steps > 0 && editor_->document().media == Media{})
    label("All asleep: drag a body to see more.", theme::faint);
  show_kernel_costs(capture_[0]);
}

void KernelInspector::show_window(bool& open) {
  const ImGuiViewport& view = *ImGui::GetMainViewport();
  ImGui::PushFont(nullptr, 14);
  const ImVec2 size(std::min(em(102), view.Size.x - em(1)), std::min(em(68), view.Size.y - em(7)));
  ImGui::SetNextWindowSize(size, ImGuiCond_FirstUseEver);
  ImGui::SetNextWindowPos(view.GetCenter(), ImGuiCond_FirstUseEver, {0.5F, 0.5F});
  ImGui::SetNextWindowBgAlpha(1);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.6F), em(0.25F)});
  ImPlot::PushStyleVar(ImPlotStyleVar_PlotMinSize, ImVec2(em(4), em(3)));
  ImPlot::PushStyleVar(ImPlotStyleVar_FitPadding, ImVec2(0.02F, 0.1F));
  if (ImGui::Begin("Kernel inspector", &open, ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoScrollWithMouse)) {
    show_run_switches(true);
    show_freeze_controls();
    show_compare_controls();
    if (const std::optional<std::int64_t> frame = show_frame_bars(history_)) history_.open(*frame);
    show_timer_facts();
    show_views();
  }
  ImGui::End();
  ImPlot::PopStyleVar(2);
  ImGui::PopStyleVar();
  ImGui::PopFont();
}

}  // namespace topple::app
