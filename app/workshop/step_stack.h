#pragma once

#include <functional>
#include <optional>

#include "app/panels/desk.h"
#include "engine/mesh/step.h"
#include "engine/mesh/workshop.h"

namespace topple::app {

/// What the panel knows of a mesh in one frame.
struct MeshFacts {
  std::vector<StepReport> steps;
  MeshReport report;
  Aabb bounds;
};

/// A pipeline's steps, to add, drag into order, switch off and edit.
class StepStack {
 public:
  void show(Desk& desk, int body, const Pipeline& pipeline, const MeshFacts& facts);
  /// Outside any window. While a step waits for its rectangle, this takes the mouse over the scene.
  void follow_mouse(Desk& desk, int body);

 private:
  struct Draft;

  void show_row(Draft& draft, int index);
  void show_order_handle(Draft& draft, int index);
  void show_settings(Desk& desk, Draft& draft, int index);
  void show_add_menu(Draft& draft);

  int open_ = 0;        ///< the step whose settings show; -1 for none
  bool draws_ = false;  ///< the open step waits for a rectangle
  double extent_ = 0;   ///< of the mesh, which holds still while a slider is dragged
};

/// Asks for a height image or a model, and gives its step to `take`.
void pick_source(Desk& desk, MeshOp op, const std::function<void(const MeshStep&)>& take);

}  // namespace topple::app
