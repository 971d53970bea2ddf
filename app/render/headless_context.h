#pragma once

#include <memory>

namespace topple::app {

/// An OpenGL 4.5 context that needs no display, current on this thread while it lives. It prefers a GPU to software.
class HeadlessContext {
 public:
  /// Throws if no device offers one.
  HeadlessContext();

 private:
  struct Close {
    void operator()(void* display) const;
  };
  std::unique_ptr<void, Close> display_;
};

}  // namespace topple::app
