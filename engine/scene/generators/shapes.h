// Shapes that take more than a few numbers to describe.
#pragma once

#include <functional>

#include "engine/scene/scene.h"

namespace topple {

/// A thin ring of flat staves about Y. `radius` reaches their outer corners.
CompoundShape hoop(float radius, float height, float thickness, int staves);

/// A square of `cells` by `cells`, two triangles each, centred on the Y axis and facing up.
MeshShape height_field(int cells, double width, const std::function<double(double x, double z)>& height_at);

}  // namespace topple
