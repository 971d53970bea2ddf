// What a timeline keeps of each step, and the picture that it makes from that.
#include "app/editor/timeline.h"
#include "engine/look/paint.h"
#include "engine/particles/particles.h"
#include "engine/scene/replay.h"

namespace topple::app {
namespace {

constexpr int steps_per_checkpoint = 30;
/// Where steps are slow, snapshots come sooner, so that a resume has no more than this to make up.
constexpr double ms_per_snapshot = 2000;
/// Fewer than these are not worth a snapshot.
constexpr int few_steps = 10;
/// Larger scenes skip steps between frames.
constexpr std::size_t bodies_per_frame = 40'000;
/// Of more particles than this, a frame keeps a sample.
constexpr int particles_per_frame = 60'000;

Instance at_start(const Body& body) {
  return {narrow(body.start.position), body.start.parked ? 0 : paint_of(body), body.start.rotation};
}

}  // namespace

std::int64_t Timeline::steps_since_snapshot() const {
  const Snapshot* last = history_.snapshot_for(step_);
  return step_ - (last != nullptr ? last->step : 0);
}

bool Timeline::wind_if_slower_than(double ms) {
  if (settled_ || static_cast<double>(steps_since_snapshot()) * last_step_ms_ <= ms) return false;
  const std::int64_t goal = winding_to_.value_or(step_);
  seek(step_ - steps_since_snapshot());
  winding_to_ = goal;
  return true;
}

void Timeline::bookmark() {
  if (!settled_ || std::exchange(bookmarked_, changes_) == changes_) return;
  const bool is_unedited = past().empty() || past().back().step < step_;
  if (is_unedited && steps_since_snapshot() >= few_steps) history_.add(live_.simulation->snapshot());
}

void Timeline::record() {
  reached_ = step_;
  const std::size_t items =
      live_.scene.bodies.size() + 2 * min(live_.simulation->particles().slots(), particles_per_frame);
  if (step_ % static_cast<std::int64_t>(1 + items / bodies_per_frame) == 0) record_frame();
  check_hash();
  const std::int64_t steps = steps_since_snapshot();
  if (steps < history_.steps_per_snapshot() && (steps < few_steps || ms_since_snapshot_ < ms_per_snapshot)) return;
  history_.add(live_.simulation->snapshot());
  ms_since_snapshot_ = 0;
}

void Timeline::record_frame() {
  instances_.resize(live_.scene.bodies.size());
  live_.simulation->read_instances(instances_, 1);
  Particles& particles = live_.simulation->particles();
  history_.add(step_, Frame(instances_, particles.slots() > 0 ? std::make_shared<const ParticlePreview>(
                                                                    particles.preview(particles_per_frame))
                                                              : nullptr));
}

void Timeline::check_hash() {
  std::vector<Checkpoint>& checkpoints = take_.checkpoints;
  const Checkpoint* recorded = checkpoint_at(checkpoints, step_);
  const bool is_due = step_ % steps_per_checkpoint == 0 && (checkpoints.empty() || checkpoints.back().step < step_);
  if (recorded != nullptr ? !recorded->hash : !is_due) return;
  const std::uint64_t hash = live_.simulation->hash();
  if (recorded != nullptr && recorded->hash == hash) return;
  if (recorded != nullptr) {
    divergence_ = step_;
    checkpoints.resize(recorded - checkpoints.data());
  }
  checkpoints.push_back({step_, hash});
}

std::shared_ptr<const std::vector<Instance>> Timeline::recalled() const {
  if (settled_ || recalled_) return recalled_;
  const std::vector<Body>& bodies = live_.scene.bodies;
  auto [frame_step, instances] = step_ > 0 ? history_.recall(step_) : History::Recalled{};
  // A frame knows nothing of the commands since.
  for (std::size_t id = instances.size(); id < bodies.size(); ++id) instances.push_back(at_start(bodies[id]));
  for (const Journal& journal : std::span(journals_).subspan(commands_up_to(frame_step - 1))) {
    for (const auto& [id, old] : journal.bodies) {
      if (old.placed) instances[id] = at_start(bodies[id]);
      if (instances[id].colour != 0) instances[id].colour = at_start(bodies[id]).colour;
    }
  }
  recalled_ = std::make_shared<const std::vector<Instance>>(std::move(instances));
  return recalled_;
}

}  // namespace topple::app
