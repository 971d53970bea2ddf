// A few lines of a file can ask for a great deal. These count it before any of it is made.
#pragma once

#include "engine/scene/file/format.h"

namespace topple::scene_format {

/// Throws InputError if the bodies, joints or generators of a scene and of its recording pass their limits.
void check_counts(JsonValue root);

/// Of shapes that a file gives once and then repeats by name or number.
class ShapeTally {
 public:
  /// Throws InputError once they come to more than a scene can hold.
  void add(const Shape& shape);

 private:
  std::size_t triangles_ = 0;
  std::size_t corners_ = 0;
};

}  // namespace topple::scene_format
