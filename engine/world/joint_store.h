// The buffers of a world's joints, filled from a scene's description.
#pragma once

#include <vector>

#include "engine/world/body_store.h"

namespace topple {

class JointStore {
 public:
  JointStore(Memory& memory, BodyStore& bodies);

  /// Takes in the joints that it has not yet seen.
  void extend(const Scene& scene);
  /// Follows a change of the body's motion or mass.
  void refresh_joints_of(int body);

  void grab(int body, Position point, float gravity);
  void move_grab(Position target);
  void release_grab();

  [[nodiscard]] int count() const { return links_.size(); }
  [[nodiscard]] JointArrays arrays() const;
  [[nodiscard]] std::vector<bool> read_broken() const;

 private:
  /// A joint with its frames in its bodies' shapes' own, which no edit changes.
  struct Source {
    int a = world_body;
    int b = world_body;
    JointSetup setup;
  };

  [[nodiscard]] JointSetup setup_of(const Source& source) const;
  [[nodiscard]] Link link_of(const Source& source) const;
  void release_colour(int joint);
  void index_by_body();

  Memory& memory_;
  BodyStore& bodies_;
  std::vector<Source> sources_;
  JointSetup grab_;
  bool grabbing_ = false;
  Buffer<JointSetup> setups_{memory_, 1};
  Buffer<JointState> states_{memory_, 1};
  Buffer<Link> links_{memory_, 1};
  Buffer<int> first_of_body_{memory_};
  Buffer<int> by_body_{memory_};
};

}  // namespace topple
