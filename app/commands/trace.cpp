#include "app/commands/trace.h"

#include <cmath>

#include "engine/io/json_writer.h"

namespace topple {
namespace {

std::string lane_name(int lane, std::string_view name) {
  JsonObject event;
  event.add("name", "thread_name").add("ph", "M").add("pid", 1).add("tid", lane);
  return event.add("args", JsonObject().add("name", name).done()).done().text;
}

double microseconds(double ms) { return std::round(ms * 1e6) / 1e3; }

}  // namespace

TraceFile::TraceFile(const std::filesystem::path& path) : file_(path) {
  file_.write("{\"traceEvents\": [\n" + lane_name(static_cast<int>(Lane::steps), "steps"));
  file_.write(",\n" + lane_name(static_cast<int>(Lane::stages), "stages"));
  file_.write(",\n" + lane_name(static_cast<int>(Lane::kernels), "kernels"));
}

void TraceFile::add(const StepProfile& profile) {
  add_event(Lane::steps, {"step", "step", 0, profile.ms}, profile.step);
  std::vector<TimedSpan> stages;
  for (const TimedSpan& span : profile.spans) {
    if (stages.empty() || stages.back().stage != span.stage) stages.push_back({span.stage, span.stage, span.start_ms});
    stages.back().ms = span.start_ms - stages.back().start_ms + span.ms;
    if (span.name != span.stage) add_event(Lane::kernels, span, profile.step);
  }
  for (const TimedSpan& stage : stages) add_event(Lane::stages, stage, profile.step);
  step_start_ms_ += profile.ms;
}

void TraceFile::add_event(Lane lane, const TimedSpan& span, std::int64_t step) {
  JsonObject event;
  event.add("name", span.name).add("cat", span.stage).add("ph", "X").add("pid", 1).add("tid", static_cast<int>(lane));
  event.add("ts", microseconds(step_start_ms_ + span.start_ms)).add("dur", microseconds(span.ms));
  event.add("args", JsonObject().add("step", step).done());
  file_.write(",\n" + event.done().text);
}

void TraceFile::commit() {
  file_.write("\n]}\n");
  file_.commit();
}

}  // namespace topple
