// The buffers whose sizes follow the number of pairs and contacts, and so grow while the world runs.
#pragma once

#include "engine/compute/buffer.h"
#include "engine/world/snapshot_room.h"
#include "engine/world/world_view.h"

namespace topple {

/// What the rest of the world and the executor ask of these buffers.
struct Demand {
  int bodies = 0;
  int colliders = 0;
  int triangles = 0;
  int joints = 0;
  int lanes = 1;
  int group_bodies = 1;
};

class ContactStore {
 public:
  /// With `tiny`, the buffers start with room for one item and grow only once they are full.
  ContactStore(Memory& memory, bool tiny) : memory_(memory), tiny_(tiny) {}

  // Each of these needs a world at rest, and changes `status`, which the caller then writes back.
  void fit(const Demand& demand, Status& status);
  /// Makes room in whatever is full or nearly so, and clears the halt.
  /// Throws InputError when so many bodies overlap that the pairs pass their limit.
  void grow(Status& status);

  [[nodiscard]] BufferCopies save() { return room_.save(pairs_, records_, links_, unused_); }
  /// `fit` must follow.
  void restore(const BufferCopies& saved) { restore_all(saved, pairs_, records_, links_, unused_); }

  [[nodiscard]] bool nearly_full(const Status& status) const;
  [[nodiscard]] int contacts_in_use(const Status& status) const;
  [[nodiscard]] ContactArrays contact_arrays() const;
  [[nodiscard]] SolverArrays solver_arrays() const;

 private:
  [[nodiscard]] int most_pairs() const;
  [[nodiscard]] bool pairs_nearly_full(const Status& status) const;
  [[nodiscard]] bool contacts_nearly_full(const Status& status) const;
  void reserve(int pairs, int contacts, Status& status);

  Memory& memory_;
  bool tiny_;
  Demand demand_;
  GroupTable table_;
  SnapshotRoom room_{memory_};

  Buffer<Pair> pairs_{memory_};
  Buffer<Pair> next_pairs_{memory_};
  Buffer<int> pending_pairs_{memory_};
  Buffer<Contact> records_{memory_};
  Buffer<Link> links_{memory_};
  Buffer<int> unused_{memory_};
  Buffer<int> near_pairs_{memory_};
  Buffer<int> sorted_near_pairs_{memory_};
  Buffer<int> kind_tally_{memory_};
  Buffer<Crowd> crowds_{memory_};
  Buffer<BestBids> best_bids_{memory_};

  Buffer<int> uncoloured_{memory_};
  Buffer<Group> groups_{memory_};
  Buffer<int> group_list_{memory_};
  Buffer<Bucket> buckets_{memory_};
  Buffer<Ticket> tickets_{memory_};
  Buffer<int> group_bodies_{memory_};
  Buffer<int> row_joints_{memory_};
  Buffer<int> row_contacts_{memory_};
  Buffer<int> row_a_{memory_};
  Buffer<int> row_b_{memory_};
  Buffer<TileBlock<ContactRow>> rows_{memory_};
  Buffer<TileBlock<RowImpulses>> impulses_{memory_};
};

}  // namespace topple
