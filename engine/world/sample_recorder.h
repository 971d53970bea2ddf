// Keeps samples on the back end until they are asked for, so that recording does not make the host wait for each step.
#pragma once

#include <algorithm>
#include <deque>

#include "engine/compute/buffer.h"
#include "engine/world/totals.h"

namespace topple {

template <class E>
class SampleRecorder {
 public:
  SampleRecorder(E& run, std::span<const int> bodies) : run_(run), ids_(bodies.begin(), bodies.end()) {
    bodies_.append(bodies);
    motions_.reset(slots * bodies_.size());
  }

  [[nodiscard]] bool follows(std::span<const int> bodies) const { return std::ranges::equal(bodies, ids_); }

  void sample(const WorldView& world) {
    if (used_ == slots) fetch();
    if (partial_.size() < partial_sum_count(world)) partial_.reset(2 * partial_sum_count(world));
    take_sample(run_, world, partial_.span(), bodies_.span(), records_.data() + used_,
                motions_.data() + used_ * bodies_.size());
    ++used_;
  }

  [[nodiscard]] std::vector<Sample> take() {
    fetch();
    std::vector<Sample> samples(std::move_iterator(fetched_.begin()), std::move_iterator(fetched_.end()));
    fetched_.clear();
    return samples;
  }

 private:
  static constexpr int slots = 256;

  void fetch() {
    const std::vector<SampleRecord> records = records_.read(0, used_);
    const std::vector<BodyMotion> motions = motions_.read(0, used_ * bodies_.size());
    for (int i = 0; i < used_; ++i) {
      if (records[i].step < 0) continue;
      if (fetched_.size() == most_untaken_samples) fetched_.pop_front();
      const auto first = motions.begin() + i * bodies_.size();
      fetched_.push_back({records[i].step, records[i].totals, {first, first + bodies_.size()}});
    }
    used_ = 0;
  }

  E& run_;
  std::vector<int> ids_;
  Buffer<int> bodies_{run_};
  Buffer<Totals> partial_{run_};
  Buffer<SampleRecord> records_{run_, slots};
  Buffer<BodyMotion> motions_{run_};
  int used_ = 0;
  std::deque<Sample> fetched_;
};

}  // namespace topple
