#pragma once

#include <future>

namespace topple::app {

/// Whether `get` would return, or throw, at once.
template <class Result>
bool has_ended(const std::future<Result>& work) {
  return work.valid() && work.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace topple::app
