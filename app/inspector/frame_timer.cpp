#include "app/inspector/frame_timer.h"

#include <utility>

namespace topple::app {
namespace {

GLint64 answer(const gl::Object& query, GLenum question) {
  GLint64 value = 0;
  glGetQueryObjecti64v(query.id(), question, &value);
  return value;
}

}  // namespace

void FrameTimer::begin_frame(bool parts) {
  parts_ = parts;
  frame_ = {.number = frame_.number + 1, .began = HostClock::now()};
}

float FrameTimer::end_cpu_part() {
  const float now_ms = milliseconds(HostClock::now() - frame_.began);
  if (!frame_.cpu.empty()) frame_.cpu.back().ms = now_ms - frame_.cpu.back().start_ms;
  return now_ms;
}

void FrameTimer::cpu(std::string_view name) {
  if (!parts_) return;
  const float now_ms = end_cpu_part();
  frame_.cpu.push_back({"CPU", name, now_ms});
}

void FrameTimer::opengl(std::string_view name) {
  if (!parts_) return;
  if (spare_queries_.empty()) spare_queries_.push_back(gl::make_query(GL_TIMESTAMP));
  stamps_.push_back({name, std::move(spare_queries_.back())});
  spare_queries_.pop_back();
  glQueryCounter(stamps_.back().query.id(), GL_TIMESTAMP);
}

// Reading OpenGL's clock waits for no drawing, but it is a round trip to the driver, so it is done seldom.
GLint64 FrameTimer::on_opengl_clock(HostClock::time_point time) {
  if (time - host_tie_ > std::chrono::seconds(2)) {
    glGetInteger64v(GL_TIMESTAMP, &opengl_tie_);
    host_tie_ = HostClock::now();
  }
  return opengl_tie_ + std::chrono::nanoseconds(time - host_tie_).count();
}

TimedFrame FrameTimer::end_frame() {
  if (!stamps_.empty()) {
    opengl({});
    glFlush();  // or the last stamp would be taken only with the next frame's work
    asked_.push_back({frame_.number, on_opengl_clock(frame_.began), std::exchange(stamps_, {})});
  }
  frame_.ms = end_cpu_part();
  return frame_;
}

void FrameTimer::deliver(FrameHistory& history) {
  while (!asked_.empty() && answer(asked_.front().stamps.back().query, GL_QUERY_RESULT_AVAILABLE) != 0) {
    Asked& asked = asked_.front();
    std::vector<TimedSpan> passes;
    for (Stamp& stamp : asked.stamps) {
      const float at_ms = static_cast<float>(answer(stamp.query, GL_QUERY_RESULT) - asked.began) * 1e-6F;
      if (!passes.empty()) passes.back().ms = at_ms - passes.back().start_ms;
      if (!stamp.name.empty()) passes.push_back({"OpenGL", stamp.name, at_ms});
      spare_queries_.push_back(std::move(stamp.query));
    }
    history.add_opengl(asked.frame, std::move(passes));
    asked_.pop_front();
  }
}

}  // namespace topple::app
