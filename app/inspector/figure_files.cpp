#include "app/inspector/figure_files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <utility>

#include "engine/io/csv.h"

namespace topple {
namespace {

auto numbers_of(const Figures& row) {
  const LaunchShape& shape = row.shape;
  return std::to_array<std::pair<std::string_view, float>>({{"calls", row.calls},
                                                            {"last_ms", row.last_ms},
                                                            {"mean_ms", row.mean_ms},
                                                            {"p50_ms", row.p50_ms},
                                                            {"p99_ms", row.p99_ms},
                                                            {"noise_ms", row.noise_ms},
                                                            {"gap_ms", row.gap_ms},
                                                            {"share", row.share},
                                                            {"items", row.items},
                                                            {"ns_per_item", row.ns_per_item()},
                                                            {"grid", shape.grid},
                                                            {"block", shape.block},
                                                            {"registers", shape.registers},
                                                            {"shared_bytes", shape.shared_bytes},
                                                            {"local_bytes", shape.local_bytes},
                                                            {"occupancy", shape.occupancy}});
}

/// The names of the whole, the stage, the kernel and the phase.
using Path = std::array<std::string, 4>;

void add_lines(std::string& text, const Figures& row, Path path) {
  path.at(static_cast<int>(row.kind == RowKind::overhead ? RowKind::stage : row.kind)) = csv_field(row.name);
  text += fmt::format("{}", fmt::join(path, ","));
  for (const auto& [name, number] : numbers_of(row)) text += fmt::format(",{}", number);
  text += '\n';
  for (const Figures& part : row.parts) add_lines(text, part, path);
}

Json finish(JsonObject& object, const Figures& row, std::size_t depth) {
  for (const auto& [name, number] : numbers_of(row)) object.add(name, number);
  if (row.parts.empty()) return object.done();
  JsonArray parts(depth + 1);
  for (const Figures& part : row.parts) parts.add(figures_json(part, depth + 1));
  return object.add("parts", parts.done()).done();
}

}  // namespace

std::string figures_csv(std::span<const Figures> trees) {
  std::string text = "group,stage,kernel,phase";
  for (const auto& [name, number] : numbers_of({})) text += fmt::format(",{}", name);
  text += '\n';
  for (const Figures& tree : trees) {
    if (tree.calls > 0) add_lines(text, tree, {});
  }
  return text;
}

Json figures_json(const Figures& row, std::size_t depth) {
  return finish(JsonObject().add("name", row.name), row, depth);
}

Json kernels_json(const Figures& step) {
  JsonArray rows(2);
  for (const Figures& stage : step.parts) {
    if (stage.kind != RowKind::stage) continue;
    for (const Figures& row : stage.parts.empty() ? std::span(&stage, 1) : std::span(stage.parts))
      rows.add(finish(JsonObject().add("name", row.name).add("stage", stage.name), row, 2));
  }
  return rows.done();
}

Json timers_json(const Figures& step, const Tally& tally) {
  JsonObject object;
  object.add("steps", step.samples.size()).add("step_ms", step.mean_ms);
  for (const Figures& row : step.parts) {
    if (row.kind == RowKind::overhead) object.add(fmt::format("{}_ms", row.name), row.mean_ms);
  }
  return object.add("cost_ms", tally.timer_ms()).add("tick_ms", tally.tick_ms()).done();
}

}  // namespace topple
