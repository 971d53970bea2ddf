#include "engine/world/joint_store.h"

#include <algorithm>
#include <numeric>

namespace topple {
namespace {

/// The grab can lift this many times the held body's weight.
constexpr float grab_strength = 300;

/// Turns x to the unit vector `axis`.
Quat frame_along(Vec3 axis) {
  if (axis.x < 0) return normalise(Quat{cross(Vec3{-1, 0, 0}, axis), 1 - axis.x}) * Quat{{0, 1, 0}, 0};
  return normalise(Quat{cross(Vec3{1, 0, 0}, axis), 1 + axis.x});
}

Pose seen_from(Position position, Quat rotation, Position anchor, Quat frame) {
  return {unrotate(rotation, narrow(anchor - position)), inverse(rotation) * frame};
}

JointSetup describe(const Joint& joint, const Scene& scene) {
  const auto frame_in = [&](int body, Position anchor) {
    const BodyState start = body == the_world ? BodyState{} : scene.bodies.at(body).start;
    return seen_from(start.position, start.rotation, anchor, frame_along(normalise(joint.axis, {0, 0, 1})));
  };
  const bool distance = joint.type == JointType::distance;
  const Position far_anchor = distance ? joint.anchor_b.value_or(joint.anchor) : joint.anchor;
  JointSetup setup{
      .type = joint.type, .frame_a = frame_in(joint.b, far_anchor), .frame_b = frame_in(joint.a, joint.anchor)};
  setup.rest = length(narrow(joint.anchor - far_anchor));
  setup.break_force = joint.break_force.value_or(huge);
  setup.break_torque = joint.break_torque.value_or(huge);
  if (joint.type == JointType::ball || joint.type == JointType::fixed) return setup;

  if (joint.limits && joint.limits->low == joint.limits->high) {
    setup.rest = joint.limits->low;
    return setup;
  }
  setup.locked = distance && !joint.limits && !joint.motor && !joint.spring;
  if (joint.limits) {
    setup.low = distance && joint.limits->low <= 0 ? -huge : joint.limits->low;
    setup.high = joint.limits->high;
  }
  if (joint.motor) {
    setup.motor_speed = joint.motor->speed;
    setup.motor_force = joint.motor->max_force;
  }
  if (joint.spring) {
    setup.stiffness = joint.spring->stiffness;
    setup.damping = joint.spring->damping;
    setup.rest = joint.spring->rest.value_or(setup.rest);
  }
  return setup;
}

}  // namespace

JointStore::JointStore(Memory& memory, BodyStore& bodies) : memory_(memory), bodies_(bodies), sources_(1) {
  links_.write(grab_joint, Link{});
}

JointSetup JointStore::setup_of(const Source& source) const {
  JointSetup setup = source.setup;
  setup.frame_a = inverse(bodies_.frame_of(source.a)) * setup.frame_a;
  setup.frame_b = inverse(bodies_.frame_of(source.b)) * setup.frame_b;
  setup.size = min(bodies_.radius_of(source.a), bodies_.radius_of(source.b));
  return setup;
}

Link JointStore::link_of(const Source& source) const {
  const bool acts = source.enabled && (bodies_.is_dynamic(source.a) || bodies_.is_dynamic(source.b));
  return {source.a, source.b, no_colour, acts ? LinkState::live : LinkState::unused};
}

void JointStore::extend(const Scene& scene) {
  std::vector<JointSetup> setups;
  std::vector<Link> links;
  for (std::size_t i = sources_.size() - 1; i < scene.joints.size(); ++i) {
    const Joint& joint = scene.joints[i];
    sources_.push_back({joint.b + 1, joint.a + 1, describe(joint, scene)});
    setups.push_back(setup_of(sources_.back()));
    links.push_back(link_of(sources_.back()));
  }
  setups_.append(setups);
  bodies_.colour_links(links);
  links_.append(links);
  states_.resize(count());
  if (count() > 1) index_by_body();
}

void JointStore::index_by_body() {
  std::vector<int> first(bodies_.count() + 1);
  for (int joint = 1; joint < count(); ++joint) {
    for (const int body : {sources_[joint].a, sources_[joint].b}) ++first[body];
  }
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<int> joints(first.back());
  for (int joint = 1; joint < count(); ++joint) {
    for (const int body : {sources_[joint].a, sources_[joint].b}) joints[--first[body]] = joint;
  }
  resize_all(0, first_of_body_, by_body_);
  first_of_body_.append(first);
  by_body_.append(joints);
}

void JointStore::renew(std::span<const int> joints) {
  if (joints.empty()) return;
  const auto [first, last] = std::ranges::minmax(joints);
  std::vector<JointSetup> setups = setups_.read(first, last + 1 - first);
  std::vector<JointState> states = states_.read(first, last + 1 - first);
  std::vector<Link> links = links_.read(first, last + 1 - first);
  std::vector<Link> released;
  for (const int joint : joints) {
    const int i = joint - first;
    if (links[i].colour != no_colour) released.push_back(links[i]);
    setups[i] = setup_of(sources_[joint]);
    states[i] = {.coordinate = states[i].coordinate};
    links[i] = link_of(sources_[joint]);
  }
  bodies_.release_colours(released);
  setups_.write(first, setups);
  states_.write(first, states);
  links_.write(first, links);
}

void JointStore::refresh(const std::vector<bool>& changed) {
  if (grab_ && changed[sources_[grab_joint].b]) release_grab();
  const std::vector<bool> broken = read_broken();
  std::vector<int> joints;
  for (int joint = 1; joint < count(); ++joint) {
    if ((changed[sources_[joint].a] || changed[sources_[joint].b]) && !broken[joint - 1]) joints.push_back(joint);
  }
  renew(joints);
}

void JointStore::enable(std::span<const int> joints, bool enabled) {
  for (const int joint : joints) sources_.at(joint).enabled = enabled;
  renew(joints);
}

void JointStore::grab(int body, Position point, float gravity) {
  release_grab();
  if (!bodies_.is_dynamic(body)) return;
  const Placement at = bodies_.read_placement(body);
  sources_[grab_joint] = {world_body, body};
  renew(std::array{grab_joint});
  grab_ = {.frame_b = seen_from(at.position, at.rotation, point, {}),
           .motor_force = grab_strength * max(gravity, 1.0F) / bodies_.read_inverse_mass(body),
           .size = bodies_.radius_of(body)};
  move_grab(point);
}

void JointStore::move_grab(Position target) {
  if (!grab_) return;
  grab_->frame_a.position = narrow(target);
  setups_.write(grab_joint, *grab_);
}

void JointStore::release_grab() {
  if (!grab_) return;
  grab_.reset();
  enable(std::array{grab_joint}, false);
}

JointArrays JointStore::arrays() const {
  return {setups_.span(), states_.span(), links_.span(), first_of_body_.span(), by_body_.span(), grab_ || count() > 1};
}

JointStore::Saved JointStore::save() const {
  return {sources_, grab_, save_all(setups_, states_, links_, first_of_body_, by_body_)};
}

void JointStore::restore(const Saved& saved) {
  sources_ = saved.sources;
  grab_ = saved.grab;
  restore_all(saved.buffers, setups_, states_, links_, first_of_body_, by_body_);
}

std::vector<bool> JointStore::read_broken() const {
  const std::vector<JointState> states = states_.read();
  std::vector<bool> broken;
  for (int joint = 1; joint < count(); ++joint) broken.push_back(states[joint].broken != 0);
  return broken;
}

}  // namespace topple
