#pragma once

#include <memory>
#include <vector>

#include "app/render/gl.h"
#include "engine/simulation.h"
#include "engine/world/readings.h"

namespace topple::app {

/// The bodies' poses in OpenGL's memory. The back end writes them there itself if it can; otherwise they are copied.
class InstanceBuffer {
 public:
  explicit InstanceBuffer(Backend& backend);

  void fill(Simulation& simulation, std::size_t bodies, float blend, const Tint& tint = {});
  /// Hides the bodies past the end of `poses`.
  void fill(std::span<const Instance> poses, std::size_t bodies);
  [[nodiscard]] GLuint id() const { return buffer_.id(); }
  [[nodiscard]] bool uses_interop() const { return shared_ != nullptr; }

 private:
  void make_room(std::size_t bodies);
  void upload() const;

  Backend* backend_;
  std::size_t capacity_ = 0;
  gl::Object buffer_;
  std::unique_ptr<SharedBuffer> shared_;  ///< after `buffer_`, so that it lets go first
  std::string shared_with_;               ///< the back end can be switched
  std::vector<Instance> staging_;
};

}  // namespace topple::app
