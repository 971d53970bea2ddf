#include <fmt/format.h>

#include <utility>

#include "engine/error.h"
#include "engine/io/text.h"
#include "engine/models/plain/lines.h"
#include "engine/models/plain/plain_model.h"

namespace topple::models {
namespace {

/// Goes by words, since some programs put a whole facet on a line. Normals are left out: they are often not numbers.
class StlCopier {
 public:
  explicit StlCopier(std::string_view bytes) : lines_(bytes) { model_.bytes.reserve(bytes.size()); }

  PlainModel copy() && {
    while (lines_.advance()) {
      for (std::string_view word = lines_.word(); !word.empty(); word = lines_.word()) follow(lower_case(word));
    }
    if (in_solid_ || model_.names.empty())
      throw InputError("is cut short, or is not STL: it does not end with \"endsolid\"");
    return std::move(model_);
  }

 private:
  void follow(std::string keyword) {
    if (keyword == "end") keyword += lower_case(lines_.word());
    if (keyword == "solid") {
      start_solid();
    } else if (keyword == "endsolid") {
      end_solid();
      lines_.rest_of_line();
    } else if (keyword == "vertex") {
      corners_ += "vertex";
      for (int axis = 0; axis < 3; ++axis) lines_.copy_coordinate(corners_);
      corners_ += '\n';
      ++corner_count_;
    } else if (keyword == "endfacet") {
      end_facet();
    }
  }

  void start_solid() {
    end_solid();
    in_solid_ = true;
    model_.bytes += fmt::format("solid {}\n", model_.names.size());
    std::string& name = model_.names.emplace_back();
    for (std::string_view word = lines_.word(); !word.empty() && lower_case(word) != "facet"; word = lines_.word())
      name.append(name.empty() ? "" : " ").append(word);
  }

  void end_solid() {
    if (corner_count_ > 0) lines_.fail("a facet has no \"endfacet\"");
    if (std::exchange(in_solid_, false)) model_.bytes += "endsolid\n";
  }

  void end_facet() {
    if (!in_solid_) lines_.fail("a facet is outside any \"solid\"");
    if (corner_count_ != 3) lines_.fail(fmt::format("a facet must have 3 vertices, but has {}", corner_count_));
    model_.bytes.append("facet normal 0 0 0\n").append(corners_);
    corners_.clear();
    corner_count_ = 0;
  }

  Lines lines_;
  PlainModel model_;
  bool in_solid_ = false;
  std::string corners_;  ///< of the facet that is being read
  int corner_count_ = 0;
};

}  // namespace

PlainModel prepare_stl(std::string bytes) {
  constexpr std::size_t header = 84;
  constexpr std::size_t triangle = 50;
  if (bytes.size() < header) return StlCopier(bytes).copy();
  std::uint32_t count = 0;
  bytes.copy(reinterpret_cast<char*>(&count), sizeof count, header - sizeof count);
  const std::size_t held = (bytes.size() - header) / triangle;
  if (held == count) {
    bytes.resize(header + triangle * count);  // some programs leave padding
    return {.bytes = std::move(bytes), .declared_faces = count};
  }
  // The count of a binary file has a zero byte, which text has only in UTF-16.
  if (count >> 24U != 0 || bytes.starts_with("\xFF\xFE")) return StlCopier(bytes).copy();
  throw InputError(fmt::format("is damaged: it declares {} triangles, but holds {}", count, held));
}

}  // namespace topple::models
