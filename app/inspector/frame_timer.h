#pragma once

#include <deque>
#include <string_view>
#include <vector>

#include "app/inspector/frame_history.h"
#include "app/render/gl.h"

namespace topple::app {

/// Times the parts of a frame, on the CPU and in OpenGL. Each part lasts until the next of its lane, or the frame's
/// end. Names are string literals. The OpenGL context must be current.
class FrameTimer {
 public:
  /// Without `parts`, only the whole frame is timed.
  void begin_frame(bool parts);
  void cpu(std::string_view name);
  void opengl(std::string_view name);
  void both(std::string_view name) {
    cpu(name);
    opengl(name);
  }
  [[nodiscard]] TimedFrame end_frame();

  /// Hands over the passes of earlier frames whose answers are there, and waits for no others.
  void deliver(FrameHistory& history);

 private:
  struct Stamp {
    std::string_view name;
    gl::Object query;
  };

  struct Asked {
    std::int64_t frame = 0;
    GLint64 began = 0;  ///< on OpenGL's clock
    std::vector<Stamp> stamps;
  };

  GLint64 on_opengl_clock(HostClock::time_point time);
  float end_cpu_part();

  bool parts_ = false;
  TimedFrame frame_;
  std::vector<Stamp> stamps_;
  std::deque<Asked> asked_;
  std::vector<gl::Object> spare_queries_;
  HostClock::time_point host_tie_;
  GLint64 opengl_tie_ = 0;
};

}  // namespace topple::app
