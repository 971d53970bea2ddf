// Something that shares the world with the bodies, and steps in the same graph.
#pragma once

#include <memory>

#include "engine/world/tables.h"
#include "engine/world/world_parts.h"

namespace topple {

/// Its kernels come after the last launch that can halt a step, so each runs once in a step.
class Medium {
 public:
  Medium() = default;
  Medium(const Medium&) = delete;
  Medium& operator=(const Medium&) = delete;
  virtual ~Medium() = default;

  /// Called on a world at rest: at the start, and whenever the scene's media have been edited.
  virtual void set(const Scene& scene) = 0;
  /// Called on a world at rest, after its bodies or settings have been edited or restored.
  virtual void note_edit() {}
  /// While this is false it records nothing, and lets a sleeping world skip its steps.
  [[nodiscard]] virtual bool is_active() const = 0;
  /// Called before each step is queued. It may finish the queued steps, to grow a buffer; it then returns true, and the
  /// step is recorded afresh.
  virtual bool before_step() { return false; }

  /// Between the contacts and the islands: the place to push bodies and wake them.
  virtual void record_forces(const WorldView& world) = 0;
  /// Once the bodies have their new poses.
  virtual void record_motion(const WorldView& world) = 0;

  /// Is added to the bodies' hash; 0 when it holds nothing.
  [[nodiscard]] virtual Word64 hash() = 0;
  /// Its buffers, to browse; none while it is not active.
  [[nodiscard]] virtual std::vector<Table> tables() = 0;
  [[nodiscard]] virtual SavedMedium save() = 0;
  virtual void restore(const SavedMedium& saved) = 0;
};

}  // namespace topple
