#include "engine/world/snapshot_room.h"

#include <numeric>

namespace topple {
namespace {

/// Less than this is touched in a few milliseconds.
constexpr std::size_t bytes_worth_a_thread = 8'000'000;

BufferCopies zeros(const std::vector<std::size_t>& sizes) {
  BufferCopies room;
  for (const std::size_t size : sizes) room.emplace_back(size);
  return room;
}

}  // namespace

BufferCopies SnapshotRoom::save_bytes(std::initializer_list<std::span<const std::byte>> sources) {
  BufferCopies copies = next_.valid() ? next_.get() : BufferCopies();
  copies.resize(sources.size());
  std::vector<std::size_t> sizes;
  for (const std::span<const std::byte> source : sources) {
    std::vector<std::byte>& copy = copies[sizes.size()];
    if (copy.size() != source.size()) copy = std::vector<std::byte>(source.size());
    if (!source.empty()) memory_.copy(copy.data(), source.data(), source.size());
    sizes.push_back(source.size());
  }
  if (std::reduce(sizes.begin(), sizes.end()) >= bytes_worth_a_thread)
    next_ = std::async(std::launch::async, zeros, std::move(sizes));
  return copies;
}

}  // namespace topple
