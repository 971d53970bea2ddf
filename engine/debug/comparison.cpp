#include "engine/debug/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "engine/debug/keyed_rows.h"
#include "engine/world/instruments.h"

namespace topple {
namespace {

struct TableCopy {
  Table table;
  Rows rows;
  std::vector<KeyedRow> order;
};

/// The tables that should be the same on every back end. Copies share those that a kernel left alone.
using WorldCopy = std::vector<std::shared_ptr<const TableCopy>>;

std::shared_ptr<const TableCopy> find_copy(const WorldCopy& world, std::string_view name) {
  const auto found = std::ranges::find_if(world, [&](const auto& copy) { return copy->table.name == name; });
  return found != world.end() ? *found : nullptr;
}

WorldCopy copy_world(std::span<const Table> tables, const WorldCopy& earlier = {}) {
  WorldCopy world;
  for (const Table& table : tables) {
    if (table.key == RowKey::none) continue;
    auto copy = std::make_shared<const TableCopy>(TableCopy{table, table.read(), keyed_rows(table, tables)});
    const auto old = find_copy(earlier, table.name);
    world.push_back(old && old->rows == copy->rows && old->order == copy->order ? old : copy);
  }
  return world;
}

std::string with_key(std::string name, const Table& table, std::uint64_t key) {
  if (const std::string owners = key_name(table.key, key); !owners.empty()) name += fmt::format(" ({})", owners);
  return name;
}

std::optional<Difference> compare_rows(const TableCopy& a, KeyedRow row_a, const TableCopy& b, KeyedRow row_b) {
  const std::byte* first = a.rows[row_a.row];
  const std::byte* second = b.rows[row_b.row];
  if (std::memcmp(first, second, a.table.row_bytes) == 0) return std::nullopt;
  for (const Column& column : a.table.columns) {
    if (column.by_chance || column.bits(first) == column.bits(second)) continue;
    return Difference{{},
                      with_key(cell_name(a.table, row_a.row, column), a.table, row_a.key),
                      column.text(first),
                      column.text(second)};
  }
  return std::nullopt;
}

std::optional<Difference> compare_tables(const TableCopy& a, const TableCopy& b) {
  for (std::size_t i = 0; i < std::max(a.order.size(), b.order.size()); ++i) {
    const bool only_a = i == b.order.size() || (i < a.order.size() && a.order[i].key < b.order[i].key);
    if (only_a || i == a.order.size() || a.order[i].key != b.order[i].key) {
      const KeyedRow row = (only_a ? a : b).order[i];
      return Difference{{},
                        with_key(fmt::format("{}[{}]", a.table.name, row.row), a.table, row.key),
                        only_a ? "present" : "absent",
                        only_a ? "absent" : "present"};
    }
    if (auto difference = compare_rows(a, a.order[i], b, b.order[i])) return difference;
  }
  return std::nullopt;
}

std::optional<Difference> compare_worlds(const WorldCopy& a, const WorldCopy& b, const std::string& moment) {
  for (const auto& table : a) {
    const auto other = find_copy(b, table->table.name);
    std::optional<Difference> difference = other ? compare_tables(*table, *other) : std::nullopt;
    if (!difference) continue;
    difference->moment = moment;
    return difference;
  }
  return std::nullopt;
}

struct LaunchCopy {
  std::string_view kernel;
  std::string moment;
  WorldCopy world;
};

std::vector<LaunchCopy> copy_next_step(Simulation& simulation) {
  std::vector<LaunchCopy> launches;
  const auto observing = simulation.instruments().observe([&](const AfterLaunch& launch) {
    WorldCopy world = copy_world(launch.tables, launches.empty() ? WorldCopy{} : launches.back().world);
    // The back ends draw the line between small and large islands in different places, so these count as one kernel.
    if (launch.kernel.starts_with("solve ") && launches.back().kernel.starts_with("solve ")) {
      launches.back().moment += fmt::format(" or \"{}\"", launch.kernel);
      launches.back().world = std::move(world);
    } else {
      launches.push_back({launch.kernel, launch.moment(), std::move(world)});
    }
  });
  simulation.step();
  return launches;
}

WorldCopy copy_what_lasts(Simulation& simulation) {
  simulation.finish();
  std::vector<Table> tables = simulation.instruments().tables();
  std::erase_if(tables, [](const Table& table) { return !table.filled_by.empty(); });
  return copy_world(tables);
}

}  // namespace

std::optional<Difference> compare_next_step(Simulation& first, Simulation& second) {
  const std::vector<LaunchCopy> others = copy_next_step(second);
  std::vector<std::string_view> compared;  // a step that ran out of room launches some kernels twice
  for (const LaunchCopy& launch : copy_next_step(first)) {
    const auto other = std::ranges::find(others, launch.kernel, &LaunchCopy::kernel);
    if (other == others.end() || std::ranges::count(compared, launch.kernel) > 0) continue;
    compared.push_back(launch.kernel);
    const std::string& fuller = other->moment.size() > launch.moment.size() ? other->moment : launch.moment;
    if (auto difference = compare_worlds(launch.world, other->world, fuller)) return difference;
  }
  return std::nullopt;
}

std::optional<Difference> find_difference(Simulation& first, Simulation& second, int steps,
                                          const std::function<void(int)>& progress) {
  for (int done = 1; done <= steps; ++done) {
    const Snapshot first_before = first.snapshot();
    const Snapshot second_before = second.snapshot();
    first.step();
    second.step();
    const std::string moment = fmt::format("after step {}, but in no kernel when it ran again", first_before.step + 1);
    if (auto at_end = compare_worlds(copy_what_lasts(first), copy_what_lasts(second), moment)) {
      first.restore(first_before);
      second.restore(second_before);
      return compare_next_step(first, second).value_or(*at_end);
    }
    if (progress) progress(done);
  }
  return std::nullopt;
}

}  // namespace topple
