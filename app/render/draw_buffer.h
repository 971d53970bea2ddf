#pragma once

#include <vector>
#include "app/render/kernel_buffer.h"
#include "app/render/live_scene.h"
#include "app/render/shot.h"
#include "engine/look/culler.h"

namespace topple::app {

/// All that the back end writes for a frame: the lists of what to draw, the bodies' poses and the particles. It is one
/// buffer, since each mapping has a fixed cost. The kernels write it in place if they can; otherwise it is copied.
class DrawBuffer {
 public:
  DrawBuffer(Backend& backend, Culler& culler);

  /// Gives `job` its instances and its output, and runs it.
  void fill(const LiveScene& live, const Shot& shot, CullJob job);
  /// For shaders, and as the source of indirect commands.
  void bind() const;

  [[nodiscard]] GLuint id() const { return buffer_.id(); }
  [[nodiscard]] const ListLayout& layout() const { return layout_; }
  /// False only where the list has passed through the host, and is empty. Software then need not compile its shaders.
  [[nodiscard]] bool may_have(int list) const { return uses_interop() || copied_header_.large[list] > 0; }
  [[nodiscard]] bool uses_interop() const { return buffer_.is_shared(); }

 private:
  /// In bytes.
  struct Section {
    std::size_t start = 0;
    std::size_t size = 0;

    [[nodiscard]] Section followed_by(std::size_t bytes) const;
  };

  void make_room(std::size_t bytes);
  void write(std::byte* memory, const LiveScene& live, const Shot& shot, CullJob job);
  void upload(Section section);
  void upload_lists();

  Backend* backend_;
  Culler* culler_;
  KernelBuffer buffer_;
  Buffer<int> staging_;
  std::vector<std::byte> on_host_;
  ListHeader copied_header_;

  ListLayout layout_;
  int particle_count_ = 0;
  Section lists_;
  Section instances_;
  Section particles_;
};

}  // namespace topple::app
