// A stand-in for a GPU, which runs on the CPU and fails at a chosen call.
#pragma once

#include <gtest/gtest.h>

#include <atomic>
#include <limits>
#include <utility>

#include "app/render/gl.h"
#include "engine/breakdown.h"
#include "engine/world/world_view.h"

namespace topple::app {

class Fuse {
 public:
  enum class Failure : std::uint8_t { gpu_memory, gpu_lost, host_memory };

  /// Counting from 1. A GPU that is lost fails at every later call too.
  void blow_at(int call, Failure failure) {
    failure_ = failure;
    fatal_call_ = calls_ + call;
  }
  [[nodiscard]] int calls() const { return calls_; }
  [[nodiscard]] int blows() const { return blows_; }

  void call() {
    if (++calls_ < fatal_call_) return;
    if (failure_ != Failure::gpu_lost) fatal_call_ = never;
    ++blows_;
    if (failure_ == Failure::host_memory) throw std::bad_alloc();
    if (failure_ == Failure::gpu_lost) throw GpuFailure(GpuFailure::Kind::lost, "the stand-in has been lost");
    throw GpuFailure(GpuFailure::Kind::out_of_memory, "the stand-in ran out of memory");
  }

 private:
  static constexpr int never = std::numeric_limits<int>::max();

  std::atomic<int> calls_ = 0;
  std::atomic<int> fatal_call_ = never;
  std::atomic<int> blows_ = 0;
  std::atomic<Failure> failure_ = Failure::gpu_memory;
};

/// A real one may be half changed by its failure, so any later call to this one fails the test.
class FailingSimulation final : public Simulation {
 public:
  FailingSimulation(std::unique_ptr<Simulation> real, Fuse& fuse) : real_(std::move(real)), fuse_(&fuse) {}

  void step() override { real().step(); }
  void finish() override { real().finish(); }
  StepStats stats() override { return real().stats(); }
  std::vector<StepProfile> take_profiles() override { return real().take_profiles(); }
  std::vector<BodyState> states() override { return real().states(); }
  BodyState state(int id) override { return real().state(id); }
  std::vector<bool> broken_joints() override { return real().broken_joints(); }
  std::uint64_t hash() override { return real().hash(); }
  std::optional<RayHit> cast_ray(const Ray& ray) override { return real().cast_ray(ray); }
  void write_instances(Instance* to, float blend) override { real().write_instances(to, blend); }
  void read_instances(std::span<Instance> to, float blend) override { real().read_instances(to, blend); }
  void set_timing(TimerLevel timers, LaunchMode launch) override { real().set_timing(timers, launch); }
  void set_settings(const Settings& settings) override { real().set_settings(settings); }
  void set_media(const Scene& scene) override { real().set_media(scene); }
  void extend(const Scene& scene) override { real().extend(scene); }
  void set_bodies(std::span<const int> ids, std::span<const Body> bodies) override { real().set_bodies(ids, bodies); }
  void enable_joints(std::span<const int> ids, bool enabled) override { real().enable_joints(ids, enabled); }
  Snapshot snapshot() override { return real().snapshot(); }
  void restore(const Snapshot& snapshot) override { real().restore(snapshot); }
  void grab(int id, Position point) override { real().grab(id, point); }
  void move_grab(Position target) override { real().move_grab(target); }
  void release_grab() override { real().release_grab(); }
  Particles& particles() override { return real().particles(); }
  Fields& fields() override { return real().fields(); }
  Workshop& workshop() override { return real().workshop(); }
  WorldView view() override { return real().view(); }
  Instruments& instruments() override { return real().instruments(); }

 private:
  Simulation& real() {
    EXPECT_FALSE(std::exchange(has_failed_, true)) << "a simulation was used after it had failed";
    fuse_->call();
    has_failed_ = false;
    return *real_;
  }

  std::unique_ptr<Simulation> real_;
  Fuse* fuse_;
  bool has_failed_ = false;
};

/// Shares a buffer as a GPU would, by OpenGL's own mapping.
class FailingBuffer final : public SharedBuffer {
 public:
  FailingBuffer(GLuint buffer, Fuse& fuse) : buffer_(buffer), fuse_(&fuse) {}

  void* map() override {
    fuse_->call();
    return glMapNamedBuffer(buffer_, GL_READ_WRITE);
  }
  void unmap() override {
    glUnmapNamedBuffer(buffer_);
    fuse_->call();
  }

 private:
  GLuint buffer_;
  Fuse* fuse_;
};

class FailingBackend final : public Backend {
 public:
  explicit FailingBackend(Fuse& fuse) : fuse_(&fuse) {}

  [[nodiscard]] std::string name() const override { return "cuda"; }
  [[nodiscard]] std::string description() const override { return "a stand-in"; }
  std::unique_ptr<Simulation> load(const Scene& scene, const RunOptions& options) override {
    fuse_->call();
    return std::make_unique<FailingSimulation>(real_->load(scene, options), *fuse_);
  }
  std::unique_ptr<SharedBuffer> share(unsigned buffer) override {
    fuse_->call();
    return std::make_unique<FailingBuffer>(buffer, *fuse_);
  }
  Toolkit& toolkit() override {
    fuse_->call();
    return real_->toolkit();
  }

 private:
  std::unique_ptr<Backend> real_ = open_cpu_backend(1);
  Fuse* fuse_;
};

}  // namespace topple::app
