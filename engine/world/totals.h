// Kernels that add up energy and momentum. The sum is a tree whose shape depends on the count alone, so it has the same
// bits in whatever order threads run and on either back end; and unlike fixed point, it suits a grain and a mountain.
#pragma once

#include "engine/world/readings.h"
#include "engine/world/world_view.h"

namespace topple {

/// The head of a Sample, as the back end keeps it.
struct SampleRecord {
  Totals totals;
  std::int64_t step = 0;  ///< -1 if the step had halted; it is sampled again when it has been finished
};

TOPPLE_INLINE Totals operator+(const Totals& a, const Totals& b) {
  return {a.kinetic + b.kinetic, a.potential + b.potential, a.springs + b.springs, a.momentum + b.momentum,
          a.angular_momentum + b.angular_momentum};
}

TOPPLE_INLINE double inner(Position a, Position b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

TOPPLE_INLINE Totals totals_of_body(const WorldView& world, int body) {
  if (!is_dynamic(world.bodies.activities[body].life)) return {};
  const Placement at = world.bodies.placements[body];
  const Velocity<float> velocity = world.bodies.velocities[body];
  const Vec3 inverse_inertia = world.bodies.properties[body].inverse_inertia;
  const double mass = 1 / double{velocity.inverse_mass};
  const Vec3 spin = unrotate(at.rotation, velocity.angular);
  const Position own =
      widen(rotate(at.rotation, {spin.x / inverse_inertia.x, spin.y / inverse_inertia.y, spin.z / inverse_inertia.z}));
  const Position r = at.position;
  const Position p = widen(velocity.linear) * mass;
  return {0.5 * (inner(p, widen(velocity.linear)) + inner(own, widen(velocity.angular))),
          -mass * inner(widen(world.parameters->gravity), r), 0, p,
          own + Position{r.y * p.z - r.z * p.y, r.z * p.x - r.x * p.z, r.x * p.y - r.y * p.x}};
}

TOPPLE_INLINE double spring_energy(const WorldView& world, int joint) {
  const Link link = world.joints.links[joint];
  const JointSetup& setup = world.joints.setups[joint];
  if (link.state != LinkState::live || setup.locked || setup.stiffness == 0) return 0;
  const Placement a = world.bodies.placements[link.a];
  const Placement b = world.bodies.placements[link.b];
  const Vec3 gap = narrow(b.position - a.position + widen(rotate(b.rotation, setup.frame_b.position)) -
                          widen(rotate(a.rotation, setup.frame_a.position)));
  float coordinate = world.joints.states[joint].coordinate;  // only the solver knows a hinge's whole turns
  if (setup.type == JointType::distance) coordinate = length(gap);
  if (setup.type == JointType::slider) coordinate = dot(gap, rotate(a.rotation * setup.frame_a.rotation, {1, 0, 0}));
  return 0.5 * setup.stiffness * square(double{coordinate} - setup.rest);
}

inline constexpr int terms_per_sum = 16;

/// The room that all levels of the tree take.
inline int partial_sum_count(const WorldView& world) {
  return (world.bodies.count() + world.joints.links.size) / (terms_per_sum - 1) + 8;
}

template <class E>
void take_sample(E& run, const WorldView& world, Span<Totals> partial, Span<int> bodies, SampleRecord* record,
                 BodyMotion* motions) {
  const int terms = world.bodies.count() + world.joints.links.size;
  int count = divide_up(terms, terms_per_sum);
  run.for_each("sum bodies", {count}, [=] TOPPLE_HD(int sum) {
    Totals totals;
    for (int i = sum * terms_per_sum; i < min((sum + 1) * terms_per_sum, terms); ++i) {
      const int joint = i - world.bodies.count();
      totals = totals + (joint < 0 ? totals_of_body(world, i) : Totals{.springs = spring_energy(world, joint)});
    }
    partial[sum] = totals;
  });
  int first = 0;
  while (count > 1) {
    const int end = first + count;
    count = divide_up(count, terms_per_sum);
    run.for_each("sum sums", {count}, [=] TOPPLE_HD(int sum) {
      Totals totals;
      const int begin = first + sum * terms_per_sum;
      for (int i = begin; i < min(begin + terms_per_sum, end); ++i) totals = totals + partial[i];
      partial[end + sum] = totals;
    });
    first = end;
  }
  run.for_each("keep sample", {bodies.size + 1}, [=] TOPPLE_HD(int i) {
    if (i == bodies.size) {
      *record = {partial[first], world.status->halt == 0 ? world.status->step : -1};
      return;
    }
    const int body = bodies[i] >= 0 && bodies[i] < world.bodies.count() - 1 ? bodies[i] + 1 : world_body;
    const Velocity<float> velocity = world.bodies.velocities[body];
    motions[i] = {world.bodies.placements[body].position, velocity.linear, velocity.angular};
  });
}

}  // namespace topple
