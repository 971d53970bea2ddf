#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>

#include "engine/scene/scene.h"

namespace topple::scene_format {

/// The id that goes with each name, or none where bodies share it. The bodies must outlive it.
using BodyNames = std::unordered_map<std::string_view, std::optional<int>>;

inline BodyNames index_names(std::span<const Body> bodies) {
  BodyNames names;
  for (std::size_t id = 0; id < bodies.size(); ++id) {
    if (bodies[id].name.empty()) continue;
    const auto [entry, is_new] = names.emplace(bodies[id].name, static_cast<int>(id));
    if (!is_new) entry->second.reset();
  }
  return names;
}

}  // namespace topple::scene_format
