#include "app/render/instance_buffer.h"

namespace topple::app {

InstanceBuffer::InstanceBuffer(Backend& backend) : backend_(&backend) { allocate(1024); }

void InstanceBuffer::allocate(std::size_t capacity) {
  shared_.reset();
  buffer_ = gl::make_buffer(capacity * sizeof(Instance));
  shared_ = backend_->share(buffer_.id());
  capacity_ = capacity;
}

void InstanceBuffer::upload() const {
  glNamedBufferSubData(buffer_.id(), 0, static_cast<GLsizeiptr>(staging_.size() * sizeof(Instance)), staging_.data());
}

void InstanceBuffer::fill(std::span<const Instance> poses, std::size_t bodies) {
  if (bodies > capacity_) allocate(bodies + bodies / 8);
  staging_.assign(poses.begin(), poses.end());
  staging_.resize(bodies);
  upload();
}

void InstanceBuffer::fill(Simulation& simulation, std::size_t bodies, float blend) {
  if (bodies == 0) return;
  if (bodies > capacity_) allocate(bodies + bodies / 8);
  if (!shared_) {
    staging_.resize(bodies);
    simulation.read_instances(staging_, blend);
    upload();
    return;
  }
  auto* destination = static_cast<Instance*>(shared_->map());
  try {
    simulation.write_instances(destination, blend);
  } catch (...) {
    shared_->unmap();
    throw;
  }
  shared_->unmap();
}

}  // namespace topple::app
