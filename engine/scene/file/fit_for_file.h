#pragma once

#include "engine/scene/change.h"

namespace topple {

/// Gives a change the very bits that it would have once saved and read again. Throws InputError for a value that a file
/// cannot hold, so that no edit can make a scene that will not open.
void fit_for_file(Change& change);

/// A name from another kind of file as a scene can hold it: in UTF-8, and cut to the limit.
std::string fit_name(std::string_view name);

}  // namespace topple
