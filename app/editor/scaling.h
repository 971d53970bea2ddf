#pragma once

#include "engine/scene/document.h"

namespace topple::app {

/// Stretches a tidy document about `pivot`, along the world's axes. Generators stay generators only if the factors are
/// equal. Throws InputError unless all are above 0.
Document scaled(Document document, Position pivot, Vec3 factors);

}  // namespace topple::app
