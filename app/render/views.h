// The projections of the camera and of the sun. In both, greater depth is nearer.
#pragma once

#include "app/render/camera.h"
#include "app/render/image_size.h"
#include "app/render/shader_data.h"

namespace topple::app {

/// It has no far plane. With floating-point depth, that is as precise at a kilometre as at a centimetre.
View view_from(const Camera& camera, ImageSize size);

/// A square of at least `radius` about `focus`. It grows in steps and moves by whole texels, so shadows hold still.
View view_from_sun(Vec3 focus, float radius, int texels);

}  // namespace topple::app
