// The buffers of a world's joints, filled from a scene's description.
#pragma once

#include <vector>

#include "engine/world/body_store.h"

namespace topple {

class JointStore {
 public:
  /// A joint with its frames in its bodies' shapes' own, which no edit changes.
  struct Source {
    int a = world_body;
    int b = world_body;
    JointSetup setup;
    bool enabled = true;
  };

  struct Saved {
    std::vector<Source> sources;
    std::optional<JointSetup> grab;
    BufferCopies buffers;
  };

  JointStore(Memory& memory, BodyStore& bodies);

  [[nodiscard]] Saved save() const;
  void restore(const Saved& saved);

  /// Takes in the joints that it has not yet seen.
  void extend(const Scene& scene);
  /// Follows a change of the motion or mass of the bodies for which `changed` is true.
  void refresh(const std::vector<bool>& changed);
  /// Either way, a broken joint is whole again.
  void enable(std::span<const int> joints, bool enabled);

  void grab(int body, Position point, float gravity);
  void move_grab(Position target);
  void release_grab();

  [[nodiscard]] int count() const { return links_.size(); }
  [[nodiscard]] JointArrays arrays() const;
  [[nodiscard]] std::vector<bool> read_broken() const;

 private:
  [[nodiscard]] JointSetup setup_of(const Source& source) const;
  [[nodiscard]] Link link_of(const Source& source) const;
  /// Each joint gives up its colour and starts afresh from its source.
  void renew(std::span<const int> joints);
  void index_by_body();

  Memory& memory_;
  BodyStore& bodies_;
  std::vector<Source> sources_;
  std::optional<JointSetup> grab_;
  Buffer<JointSetup> setups_{memory_, 1};
  Buffer<JointState> states_{memory_, 1};
  Buffer<Link> links_{memory_, 1};
  Buffer<int> first_of_body_{memory_};
  Buffer<int> by_body_{memory_};
};

}  // namespace topple
