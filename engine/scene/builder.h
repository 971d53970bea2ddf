// Adds bodies to a scene, so that equal shapes are stored once and in order of first use.
#pragma once

#include <cstddef>
#include <unordered_map>

#include "engine/scene/scene.h"

namespace topple {

class SceneBuilder {
 public:
  /// The scene must outlive the builder, and gain shapes in no other way meanwhile.
  explicit SceneBuilder(Scene& scene);

  /// The index of an equal shape, which is added if the scene has none.
  int share(const Shape& shape);
  /// Adds a copy of `like`. The reference holds until the next body is added.
  Body& add(const Shape& shape, Position position, const Body& like = {});
  /// Of the body that was added last.
  [[nodiscard]] int last_id() const { return static_cast<int>(scene_->bodies.size()) - 1; }
  [[nodiscard]] Scene& scene() const { return *scene_; }

 private:
  Scene* scene_;
  std::unordered_multimap<std::size_t, int> shapes_by_hash_;
};

}  // namespace topple
