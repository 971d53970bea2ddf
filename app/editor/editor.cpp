#include "app/editor/editor.h"

#include <algorithm>
#include <utility>

#include "app/capture/new_file.h"
#include "app/commands/progress.h"
#include "app/editor/particle_things.h"
#include "app/editor/things.h"
#include "engine/io/blame.h"
#include "engine/particles/particles.h"
#include "engine/scene/file/fit_for_file.h"
#include "engine/scene/file/scene_file.h"
#include "engine/scene/replay.h"

namespace topple::app {
namespace {

constexpr std::size_t most_undo_steps = 1000;
/// In all the starts and edits that undo keeps, at some 300 bytes each.
constexpr std::size_t most_undo_bodies = 4'000'000;
/// Each step of undo has a list of the commands, which take so much less room.
constexpr std::size_t commands_per_body = 12;
/// The simulation catches up once a scrub has rested this long.
constexpr double seconds_before_settling = 0.3;
/// A longer catch-up is shown step by step, so that the window still answers.
constexpr double most_ms_of_settling = 5000;
constexpr double ms_of_winding_per_frame = 40;

bool builds(const Command& command) { return command.change->builds(); }

/// Whether the commands leave a body held.
bool end_in_grab(std::span<const Command> commands) {
  const auto last = std::find_if(commands.rbegin(), commands.rend(), [](const Command& command) {
    return command.change->grab || command.change->pull || command.change->release;
  });
  return last != commands.rend() && (last->change->grab || last->change->pull);
}

/// Whether the commands leave a hand that pours or stirs.
bool end_with_hand(std::span<const Command> commands) {
  const auto last = std::find_if(commands.rbegin(), commands.rend(),
                                 [](const Command& command) { return command.change->hand.has_value(); });
  return last != commands.rend() && last->change->hand != Hand{};
}

}  // namespace

Editor::Editor(Backend& backend, Project project, SceneOptions options, const RunOptions& run)
    : options_(std::move(options)), film_(project.film), timeline_(backend, std::move(project), run) {
  wind_to_last_build();
}

void Editor::open(const std::string& source) {
  SceneOptions options = options_;
  options.source = source;
  open(open_project(options), source);
}

void Editor::open(Project project, const std::string& source) {
  Film film = project.film;
  blaming(source, [&] { timeline_.open(std::move(project)); });
  film_ = std::move(film);
  options_.source = source;
  undo_.clear();
  redo_.clear();
  gesture_.reset();
  grab_depth_.reset();
  pull_.reset();
  hand_.reset();
  set_selection({});
  set_things({});
  notices.dismiss_errors();
  ++openings_;
  saved_work_ = work_ = ++revision_;
  wind_to_last_build();
}

void Editor::wind_to_last_build() {
  const std::vector<Command>& commands = timeline_.take().commands;
  const auto last = std::find_if(commands.rbegin(), commands.rend(), builds);
  look_from_start();
  if (last == commands.rend()) return;
  timeline_.seek(last->step);
  playback.set_playing(false);
}

Project Editor::project() const {
  Project project = timeline_.project();
  project.film = film_;
  return project;
}

void Editor::save_as(const std::filesystem::path& path) {
  write_project_file(path, project());
  options_.source = path.string();
  saved_work_ = work_;
}

std::filesystem::path Editor::save(const std::filesystem::path& folder) {
  auto path = write_new_file(folder, ".topple", [&](const auto& file) { save_as(file); });
  notices.say("Saved the scene as " + path.string());
  return path;
}

void Editor::perform(const std::string& label, const std::function<std::optional<Change>()>& plan) {
  take_back_gesture();
  while (timeline_.winding_to()) step();
  std::optional<Change> change = plan();
  if (!change) return;
  change->release = !is_holding() && end_in_grab(timeline_.past());
  if (change->media || (change->added && change->added->media != Media{}))
    share_spacing(*change, document().media.particles, simulation().particles().spacing());
  fit_for_file(*change);
  if (change->media) check_media(*change->media);
  if (change->added) check_media(change->added->media);
  const bool drops_work = std::ranges::any_of(timeline_.future(), builds);
  const std::size_t bodies = document().bodies.size();
  UndoStep edit{label, version(), timeline_.step()};
  timeline_.perform(std::move(*change));

  const Change& made = *timeline_.past().back().change;
  follow_selection(made, bodies);
  ++revision_;
  if (made.builds() || drops_work) work_ = revision_;
  if (drops_work) notices.say("This starts a new branch without what was built later. Undo brings that back.");
  if (gesture_) {
    gesture_->edit = std::move(edit);
  } else {
    remember(std::move(edit));
  }
}

void Editor::follow_selection(const Change& change, std::size_t bodies_before) {
  if (!change.builds()) return;
  const bool keeps = !change.added && (change.generators.empty() || !selection_.empty());
  std::vector<int> ids = keeps ? selection_ : std::vector<int>();
  for (std::size_t id = bodies_before; id < document().bodies.size() && (change.added || keeps); ++id) {
    ids.push_back(static_cast<int>(id));
  }
  set_selection(std::move(ids));
  set_things(change.added && !change.media ? things_added(document().media, change.added->media) : things_);
}

void Editor::set_things(std::vector<Thing> things) {
  std::erase_if(things, [&](Thing thing) { return !has_thing(document().media, thing); });
  std::ranges::sort(things);
  things.erase(std::ranges::unique(things).begin(), things.end());
  if (things == things_) return;
  things_ = std::move(things);
  ++selections_;
}

void Editor::set_selection(std::vector<int> ids) {
  std::erase_if(ids, [&](int id) { return !document().has_body(id); });
  if (!std::ranges::is_sorted(ids)) std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
  if (ids == selection_) return;
  selection_ = std::move(ids);
  ++selections_;
}

void Editor::begin_gesture() {
  end_gesture();
  while (timeline_.winding_to()) step();
  gesture_ = Gesture{.states = states()};
}

void Editor::end_gesture() {
  std::optional<Gesture> gesture = std::exchange(gesture_, std::nullopt);
  if (gesture && gesture->edit) remember(std::move(*gesture->edit));
}

void Editor::cancel_gesture() {
  take_back_gesture();
  gesture_.reset();
}

void Editor::take_back_gesture() {
  if (!gesture_ || !gesture_->edit) return;
  go_to(gesture_->edit->other);
  gesture_->edit.reset();
}

const Change* Editor::gesture_edit() const {
  return gesture_ && gesture_->edit ? timeline_.past().back().change.get() : nullptr;
}

void Editor::remember(UndoStep step) {
  redo_.clear();
  undo_.push_back(std::move(step));
  std::size_t bodies = 0;
  std::size_t kept = 0;
  const Document* newer_start = timeline_.take().start.get();
  for (auto older = undo_.rbegin(); older != undo_.rend() && kept < most_undo_steps && bodies < most_undo_bodies;
       ++older, ++kept) {
    const Take& take = older->other.take;
    const Document* start = take.start.get();
    bodies += (take.commands.size() + take.checkpoints.size()) / commands_per_body + older->other.selection.size() +
              (std::exchange(newer_start, start) == start ? 0 : start->bodies.size());
  }
  undo_.erase(undo_.begin(), undo_.end() - static_cast<std::ptrdiff_t>(kept));
}

Editor::Version Editor::version() const {
  return {timeline_.take(), timeline_.step(), selection_, work_, film_, things_};
}

void Editor::go_to(const Version& version) {
  timeline_.go_to(version.take, version.step);
  set_selection(version.selection);
  set_things(version.things);
  film_ = version.film;
  work_ = version.work;
  seconds_unsettled_ = 0;
  ++revision_;
}

void Editor::cross(std::vector<UndoStep>& from, std::vector<UndoStep>& to) {
  if (from.empty()) return;
  release();
  const UndoStep step = std::move(from.back());
  from.pop_back();
  to.push_back({step.label, version(), step.other.step});
  to.back().other.step = step.near_step;
  go_to(step.other);
}

void Editor::undo() {
  end_gesture();
  cross(undo_, redo_);
}

void Editor::redo() {
  end_gesture();
  cross(redo_, undo_);
}

void Editor::restart() {
  std::vector<int> ids = selection_;
  const std::vector<int> new_ids = timeline_.restart();
  for (int& id : ids) id = new_ids[id];
  set_selection(std::move(ids));
}

void Editor::reset() {
  end_gesture();
  release();
  notices.dismiss_errors();
  if (timeline_.take().commands.empty() || timeline_.has_edits_of_start()) return timeline_.seek(0);
  UndoStep edit{"Reset", version(), 0};
  restart();
  remember(std::move(edit));
  ++revision_;
}

/// A recording can end with a body in the hand or in mid-pour, if it was saved or cut short just then.
void Editor::end_loose_holds() {
  if (!is_holding() && end_in_grab(timeline_.past())) timeline_.perform({.release = true});
  if (!hand_ && end_with_hand(timeline_.past())) timeline_.perform({.hand = Hand{}});
}

void Editor::step() {
  if (timeline_.has_edits_of_start()) restart();
  const bool breaks_new_ground = timeline_.step() >= timeline_.end();
  if (breaks_new_ground && holds_known_ != timeline_.changes()) end_loose_holds();
  if (pull_) timeline_.perform({.pull = std::exchange(pull_, std::nullopt)});
  if (hand_ && std::exchange(recorded_hand_, *hand_) != *hand_) timeline_.perform({.hand = hand_});
  timeline_.take_step();
  if (breaks_new_ground) holds_known_ = timeline_.changes();
  note_stopped_taps();
  if (const auto step = timeline_.take_divergence()) notices.complain(source() + ": " + divergence_message(*step));
  if (!selection_.empty()) set_selection(selection_);
  set_things(things_);
}

void Editor::advance(double elapsed) {
  if (gesture_) return;
  const Stopwatch clock;
  seconds_unsettled_ = timeline_.is_settled() ? 0 : seconds_unsettled_ + elapsed;
  const auto run = [&] {
    const bool has_rested = seconds_unsettled_ > seconds_before_settling;
    if ((has_rested || playback.playing()) && timeline_.wind_if_slower_than(most_ms_of_settling)) {
      set_selection(selection_);
      set_things(things_);
    }
    if (has_rested) timeline_.settle();
    if (playback.playing() && timeline_.has_edits_of_start()) {
      // The new run takes its first step in the next frame, by when Measure is watching it.
      restart();
      timeline_.settle();
    } else if (!timeline_.winding_to()) {
      if (!playback.playing()) timeline_.bookmark();
      playback.advance(elapsed, document().settings.dt, [&] { step(); }, [&] { return clock.ms() / 1000; });
    }
    while (timeline_.winding_to() && clock.ms() < ms_of_winding_per_frame) step();
  };
  if (attempt(run)) return;
  playback.set_playing(false);
  timeline_.stop_winding();
}

void Editor::drop_simulation() {
  timeline_.drop_simulation();
  playback.set_playing(false);
  end_gesture();
  grab_depth_.reset();
  pull_.reset();
  hand_.reset();
  set_selection(selection_);
  set_things(things_);
}

void Editor::single_step() {
  end_gesture();
  playback.set_playing(false);
  step();
}

void Editor::scrub(std::int64_t step) {
  end_gesture();
  release();
  playback.set_playing(false);
  timeline_.seek(std::min(step, timeline_.end()));
  set_selection(selection_);
  set_things(things_);
  seconds_unsettled_ = 0;
}

void Editor::set_settings(const Settings& settings) {
  perform("Settings",
          [&] { return settings == document().settings ? std::nullopt : std::optional(Change{.settings = settings}); });
}

void Editor::set_film(const std::string& label, Film film) {
  if (film == film_) return;
  end_gesture();
  remember({label, version(), timeline_.step()});
  film_ = std::move(film);
  work_ = ++revision_;
}

void Editor::repaint(Project painted) {
  end_gesture();
  release();
  UndoStep edit{"Paint", version(), 0};
  go_to({{std::move(painted.recording), std::make_shared<const Document>(std::move(painted.document))},
         0,
         {},
         work_,
         film_});
  work_ = revision_;
  remember(std::move(edit));
}

}  // namespace topple::app
