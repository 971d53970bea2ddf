#include "app/inspector/tally.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace topple {
namespace {

double mean_of(std::span<const float> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

}  // namespace

const Figures* Figures::part(std::string_view part_name) const {
  const auto found = std::ranges::find(parts, part_name, &Figures::name);
  return found != parts.end() ? &*found : nullptr;
}

float percentile(std::span<const float> sorted, std::size_t percent) {
  return sorted[(percent * sorted.size() + 99) / 100 - 1];
}

float noise_of(std::span<const float> samples) {
  constexpr std::size_t runs = 8;
  constexpr double students_t = 2.365;  // for 95% and seven degrees of freedom
  if (samples.size() < runs) return 0;
  const double mean = mean_of(samples);
  double squares = 0;
  for (std::size_t run = 0; run < runs; ++run) {
    const std::size_t first = samples.size() * run / runs;
    const double off = mean_of(samples.subspan(first, samples.size() * (run + 1) / runs - first)) - mean;
    squares += off * off;
  }
  return static_cast<float>(students_t * std::sqrt(squares / (runs * (runs - 1))));
}

TimeChange change_from(const Figures& before, const Figures& now) {
  return {now.mean_ms - before.mean_ms, std::hypot(before.noise_ms, now.noise_ms)};
}

Tally::Row& Tally::Row::part(std::string_view part_name, RowKind part_kind) {
  const auto found = std::ranges::find(parts, part_name, &Row::name);
  if (found != parts.end()) return *found;
  // It took no time in the steps before its first.
  return *parts.insert(std::ranges::find(parts, RowKind::overhead, &Row::kind),
                       {.name = part_name, .kind = part_kind, .samples = std::deque<Sample>(samples.size())});
}

void Tally::Row::add(const TimedSpan& span) {
  open.ms += span.ms;
  open.gap_ms += span.gap_ms;
  open.items += static_cast<float>(span.items);
  ++open.calls;
  shape = span.shape;
}

void Tally::Row::close(std::size_t window) {
  if (samples.size() == window) samples.pop_front();
  samples.push_back(std::exchange(open, {}));
  for (Row& row : parts) row.close(window);
}

Figures Tally::Row::figures(std::optional<float> whole_ms) const {
  Figures row{.name = name, .kind = kind, .shape = shape};
  if (samples.empty()) return row;
  const auto count = static_cast<double>(samples.size());
  double gap_ms = 0;
  for (const Sample& sample : samples) {
    row.samples.push_back(sample.ms);
    row.calls += sample.calls;
    row.items += sample.items;
    gap_ms += sample.gap_ms;
  }
  row.calls /= count;
  row.items /= count;
  row.gap_ms = static_cast<float>(gap_ms / count);
  row.last_ms = row.samples.back();
  row.mean_ms = static_cast<float>(mean_of(row.samples));
  row.noise_ms = noise_of(row.samples);
  std::vector<float> sorted = row.samples;
  std::ranges::sort(sorted);
  row.p50_ms = percentile(sorted, 50);
  row.p99_ms = percentile(sorted, 99);
  const float whole = whole_ms.value_or(row.mean_ms);
  row.share = whole > 0 ? row.mean_ms / whole : 0;
  for (const Row& inner : parts) {
    if (Figures figures = inner.figures(whole); figures.calls > 0) row.parts.push_back(std::move(figures));
  }
  return row;
}

void Tally::add_step(const StepProfile& profile) {
  float gaps_ms = 0;
  for (const TimedSpan& span : profile.spans) {
    gaps_ms += span.gap_ms;
    Row& stage = root_.part(span.stage, RowKind::stage);
    stage.add({.ms = span.ms, .gap_ms = span.gap_ms});
    if (span.name == span.stage) continue;
    Row& kernel = stage.part(span.name, RowKind::kernel);
    kernel.add(span);
    for (std::size_t i = 0; i < span.phase_names.size(); ++i) {
      Row& phase = kernel.part(span.phase_names[i], RowKind::phase);
      if (span.phase_shares[i] > 0) phase.add({.ms = span.ms * span.phase_shares[i]});
    }
  }
  root_.part("gaps", RowKind::overhead).add({.ms = gaps_ms});
  root_.part("timers", RowKind::overhead).add({.ms = profile.timers_ms});
  root_.open = {.ms = profile.ms, .calls = static_cast<int>(profile.spans.size())};
  root_.close(window_);
  timer_ms_ = profile.timer_ms;
  tick_ms_ = profile.tick_ms;
}

void Tally::add_parts(std::span<const TimedSpan> spans) {
  for (const TimedSpan& span : spans) {
    root_.part(span.name, RowKind::kernel).add(span);
    root_.add({.ms = span.ms});
  }
  root_.close(window_);
}

Figures Tally::figures() const { return root_.figures(std::nullopt); }

}  // namespace topple
