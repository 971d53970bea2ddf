#pragma once

#include "app/fields/census_panel.h"
#include "app/panels/desk.h"
#include "app/panels/gallery.h"
#include "app/panels/outliner.h"
#include "app/panels/palette_panel.h"
#include "app/workshop/workshop_panel.h"

namespace topple::app {

/// The whole editor interface, with no window in it: it needs only Dear ImGui's frames and input.
class Workbench {
 public:
  Workbench(Editor& editor, Files& files, std::filesystem::path groups_folder)
      : desk{editor, files}, palette_(std::move(groups_folder)) {}

  /// The keys and the bars. It leaves the scene's part of the window as the main viewport's work area.
  void show();
  /// The mouse in the scene. Call it after every panel, which have the first claim.
  void use_tools();
  /// Takes the steps that are due, and draws the tools where the camera then is.
  void advance(double elapsed);
  /// What the view is to show, but for its size and quality.
  [[nodiscard]] Shot shot() const;

  Desk desk;
  Thumbnails thumbnails;
  /// Fills the room that the inspector has to spare while nothing is selected.
  std::function<void()> show_costs = [] {};

 private:
  void greet_scene();
  void place_view(const Layout& layout);
  void take_steps(double elapsed);
  void follow_scrub();
  void show_sidebar(const Area& area);

  PalettePanel palette_;
  Outliner outliner_;
  Gallery gallery_;
  CensusPanel census_;
  WorkshopPanel workshop_;
  std::optional<int> opened_;
  double ms_per_step_ = 0;  ///< of late
};

}  // namespace topple::app
