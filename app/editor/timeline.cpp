#include "app/editor/timeline.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/commands/timing.h"
#include "engine/error.h"
#include "engine/mesh/on_host.h"
#include "engine/scene/file/format.h"
#include "engine/scene/replay.h"

namespace topple::app {
namespace {

/// Or the scene could not be saved. Deleted bodies keep their shapes, which do not count.
void check_meshes(const Document& document) {
  using scene_format::most_meshes;
  if (pipelines_of(document).size() > most_meshes && pipelines_of(tidied(document)).size() > most_meshes)
    throw InputError(fmt::format("a scene can hold {} meshes, and no more", most_meshes));
}

Take take_of(Project project) {
  if (!is_tidy(project.document)) project.document = tidied(project.document);
  return {std::move(project.recording), std::make_shared<const Document>(std::move(project.document))};
}

/// The bodies that a change placed, if it did nothing else to the simulation; otherwise none.
std::vector<int> only_placed(const Change& change, const Journal& journal, const Document& document) {
  const bool grew = document.bodies.size() > journal.body_count || document.joints.size() > journal.joint_count;
  if (grew || !journal.joints.empty() || journal.media || journal.meshes || !journal.pipelines.empty() || change.hand ||
      change.settings || change.release || change.grab || change.pull || change.blast)
    return {};
  std::vector<int> ids;
  for (const auto& [id, old] : journal.bodies) {
    if (!old.placed) return {};
    ids.push_back(id);
  }
  return ids;
}

bool involves_scenery(const Journal& journal, const Document& document) {
  const auto is_scenery = [](const Body& body) { return body.motion == Motion::fixed; };
  const auto was_or_is = [&](const auto& entry) {
    return is_scenery(entry.second.body) || is_scenery(document.bodies[entry.first]);
  };
  return std::ranges::any_of(journal.bodies, was_or_is) ||
         std::ranges::any_of(std::span(document.bodies).subspan(journal.body_count), is_scenery);
}

}  // namespace

Timeline::Timeline(Backend& backend, Project project, const RunOptions& run)
    : backend_(&backend), run_(run), take_(take_of(std::move(project))), live_(backend, *take_.start, run) {}

void Timeline::open(Project project) {
  Take take = take_of(std::move(project));
  LiveScene next(*backend_, *take.start, run_);
  next.edition = live_.edition;
  live_ = std::move(next);
  begin(std::move(take), 0);
  settled_ = true;
}

Project Timeline::project() const {
  return has_edits_of_start() ? Project(tidied(live_.scene))
                              : Project(*take_.start, {take_.commands, take_.checkpoints});
}

/// For a take whose start the document already is.
void Timeline::begin(Take take, std::size_t kept_shapes) {
  take_ = std::move(take);
  journals_.clear();
  history_.forget_after(-1);
  step_ = reached_ = 0;
  winding_to_.reset();
  foothold_.reset();
  live_.begin_edition({.shapes = kept_shapes});
  ++numbering_;
  unsettle();
}

void Timeline::begin_from(Take take) {
  const std::vector<Shape>& shapes = take.start->shapes;
  const auto kept_shapes = std::ranges::mismatch(shapes, live_.scene.shapes).in1 - shapes.begin();
  live_.scene = *take.start;
  begin(std::move(take), kept_shapes);
  find_walls();
}

void Timeline::unsettle() {
  settled_ = false;
  displaced_.clear();
  note_change();
}

void Timeline::note_change() {
  recalled_.reset();
  ++changes_;
}

std::size_t Timeline::commands_up_to(std::int64_t step) const {
  return std::ranges::upper_bound(take_.commands, step, {}, &Command::step) - take_.commands.begin();
}

std::int64_t Timeline::end() const {
  return std::max({reached_, take_.commands.empty() ? 0 : take_.commands.back().step,
                   take_.checkpoints.empty() ? 0 : take_.checkpoints.back().step});
}

void Timeline::roll_document_to(std::size_t commands) {
  for (; journals_.size() > commands; journals_.pop_back()) revert(live_.scene, journals_.back());
  while (journals_.size() < commands) journals_.push_back(apply_change(live_.scene, *future().front().change));
}

/// Rolls the document to where it is to stay, and tells those who draw it.
void Timeline::show_document_at(std::size_t commands) {
  if (commands == journals_.size()) return;
  const std::size_t first = std::min(commands, journals_.size());
  const auto sizes = [&] { return live_.scene.bodies.size() + live_.scene.joints.size(); };
  const auto has_scenery = [&] {
    return std::ranges::any_of(std::span(journals_).subspan(first),
                               [&](const Journal& journal) { return involves_scenery(journal, live_.scene); });
  };
  const std::size_t before = sizes();
  const bool had_scenery = has_scenery();
  roll_document_to(commands);
  if (sizes() < before) live_.begin_edition({live_.scene.bodies.size(), live_.scene.shapes.size()});
  if (had_scenery || has_scenery()) find_walls();
  unsettle();
}

void Timeline::find_walls() { live_.layout.walls = measure_layout(live_.scene).walls; }

void Timeline::enact_next() {
  roll_document_to(journals_.size() + 1);
  enact(*live_.simulation, live_.scene, *past().back().change, journals_.back());
}

void Timeline::enact_due(std::int64_t step) {
  while (!future().empty() && future().front().step <= step) enact_next();
}

/// A command is made once, so a take that has it in the same place has all those before it too.
bool Timeline::restore_foothold() {
  if (!foothold_ || foothold_->last.step != step_ || foothold_->commands > take_.commands.size() ||
      take_.commands[foothold_->commands - 1] != foothold_->last)
    return false;
  roll_document_to(foothold_->commands);
  live_.simulation->restore(foothold_->snapshot);
  return true;
}

/// Up to the present step, but short of its commands.
void Timeline::replay_steps() {
  const Snapshot* snapshot = history_.snapshot_for(step_);
  const bool is_kept = snapshot != nullptr && snapshot->step == step_;
  const std::int64_t first = snapshot != nullptr ? snapshot->step : 0;
  roll_document_to(commands_up_to(first - 1));
  if (snapshot == nullptr || !live_.simulation) live_.simulation = backend_->load(live_.scene, run_);
  if (snapshot != nullptr) live_.simulation->restore(*snapshot);
  for (std::int64_t step = first; step < step_; ++step) {
    enact_due(step);
    live_.simulation->step();
  }
  live_.simulation->finish();
  // A moment that is being edited is likely to be wanted again.
  if (!is_kept && commands_up_to(step_) > journals_.size()) history_.add(live_.simulation->snapshot());
}

void Timeline::replay_to_present() {
  if (!restore_foothold()) replay_steps();
  if (const std::size_t wanted = commands_up_to(step_); journals_.size() + 1 < wanted) {
    while (journals_.size() + 1 < wanted) enact_next();
    foothold_ = {live_.simulation->snapshot(), journals_.size(), past().back()};
  }
  enact_due(step_);
}

Simulation& Timeline::settle() {
  if (settled_) return *live_.simulation;
  displaced_.clear();
  try {
    replay_to_present();
  } catch (...) {
    roll_document_to(commands_up_to(step_));
    throw;
  }
  settled_ = true;
  note_change();
  return *live_.simulation;
}

void Timeline::reload_simulation() {
  const Snapshot present = settle().snapshot();
  std::unique_ptr<Simulation> simulation = backend_->load(live_.scene, run_);
  simulation->restore(present);
  live_.simulation = std::move(simulation);
  note_change();
}

void Timeline::drop_simulation() {
  live_.simulation.reset();
  foothold_.reset();
  winding_to_.reset();
  unsettle();
  journals_.clear();
  live_.scene = *take_.start;
  roll_document_to(commands_up_to(step_));
  live_.begin_edition({});
}

void Timeline::take_step() {
  Simulation& simulation = settle();
  if (reached_ == 0) record_frame();
  const std::size_t commands = journals_.size();
  foothold_.reset();
  settled_ = false;  // as it stays if anything fails
  note_change();
  last_step_ms_ = timed_step(simulation);
  ms_since_snapshot_ += last_step_ms_;
  if (++step_ > reached_) record();
  enact_due(step_);
  const auto moves_walls = [&](const Journal& journal) { return involves_scenery(journal, live_.scene); };
  if (std::ranges::any_of(std::span(journals_).subspan(commands), moves_walls)) find_walls();
  if (winding_to_ <= step_) winding_to_.reset();
  settled_ = true;
}

void Timeline::forget_after(std::int64_t step) {
  history_.forget_after(step);
  reached_ = std::min(reached_, step);
}

void Timeline::perform(Change change) {
  // To take back an edit of the start would otherwise mean loading the scene again.
  if (settled_ && step_ == 0 && journals_.empty() && history_.snapshot_for(0) == nullptr)
    history_.add(live_.simulation->snapshot());
  Journal journal = apply_change(live_.scene, change);
  const std::vector<Command> later(future().begin(), future().end());
  take_.commands.resize(journals_.size());
  take_.commands.push_back({step_, std::make_shared<const Change>(std::move(change))});
  journals_.push_back(std::move(journal));
  const Change& made = *take_.commands.back().change;
  try {
    if (made.meshes || live_.scene.shapes.size() > journals_.back().shape_count) check_meshes(live_.scene);
    // To place the same bodies again wipes out their first placing, so a drag needs no snapshot.
    if (settled_ || (!displaced_.empty() && displaced_ == only_placed(made, journals_.back(), live_.scene))) {
      enact(*live_.simulation, live_.scene, made, journals_.back());
      settled_ = true;
    }
    settle();
  } catch (...) {
    roll_document_to(journals_.size() - 1);
    take_.commands.pop_back();
    take_.commands.insert(take_.commands.end(), later.begin(), later.end());
    unsettle();
    throw;
  }
  displaced_.clear();
  winding_to_.reset();
  forget_after(step_);
  std::erase_if(take_.checkpoints, [&](const Checkpoint& checkpoint) { return checkpoint.step > step_; });
  if (involves_scenery(journals_.back(), live_.scene)) find_walls();
  note_change();
}

void Timeline::seek(std::int64_t step) {
  winding_to_ = step > reached_ ? std::optional(step) : std::nullopt;
  const std::int64_t reachable = std::clamp<std::int64_t>(step, 0, reached_);
  if (std::exchange(step_, reachable) != reachable) unsettle();
  show_document_at(commands_up_to(step_));
}

void Timeline::go_to(const Take& take, std::int64_t step) {
  if (take.start != take_.start) {
    begin_from(take);
    return seek(step);
  }
  const auto [own, other] = std::ranges::mismatch(take_.commands, take.commands);
  if (own != take_.commands.end()) forget_after(own->step);
  if (other != take.commands.end()) forget_after(other->step);
  const auto shared = static_cast<std::size_t>(own - take_.commands.begin());
  if (shared < journals_.size()) {
    const bool takes_back_one = settled_ && shared + 1 == journals_.size() && own->step == step_;
    std::vector<int> displaced =
        takes_back_one ? only_placed(*own->change, journals_.back(), live_.scene) : std::vector<int>();
    show_document_at(shared);
    displaced_ = std::move(displaced);
  }
  take_ = take;
  seek(step);
}

std::vector<int> Timeline::restart() {
  roll_document_to(take_.commands.size());
  std::vector<int> new_ids;
  begin_from({{}, std::make_shared<const Document>(tidied(live_.scene, &new_ids))});
  return new_ids;
}

void Timeline::set_timing(TimerLevel timers, LaunchMode launch) {
  live_.simulation->set_timing(timers, launch);
  run_.timers = timers;
  run_.launch = launch;
}

}  // namespace topple::app
