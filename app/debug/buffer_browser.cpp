#include "app/debug/buffer_browser.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/measure/scale.h"
#include "app/panels/gui.h"
#include "engine/debug/keyed_rows.h"

namespace topple::app {
namespace {

constexpr std::array type_names{"uint8", "uint16", "int32", "uint32", "int64", "uint64", "float", "double"};

void show_headers(const Table& table) {
  ImGui::TableSetupScrollFreeze(1, 1);
  ImGui::TableSetupColumn("row", 0, em(table.key == RowKey::body ? 8 : 4));
  for (const Column& column : table.columns) {
    const bool wide = column.is_real() || column.type == CellType::u64;
    ImGui::TableSetupColumn(column.name.c_str(), 0,
                            std::max(ImGui::CalcTextSize(column.name.c_str()).x, em(wide ? 6 : 3.5F)));
  }
  ImGui::TableHeadersRow();
}

std::string row_name(const Table& table, int row) {
  if (table.key != RowKey::body) return std::to_string(row);
  return row == 0 ? "0  ground" : fmt::format("{}  body {}", row, row - 1);
}

}  // namespace

void BufferBrowser::go_to(std::string_view table, int row) {
  table_ = table;
  marked_row_ = row;
  must_scroll_ = true;
  contacts_of_.reset();
}

void BufferBrowser::go_to_body(int body) { go_to(key_ == RowKey::body ? std::string(table_) : "placements", body + 1); }

void BufferBrowser::go_to_contacts(int body) {
  go_to("contacts", -1);
  contacts_of_ = body;
}

void BufferBrowser::show(Instruments& instruments) {
  const std::vector<Table> tables = instruments.tables();
  // A buffer goes with its water, its fields or its scene.
  if (std::ranges::find(tables, table_, &Table::name) == tables.end()) *this = {};
  choose_table(tables);
  const Table& table = table_named(tables, table_);
  key_ = table.key;
  std::optional<std::vector<int>> only;
  if (contacts_of_ && table.key == RowKey::contact) only = instruments.contacts_of(*contacts_of_);
  ImGui::SameLine();
  if (only) {
    label(fmt::format("{} of body {}", only->size(), *contacts_of_), theme::accent);
    ImGui::SameLine();
    if (ImGui::Button("Show all")) contacts_of_.reset();
  } else {
    label(fmt::format("{} of {} rows, {}", grouped(table.size), grouped(table.capacity),
                      with_unit(static_cast<double>(table.bytes()), "B")),
          theme::faint);
  }
  show_rows(table, only);
}

void BufferBrowser::choose_table(std::span<const Table> tables) {
  ImGui::SetNextItemWidth(em(12));
  if (!ImGui::BeginCombo("##buffer", table_.c_str(), ImGuiComboFlags_HeightLarge)) return;
  for (const Table& table : tables) {
    if (!ImGui::Selectable(std::string(table.name).c_str(), table.name == table_)) continue;
    table_ = table.name;
    if (table.key != key_ || key_ == RowKey::none || key_ == RowKey::index) marked_row_ = -1;
    must_scroll_ = true;
  }
  ImGui::EndCombo();
}

void BufferBrowser::show_rows(const Table& table, const std::optional<std::vector<int>>& only) {
  constexpr ImGuiTableFlags flags = ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg |
                                    ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_SizingFixedFit |
                                    ImGuiTableFlags_Resizable | ImGuiTableFlags_NoSavedSettings;
  const float height = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
  if (!ImGui::BeginTable(table_.c_str(), static_cast<int>(table.columns.size()) + 1, flags)) return;
  show_headers(table);
  // A table that is new has no height yet to scroll in.
  if (must_scroll_ && !ImGui::IsWindowAppearing()) {
    ImGui::SetScrollY(static_cast<float>(std::max(marked_row_ - 2, 0)) * height);
    must_scroll_ = false;
  }
  ImGuiListClipper clipper;
  clipper.Begin(only ? static_cast<int>(only->size()) : table.size, height);
  while (clipper.Step()) {
    const int first = clipper.DisplayStart;
    const int count = clipper.DisplayEnd - first;
    if (only) {
      for (const int row : std::span(*only).subspan(first, count)) show_row(table, row, table.read(row, 1)[0]);
    } else {
      const Rows rows = table.read(first, count);
      for (int i = 0; i < count; ++i) show_row(table, first + i, rows[i]);
    }
  }
  ImGui::EndTable();
}

void BufferBrowser::show_row(const Table& table, int row, const std::byte* cells) {
  ImGui::TableNextRow();
  if (row == marked_row_) ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, IM_COL32(79, 170, 255, 70));
  ImGui::TableNextColumn();
  label(row_name(table, row), theme::faint);
  for (const Column& column : table.columns) {
    if (!ImGui::TableNextColumn()) continue;
    const double value = column.number(cells);
    const bool is_link = !column.into.empty() && value >= 0;
    label(column.is_real() ? fmt::format("{:.6g}", value) : column.text(cells),
          is_link ? theme::accent : (std::isfinite(value) ? theme::text : theme::error));
    if (is_link && ImGui::IsItemClicked()) go_to(column.into, static_cast<int>(value));
    if (!ImGui::BeginItemTooltip()) continue;
    label(fmt::format("{} {} = {}", type_names[static_cast<int>(column.type)], column.name, column.text(cells)));
    if (column.name == "key") label(key_name(table.key, column.bits(cells)));
    if (is_link) label(fmt::format("Click to see that row of {}", column.into), theme::faint);
    ImGui::EndTooltip();
  }
}

}  // namespace topple::app
