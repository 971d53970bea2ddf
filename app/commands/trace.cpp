#include "app/commands/trace.h"

#include <algorithm>
#include <cmath>

namespace topple {
namespace {

constexpr std::array lane_names{"frames", "CPU", "steps", "stages", "kernels", "between steps", "OpenGL"};

std::int64_t nanoseconds(float ms) { return std::llround(ms * 1e6); }
double microseconds(std::int64_t ns) { return static_cast<double>(ns) / 1e3; }

Json one(std::string_view key, const auto& value) { return JsonObject().add(key, value).done(); }

Json details_of(const TimedSpan& span, std::int64_t step) {
  JsonObject details;
  details.add("step", step).add("items", span.items);
  if (const LaunchShape& shape = span.shape; shape.grid > 0)
    details.add("grid", shape.grid).add("block", shape.block).add("registers", shape.registers);
  for (std::size_t i = 0; i < span.phase_names.size(); ++i)
    details.add(std::string(span.phase_names[i]) + " (us)", microseconds(nanoseconds(span.ms * span.phase_shares[i])));
  return details.done();
}

}  // namespace

TraceFile::TraceFile(const std::filesystem::path& path) : file_(path) {
  file_.write(R"({"displayTimeUnit": "ns", "traceEvents": [)"
              "\n"
              R"({"name": "process_name", "ph": "M", "pid": 1, "tid": 1, "args": {"name": "topple"}})");
}

std::int64_t TraceFile::nanoseconds_at(HostClock::time_point time) {
  if (!origin_) origin_ = time;
  return std::chrono::nanoseconds(time - *origin_).count();
}

void TraceFile::add(const StepProfile& profile) {
  const std::int64_t base =
      std::max(nanoseconds_at(profile.began), ends_ns_[static_cast<int>(Lane::steps)].value_or(0));
  const Json step = one("step", profile.step);
  for (const TimedSpan& span : profile.before) {
    if (base + nanoseconds(span.start_ms) >= 0) add_span(Lane::between, base, span, details_of(span, profile.step));
  }
  add_span(Lane::steps, base, {"step", "step", 0, profile.ms}, step);
  for (const TimedSpan& stage : stages_of(profile)) add_span(Lane::stages, base, stage, step);
  for (const TimedSpan& span : profile.spans) {
    if (span.name == span.stage) continue;
    if (span.gap_ms > 0) add_span(Lane::kernels, base, gap_before(span), step);
    add_span(Lane::kernels, base, span, details_of(span, profile.step));
  }
}

void TraceFile::add(const TimedFrame& frame) {
  const std::int64_t base = nanoseconds_at(frame.began);
  const Json number = one("frame", frame.number);
  add_span(Lane::frames, base, {"frame", "frame", 0, frame.ms}, number);
  for (const TimedSpan& span : frame.cpu) add_span(Lane::cpu, base, span, number);
  for (const TimedSpan& span : frame.opengl) add_span(Lane::opengl, base, span, number);
  for (const StepProfile& profile : frame.steps) add(profile);
  add_counts(frame.began, frame.stats);
}

void TraceFile::add_counts(HostClock::time_point time, const StepStats& stats) {
  for (const auto& [name, count] : {std::pair{"awake bodies", stats.awake_bodies},
                                    {"pairs", stats.pairs},
                                    {"contacts", stats.contacts},
                                    {"colours", stats.colours},
                                    {"islands", stats.islands}}) {
    write(JsonObject().add("name", name).add("ts", microseconds(nanoseconds_at(time))), "C", Lane::steps,
          one("count", count));
  }
}

void TraceFile::add_span(Lane lane, std::int64_t base_ns, const TimedSpan& span, const Json& arguments) {
  const int index = static_cast<int>(lane);
  if (!ends_ns_[index]) {
    write(JsonObject().add("name", "thread_name"), "M", lane, one("name", lane_names[index]));
    write(JsonObject().add("name", "thread_sort_index"), "M", lane, one("sort_index", index));
  }
  const std::int64_t start = std::max(base_ns + nanoseconds(span.start_ms), ends_ns_[index].value_or(0));
  const std::int64_t end = std::max(base_ns + nanoseconds(span.start_ms + span.ms), start);
  ends_ns_[index] = end;
  JsonObject event;
  event.add("name", span.name).add("cat", span.stage);
  write(event.add("ts", microseconds(start)).add("dur", microseconds(end - start)), "X", lane, arguments);
}

void TraceFile::write(JsonObject& event, std::string_view phase, Lane lane, const Json& arguments) {
  event.add("ph", phase).add("pid", 1).add("tid", static_cast<int>(lane) + 1).add("args", arguments);
  file_.write(",\n" + event.done().text);
}

void TraceFile::commit() {
  file_.write("\n]}\n");
  file_.commit();
}

}  // namespace topple
