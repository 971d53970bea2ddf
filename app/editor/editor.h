#pragma once

#include <exception>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/commands/options.h"
#include "app/editor/notices.h"
#include "app/editor/overlaps.h"
#include "app/editor/playback.h"
#include "app/editor/thing.h"
#include "app/editor/timeline.h"
#include "app/render/shot.h"
#include "engine/breakdown.h"

namespace topple::app {

/// Where a ray meets a body, or the ground.
struct Touch {
  int body = the_world;
  Position point;
  Vec3 normal{0, 1, 0};
};

/// The sandbox with no window in it. An action that throws leaves the scene as it was. The actions that build are in
/// edits.h, selection.h and placement.h.
class Editor {
 public:
  /// `project` is what `options` names. The back end must outlive the editor.
  Editor(Backend& backend, Project project, SceneOptions options, const RunOptions& run);

  /// Runs an action. If it fails, the cause becomes a notice and the result is false. A breakdown passes through.
  template <class Action>
  bool attempt(Action&& action) {
    try {
      action();
      return true;
    } catch (const std::exception& error) {
      if (is_breakdown(error)) throw;
      notices.complain(error.what());
      return false;
    }
  }

  /// Takes a file or a built-in scene. If things were built during its recorded run, it winds on to the last of them.
  void open(const std::string& source);
  void open(Project project, const std::string& source);
  /// What a save writes: the start, and all that was done from there.
  [[nodiscard]] Project project() const;
  /// Replaces the file whole or not at all, and makes it the source.
  void save_as(const std::filesystem::path& path);
  /// Writes to a new file in `folder`.
  std::filesystem::path save(const std::filesystem::path& folder);
  /// For work that was recovered, and is in no file of the user's.
  void mark_unsaved() { saved_work_ = -1; }

  /// Makes the change that `plan` gives, if any, at the present moment and as one step of undo. Whatever was recorded
  /// after that moment goes. What it adds to the build is selected.
  void perform(const std::string& label, const std::function<std::optional<Change>()>& plan);
  /// Until the gesture ends, time stands still, and each edit takes the place of the one before. So a gizmo or a slider
  /// gives its whole change since the gesture began, every frame, and makes one step of undo.
  void begin_gesture();
  void end_gesture();
  void cancel_gesture();
  [[nodiscard]] bool in_gesture() const { return gesture_.has_value(); }
  /// The edit that the next one will take the place of; null if there is none.
  [[nodiscard]] const Change* gesture_edit() const;

  /// Undo goes back to the moment of the edit, so that a shot or an explosion is undone with all that came of it.
  void undo();
  void redo();
  /// Such as "Move"; empty when there is nothing to undo or redo.
  [[nodiscard]] std::string undo_label() const { return undo_.empty() ? "" : undo_.back().label; }
  [[nodiscard]] std::string redo_label() const { return redo_.empty() ? "" : redo_.back().label; }

  /// Takes the steps that are due after `elapsed` seconds. A step that fails pauses the run.
  void advance(double elapsed);
  void single_step();
  /// Pauses, and shows that moment from the stored poses. Playing on from there gives the same bits as before.
  void scrub(std::int64_t step);
  /// Starts a new run of all that was built, each thing where it was put. Shots and grabs are forgotten.
  void reset();
  void set_settings(const Settings& settings);
  /// One step of undo, which leaves the run as it is.
  void set_film(const std::string& label, Film film);
  /// Takes the same run with other colours, as one step of undo, and goes back to its start.
  void repaint(Project painted);
  void set_timing(TimerLevel timers, LaunchMode launch) { timeline_.set_timing(timers, launch); }
  /// For a back end that has changed. The run goes on with the same bits.
  void reload_simulation() { timeline_.reload_simulation(); }
  /// After a breakdown. It pauses and lets go, and keeps all else. `simulation` must then succeed before `live` is
  /// used.
  void drop_simulation();
  void set_history_budget(std::size_t bytes) { timeline_.set_budget(bytes); }

  /// Width over height of the part of the window in which scenes are framed.
  void set_aspect(float aspect) { aspect_ = aspect; }
  /// Takes the view that the scene opens with.
  void look_from_start();
  /// Points the camera at the bodies where they are now.
  void frame_scene();
  /// Toward whatever the ray meets.
  void zoom(const Ray& ray, float factor);

  /// False if the ray meets no dynamic body. Grabbing, shooting and exploding resume a paused run.
  bool grab(const Ray& ray);
  /// Pulls the held point to the ray, at the depth at which it was grabbed.
  void drag(const Ray& ray);
  /// The body keeps its speed, so letting go on the move throws it.
  void release();
  /// Starts to pour or stir, until `release`. See hand.h.
  void begin_hand(const Hand& hand);
  /// Takes effect with the next step.
  void move_hand(const Hand& hand);
  [[nodiscard]] const std::optional<Hand>& hand() const { return hand_; }
  /// Lobs a ball at whatever the ray meets.
  void shoot(const Ray& ray);
  /// Blows apart what is around the place that the ray meets. At a strength of 1, it reaches a tenth of the way back.
  void explode(const Ray& ray, float strength = 1);
  void explode(const Blast& blast);

  /// Passes see-through walls, and finds nothing at the horizon, where a pixel is worth a kilometre.
  [[nodiscard]] std::optional<Touch> touch(const Ray& ray);
  /// Exact, so after a scrub these first bring the simulation to the moment that is shown.
  [[nodiscard]] const std::vector<BodyState>& states();
  [[nodiscard]] BodyState state(int id);
  /// Whether the contents, after `move`, would reach into a body or the ground.
  [[nodiscard]] bool would_overlap(const Scene& contents, const Move& move) {
    return overlaps_.test(live(), states(), contents, move);
  }
  [[nodiscard]] Simulation& simulation() { return timeline_.settle(); }

  /// Body ids, in ascending order.
  [[nodiscard]] const std::vector<int>& selection() const { return selection_; }
  void set_selection(std::vector<int> ids);
  /// The rest of the selection: fields, water and the like, in ascending order.
  [[nodiscard]] const std::vector<Thing>& things() const { return things_; }
  void set_things(std::vector<Thing> things);
  [[nodiscard]] bool has_selection() const { return !selection_.empty() || !things_.empty(); }

  [[nodiscard]] const LiveScene& live() const { return timeline_.live(); }
  [[nodiscard]] const Document& document() const { return live().scene; }
  [[nodiscard]] const Film& film() const { return film_; }
  [[nodiscard]] const Timeline& timeline() const { return timeline_; }
  [[nodiscard]] const std::string& source() const { return options_.source; }
  [[nodiscard]] const RunOptions& run_options() const { return timeline_.run_options(); }
  [[nodiscard]] bool is_holding() const { return grab_depth_.has_value(); }
  /// Play alone is not work.
  [[nodiscard]] bool has_unsaved_work() const { return work_ != saved_work_; }
  /// Grows with every `open`.
  [[nodiscard]] int openings() const { return openings_; }
  /// Grows with every edit, undo and redo.
  [[nodiscard]] std::int64_t revision() const { return revision_; }
  /// Grows whenever the bodies or the selection may have changed.
  [[nodiscard]] std::int64_t changes() const { return timeline_.changes() + selections_; }

  Camera camera;
  Playback playback;
  Notices notices;
  std::shared_ptr<const Document> clipboard;

 private:
  /// All that undo brings back.
  struct Version {
    Take take;
    std::int64_t step = 0;
    std::vector<int> selection;
    std::int64_t work = 0;
    Film film;
    std::vector<Thing> things;
  };
  struct UndoStep {
    std::string label;
    Version other;               ///< the one on the far side of the edit
    std::int64_t near_step = 0;  ///< the moment of the edit, on this side
  };
  struct Gesture {
    std::optional<UndoStep> edit;
    std::vector<BodyState> states;  ///< from before the edit
  };

  [[nodiscard]] Version version() const;
  void go_to(const Version& version);
  void remember(UndoStep step);
  void cross(std::vector<UndoStep>& from, std::vector<UndoStep>& to);
  void take_back_gesture();
  void follow_selection(const Change& change, std::size_t bodies_before);
  void wind_to_last_build();
  void restart();
  void play(const std::string& label, const std::function<std::optional<Change>()>& plan);
  void step();
  void end_loose_holds();
  void note_stopped_taps();

  SceneOptions options_;
  Film film_;
  Timeline timeline_;
  std::vector<UndoStep> undo_;
  std::vector<UndoStep> redo_;
  std::optional<Gesture> gesture_;
  std::vector<int> selection_;
  std::vector<Thing> things_;
  std::vector<BodyState> states_;
  std::int64_t states_of_ = -1;  ///< the timeline's count of changes when they were read
  int single_reads_ = 0;
  std::int64_t reads_of_ = -1;  ///< likewise
  std::optional<float> grab_depth_;
  std::optional<Position> pull_;  ///< not yet recorded
  std::optional<Hand> hand_;
  Hand recorded_hand_;
  std::int64_t taps_noted_ = -1;  ///< the revision in which the user was told that a tap has stopped
  /// The timeline's count of changes after the last step that left no hold loose.
  std::int64_t holds_known_ = -1;
  Overlaps overlaps_;
  double seconds_unsettled_ = 0;
  float aspect_ = 16.0F / 9;
  std::int64_t work_ = 0;  ///< the revision that last built something
  std::int64_t saved_work_ = 0;
  int openings_ = 0;
  std::int64_t revision_ = 0;
  std::int64_t selections_ = 0;
};

}  // namespace topple::app
