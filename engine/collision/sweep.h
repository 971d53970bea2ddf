// Chooses the moment at which a moving pair's manifold is taken.
//
// The solver treats a manifold as an endless plane. Taken at the start of the step, that plane can lie across the path
// of a body which only passes by, or which slides over a seam. So B is moved along its path until it truly hits A or
// is closest to it, and the manifold is taken there. The gap between convex shapes is a convex function of such a
// move, so Newton's method never steps over a hit, and a slope that has turned proves a miss.
#pragma once

#include "engine/collision/contact.h"

namespace topple {

struct Sweep {
  Manifold manifold;
  Vec3 ahead;     ///< how far B was moved
  float gap = 0;  ///< between the two where they are now
};

struct SweepPath {
  Vec3 travel;  ///< of B in this step, in A's frame
  float size = 0;
  /// The normal along which the pair bore a load in the last step, if it did. Such a contact is no ghost.
  Vec3 loaded_normal;
  /// Whether to test a slow pair too, by pressing it together: a seam would stop a creeping box for good.
  bool may_be_seam = false;
};

/// `collide(shift)` gives the manifold with B moved by `shift`. It is called from one place, to be inlined once.
template <class Collide>
TOPPLE_INLINE Sweep sweep(const SweepPath& path, const Collide& collide) {
  constexpr int most_tries = 7;
  const float depth = graze_depth * path.size;
  const float distance = length(path.travel);
  const bool slow = distance < depth / 2;
  Vec3 direction = normalise(path.travel);
  // A round body's dip into its support meets the next piece this far before its centre does.
  const float furthest = distance + 0.3F * path.size;

  Sweep best;
  float along = 0;
  float last_along = 0;
  float last_closing = 0;
  bool at_closest = false;
  for (int attempt = 0; attempt < most_tries; ++attempt) {
    const Manifold manifold = collide(direction * along);
    if (attempt == 0) {
      best = {manifold, {}, manifold.separation};
      const float reach = slow ? resting_margin * path.size : -dot(manifold.normal, path.travel);
      const bool loaded = dot(manifold.normal, path.loaded_normal) > 0.999999F;
      if (loaded || manifold.separation > reach || (slow && !path.may_be_seam)) break;
      if (slow) direction = -manifold.normal;
    }
    const float closing = -dot(manifold.normal, direction);
    const bool hit = manifold.separation < -depth / 2;
    const bool turned = closing < 1e-4F;
    if (attempt > 0 && (turned || !slow)) {
      if (!at_closest && closing < -1e-3F) {  // past the closest point: go back to where the slope is 0
        at_closest = true;
        along = last_along + (along - last_along) * last_closing / (last_closing - closing);
        continue;
      }
      // What is left is a shallow overlap that deepens after the step's end: a slide along a face.
      if (hit || turned || at_closest || along <= distance || manifold.separation > 0)
        best = {manifold, direction * along, best.gap};
    }
    if (hit || turned || at_closest || along >= furthest) break;
    last_along = along;
    last_closing = closing;
    along = min(along + (manifold.separation + depth) / closing, furthest);
  }
  return best;
}

}  // namespace topple
