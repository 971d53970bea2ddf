#pragma once

#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "app/editor/editor.h"
#include "app/editor/sketch.h"

namespace topple::app {

struct SketchedThing {
  Thing thing;
  Sketch sketch;
};

/// What is known of the selection, which would be too slow to work out in every frame. It holds still through a
/// gesture, so that the inspector can keep its drafts here and a gizmo can measure from it.
struct Subject {
  struct Link {
    int id = 0;
    Joint joint;
    std::string ends;
    /// For a pendulum: from the pivot to the bob as it was measured, and the two numbers as they are being typed.
    Vec3 arm;
    float length = 0;
    float angle_deg = 0;
  };
  static constexpr std::size_t most_links = 8;

  std::shared_ptr<const std::vector<int>> ids = std::make_shared<std::vector<int>>();
  std::vector<Thing> things;
  bool is_known = false;  ///< the rest is up to date, and there is a selection
  Position pivot;         ///< one body's position, or the middle of several
  Body body;              ///< the first, with its present state as `start`
  std::optional<Shape> primitive;
  std::optional<int> generator_id;
  std::optional<Generator> generator;  ///< if all of it is selected
  std::vector<Link> links;
  std::size_t all_links = 0;
  Vec3 position;  ///< the pivot, and the body's angles, as they are being typed
  Vec3 degrees;
  /// Of all the things in the scene, selected or not, up to some hundreds of each list. These follow a gesture.
  std::vector<SketchedThing> sketches;

  /// `now` is in seconds. While time runs, a selection of several bodies is measured only a few times a second.
  void refresh(Editor& editor, double now);

 private:
  void sketch(const Editor& editor);
  void measure(Editor& editor);

  std::tuple<std::int64_t, std::size_t> sketched_{-1, 0};
  std::int64_t changes_ = -1;
  std::int64_t revision_ = -1;
  double measured_at_ = 0;
};

/// About X, Y and Z. The turn about Z comes first, and the one about the vertical last.
Vec3 degrees_of(Quat rotation);
Quat rotation_of(Vec3 degrees);

}  // namespace topple::app
