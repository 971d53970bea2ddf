#include "app/render/instance_buffer.h"

#include "engine/world/instruments.h"

namespace topple::app {

InstanceBuffer::InstanceBuffer(Backend& backend) : backend_(&backend) { make_room(1024); }

void InstanceBuffer::make_room(std::size_t bodies) {
  if (bodies <= capacity_ && shared_with_ == backend_->name()) return;
  const std::size_t capacity = bodies + bodies / 8 + 1;
  shared_.reset();
  buffer_ = gl::make_buffer(capacity * sizeof(Instance));
  shared_ = backend_->share(buffer_.id());
  shared_with_ = backend_->name();
  capacity_ = capacity;
}

void InstanceBuffer::upload() const {
  glNamedBufferSubData(buffer_.id(), 0, static_cast<GLsizeiptr>(staging_.size() * sizeof(Instance)), staging_.data());
}

void InstanceBuffer::fill(std::span<const Instance> poses, std::size_t bodies) {
  make_room(bodies);
  staging_.assign(poses.begin(), poses.end());
  staging_.resize(bodies);
  upload();
}

void InstanceBuffer::fill(Simulation& simulation, std::size_t bodies, float blend, const Tint& tint) {
  if (bodies == 0) return;
  make_room(bodies);
  if (!shared_) {
    staging_.resize(bodies);
    simulation.instruments().read_tinted(staging_, blend, tint);
    upload();
    return;
  }
  auto* destination = static_cast<Instance*>(shared_->map());
  try {
    simulation.instruments().write_tinted(destination, blend, tint);
  } catch (...) {
    shared_->unmap();
    throw;
  }
  shared_->unmap();
}

}  // namespace topple::app
