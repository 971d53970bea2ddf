// The rows of the inspector: a name on the left, and a control that fills the rest. Each says whether it changed.
#pragma once

#include <imgui.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "engine/math/vector.h"

namespace topple::app {

struct Quantity {
  const char* unit = "";
  float low = 0;
  float high = 1e6F;
  float least_step = 1e-4F;  ///< for each pixel dragged; larger values change in proportion
};

/// Returns an id for the control that follows.
std::string start_row(std::string_view name);
/// The width of each of so many controls that fill the rest of the row.
float share_of_row(std::size_t parts, float kept_free = 0);
bool section(const char* name);

bool number_field(std::string_view name, float& value, const Quantity& quantity);
bool count_field(std::string_view name, int& value, int low, int high);
bool vector_field(std::string_view name, Vec3& value, const Quantity& quantity);
bool toggle_field(std::string_view name, bool& value);
bool colour_field(std::uint32_t& colour);
bool choice_field(std::string_view name, int& index, std::span<const std::string_view> words);
/// Buttons side by side that fill the row. `index` may be out of range, to light none.
bool button_field(std::string_view name, int& index, std::span<const std::string_view> words);

}  // namespace topple::app
