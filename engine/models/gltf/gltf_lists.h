// The lists of a glTF file that is being written, and its binary data.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "engine/io/json_writer.h"

namespace topple::models {

class GltfList {
 public:
  /// Returns the item's index.
  int add(const JsonObject& item) {
    items_.add(item.done());
    return count_++;
  }
  /// The index of an equal item that was shared before, if there is one.
  int share(const JsonObject& item) {
    const auto [entry, is_new] = shared_.try_emplace(item.done().text, count_);
    return is_new ? add(item) : entry->second;
  }
  /// glTF allows no empty lists.
  void put(JsonObject& holder, std::string_view key) const {
    if (count_ > 0) holder.add(key, items_.done());
  }
  [[nodiscard]] int size() const { return count_; }

 private:
  JsonArray items_;
  int count_ = 0;
  std::map<std::string, int> shared_;
};

template <class... Items>
Json list_of(const Items&... items) {
  JsonArray list;
  (list.add(items), ...);
  return list.done();
}

template <class Items>
Json list_from(const Items& items) {
  JsonArray list;
  for (const auto& item : items) list.add(item);
  return list.done();
}

/// Each `add` returns the index of an accessor, and takes at least one item.
class GltfData {
 public:
  int add(std::span<const float> ascending);
  int add(std::span<const Vec3> vectors);
  int add(std::span<const Quat> rotations);
  int add(std::span<const std::array<int, 3>> faces);

  void put(JsonObject& root) const;
  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  JsonObject accessor(std::span<const std::byte> data, std::size_t count, std::string_view type, int component);

  GltfList views_;
  GltfList accessors_;
  std::string bytes_;
};

struct GltfLists {
  GltfData data;
  GltfList nodes;
  GltfList meshes;
  GltfList materials;
  GltfList shapes;
  GltfList surfaces;
  GltfList joints;
};

/// Gives a node `extensions` that hold its physics.
void add_physics(JsonObject& node, const JsonObject& physics);
void add_pose(JsonObject& node, Position position, Quat rotation);

}  // namespace topple::models
