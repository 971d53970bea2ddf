#include "engine/world/contact_store.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/error.h"

namespace topple {
namespace {

constexpr std::int64_t most_items = 1 << 28;

/// Growing early spares the step a halt.
bool is_nearly_full(int used, int capacity) { return used > capacity * 0.7; }

int grown(int capacity, int wanted, std::int64_t limit) {
  return static_cast<int>(
      std::min(std::max(capacity + std::int64_t{capacity} / 2 + 1, std::int64_t{wanted} * 3 / 2), limit));
}

}  // namespace

int ContactStore::most_pairs() const {
  return static_cast<int>(
      std::min(1'000'000 + std::int64_t{128} * demand_.colliders + std::int64_t{4} * demand_.triangles, most_items));
}

int ContactStore::contacts_in_use(const Status& status) const {
  return records_.size() - (status.unused_tail - status.unused_head);
}

bool ContactStore::pairs_nearly_full(const Status& status) const {
  return !tiny_ && is_nearly_full(status.pairs, pairs_.size()) && pairs_.size() < most_pairs();
}

bool ContactStore::contacts_nearly_full(const Status& status) const {
  return !tiny_ && is_nearly_full(contacts_in_use(status), records_.size());
}

bool ContactStore::nearly_full(const Status& status) const {
  return pairs_nearly_full(status) || contacts_nearly_full(status);
}

void ContactStore::fit(const Demand& demand, Status& status) {
  demand_ = demand;
  table_ = {divide_up(demand.bodies, demand.group_bodies)};
  reset_all(table_.group_count(), groups_, group_list_);
  buckets_.reset(table_.bucket_count());
  group_bodies_.reset(demand.bodies);
  row_joints_.reset(demand.joints);
  // Rounded, so that adding one body does not move the large buffers.
  const int colliders = divide_up(demand.colliders + 1, 256) * 256;
  reserve(std::max(pairs_.size(), tiny_ ? 1 : 12 * colliders), std::max(records_.size(), tiny_ ? 1 : 3 * colliders),
          status);
}

void ContactStore::grow(Status& status) {
  int pairs = pairs_.size();
  int contacts = records_.size();
  if (status.halt == pairs_full && pairs == most_pairs()) {
    throw InputError(
        fmt::format("too many bodies overlap: there are more than {} pairs of them in step {}; move them apart", pairs,
                    status.step + 1));
  }
  if (status.halt == pairs_full || pairs_nearly_full(status))
    pairs = grown(pairs, status.counts.next_pairs, most_pairs());
  if (status.halt == contacts_full || contacts_nearly_full(status))
    contacts = grown(contacts, contacts_in_use(status), most_items);
  reserve(pairs, contacts, status);
  if (status.halt == pairs_full) status.counts = {};
  status.halt = 0;
}

void ContactStore::reserve(int pairs, int contacts, Status& status) {
  resize_all(pairs, pairs_, pending_pairs_, near_pairs_);
  next_pairs_.reset(pairs);
  sorted_near_pairs_.resize(demand_.lanes == 1 ? pairs : 0);
  kind_tally_.reset(2 * pair_kinds);

  if (const int old_size = records_.size(); contacts > old_size) {
    const std::vector<int> old_ring = unused_.read();
    std::vector<int> ring;
    for (int i = status.unused_head; i < status.unused_tail; ++i) ring.push_back(old_ring[i % old_size]);
    ring.resize(ring.size() + contacts - old_size);
    std::iota(ring.end() - (contacts - old_size), ring.end(), old_size);
    resize_all(contacts, records_, links_, unused_);
    unused_.write(0, ring);
    status.unused_head = 0;
    status.unused_tail = static_cast<int>(ring.size());
  }

  crowds_.reset(demand_.triangles > 0 ? demand_.colliders : 0);
  best_bids_.reset(std::min(crowds_.size(), contacts / most_unthinned));
  uncoloured_.reset(contacts + demand_.joints);
  tickets_.reset(demand_.bodies + contacts + demand_.joints);
  // Each bin of contacts is padded to whole packs, and there are no more bins than contacts.
  const int rows = contacts + std::min(contacts, table_.group_count() * first_joint_bin) * (demand_.lanes - 1);
  reset_all(rows, row_contacts_, row_a_, row_b_);
  reset_all(divide_up(rows, TileBlock<ContactRow>::records), rows_, impulses_);
}

ContactArrays ContactStore::contact_arrays() const {
  return {pairs_.span(),      next_pairs_.span(), pending_pairs_.span(), records_.span(),
          links_.span(),      unused_.span(),     near_pairs_.span(),    sorted_near_pairs_.span(),
          kind_tally_.span(), crowds_.span(),     best_bids_.span()};
}

SolverArrays ContactStore::solver_arrays() const {
  return {uncoloured_.span(),   table_,          groups_.span(),       group_list_.span(),
          buckets_.span(),      tickets_.span(), group_bodies_.span(), row_joints_.span(),
          row_contacts_.span(), row_a_.span(),   row_b_.span(),        {rows_.span()},
          {impulses_.span()}};
}

}  // namespace topple
