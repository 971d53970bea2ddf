#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "app/editor/history.h"
#include "app/render/live_scene.h"
#include "engine/scene/apply.h"

namespace topple::app {

/// One course of events. It is cheap to copy, so undo keeps whole ones.
struct Take : Recording {
  std::shared_ptr<const Document> start;
};

/// A take, and a present moment in it. The document is always that of the moment. The simulation follows only when it
/// is needed, from a snapshot and through the commands, so that going to any moment shows at once.
///
/// Commands at step 0 are edits of the start. They keep the ids that there are, which is quick, until `restart` puts
/// the document in the order of a file. So a run has the bits that its file will give.
class Timeline {
 public:
  /// The back end must outlive it.
  Timeline(Backend& backend, Project project, const RunOptions& run);
  /// Starts over with another project, or throws and stays as it was.
  void open(Project project);
  [[nodiscard]] Project project() const;

  /// Takes one step, and makes the changes that are recorded for it. Edits of the start need `restart` first.
  void take_step();
  /// Makes the change now, in place of all that came later. If it throws, nothing has changed.
  void perform(Change change);
  /// Where the run has not yet been, it goes as far as it has been, and `winding_to` says how much further to step.
  void seek(std::int64_t step);
  void go_to(const Take& take, std::int64_t step);
  /// Begins a take with no commands, from all that this one built. Returns each body's new id, or -1.
  std::vector<int> restart();
  /// Brings the simulation to the present.
  Simulation& settle();
  /// If `settle` would take longer than this, goes back to the snapshot that it would start from, and `winding_to` says
  /// where it was. False if it would not.
  bool wind_if_slower_than(double ms);
  /// Moves the world to a simulation that the back end makes afresh.
  void reload_simulation();
  /// Destroys the simulation without a further call to it, and trusts only the take. `settle` makes a new one.
  void drop_simulation();
  /// Takes a snapshot of a moment that is likely to be edited, so that undo and gestures have no steps to make up.
  void bookmark();
  void stop_winding() { winding_to_.reset(); }

  void set_timing(TimerLevel timers, LaunchMode launch);
  void set_budget(std::size_t bytes) { history_.set_budget(bytes); }
  /// The step at which a replay first missed a checkpoint, once. From there on, this run is the recorded one.
  std::optional<std::int64_t> take_divergence() { return std::exchange(divergence_, std::nullopt); }

  [[nodiscard]] std::int64_t step() const { return step_; }
  /// The last step that has been taken or has something recorded.
  [[nodiscard]] std::int64_t end() const;
  [[nodiscard]] std::optional<std::int64_t> winding_to() const { return winding_to_; }
  [[nodiscard]] const Take& take() const { return take_; }
  [[nodiscard]] std::span<const Command> past() const { return std::span(take_.commands).first(journals_.size()); }
  [[nodiscard]] std::span<const Command> future() const { return std::span(take_.commands).subspan(journals_.size()); }
  [[nodiscard]] bool has_edits_of_start() const { return !take_.commands.empty() && take_.commands.front().step == 0; }
  [[nodiscard]] bool is_settled() const { return settled_; }
  /// What to draw in place of the simulation, while that is at another moment; otherwise null.
  [[nodiscard]] std::shared_ptr<const std::vector<Instance>> recalled() const;
  [[nodiscard]] std::shared_ptr<const ParticlePreview> recalled_particles() const {
    return settled_ ? nullptr : history_.recall_particles(step_);
  }
  [[nodiscard]] const LiveScene& live() const { return live_; }
  [[nodiscard]] const RunOptions& run_options() const { return run_; }
  [[nodiscard]] std::size_t bytes() const { return history_.bytes(); }
  /// Grows whenever the bodies may have changed.
  [[nodiscard]] std::int64_t changes() const { return changes_; }
  /// Grows whenever the ids come to mean other bodies.
  [[nodiscard]] int numbering() const { return numbering_; }

 private:
  /// The simulation between two commands of one step.
  struct Foothold {
    Snapshot snapshot;
    std::size_t commands = 0;
    Command last;
  };

  void begin(Take take, std::size_t kept_shapes);
  void begin_from(Take take);
  void unsettle();
  void note_change();
  [[nodiscard]] std::size_t commands_up_to(std::int64_t step) const;
  [[nodiscard]] std::int64_t steps_since_snapshot() const;
  void roll_document_to(std::size_t commands);
  void show_document_at(std::size_t commands);
  void find_walls();
  void enact_due(std::int64_t step);
  void enact_next();
  [[nodiscard]] bool restore_foothold();
  void replay_steps();
  void replay_to_present();
  void forget_after(std::int64_t step);
  void record();
  void record_frame();
  void check_hash();

  Backend* backend_;
  RunOptions run_;
  Take take_;
  LiveScene live_;
  std::vector<Journal> journals_;  ///< of the commands that the document has had
  History history_;
  /// From just before the last command, which a gesture replaces in every frame however many came before it.
  std::optional<Foothold> foothold_;
  double ms_since_snapshot_ = 0;  ///< spent on steps
  double last_step_ms_ = 0;
  std::vector<Instance> instances_;
  std::int64_t step_ = 0;
  std::int64_t reached_ = 0;
  std::optional<std::int64_t> winding_to_;
  std::optional<std::int64_t> divergence_;
  std::int64_t bookmarked_ = 0;  ///< the count of changes at the last bookmark
  bool settled_ = true;
  /// Unless empty, the simulation is in the present but for these bodies, which a command since taken back had placed.
  std::vector<int> displaced_;
  mutable std::shared_ptr<const std::vector<Instance>> recalled_;
  std::int64_t changes_ = 0;
  int numbering_ = 0;
};

}  // namespace topple::app
