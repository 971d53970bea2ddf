// Comma-separated values, as in RFC 4180.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace topple {

/// Text as one field. It gains a leading apostrophe where a spreadsheet would take it for a formula.
std::string csv_field(std::string_view text);

/// Rows of fields, without the blank ones. Throws InputError for a quote that is never closed.
std::vector<std::vector<std::string>> parse_csv(std::string_view text);

}  // namespace topple
