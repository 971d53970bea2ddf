// Comma-separated values, as in RFC 4180.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace topple {

/// Text as one field of UTF-8. It gains an apostrophe wherever a spreadsheet would see a formula start.
std::string csv_field(std::string_view text);

/// Rows of trimmed fields, without the blank ones. The first comma, semicolon or tab is the separator, since
/// spreadsheets save all three. Throws InputError for a quote that is never closed.
std::vector<std::vector<std::string>> parse_csv(std::string_view text);

}  // namespace topple
