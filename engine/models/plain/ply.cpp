#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "engine/error.h"
#include "engine/io/number.h"
#include "engine/io/suggestion.h"
#include "engine/io/text.h"
#include "engine/models/plain/lines.h"
#include "engine/models/plain/plain_model.h"

namespace topple::models {
namespace {

struct Property {
  std::string name;
  bool is_list = false;
  bool is_whole = false;
};

struct Element {
  std::string name;
  std::uint32_t count = 0;
  std::vector<Property> properties;
};

struct Header {
  bool is_text = false;
  std::vector<Element> elements;
};

void add_element(Header& header, const std::vector<std::string>& words, const Lines& lines) {
  const auto count = words.size() == 3 ? number_in<std::uint32_t>(words[2]) : std::nullopt;
  if (!count) lines.fail("an element needs a name and a count");
  header.elements.push_back({words[1], *count});
}

void add_property(Header& header, const std::vector<std::string>& words, const Lines& lines) {
  if (header.elements.empty() || words.size() < 3) lines.fail("a property needs an element, a type and a name");
  const std::string& type = words[words.size() - 2];
  header.elements.back().properties.push_back(
      {words.back(), words[1] == "list", !type.starts_with("float") && type != "double"});
}

/// Copies it in lower case, without its comments.
Header copy_header(Lines& lines, std::string& to) {
  if (!lines.advance() || lower_case(lines.word()) != "ply") throw InputError("is not PLY: it must start with \"ply\"");
  to = "ply\n";
  Header header;
  while (lines.advance()) {
    std::vector<std::string> words{lower_case(lines.word())};
    const std::string keyword = words.front();
    if (keyword != "format" && keyword != "element" && keyword != "property" && keyword != "end_header") continue;
    for (std::string_view word = lines.word(); !word.empty(); word = lines.word()) words.push_back(lower_case(word));
    to += fmt::format("{}\n", fmt::join(words, " "));
    if (keyword == "format") header.is_text = words.size() > 1 && words[1] == "ascii";
    if (keyword == "element") add_element(header, words, lines);
    if (keyword == "property") add_property(header, words, lines);
    if (keyword == "end_header") return header;
  }
  throw InputError("is cut short: it has no \"end_header\"");
}

std::string_view next_value(Lines& lines, const Property& property) {
  const std::string_view word = lines.word();
  if (word.empty()) lines.fail(fmt::format("ends before its {}", quote(property.name)));
  return word;
}

/// Some programs write 3.0 for 3.
std::int64_t copy_whole(Lines& lines, const Property& property, std::string& to) {
  const std::string_view word = next_value(lines, property);
  const std::size_t before = to.size();
  const double number = copy_number(word, to).value_or(0.5);
  if (number != std::floor(number) || std::abs(number) > 1e18)
    lines.fail(fmt::format("{} must be a whole number, but is {}", quote(property.name), quote(word)));
  const auto whole = static_cast<std::int64_t>(number);
  to.resize(before + 1);
  to += fmt::format_int(whole).c_str();
  return whole;
}

void copy_value(Lines& lines, const Property& property, std::string& to) {
  if (property.is_whole) {
    copy_whole(lines, property, to);
  } else if (property.name == "x" || property.name == "y" || property.name == "z") {
    lines.copy_coordinate(to);
  } else if (!copy_number(next_value(lines, property), to)) {
    to += " 0";  // a scanner's normals are often not numbers
  }
}

/// False if the text ends too soon.
bool copy_elements(Lines& lines, const Header& header, std::string& to) {
  for (const Element& element : header.elements) {
    for (std::uint32_t i = 0; i < element.count && !element.properties.empty(); ++i) {
      if (!lines.advance()) return false;
      for (const Property& property : element.properties) {
        if (property.is_list && lines.is_at_end_of_line()) {
          to += " 0";  // Blender 2.7 declares a face's list for a cloud of points, and gives none
          continue;
        }
        for (std::int64_t left = property.is_list ? copy_whole(lines, property, to) : 1; left > 0; --left)
          copy_value(lines, property, to);
      }
      to += '\n';
    }
  }
  return true;
}

}  // namespace

PlainModel prepare_ply(std::string bytes) {
  Lines lines(bytes);
  PlainModel model;
  const Header header = copy_header(lines, model.bytes);
  std::uint64_t declared = 0;
  for (const Element& element : header.elements) {
    declared += element.count;
    if (element.name == "face") model.declared_faces = element.count;
  }
  // An element takes at least a byte.
  if (declared > lines.later_bytes().size() || (header.is_text && !copy_elements(lines, header, model.bytes))) {
    throw InputError(
        fmt::format("is cut short: it holds fewer than the {} vertices and faces that it declares", declared));
  }
  if (!header.is_text)
    model.bytes = std::move(bytes.replace(0, bytes.size() - lines.later_bytes().size(), model.bytes));
  return model;
}

}  // namespace topple::models
