#include "app/render/draw_buffer.h"

#include <algorithm>
#include <cstring>

#include "app/render/frame_uniforms.h"
#include "engine/particles/particles.h"
#include "engine/world/instruments.h"

namespace topple::app {
namespace {

/// The most that OpenGL may ask of a storage buffer's offset.
constexpr std::size_t alignment = 256;

}  // namespace

DrawBuffer::Section DrawBuffer::Section::followed_by(std::size_t bytes) const {
  return {(start + size) / alignment * alignment + alignment, bytes};
}

DrawBuffer::DrawBuffer(Backend& backend, Culler& culler)
    : backend_(&backend), culler_(&culler), staging_(culler.memory()) {
  make_room(1);  // so that `uses_interop` is known
}

void DrawBuffer::make_room(std::size_t bytes) {
  buffer_.make_room(*backend_, bytes, "the bodies' poses");
  staging_.reset(uses_interop() ? 0 : static_cast<int>(buffer_.capacity() / sizeof(int) + 1));
}

void DrawBuffer::fill(const LiveScene& live, const Shot& shot, CullJob job) {
  layout_ = {job.pieces.size, job.ranges.size};
  particle_count_ = drawn_particles(live, shot).count;
  gl::require_room(particle_count_, sizeof(DrawnParticle), "particles");
  lists_ = {0, layout_.words() * sizeof(int)};
  instances_ = lists_.followed_by(live.scene.bodies.size() * sizeof(Instance));
  particles_ = instances_.followed_by(particle_count_ * sizeof(DrawnParticle));
  make_room(particles_.followed_by(0).start);
  const auto write_to = [&](void* memory) { write(static_cast<std::byte*>(memory), live, shot, job); };
  if (uses_interop()) return buffer_.write_in_place(write_to);
  write_to(staging_.data());
  upload_lists();
  upload(instances_);
  upload(particles_);
}

void DrawBuffer::write(std::byte* memory, const LiveScene& live, const Shot& shot, CullJob job) {
  const auto bodies = static_cast<int>(live.scene.bodies.size());
  auto* instances = reinterpret_cast<Instance*>(memory + instances_.start);
  if (bodies > 0 && shot.poses) {
    std::vector<Instance> poses = *shot.poses;
    poses.resize(bodies);
    culler_->memory().copy(instances, poses.data(), instances_.size);
  } else if (bodies > 0) {
    live.simulation->instruments().write_tinted(instances, shot.blend, shot.overlay.tint);
  }
  auto* particles = reinterpret_cast<DrawnParticle*>(memory + particles_.start);
  if (particle_count_ > 0 && shot.poses) {
    culler_->memory().copy(particles, shot.particles->particles.data(), particles_.size);
  } else if (particle_count_ > 0) {
    live.simulation->particles().write_drawn(particles, shot.blend, shot.overlay.tint);
  }
  job.instances = {instances, bodies};
  job.output = {reinterpret_cast<int*>(memory), layout_.words()};
  culler_->cull(job);
}

void DrawBuffer::upload(Section section) {
  if (section.size == 0) return;
  on_host_.resize(std::max(on_host_.size(), section.size));
  culler_->memory().copy(on_host_.data(), reinterpret_cast<std::byte*>(staging_.data()) + section.start, section.size);
  glNamedBufferSubData(buffer_.id(), static_cast<GLintptr>(section.start), static_cast<GLsizeiptr>(section.size),
                       on_host_.data());
}

/// Each list has room for every piece, so only the parts in use are copied.
void DrawBuffer::upload_lists() {
  const auto upload_words = [&](int first, int count) { upload({first * sizeof(int), count * sizeof(int)}); };
  upload_words(0, layout_.large_list(0));
  ListHeader& header = copied_header_;
  std::memcpy(&header, on_host_.data(), sizeof(header));
  for (int list = 0; list < large_lists; ++list) upload_words(layout_.large_list(list), header.large[list]);
  for (int view = 0; view < view_count; ++view) {
    const auto& [specks, small] = header.splats[view];
    upload_words(layout_.splat_list(view), specks.pieces);
    upload_words(layout_.splat_list(view + 1) - small.pieces, small.pieces);
  }
}

void DrawBuffer::bind() const {
  const auto bind_section = [&](unsigned binding, Section section) {
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, binding, buffer_.id(), static_cast<GLintptr>(section.start),
                      static_cast<GLsizeiptr>(std::max(section.size, sizeof(Instance))));
  };
  bind_section(list_binding, lists_);
  bind_section(instance_binding, instances_);
  bind_section(particle_binding, particles_);
  glBindBuffer(GL_DRAW_INDIRECT_BUFFER, buffer_.id());
  glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, buffer_.id());
}

}  // namespace topple::app
