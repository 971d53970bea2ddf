#include "app/panels/outline.h"

#include <imgui.h>
#include <imgui_internal.h>

#include <array>
#include <unordered_map>

#include "app/editor/ramp.h"
#include "app/editor/selection.h"

namespace topple::app {
namespace {

using Kind = OutlineRow::Kind;

// In the order of Shape.
constexpr auto shape_names = std::to_array({"Box ", "Sphere ", "Capsule ", "Cylinder ", "Hull ", "Mesh ", "Compound "});
static_assert(shape_names.size() == std::variant_size_v<Shape>);

bool has_part(const std::string& name, std::string_view part) {
  return ImStristr(name.data(), name.data() + name.size(), part.data(), part.data() + part.size()) != nullptr;
}

}  // namespace

std::vector<OutlineRow> outline_of(const Document& document, std::string_view search) {
  std::vector<OutlineRow> rows;
  std::vector<OutlineRow> loose;
  std::unordered_map<std::string_view, std::size_t> group_rows;
  std::unordered_map<int, std::size_t> generator_rows;
  const auto count = [&](auto& known, auto key, Kind kind, int id) {
    const auto [row, is_new] = known.try_emplace(key, rows.size());
    if (is_new) rows.push_back({kind, id, 0});
    ++rows[row->second].bodies;
  };
  for (int id = 0; id < std::ssize(document.tags); ++id) {
    const BodyTag& tag = document.tags[id];
    if (tag.removed) continue;
    const bool is_listed = tag.generator == no_generator;
    if (!tag.group.empty()) count(group_rows, std::string_view(tag.group), Kind::group, id);
    if (!is_listed) count(generator_rows, tag.generator, Kind::generator, id);
    if (is_listed && (tag.group.empty() || !search.empty())) loose.push_back({Kind::body, id});
  }
  rows.insert(rows.end(), loose.begin(), loose.end());
  if (!search.empty())
    std::erase_if(rows, [&](const OutlineRow& row) { return !has_part(name_of(document, row), search); });
  return rows;
}

std::vector<int> bodies_of(const Document& document, const OutlineRow& row) {
  const BodyTag& tag = document.tags[row.first_body];
  if (row.kind == Kind::body) return {row.first_body};
  return row.kind == Kind::group ? members_of(document, tag.group) : pieces_of(document, tag.generator);
}

std::string name_of(const Document& document, const OutlineRow& row) {
  const BodyTag& tag = document.tags[row.first_body];
  if (row.kind == Kind::body) return name_of(document, row.first_body);
  return row.kind == Kind::group ? tag.group : name_of(document.generator(tag.generator));
}

std::string name_of(const Document& document, int body) {
  const Body& described = document.bodies[body];
  if (!described.name.empty()) return described.name;
  const Shape& shape = document.shapes[described.shape];
  return (size_of_wedge(shape) ? "Ramp " : shape_names[shape.index()]) + std::to_string(body);
}

std::string name_of(const Generator& generator) {
  return generator.like.name.empty() ? std::string(kind_of(generator.type).label) : generator.like.name;
}

}  // namespace topple::app
