#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "engine/scene/builder.h"

namespace topple {

/// Gives the shapes of one scene their indices in another, each when it is first asked for. Both must outlive it.
class ShapeCopier {
 public:
  ShapeCopier(const Scene& from, Scene& to) : from_(&from), to_(&to), indices_(from.shapes.size(), -1) {
    // To compare a few shapes with all the others is far quicker than to hash every point of those.
    constexpr std::size_t few_shapes = 16;
    if (from.shapes.size() > few_shapes) builder_.emplace(to);
  }

  Body copy(Body body) {
    int& index = indices_[body.shape];
    if (index < 0) index = share(from_->shapes[body.shape]);
    body.shape = index;
    return body;
  }

 private:
  int share(const Shape& shape) {
    if (builder_) return builder_->share(shape);
    const auto index = static_cast<int>(std::ranges::find(to_->shapes, shape) - to_->shapes.begin());
    if (index == std::ssize(to_->shapes)) to_->shapes.push_back(shape);
    return index;
  }

  const Scene* from_;
  Scene* to_;
  std::optional<SceneBuilder> builder_;
  std::vector<int> indices_;
};

}  // namespace topple
