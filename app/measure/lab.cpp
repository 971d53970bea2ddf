#include "app/measure/lab.h"

#include "app/measure/legend.h"
#include "app/panels/gui.h"

namespace topple::app {
namespace {

/// It opens at the left or right of the view, and stays where the user puts it.
bool begin_window(const char* name, bool& open, float side, ImVec2 size) {
  const ImGuiViewport& view = *ImGui::GetMainViewport();
  const float margin = em(0.75F);
  ImGui::SetNextWindowPos({view.WorkPos.x + margin + side * (view.WorkSize.x - 2 * margin), view.WorkPos.y + margin},
                          ImGuiCond_FirstUseEver, {side, 0});
  ImGui::SetNextWindowSize({size.x, min(size.y, view.WorkSize.y - 2 * margin)}, ImGuiCond_FirstUseEver);
  return ImGui::Begin(name, &open, ImGuiWindowFlags_NoNav);
}

bool is_thinned(const MarkRequest& marks, const LiveScene& live) {
  if (marks == MarkRequest{}) return false;
  const bool of_bodies = marks.velocity_scale > 0 || marks.bounds || marks.tree_level >= tree_levels(most_marked) - 1;
  const bool of_contacts = marks.force_scale > 0 || marks.contacts || marks.colours;
  return (of_bodies && std::ssize(live.scene.bodies) >= most_marked) ||
         (of_contacts && live.simulation->stats().contacts + std::ssize(live.scene.joints) >= most_marked);
}

}  // namespace

void Lab::show(const LabBench& bench) {
  bool thinned = false;
  try {
    if (shows_debug) bench.live.simulation->finish();  // so that nothing can fail while its window is open
    debug_.update(bench);
    measure_.update(bench, shows_measure, chosen_);
    thinned = is_thinned(chosen_.marks, bench.live);
  } catch (const std::exception& error) {
    bench.notices.complain(error.what());
    shows_measure = shows_debug = false;
    measure_ = {};
    chosen_ = {};
  }
  if (shows_measure) {
    if (begin_window("Measure", shows_measure, 0, {em(25), em(38)})) measure_.show(bench, chosen_);
    ImGui::End();
  }
  if (shows_debug) {
    if (begin_window("Debug", shows_debug, 1, {em(34), em(28)})) debug_.show(bench, chosen_);
    ImGui::End();
  }
  // Stored poses have no velocities or contacts.
  shown_ = bench.scrubbed_step ? Overlay{.trails = chosen_.trails, .through_bodies = chosen_.through_bodies} : chosen_;
  show_legend(shown_, thinned && !bench.scrubbed_step);
}

}  // namespace topple::app
