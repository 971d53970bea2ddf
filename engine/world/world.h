// A world on an executor: queues steps, and grows the buffers when one reports that it ran out of room.
#pragma once

#include <cstring>

#include "engine/compute/step_work.h"
#include "engine/fields/field_medium.h"
#include "engine/particles/particle_medium.h"
#include "engine/world/attached_instruments.h"
#include "engine/world/floors.h"
#include "engine/world/hashing.h"
#include "engine/world/instances.h"
#include "engine/world/picking.h"
#include "engine/world/read_through.h"
#include "engine/world/step.h"
#include "engine/world/world_store.h"

namespace topple {

template <class E>
class World final : public Simulation {
 public:
  template <class Device>
  World(Device& device, const Scene& scene, const RunOptions& options)
      : run_(device),
        store_(run_, *workshop_, scene, {.lanes = E::lanes, .group_bodies = E::group_bodies}, options.tiny_buffers) {
    media_ = {fields_.get(), particles_.get()};
    run_.set_timing(options.timers, options.launch);
    for (Medium* medium : media_) medium->set(scene);
    after_edit();
  }

  void step() override {
    watch_.throw_if_failed(store_.view(), store_.status());
    while (queued_ > 0 && take_step(queued_ == most_queued_steps)) {
    }
    if (store_.nearly_full()) {
      finish();
      grow();
    }
    for (Medium* medium : media_) {
      if (medium->before_step()) run_.forget_recordings();
    }
    ++wanted_steps_;
    instruments_->before_step();
    if (watch_.has_observers()) watch_.begin_step(store_.view(), wanted_steps_);
    submit_whole_step();
    if (watch_.has_observers()) finish();
  }

  void finish() override {
    while (queued_ > 0) take_step(true);
  }

  StepStats stats() override {
    while (queued_ > 0 && take_step(false)) {
    }
    return store_.stats();
  }

  std::vector<StepProfile> take_profiles() override {
    static_cast<void>(stats());
    return std::exchange(profiles_, {});
  }

  std::vector<BodyState> states() override { return at_rest().bodies().read_states(1, store_.bodies().count() - 1); }
  BodyState state(int id) override { return at_rest().bodies().read_states(id + 1, 1).front(); }
  std::vector<bool> broken_joints() override { return at_rest().joints().read_broken(); }

  std::uint64_t hash() override {
    const WorldView world = view();
    Word64 sum = sum_of_hashes(run_, [&](Span<Word64> sums) { hash_world(run_, world, sums); });
    for (Medium* medium : media_) sum += medium->hash();
    return sum;
  }

  std::optional<RayHit> cast_ray(const Ray& ray) override {
    finish();
    return picker_.cast(store_.view(), wanted_steps_, ray);
  }

  void write_instances(Instance* destination, float blend) override {
    topple::write_instances(run_, store_.bodies().body_arrays(), destination, blend);
  }

  void read_instances(std::span<Instance> destination, float blend) override {
    read_through(run_, at_rest().bodies().count() - 1, destination,
                 [&](Instance* instances) { write_instances(instances, blend); });
  }

  void set_timing(TimerLevel timers, LaunchMode launch) override {
    finish();
    run_.set_timing(timers, launch);
  }

  void set_settings(const Settings& settings) override {
    for_edit().set_settings(settings);
    after_edit();
  }

  void set_media(const Scene& scene) override {
    for_edit().note_edit();
    for (Medium* medium : media_) medium->set(scene);
    after_edit();
  }

  void extend(const Scene& scene) override {
    if (for_edit().bodies().is_reshaped_in(scene)) return reshape(scene);
    store_.extend(scene);
    after_edit();
  }

  void set_bodies(std::span<const int> ids, std::span<const Body> bodies) override {
    for_edit().set_bodies(ids, bodies);
    after_edit();
  }

  void enable_joints(std::span<const int> ids, bool enabled) override { for_edit().enable_joints(ids, enabled); }

  Snapshot snapshot() override {
    finish();
    std::vector<SavedMedium> saved;
    for (Medium* medium : media_) saved.push_back(medium->save());
    return store_.save(std::move(saved));
  }

  void restore(const Snapshot& snapshot) override {
    at_rest().restore(snapshot);
    for (auto saved = snapshot.contents->media.begin(); Medium* medium : media_) medium->restore(*saved++);
    wanted_steps_ = snapshot.step;
    touched_step_ = snapshot.step;
    watch_.forgive();
    instruments_->note_edit();
    after_edit();
  }

  void grab(int id, Position point) override {
    for_edit().joints().grab(id + 1, point, length(store_.settings().gravity));
  }

  void move_grab(Position target) override { at_rest().joints().move_grab(target); }
  void release_grab() override { at_rest().joints().release_grab(); }

  Particles& particles() override { return *particles_; }
  Fields& fields() override { return *fields_; }
  Workshop& workshop() override { return *workshop_; }
  WorldView view() override { return at_rest().view(); }
  Instruments& instruments() override { return *instruments_; }

 private:
  /// Each has a recording of its own.
  enum class StepKind : std::uint8_t { idle, fields_alone, whole, whole_with_new_tree };

  static constexpr std::size_t most_kept_profiles = 4096;

  [[nodiscard]] WorldParts parts() { return {*this, store_, watch_, media_}; }

  [[nodiscard]] std::vector<Medium*> active_media() const {
    std::vector<Medium*> active;
    std::ranges::copy_if(media_, std::back_inserter(active), &Medium::is_active);
    return active;
  }

  WorldStore& at_rest() {
    finish();
    return store_;
  }

  WorldStore& for_edit() {
    finish();
    touched_step_ = wanted_steps_;
    instruments_->note_edit();
    return store_;
  }

  void after_edit() {
    BodyStore& bodies = store_.bodies();
    if (bodies.take_new_triangles()) build_triangle_tree(run_, bodies.shape_arrays().triangles, bodies.triangle_tree());
    for (Medium* medium : media_) medium->note_edit();
    run_.forget_recordings();
    disorder_ = 1;
    picker_.note_edit();
  }

  void reshape(const Scene& scene) {
    const Buffer<Floor> of_bodies = find_floors(run_, store_.view());
    const Buffer<Floor> of_particles = particles_->find_floors(store_.view());
    store_.extend(scene);
    after_edit();
    rise_with_floors(run_, store_.view(), of_bodies.span());
    particles_->rise_with_floors(store_.view(), of_particles.span());
  }

  void grow() {
    store_.grow();
    run_.forget_recordings();
  }

  void submit(std::optional<StepKind> kind, const std::function<void(const WorldView&)>& launches) {
    const WorldView world = store_.view();
    StepWork work{[&] { launches(world); }, std::nullopt, &world.status->halt, world.status, sizeof(Status)};
    if (watch_.has_observers()) {
      work.after_launch = [&](const char* stage, const char* kernel) { watch_.after_launch(world, stage, kernel); };
    } else if (kind) {
      // A grab in a world with no joints changes the solver's form, and both forms are kept for the next grab.
      work.recording = 2 * static_cast<int>(*kind) + (world.joints.any ? 1 : 0);
    }
    run_.submit(work);
    ++queued_;
    instruments_->after_step();
  }

  /// Only an edit can wake a world in which nothing stirred for a whole step, so its steps need only be counted.
  [[nodiscard]] bool is_idle() const {
    const Status& status = store_.status();
    const StepCounts& counts = status.last_counts;
    return status.step > touched_step_ && counts.stirring == 0 && counts.moved == 0 && counts.awake_bodies == 0 &&
           std::ranges::none_of(media_, &Medium::is_active);
  }

  [[nodiscard]] StepKind next_kind() {
    if (is_idle()) return StepKind::idle;
    // With no bodies, their stages' empty launches would take as long as millions of charges.
    if (store_.bodies().count() == 1 && fields_->is_active() && !particles_->is_active()) return StepKind::fields_alone;
    return disorder_ >= 1 ? StepKind::whole_with_new_tree : StepKind::whole;
  }

  void record(StepKind kind, const WorldView& world) {
    if (kind == StepKind::idle) return end_step(run_, world);
    if (kind == StepKind::fields_alone) {
      fields_->record_forces(world);
      fields_->record_motion(world);
      return end_step(run_, world);
    }
    const TreeWork tree = store_.bodies().tree();
    record_step_start(run_, world, kind == StepKind::whole_with_new_tree ? &tree : nullptr);
    record_step_end(run_, world, active_media());
  }

  void submit_whole_step() {
    const StepKind kind = next_kind();
    if (kind == StepKind::whole_with_new_tree) disorder_ = 0;
    submit(kind, [&](const WorldView& world) { record(kind, world); });
  }

  /// Returns false if the oldest queued step is still running.
  bool take_step(bool wait) {
    if (!read_step(wait)) return false;
    if (store_.status().halt != 0) recover();
    return true;
  }

  bool read_step(bool wait) {
    std::optional<FinishedStep> finished = run_.take_finished(wait);
    if (!finished) return false;
    --queued_;
    Status status;
    std::memcpy(&status, finished->status.data(), sizeof(status));
    store_.note(status);
    if (status.halt == stopped_by_check) wanted_steps_ = status.step;
    if (queued_ == 0) watch_.throw_if_failed(store_.view(), status);
    if (status.halt != 0) return true;

    // The tree is ordered anew after every box has changed some eight times, or a few have for some seconds.
    const StepCounts& counts = status.last_counts;
    disorder_ += counts.moved / 240.0 +
                 counts.moved_samples * moved_sampling / (8.0 * (store_.bodies().collider_count() + moved_sampling));
    if (!finished->profile.spans.empty()) {
      if (profiles_.size() == most_kept_profiles) profiles_.erase(profiles_.begin());
      finished->profile.step = status.step;
      profiles_.push_back(std::move(finished->profile));
    }
    return true;
  }

  /// The halted step and those queued behind it have yet to happen.
  void recover() {
    while (queued_ > 0) read_step(true);
    const std::int64_t wanted = std::exchange(wanted_steps_, store_.status().step);  // as it stays if growth is refused
    while (wanted_steps_ < wanted) {
      const int halt = store_.status().halt;
      if (halt != 0) grow();
      if (halt == contacts_full) {
        submit(std::nullopt, [&](const WorldView& world) { record_step_end(run_, world, active_media()); });
      } else {
        submit_whole_step();
      }
      read_step(true);
      wanted_steps_ = store_.status().step;
    }
  }

  E run_;
  LaunchWatch watch_{run_, E::lanes};
  std::unique_ptr<Workshop> workshop_ = attach_workshop(run_);
  WorldStore store_;
  std::array<Medium*, 2> media_{};
  std::unique_ptr<AttachedInstruments> instruments_ = attach_instruments(run_, parts());
  std::unique_ptr<FieldMedium> fields_ = attach_fields(run_, parts());
  std::unique_ptr<ParticleMedium> particles_ = attach_particles(run_, parts());
  std::int64_t wanted_steps_ = 0;
  std::int64_t touched_step_ = 0;  ///< of the last edit
  int queued_ = 0;
  double disorder_ = 1;
  std::vector<StepProfile> profiles_;
  Picker<E> picker_{run_};
};

}  // namespace topple
