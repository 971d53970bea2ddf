#pragma once

#include <filesystem>
#include <map>

#include "app/editor/palette.h"
#include "app/panels/desk.h"
#include "app/panels/layout.h"
#include "app/render/thumbnails.h"

namespace topple::app {

/// The things to drag into the scene, and the user's own groups among them.
class PalettePanel {
 public:
  explicit PalettePanel(std::filesystem::path groups_folder) : groups_folder_(std::move(groups_folder)) {}

  void show(Desk& desk, const Area& area, Thumbnails& thumbnails);
  /// The dialog that names the selection and saves it as a group, once the desk asks for it.
  void show_naming(Desk& desk);

 private:
  /// What suits the scene, or for land and fluids the view.
  [[nodiscard]] float usual_size(const Editor& editor) const;
  void restock(Desk& desk);
  void show_pages();

  std::filesystem::path groups_folder_;
  std::vector<PaletteItem> items_;
  std::optional<std::vector<PaletteItem>> groups_;  ///< none until the folder has been read
  std::pair<std::string_view, float> stocked_;      ///< the page and the size that `items_` are for
  std::map<std::string_view, float> scales_;        ///< of each page, to its usual size
  std::string group_name_;
  std::string_view page_ = solids_page;
};

}  // namespace topple::app
