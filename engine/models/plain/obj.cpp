// Keeps an OBJ's vertices, faces, objects and materials. Normals and texture coordinates are of no use here.
#include <fmt/format.h>

#include <map>

#include "engine/error.h"
#include "engine/io/number.h"
#include "engine/io/suggestion.h"
#include "engine/io/text.h"
#include "engine/models/plain/lines.h"
#include "engine/models/plain/plain_model.h"

namespace topple::models {
namespace {

class ObjCopier {
 public:
  explicit ObjCopier(std::string_view bytes) : lines_(bytes) {
    model_.bytes.reserve(bytes.size());
    model_.bytes = "# Assimp refuses a file that is very short\n";
  }

  PlainModel copy() && {
    while (lines_.advance()) copy_line(lower_case(lines_.word()));
    if (vertices_ == 0) throw InputError("holds no object: there is no vertex in it");
    if (highest_index_ > vertices_) {
      throw InputError(fmt::format("line {}: the index {} is past the last of the {} vertices", line_of_highest_,
                                   highest_index_, vertices_));
    }
    return std::move(model_);
  }

 private:
  void copy_line(const std::string& keyword) {
    if (keyword == "v") {
      copy_vertex();
    } else if (keyword == "f" || keyword == "l" || keyword == "p") {
      model_.bytes += keyword;
      copy_indices();
    } else if (keyword == "o" || keyword == "g") {
      const auto [entry, is_new] = numbers_.try_emplace(lines_.rest_of_line(), numbers_.size());
      if (is_new) model_.names.emplace_back(entry->first);
      model_.bytes += fmt::format("{} {}\n", keyword, entry->second);
    } else if (keyword == "mtllib" || keyword == "usemtl") {
      std::string_view name = lines_.rest_of_line();
      name = name.substr(0, name.find_last_not_of('\\') + 1);  // which would swallow the next line
      if (!name.empty()) model_.bytes += fmt::format("{} {}\n", keyword, name);
    }
  }

  /// Three more numbers are a colour. One alone is a weight, which only curves use.
  void copy_vertex() {
    std::string& text = model_.bytes;
    text += 'v';
    for (int axis = 0; axis < 3; ++axis) lines_.copy_coordinate(text);
    const std::size_t colourless = text.size();
    int channels = 0;
    while (channels < 3 && copy_number(lines_.word(), text)) ++channels;
    if (channels < 3) text.resize(colourless);
    text += '\n';
    ++vertices_;
  }

  /// They count from 1, or back from the latest vertex.
  void copy_indices() {
    for (std::string_view corner = lines_.word(); !corner.empty() && corner.front() != '#'; corner = lines_.word()) {
      const std::string_view digits = corner.substr(0, corner.find_first_of("/#"));
      const int index = number_in<int>(digits).value_or(0);
      if (index == 0 || index < -vertices_) lines_.fail(fmt::format("{} is not the index of a vertex", quote(corner)));
      if (index > highest_index_) std::tie(highest_index_, line_of_highest_) = std::pair(index, lines_.number());
      model_.bytes += ' ';
      model_.bytes += fmt::format_int(index).c_str();
      if (corner.find('#') != std::string_view::npos) break;
    }
    model_.bytes += '\n';
  }

  Lines lines_;
  PlainModel model_;
  std::map<std::string_view, std::size_t> numbers_;  ///< of the names
  int vertices_ = 0;
  int highest_index_ = 0;
  int line_of_highest_ = 0;
};

}  // namespace

PlainModel prepare_obj(std::string_view bytes) { return ObjCopier(bytes).copy(); }

}  // namespace topple::models
