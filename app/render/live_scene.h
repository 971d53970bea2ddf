#pragma once

#include <memory>

#include "app/render/editions.h"
#include "app/render/scene_layout.h"
#include "engine/scene/document.h"
#include "engine/simulation.h"

namespace topple::app {

/// A scene together with the simulation of it: all that there is to draw.
struct LiveScene {
  LiveScene(Backend& backend, Document described, const RunOptions& run)
      : scene(std::move(described)), simulation(backend.load(scene, run)), layout(measure_layout(scene)) {}

  /// With the bodies at `states`, or at their start if there are none.
  [[nodiscard]] Camera opening_view(float aspect, std::span<const BodyState> states = {}) const {
    return opening_camera(subject_of(scene, layout, states), layout.body_size, aspect);
  }

  /// After any change but appending.
  void begin_edition(Kept kept) { editions.note(++edition, kept); }
  /// What is still as it was, of that which was `known` in an older edition.
  [[nodiscard]] Kept kept_since(int old, Kept known) const {
    const bool shrank = old == edition && (scene.bodies.size() < known.bodies || scene.shapes.size() < known.shapes);
    return shrank ? Kept{} : editions.kept_between(old, edition, known);
  }

  Document scene;
  std::unique_ptr<Simulation> simulation;
  SceneLayout layout;
  int edition = 0;  ///< differs after any change but appending
  Editions editions;
};

}  // namespace topple::app
