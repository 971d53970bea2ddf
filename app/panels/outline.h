// The rows of the outliner, and the names by which things go.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/document.h"

namespace topple::app {

/// It holds no text, so that listing 100,000 bodies allocates once.
struct OutlineRow {
  enum class Kind : std::uint8_t { group, generator, body };
  Kind kind = Kind::body;
  int first_body = 0;
  int bodies = 1;
};

/// Groups and generators first, then loose bodies. `search` is any part of a name, in any case; it finds the named
/// bodies inside groups too.
std::vector<OutlineRow> outline_of(const Document& document, std::string_view search);
std::vector<int> bodies_of(const Document& document, const OutlineRow& row);

std::string name_of(const Document& document, const OutlineRow& row);
/// Its own, or one such as "Box 12".
std::string name_of(const Document& document, int body);
std::string name_of(const Generator& generator);

}  // namespace topple::app
