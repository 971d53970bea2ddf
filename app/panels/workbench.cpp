#include "app/panels/workbench.h"

#include "app/commands/progress.h"
#include "app/fields/probe_panel.h"
#include "app/files/files.h"
#include "app/panels/actions.h"
#include "app/panels/gui.h"
#include "app/panels/properties/properties.h"
#include "app/panels/sheets.h"
#include "app/panels/timeline_bar.h"
#include "app/panels/toolbar.h"
#include "app/panels/tools/navigation.h"
#include "app/panels/tools/pointer.h"

namespace topple::app {

void Workbench::greet_scene() {
  Editor& editor = desk.editor;
  if (opened_ == editor.openings()) return;
  cancel_tools(desk);
  editor.look_from_start();
  if (std::exchange(opened_, editor.openings())) {
    desk.shows_gallery = desk.shows_photo = false;
    desk.tools.tool = Tool::grab;
    editor.playback.speed = 1;
    editor.playback.set_playing(is_built_in(editor.source()));
  }
  // In an empty scene, building comes before time.
  if (editor.document().bodies.empty() && editor.document().media == Media{}) editor.playback.set_playing(false);
}

void Workbench::place_view(const Layout& layout) {
  const Area& area = layout.scene;
  ImGui::GetMainViewport()->WorkPos = area.corner;
  ImGui::GetMainViewport()->WorkSize = area.size;
  desk.view.corner = {area.corner.x, area.corner.y};
  desk.view.size = {area.size.x, area.size.y};
  // What is framed must still fit once the examples have closed.
  desk.editor.set_aspect(area.size.x / (area.size.y + layout.gallery.size.y));
  greet_scene();
  desk.view.camera = desk.editor.camera;
}

void Workbench::show_sidebar(const Area& area) {
  begin_bar("sidebar", area, ImGuiWindowFlags_NoScrollbar);
  {
    const CompactRows compact;
    outliner_.show(desk, std::round(0.16F * area.size.y));
    ImGui::Separator();
    ImGui::BeginChild("properties");
    WorkshopPanel::offer(desk);
    show_properties(desk);
    if (!desk.editor.has_selection() && !desk.preferences.shows_timings) show_costs();
    ImGui::EndChild();
  }
  ImGui::End();
}

void Workbench::show() {
  Editor& editor = desk.editor;
  const Layout layout = lay_out({desk.shows_panels, desk.preferences.shows_sidebar || desk.shows_workshop,
                                 desk.shows_measures, desk.shows_gallery});
  place_view(layout);
  run_shortcuts(desk);
  if (desk.shows_panels) {
    show_toolbar(desk, layout.toolbar);
    if (layout.palette.size.x > 0) palette_.show(desk, layout.palette, thumbnails);
    show_timeline(desk, layout.timeline);
    show_tool_options(desk);
    show_probe(desk);
    census_.show(desk);
  }
  editor.attempt([&] { desk.subject.refresh(editor, ImGui::GetTime()); });
  if (layout.sidebar.size.x > 0 && !desk.shows_workshop) show_sidebar(layout.sidebar);
  workshop_.show(desk, layout);
  if (editor.in_gesture() && !desk.tools.transform && !ImGui::IsAnyItemActive())
    editor.attempt([&] { editor.end_gesture(); });
  if (layout.gallery.size.x > 0) gallery_.show(desk, layout.gallery, thumbnails);
  if (desk.shows_help) show_help(desk);
  if (desk.shows_preferences) show_preferences(desk);
  palette_.show_naming(desk);
  show_notices(desk);
  desk.files.show();
  greet_scene();  // before one that a panel has just opened can take a step
}

void Workbench::use_tools() {
  if (desk.files.is_asking())
    cancel_tools(desk);
  else
    follow_mouse(desk);
}

void Workbench::take_steps(double elapsed) {
  const std::int64_t before = desk.editor.timeline().step();
  const Stopwatch clock;
  desk.editor.advance(elapsed);
  const auto steps = static_cast<double>(desk.editor.timeline().step() - before);
  if (steps > 0) ms_per_step_ += (clock.ms() / steps - ms_per_step_) / 8;
}

// Stored poses have no charges, velocities or contacts. So where those are wanted, the simulation itself keeps up with
// a scrub, unless that would stutter: it has about a hundred steps to make up from a snapshot.
void Workbench::follow_scrub() {
  constexpr double most_ms_per_step = 1;
  const FieldSetup& fields = desk.editor.document().media.fields;
  const bool is_wanted = desk.shows_measures || desk.shows_debug || !fields.charges.empty() || !fields.lines.empty();
  if (is_wanted && ms_per_step_ < most_ms_per_step)
    desk.editor.attempt([&] { static_cast<void>(desk.editor.simulation()); });
}

void Workbench::advance(double elapsed) {
  Editor& editor = desk.editor;
  if (desk.scrubbing)
    follow_scrub();
  else
    take_steps(elapsed);
  editor.attempt([&] {
    follow_selection(desk);
    desk.subject.refresh(editor, ImGui::GetTime());
  });
  desk.view.camera = editor.camera;
  if (desk.shows_panels) draw_tools(desk);
}

Shot Workbench::shot() const {
  const Editor& editor = desk.editor;
  Shot shot{.camera = editor.camera, .blend = editor.playback.blend(), .poses = editor.timeline().recalled()};
  shot.particles = editor.timeline().recalled_particles();
  if (desk.shows_panels && desk.screenshot != Screenshot::scene_only) shot.selected = desk.subject.ids;
  if (const std::optional<Landing>& landing = desk.tools.ghost) {
    shot.ghost = Ghost{landing->contents, {narrow(landing->shift), landing->turn}, landing->overlaps};
  }
  if (desk.screenshot != Screenshot::scene_only) workshop_.add_marks(shot);
  return shot;
}

}  // namespace topple::app
