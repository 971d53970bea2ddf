#pragma once

#include <string_view>
#include <vector>

#include "app/inspector/frame_history.h"

namespace topple::app {

/// Every row of a capture, grouped and sortable, and a histogram of the one that is picked.
class TableView {
 public:
  /// With a baseline, each row shows its change.
  void show(const Capture& capture, const Capture* baseline, bool on_gpu);

 private:
  /// The names from a tree's root down to a row.
  using Path = std::vector<std::string_view>;

  void show_row(const Figures& row, const Figures* before, unsigned colour, Path path);

  Path picked_{"step"};
};

}  // namespace topple::app
