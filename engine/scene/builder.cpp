#include "engine/scene/builder.h"

#include <functional>

namespace topple {
namespace {

struct ShapeHash {
  static std::size_t mix(std::size_t hash, std::size_t more) { return hash * 1099511628211U + more; }

  std::size_t operator()(Vec3 v) const {
    const std::hash<float> hash;
    return mix(mix(hash(v.x), hash(v.y)), hash(v.z));
  }
  std::size_t operator()(const BoxShape& box) const { return (*this)(box.size); }
  std::size_t operator()(const SphereShape& sphere) const { return (*this)(splat(sphere.radius)); }
  std::size_t operator()(const CapsuleShape& capsule) const { return (*this)(Vec3{capsule.radius, capsule.height, 0}); }
  std::size_t operator()(const CylinderShape& rod) const { return (*this)(Vec3{rod.radius, 0, rod.height}); }
  std::size_t operator()(const HullShape& hull) const { return (*this)(hull.points); }
  std::size_t operator()(const MeshShape& mesh) const { return (*this)(mesh.points); }
  std::size_t operator()(const CompoundShape& compound) const { return (*this)(compound.parts); }
  std::size_t operator()(const ShapePart& part) const {
    return mix(std::visit(*this, part.shape), mix((*this)(part.pose.position), (*this)(part.pose.rotation.v)));
  }
  template <class T>
  std::size_t operator()(const std::vector<T>& items) const {
    std::size_t hash = items.size();
    for (const T& item : items) hash = mix(hash, (*this)(item));
    return hash;
  }
};

}  // namespace

SceneBuilder::SceneBuilder(Scene& scene) : scene_(&scene) {
  int index = 0;
  for (const Shape& shape : scene.shapes) shapes_by_hash_.emplace(std::visit(ShapeHash{}, shape), index++);
}

int SceneBuilder::share(const Shape& shape) {
  const std::size_t hash = std::visit(ShapeHash{}, shape);
  for (auto [entry, end] = shapes_by_hash_.equal_range(hash); entry != end; ++entry) {
    if (scene_->shapes[entry->second] == shape) return entry->second;
  }
  const int index = static_cast<int>(scene_->shapes.size());
  scene_->shapes.push_back(shape);
  shapes_by_hash_.emplace(hash, index);
  return index;
}

Body& SceneBuilder::add(const Shape& shape, Position position, const Body& like) {
  Body& body = scene_->bodies.emplace_back(like);
  body.shape = share(shape);
  body.start.position = position;
  return body;
}

}  // namespace topple
