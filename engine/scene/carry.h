// Rigid moves of bodies, joints and whole documents.
#pragma once

#include "engine/scene/document.h"

namespace topple {

/// Turns about `from`, and takes that point to `to`. The default moves nothing, to the bit.
struct Move {
  Position from;
  Position to;
  Quat turn;

  [[nodiscard]] bool is_none() const { return from == to && turn == Quat{}; }
  [[nodiscard]] Position carry(Position point) const;
  [[nodiscard]] BodyState carry(BodyState state) const;
};

Move move_between(const BodyState& from, const BodyState& to);

/// The same joint, described for bodies that have made these moves.
Joint carried(Joint joint, const Move& a, const Move& b);
/// The same joint between the bodies that `new_id` gives for its own.
template <class NewId>
Joint renumbered(Joint joint, const NewId& new_id) {
  joint.a = new_id(joint.a);
  if (joint.b != the_world) joint.b = new_id(joint.b);
  return joint;
}

/// Takes a tidy document, and gives one.
Document carried(const Document& document, const Move& move);

}  // namespace topple
