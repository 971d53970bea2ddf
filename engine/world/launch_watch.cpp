#include "engine/world/launch_watch.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/breakdown.h"
#include "engine/world/world_tables.h"

namespace topple {

LaunchWatch::LaunchWatch(Memory& memory, int lanes) : memory_(memory), lanes_(lanes) { forgive(); }

void LaunchWatch::forgive() {
  failure_.clear();
#ifndef NDEBUG
  fault_.resize(1);
  fault_.write(0, IndexFault{});
  memory_.report_faults_to(fault_.data());
#endif
}

std::shared_ptr<void> LaunchWatch::add(LaunchObserver observer) {
  auto held = std::make_shared<LaunchObserver>(std::move(observer));
  observers_.push_back(held);
  return held;
}

bool LaunchWatch::has_observers() {
  std::erase_if(observers_, [](const auto& observer) { return observer.expired(); });
  return !observers_.empty();
}

void LaunchWatch::begin_step(const WorldView& world, std::int64_t step) {
  step_ = step;
  launched_.clear();
  after_launch(world, {}, {});
}

void LaunchWatch::after_launch(const WorldView& world, std::string_view stage, std::string_view kernel) {
  if (!failure_.empty()) return;
  try {
    Status status;
    memory_.copy(&status, world.status, sizeof(status));
    if (const std::string fault = describe_fault(world); !fault.empty()) {
      throw std::runtime_error(fmt::format("{}: {}", AfterLaunch{step_, stage, kernel}.moment(), fault));
    }
    if (status.halt == 0) show(world, status, stage, kernel);  // a kernel that ran out of room will run again
  } catch (const std::exception& error) {
    if (is_breakdown(error)) throw;
    failure_ = error.what();
    memory_.copy(&world.status->halt, &stopped_by_check, sizeof(int));
  }
}

void LaunchWatch::show(const WorldView& world, const Status& status, std::string_view stage, std::string_view kernel) {
  if (!kernel.empty()) launched_.insert(kernel);
  // The pairs' count is committed one kernel after the pairs.
  const bool replaced = launched_.contains("commit pairs") && status.counts.moved != 0;
  std::vector<Table> tables =
      tables_of(memory_, world, replaced ? status.counts.next_pairs : status.pairs, status.counts, lanes_);
  std::erase_if(tables,
                [&](const Table& table) { return !table.filled_by.empty() && !launched_.contains(table.filled_by); });
  for (const auto& observer : observers_) {
    if (const auto held = observer.lock()) (*held)({step_, stage, kernel, tables});
  }
}

std::string LaunchWatch::describe_fault(const WorldView& world) const {
  if (fault_.size() == 0) return {};
  const IndexFault fault = fault_.read(0);
  if (fault.claimed == 0) return {};
  const std::vector<Table> tables = tables_of(memory_, world, 0, {}, lanes_);
  const auto table = std::ranges::find(tables, fault.data, &Table::data);
  return fmt::format("index {} is outside {}, which has {} elements", fault.index,
                     table != tables.end() && fault.data != nullptr ? table->name : "a buffer", fault.size);
}

void LaunchWatch::throw_if_failed(const WorldView& world, const Status& status) {
  if (failure_.empty()) {
    if (const std::string fault = describe_fault(world); !fault.empty()) {
      failure_ = fmt::format("near step {}: {}; checked mode names the kernel", status.step, fault);
    } else if (status.halt == stopped_by_check) {
      failure_ = "a check stopped this world in mid-step; go back to an earlier moment";
    }
  }
  if (!failure_.empty()) throw std::runtime_error(failure_);
}

std::string AfterLaunch::moment() const {
  return kernel.empty() ? fmt::format("before step {}", step) : fmt::format("step {}, kernel \"{}\"", step, kernel);
}

}  // namespace topple
