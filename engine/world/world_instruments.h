// The instruments on an executor. Their kernels write only to buffers of their own.
#pragma once

#include <optional>

#include <iterator>
#include "engine/world/attached_instruments.h"
#include "engine/world/marks.h"
#include "engine/world/medium.h"
#include "engine/world/read_through.h"
#include "engine/world/sample_recorder.h"
#include "engine/world/world_tables.h"

namespace topple {

template <class E>
class WorldInstruments final : public AttachedInstruments {
 public:
  WorldInstruments(E& run, const WorldParts& world) : run_(run), world_(world) {}

  void note_edit() override { unsampled_ = volumes_are_stale_ = true; }
  void before_step() override {
    if (unsampled_) after_step();
  }
  void after_step() override {
    if (recorder_) recorder_->sample(world_.store.view());
    unsampled_ = false;
  }

  void start_recording(std::span<const int> bodies) override {
    if (recorder_ && recorder_->follows(bodies)) return;
    world_.simulation.finish();
    recorder_.emplace(run_, bodies);
    unsampled_ = true;
  }
  void stop_recording() override { recorder_.reset(); }
  std::vector<Sample> take_samples() override {
    if (!recorder_) return {};
    before_step();
    return recorder_->take();
  }

  Peaks peaks() override {
    const WorldView world = at_rest();
    const std::array<int, 3> zeros{};
    peak_bits_.reset(zeros.size());
    peak_bits_.write(0, zeros);
    find_peaks(run_, world, measure_stresses(world), peak_bits_.span());
    return peak_bits_.template read<Peaks>().front();
  }

  std::vector<float> stresses() override {
    measure_stresses(at_rest());
    std::vector<Word64> sums = stresses_.read();
    std::vector<float> pascals;
    for (int body = 1; body < stresses_.size(); ++body) pascals.push_back(stress_of(span_of(sums), body));
    return pascals;
  }

  void write_tinted(Instance* destination, float blend, const Tint& tint) override {
    const WorldView world = world_.store.view();
    const Span<Word64> sums = tint.by == TintBy::stress ? measure_stresses(world) : Span<Word64>{};
    write_tinted_instances(run_, world.bodies, destination, blend, tint, sums);
  }

  void read_tinted(std::span<Instance> destination, float blend, const Tint& tint) override {
    read_through(run_, at_rest().bodies.count() - 1, destination,
                 [&](Instance* instances) { write_tinted(instances, blend, tint); });
  }

  std::vector<Mark> marks(const MarkRequest& request, float blend) override {
    if (request == MarkRequest{}) return {};
    const WorldView world = at_rest();
    return gather_list(marks_, [&](const List<Mark>& list) {
      make_marks(run_, {world, request, blend, list}, world_.store.stats().contacts);
    });
  }

  std::vector<Table> tables() override {
    const Status& status = world_.store.status();
    const StepCounts& counts = status.halt == 0 ? status.last_counts : status.counts;
    std::vector<Table> all = tables_of(run_, world_.store.view(), status.pairs, counts, E::lanes);
    for (Medium* medium : world_.media) std::ranges::move(medium->tables(), std::back_inserter(all));
    return all;
  }

  std::vector<int> contacts_of(int body) override {
    const WorldView world = at_rest();
    std::vector<KeyedContact> found = gather_list(
        contacts_, [&](const List<KeyedContact>& list) { list_contacts(run_, world.contacts, body + 1, list); });
    std::ranges::sort(found, {}, &KeyedContact::key);
    std::vector<int> rows;
    for (const KeyedContact& contact : found) rows.push_back(static_cast<int>(contact.row));
    return rows;
  }

  std::shared_ptr<void> observe(LaunchObserver observer) override {
    world_.simulation.finish();
    return world_.watch.add(std::move(observer));
  }

 private:
  WorldView at_rest() {
    world_.simulation.finish();
    return world_.store.view();
  }

  Span<Word64> measure_stresses(const WorldView& world) {
    if (std::exchange(volumes_are_stale_, false)) {
      reset_all(world.bodies.count(), volumes_, stresses_);
      volumes_.write(0, world_.store.bodies().volumes());
    }
    sum_stresses(run_, world, volumes_.span(), stresses_.span());
    return stresses_.span();
  }

  /// Has `fill` append to a list, and again with more room if that was too little.
  template <class T, class Fill>
  std::vector<T> gather_list(Buffer<T>& items, const Fill& fill) {
    size_and_overflow_.reset(2);
    for (;;) {
      size_and_overflow_.write(0, std::array{0, 0});
      fill(List<T>{items.span(), size_and_overflow_.data(), size_and_overflow_.data() + 1});
      const int size = size_and_overflow_.read(0);
      if (size <= items.size()) return items.read(0, size);
      items.reset(2 * size);
    }
  }

  E& run_;
  WorldParts world_;
  std::optional<SampleRecorder<E>> recorder_;
  bool unsampled_ = true;
  bool volumes_are_stale_ = true;
  Buffer<float> volumes_{run_};
  Buffer<Word64> stresses_{run_};
  Buffer<int> peak_bits_{run_};
  Buffer<Mark> marks_{run_};
  Buffer<KeyedContact> contacts_{run_};
  Buffer<int> size_and_overflow_{run_};
};

template <class E>
std::unique_ptr<AttachedInstruments> attach_instruments(E& run, const WorldParts& world) {
  return std::make_unique<WorldInstruments<E>>(run, world);
}

}  // namespace topple
