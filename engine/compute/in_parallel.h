#pragma once

#include <cstddef>
#include <functional>

namespace topple {

/// Calls fn(i) for each i below `count` on all the host's cores, for work outside a step. No more than `grain` stay on
/// this thread. If several throw, any one's exception comes out.
void in_parallel(std::size_t count, std::size_t grain, const std::function<void(std::size_t)>& fn);

}  // namespace topple
