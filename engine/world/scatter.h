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
    for_each_stretch(sizeof(T), [&](std::size_t first, std::size_t end) {
      if (length_of(first, end) == static_cast<int>(end - first))
        return buffer.write(places_[first], std::span(records).subspan(first, end - first));
      change_stretch(buffer, first, end, [&](std::size_t i, T& record) { record = records[i]; });
    });
  }

  /// Calls edit(i, record) with the record at each place i.
  template <class T, class Edit>
  void change(Buffer<T>& buffer, const Edit& edit) const {
    for_each_stretch(sizeof(T), [&](std::size_t first, std::size_t end) { change_stretch(buffer, first, end, edit); });
  }

 private:
  /// A gap this wide goes to the host and back in about the time that it takes to start a copy.
  static constexpr std::size_t bytes_worth_a_copy = 32768;

  /// Calls visit(first, end) for each run of ascending places that lie close together.
  template <class Visit>
  void for_each_stretch(std::size_t record_bytes, const Visit& visit) const {
    for (std::size_t first = 0, end = 1; first < places_.size(); first = end++) {
      while (end < places_.size() && places_[end] > places_[end - 1] &&
             (places_[end] - places_[end - 1]) * record_bytes <= bytes_worth_a_copy) {
        ++end;
      }
      visit(first, end);
    }
  }

  [[nodiscard]] int length_of(std::size_t first, std::size_t end) const {
    return places_[end - 1] + 1 - places_[first];
  }

  template <class T, class Edit>
  void change_stretch(Buffer<T>& buffer, std::size_t first, std::size_t end, const Edit& edit) const {
    std::vector<T> stretch = buffer.read(places_[first], length_of(first, end));
    for (std::size_t i = first; i < end; ++i) edit(i, stretch[places_[i] - places_[first]]);
    buffer.write(places_[first], stretch);
  }

  std::span<const int> places_;
};

}  // namespace topple
