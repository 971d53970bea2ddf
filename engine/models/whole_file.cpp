#include "engine/models/whole_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <sstream>

#include "engine/error.h"
#include "engine/io/files.h"

namespace topple::models {
namespace {

void check_stl(std::string& bytes) {
  constexpr std::size_t header = 84;
  constexpr std::size_t triangle = 50;
  std::uint32_t count = 0;
  if (bytes.size() >= header) bytes.copy(reinterpret_cast<char*>(&count), sizeof count, header - sizeof count);
  // The count of a binary file has a zero byte, which text has nowhere.
  if (bytes.size() < header || count >> 24U != 0) {
    const std::size_t end = bytes.rfind("endsolid");
    if (end == std::string::npos || bytes.find("endfacet", end) != std::string::npos) {
      throw InputError("is cut short, or is not STL: it does not end with \"endsolid\"");
    }
    return;
  }
  const std::size_t held = (bytes.size() - header) / triangle;
  if (held != count) throw InputError(fmt::format("is damaged: it declares {} triangles, but holds {}", count, held));
  bytes.resize(header + triangle * count);
}

void check_ply(const std::string& bytes) {
  const std::size_t end = bytes.find("end_header");
  if (end == std::string::npos) throw InputError("is cut short, or is not PLY: it has no \"end_header\"");
  std::istringstream header(bytes.substr(0, end));
  bool is_text = false;
  std::uint64_t declared = 0;
  for (std::string line; std::getline(header, line);) {
    std::string keyword;
    std::string name;
    std::uint32_t count = 0;
    std::istringstream(line) >> keyword >> name >> count;
    is_text = is_text || (keyword == "format" && name == "ascii");
    if (keyword == "element") declared += count;
  }
  // An element takes a line of text, or at least a byte.
  const std::string_view body = std::string_view(bytes).substr(end, bytes.find_last_not_of("\r\n") - end);
  const auto lines = static_cast<std::size_t>(std::max(std::ranges::count(body, '\n'), std::ranges::count(body, '\r')));
  if (declared > (is_text ? lines : bytes.size() - end)) {
    throw InputError(
        fmt::format("is cut short: it holds fewer than the {} vertices and faces that it declares", declared));
  }
}

}  // namespace

void check_whole(const std::filesystem::path& path, std::string& bytes) {
  if (has_extension(path, ".stl")) {
    check_stl(bytes);
  } else if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    throw InputError("is UTF-16 text; save it as UTF-8");
  } else if (has_extension(path, ".ply")) {
    check_ply(bytes);
  }
}

}  // namespace topple::models
