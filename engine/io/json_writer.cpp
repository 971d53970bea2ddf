#include "engine/io/json_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace topple {

Json json(double number) {
  if (!std::isfinite(number)) return {"null"};
  // Readers take "-0" for an integer, which has no sign.
  return {number == 0 && std::signbit(number) ? "-0.0" : fmt::to_string(number)};
}

Json json(float number) {
  // Readers round to a double first, and for one tiny float (7.038531e-26) the shortest digits then land on the next.
  const bool ordinary = is_finite(number) && abs(number) > 1e-25F;
  return ordinary ? Json{fmt::to_string(number)} : json(static_cast<double>(number));
}

Json json(Vec3 v) { return JsonArray().add(v.x).add(v.y).add(v.z).done(); }
Json json(Position p) { return JsonArray().add(p.x).add(p.y).add(p.z).done(); }
Json json(Quat q) { return JsonArray().add(q.v.x).add(q.v.y).add(q.v.z).add(q.w).done(); }

Json json(std::string_view text) {
  // Most text is keys, which are written far more quickly without the library.
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_plain)) return {std::string(1, '"').append(text).append(1, '"')};
  return {nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)};
}

std::string& JsonItems::next() {
  if (!text_.empty()) text_ += depth_ > 0 ? "," : ", ";
  if (depth_ > 0) text_.append(1, '\n').append(2 * depth_, ' ');
  return text_;
}

Json JsonItems::enclosed(char open, char close) const {
  Json whole;
  whole.text.reserve(text_.size() + 2 * depth_ + 2);
  whole.text.append(1, open).append(text_);
  if (depth_ > 0 && !text_.empty()) whole.text.append(1, '\n').append(2 * (depth_ - 1), ' ');
  whole.text += close;
  return whole;
}

}  // namespace topple
