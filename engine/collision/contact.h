// What the broad and narrow phases keep from step to step.
#pragma once

#include "engine/collision/convex.h"
#include "engine/compute/atomics.h"
#include "engine/scene/scene.h"

namespace topple {

/// Collider 0 is the ground. It and each mesh have a plane's type and no bounds; a mesh's only lends its surface.
inline constexpr int ground_collider = 0;

/// One convex piece of a body.
struct alignas(16) Collider {
  Convex convex;
  int body = 0;
  float inner_radius = huge;
  float outer_radius = huge;
  Pose pose;  ///< in the body's frame
  Surface surface;
};

/// Lets a pair be passed over without reading either body.
struct alignas(8) Proxy {
  float horizon = 0;  ///< the body's odometer, plus the furthest that the piece looks for contacts in this step
  int moving = 0;
};

inline constexpr int no_contact = -1;

/// Two things whose padded boxes overlap, in the order that the narrow phase takes them.
struct alignas(16) Pair {
  int a = 0;  ///< a collider, or ~t for triangle t
  int b = 0;
  int contact = no_contact;
  float due = 0;  ///< they cannot touch until their horizons add up to this
};

/// See pair_kinds.h. In the general narrow phase A is a plane or a triangle, a hull or a cylinder, and B is no plane.
inline constexpr int pair_kinds = 3 * 5 * 4;

inline constexpr int colour_count = 26;
/// The last few colours are kept for contacts with the static world, so that those are solved last.
inline constexpr unsigned dynamic_colours = (1U << (colour_count - 6)) - 1;
inline constexpr unsigned static_colours = (1U << colour_count) - 1 - dynamic_colours;
/// For constraints whose bodies have no colour left. They are solved all at once, by mass splitting.
inline constexpr int overflow_colour = colour_count;
inline constexpr int no_colour = -1;

/// A colour's place in a body's mask of used colours.
TOPPLE_INLINE unsigned colour_bit(int colour) {
  return colour == no_colour || colour == overflow_colour ? 0 : 1U << colour;
}

/// A contact that is `aside` is kept up to date, but not solved: see thinning.h.
enum class LinkState : std::uint8_t { unused, live, ended, aside };

/// A contact or a joint as an edge of the constraint graph. A contact's `b` is always dynamic.
struct alignas(16) Link {
  int a = 0;
  int b = 0;
  int colour = no_colour;
  LinkState state = LinkState::unused;
  bool bouncy = false;
  std::uint16_t urgent_effort = 0;  ///< what a blow in this step calls for
};

struct alignas(16) ContactPoint {
  Vec3 anchor;  ///< on B's surface, in B's frame
  float separation = 0;
};

/// Forces, unlike impulses, stay right as a warm start when the number of substeps changes.
struct alignas(16) ContactForces {
  std::array<float, most_points> normal{};
  Vec3 friction;           ///< on B, in world axes
  float load = 0;          ///< the sum of the normal forces in the last step
  Vec3 torque;             ///< twisting and rolling friction
  float substep_rate = 0;  ///< at which they were found
};

/// Where the bodies were when the points were found. For a fast pair that is a moment still to come.
struct alignas(16) ContactFrame {
  Pose b_in_a;
  float reuse_within = 0;  ///< the points stay good while the bodies slip less than this
  /// From a static A's origin to near the contact, in world axes. A's frame is taken there, to keep floats small.
  Vec3 pivot;
  float radius = 0;  ///< the outer radius of the smaller piece
};

struct Contact {
  ContactFrame frame;
  std::array<ContactPoint, most_points> points;
  ContactForces forces;
  std::array<std::uint16_t, most_points> ids{};
  /// How far the faster-turning body's corners lie from its centre, along the normal. A ball has none.
  float rocking_radius = 0;
  float unused = 0;
  Vec3 normal;  ///< from A to B, in A's frame
  int count = 0;
  Surface surface;
  float size = 0;     ///< the inner radius of the thinner piece, which every tolerance follows
  float excused = 0;  ///< the overlap that the solver leaves alone: see untangle.h
  float relief = 0;   ///< see next_relief
  Word64 key = 0;     ///< names the pair, wherever its records are stored
};

/// A piece with more contacts with triangles than this has them thinned.
inline constexpr int most_unthinned = 8;

struct Crowd {
  int contacts = 0;  ///< of one piece, with triangles
  int table = 0;     ///< its BestBids, if they are thinned
};

using BestBids = std::array<Word64, 24>;

/// Points this far apart, as a share of `size`, are kept even between bodies at rest.
inline constexpr float resting_margin = 0.04F;
/// Overlaps under this share of `size` are grazes, not hits.
inline constexpr float graze_depth = 0.01F;

}  // namespace topple
