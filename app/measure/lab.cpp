#include "app/measure/lab.h"

#include "app/editor/editor.h"
#include "app/measure/legend.h"
#include "app/panels/gui.h"
#include "app/panels/layout.h"
#include "engine/breakdown.h"

namespace topple::app {
namespace {

/// It opens at the right of the view, and stays where the user puts it.
bool begin_debug_window(bool& open) {
  const ImGuiViewport& view = *ImGui::GetMainViewport();
  const float margin = em(0.75F);
  ImGui::SetNextWindowPos({view.WorkPos.x + view.WorkSize.x - margin, view.WorkPos.y + margin}, ImGuiCond_FirstUseEver,
                          {1, 0});
  ImGui::SetNextWindowSize({em(34), min(em(28), view.Size.y - em(7))}, ImGuiCond_FirstUseEver);
  return ImGui::Begin("Debug", &open, ImGuiWindowFlags_NoNav);
}

bool is_thinned(const MarkRequest& marks, const LiveScene& live) {
  if (marks == MarkRequest{}) return false;
  const bool of_bodies = marks.velocity_scale > 0 || marks.bounds || marks.tree_level >= tree_levels(most_marked) - 1;
  const bool of_contacts = marks.force_scale > 0 || marks.contacts || marks.colours;
  return (of_bodies && std::ssize(live.scene.bodies) >= most_marked) ||
         (of_contacts && live.simulation->stats().contacts + std::ssize(live.scene.joints) >= most_marked);
}

}  // namespace

void Lab::show(Editor& editor) {
  const Timeline& timeline = editor.timeline();
  const LabBench bench{editor.live(),       editor.selection(),
                       editor.changes(),    editor.revision(),
                       editor.notices,      timeline.is_settled() ? std::nullopt : std::optional(timeline.step()),
                       editor.things(),     timeline.past().empty() ? 0 : timeline.past().back().step,
                       timeline.numbering()};
  bool thinned = false;
  try {
    if (shows_debug) bench.live.simulation->finish();  // so that nothing can fail while its window is open
    debug_.update(bench);
    measure_.update(bench, shows_measure, chosen_);
    thinned = is_thinned(chosen_.marks, bench.live);
  } catch (const std::exception& error) {
    if (is_breakdown(error)) throw;
    bench.notices.complain(error.what());
    shows_measure = shows_debug = false;
    measure_ = {};
    chosen_ = {};
  }
  if (shows_measure) {
    begin_bar("Measure", lay_out({.measure = true}).measure, ImGuiWindowFlags_NoNav);
    {
      const CompactRows compact;
      closable_heading("Measure", shows_measure);
      measure_.show(bench, chosen_);
    }
    ImGui::End();
  }
  if (shows_debug) {
    if (begin_debug_window(shows_debug)) debug_.show(bench, chosen_);
    ImGui::End();
  }
  // Stored poses have no velocities or contacts.
  shown_ = bench.scrubbed_step ? Overlay{.trails = chosen_.trails, .through_bodies = chosen_.through_bodies} : chosen_;
  show_legend(shown_, thinned && !bench.scrubbed_step);
}

}  // namespace topple::app
