#include "app/measure/sample_log.h"

#include <fmt/format.h>

#include <algorithm>

namespace topple::app {
namespace {

constexpr std::int64_t most_trail_lines = 40'000;

template <class T>
std::string fields_of(Vector3<T> v) {
  return fmt::format("{},{},{}", v.x, v.y, v.z);
}

}  // namespace

void SampleLog::follow(std::span<const int> bodies, bool plots_first) {
  plotted_ = plots_first && !bodies.empty() ? bodies.front() : -1;
  if (std::ranges::equal(bodies, bodies_)) return;
  bodies_.assign(bodies.begin(), bodies.end());
  places_.clear();
}

void SampleLog::add(const Sample& sample) {
  step_ = sample.step;
  const LogEntry entry{sample.step, sample.totals, plotted_, plotted_ >= 0 ? sample.bodies.at(0) : BodyMotion{}};
  const auto known = std::ranges::lower_bound(entries_, sample.step, {}, &LogEntry::step);
  if (known != entries_.end() && known->step == sample.step && known->totals == sample.totals) {
    if (plotted_ >= 0 || known->charge < 0) *known = entry;
  } else {
    forget_after(sample.step - 1);
    entries_.push_back(entry);
    if (entries_.size() > most_entries) entries_.pop_front();
  }

  std::vector<Vec3>& places = places_[sample.step];
  places.clear();
  for (const BodyMotion& body : sample.bodies) places.push_back(narrow(body.position));
  if (places_.size() <= most_trail_steps) return;
  const bool future_is_further = places_.rbegin()->first - step_ > step_ - places_.begin()->first;
  places_.erase(future_is_further ? std::prev(places_.end()) : places_.begin());
}

void SampleLog::add_charge(int charge, const BodyMotion& motion) {
  const auto entry = std::ranges::lower_bound(entries_, step_, {}, &LogEntry::step);
  if (entry != entries_.end() && entry->step == step_) *entry = {step_, entry->totals, -1, motion, charge};
}

void SampleLog::forget_after(std::int64_t step) {
  entries_.erase(std::ranges::upper_bound(entries_, step, {}, &LogEntry::step), entries_.end());
  places_.erase(places_.upper_bound(step), places_.end());
}

std::vector<LogEntry> SampleLog::between(std::int64_t first, std::int64_t last) const {
  return {std::ranges::lower_bound(entries_, std::min(first, last), {}, &LogEntry::step),
          std::ranges::upper_bound(entries_, last, {}, &LogEntry::step)};
}

std::vector<Mark> SampleLog::trails(std::int64_t first, std::int64_t last) const {
  const std::int64_t stride = (last - first) * std::ssize(bodies_) / most_trail_lines + 1;
  std::vector<Mark> lines;
  const std::pair<const std::int64_t, std::vector<Vec3>>* before = nullptr;
  for (auto at = places_.lower_bound(first); at != places_.end() && at->first <= last; ++at) {
    const auto& [step, places] = *at;
    if (step % stride != 0 && step != last) continue;
    if (before != nullptr && step - before->first <= stride) {
      const auto fade = static_cast<Colour>(220 * (last - step) / (last - first));
      for (std::size_t i = 0; i < places.size(); ++i) {
        if (places[i] != before->second[i])
          lines.push_back({before->second[i], fade << 24 | distinct_colour(bodies_[i]), places[i]});
      }
    }
    before = &*at;
  }
  return lines;
}

std::string SampleLog::csv(std::int64_t last, double dt) const {
  std::string text = "step,time,kinetic,potential,springs,energy,px,py,pz,lx,ly,lz,id,x,y,z,vx,vy,vz,wx,wy,wz\n";
  for (const auto& [step, totals, body, motion, charge] : between(0, last)) {
    text +=
        fmt::format("{},{},{},{},{},{},{},{},", step, static_cast<double>(step) * dt, totals.kinetic, totals.potential,
                    totals.springs, totals.energy(), fields_of(totals.momentum), fields_of(totals.angular_momentum));
    const std::string id = body >= 0 ? std::to_string(body) : fmt::format("charge {}", charge);
    text += body < 0 && charge < 0 ? ",,,,,,,,,\n"
                                   : fmt::format("{},{},{},{}\n", id, fields_of(motion.position),
                                                 fields_of(motion.velocity), fields_of(motion.angular_velocity));
  }
  return text;
}

}  // namespace topple::app
