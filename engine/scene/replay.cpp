#include "engine/scene/replay.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/particles/particles.h"
#include "engine/scene/carry.h"

namespace topple {
namespace {

/// Reads bodies one by one when they are few, and otherwise all at once.
class StateReader {
 public:
  explicit StateReader(Simulation& simulation) : simulation_(&simulation) {}

  BodyState operator()(int id) {
    constexpr int few = 32;
    if (++reads_ <= few) return simulation_->state(id);
    if (all_.empty()) all_ = simulation_->states();
    return all_[id];
  }

 private:
  Simulation* simulation_;
  std::vector<BodyState> all_;
  int reads_ = 0;
};

bool differ_in_more_than_name(Body a, const Body& b) {
  a.name = b.name;
  return a != b;
}

void update_bodies(Simulation& simulation, const Document& document, const Journal& journal) {
  StateReader state_of(simulation);
  std::vector<int> ids;
  std::vector<Body> bodies;
  for (const auto& [id, old] : journal.bodies) {
    if (!old.placed && !differ_in_more_than_name(old.body, document.bodies[id])) continue;
    ids.push_back(id);
    bodies.push_back(document.bodies[id]);
    if (!old.placed) bodies.back().start = state_of(id);
  }
  if (!ids.empty()) simulation.set_bodies(ids, bodies);
}

/// A simulation takes a new joint to be described for the bodies' starts. While this lives, those are the present.
class JointsInThePresent {
 public:
  JointsInThePresent(Simulation& simulation, Document& document, const Journal& journal)
      : document_(&document),
        joints_(document.joints.begin() + static_cast<int>(journal.joint_count), document.joints.end()) {
    StateReader state_of(simulation);
    std::map<int, BodyState> now;
    const auto move_of = [&](int id) {
      if (id == the_world || id >= static_cast<int>(journal.body_count)) return Move{};
      if (!now.contains(id)) now[id] = state_of(id);
      return move_between(document.bodies[id].start, now[id]);
    };
    std::vector<Joint> present;
    present.reserve(joints_.size());
    for (const Joint& joint : joints_) present.push_back(carried(joint, move_of(joint.a), move_of(joint.b)));
    std::ranges::copy(present, document.joints.end() - std::ssize(present));
    for (const auto& [id, state] : now) starts_.emplace_back(id, std::exchange(document.bodies[id].start, state));
  }
  JointsInThePresent(const JointsInThePresent&) = delete;
  JointsInThePresent& operator=(const JointsInThePresent&) = delete;

  ~JointsInThePresent() {
    std::ranges::copy(joints_, document_->joints.end() - std::ssize(joints_));
    for (const auto& [id, start] : starts_) document_->bodies[id].start = start;
  }

 private:
  Document* document_;
  std::vector<Joint> joints_;
  std::vector<std::pair<int, BodyState>> starts_;
};

/// Those that were removed, and those that were made anew from a joint that had broken.
std::vector<int> joints_to_disable(Simulation& simulation, const Document& document, const Journal& journal) {
  std::vector<int> ids;
  for (const auto& [id, old] : journal.joints) {
    if (!old.removed && !document.has_joint(id)) ids.push_back(id);
  }
  if (journal.renewed_joints.empty()) return ids;
  const std::vector<bool> broken = simulation.broken_joints();
  for (const auto& [id, old] : journal.renewed_joints) {
    if (broken[old]) ids.push_back(id);
  }
  return ids;
}

void set_off(Simulation& simulation, const Document& document, const Blast& blast) {
  const std::vector<BodyState> states = simulation.states();
  std::vector<int> ids;
  std::vector<Body> bodies;
  for (int id = 0; id < std::ssize(states); ++id) {
    const Vec3 away = narrow(states[id].position - blast.centre);
    const float share = 1 - length(away) / blast.radius;
    if (share <= 0 || states[id].parked || document.bodies[id].motion != Motion::dynamic) continue;
    ids.push_back(id);
    Body& body = bodies.emplace_back(document.bodies[id]);
    body.start = states[id];
    body.start.velocity += normalise(away) * (blast.speed * share);
  }
  if (!ids.empty()) simulation.set_bodies(ids, bodies);
  simulation.particles().set_off(blast);
}

}  // namespace

void enact(Simulation& simulation, Document& document, const Change& change, const Journal& journal) {
  const std::vector<int> disabled = joints_to_disable(simulation, document, journal);
  update_bodies(simulation, document, journal);
  if (document.bodies.size() > journal.body_count || document.joints.size() > journal.joint_count ||
      !journal.pipelines.empty()) {
    const JointsInThePresent present(simulation, document, journal);
    simulation.extend(document);
  }
  // A reshaped mesh lifts what lies on it, but a body that was placed stays where it was put.
  if (!journal.pipelines.empty()) update_bodies(simulation, document, journal);
  if (!disabled.empty()) simulation.enable_joints(disabled, false);
  if (change.settings) simulation.set_settings(*change.settings);
  if (journal.media) simulation.set_media(document);
  if (change.release) simulation.release_grab();
  if (change.grab) simulation.grab(change.grab->body, change.grab->point);
  if (change.pull) simulation.move_grab(*change.pull);
  if (change.hand) simulation.particles().set_hand(*change.hand);
  if (change.blast) set_off(simulation, document, *change.blast);
}

const Checkpoint* checkpoint_at(std::span<const Checkpoint> checkpoints, std::int64_t step) {
  const auto found = std::ranges::lower_bound(checkpoints, step, {}, &Checkpoint::step);
  return found != checkpoints.end() && found->step == step ? &*found : nullptr;
}

std::string divergence_message(std::int64_t step) {
  return fmt::format(
      "by step {} the replay differs from the recorded run: the scene, its settings or Topple's solver has changed "
      "since",
      step);
}

Replay::Replay(Document& document, Simulation& simulation, const Recording& recording, std::string source)
    : document_(&document), simulation_(&simulation), recording_(&recording), source_(std::move(source)) {}

void Replay::after_step() {
  ++steps_;
  const Checkpoint* checkpoint = diverged_at_ ? nullptr : checkpoint_at(recording_->checkpoints, steps_);
  if (checkpoint != nullptr && checkpoint->hash && checkpoint->hash != simulation_->hash()) {
    diverged_at_ = steps_;
    fmt::println(stderr, "topple: {}: {}", source_, divergence_message(steps_));
  }
  const std::vector<Command>& commands = recording_->commands;
  for (; next_command_ < commands.size() && commands[next_command_].step <= steps_; ++next_command_) {
    const Change& change = *commands[next_command_].change;
    enact(*simulation_, *document_, change, apply_change(*document_, change));
  }
}

}  // namespace topple
