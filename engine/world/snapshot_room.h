// Host memory for the next snapshot of a set of buffers.
#pragma once

#include <future>
#include <initializer_list>
#include <span>

#include "engine/compute/buffer.h"

namespace topple {

/// Touching fresh pages takes several times as long as copying into them. So once large buffers have been saved,
/// another thread makes room for their next copy.
class SnapshotRoom {
 public:
  explicit SnapshotRoom(Memory& memory) : memory_(memory) {}

  template <class... T>
  [[nodiscard]] BufferCopies save(const Buffer<T>&... buffers) {
    return save_bytes({std::as_bytes(std::span(buffers.data(), buffers.size()))...});
  }

 private:
  BufferCopies save_bytes(std::initializer_list<std::span<const std::byte>> sources);

  Memory& memory_;
  std::future<BufferCopies> next_;
};

}  // namespace topple
