// Writes records to scattered places of a buffer in few copies, since the host waits for each.
#pragma once

#include "engine/compute/buffer.h"

namespace topple {

class Scatter {
 public:
  /// The places must outlive it. Of two records for one place, the later wins.
  explicit Scatter(std::span<const int> places) : places_(places) {}

  template <class T>
  void write(Buffer<T>& buffer, const std::vector<T>& records) const {
    for (std::size_t first = 0, end = 1; first < places_.size(); first = end++) {
      while (end < places_.size() && places_[end] > places_[end - 1] &&
             (places_[end] - places_[end - 1]) * sizeof(T) <= bytes_worth_a_copy) {
        ++end;
      }
      write_ascending(buffer, places_.subspan(first, end - first), std::span(records).subspan(first, end - first));
    }
  }

 private:
  /// A gap this wide goes to the host and back in about the time that it takes to start a copy.
  static constexpr std::size_t bytes_worth_a_copy = 32768;

  template <class T>
  static void write_ascending(Buffer<T>& buffer, std::span<const int> places, std::span<const T> records) {
    const int count = places.back() + 1 - places.front();
    if (count == std::ssize(places)) return buffer.write(places.front(), records);
    std::vector<T> stretch = buffer.read(places.front(), count);
    for (std::size_t i = 0; i < places.size(); ++i) stretch[places[i] - places.front()] = records[i];
    buffer.write(places.front(), stretch);
  }

  std::span<const int> places_;
};

}  // namespace topple
