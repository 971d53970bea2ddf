// Water and sand on an executor.
#pragma once

#include "engine/fields/fields.h"
#include "engine/particles/blowing.h"
#include "engine/particles/lifting.h"
#include "engine/particles/particle_medium.h"
#include "engine/particles/particle_step.h"
#include "engine/particles/particle_store.h"
#include "engine/particles/particle_tables.h"
#include "engine/particles/readout.h"
#include "engine/particles/search_timing.h"
#include "engine/scene/change.h"
#include "engine/world/read_through.h"

namespace topple {

template <class E>
class ParticleWorld final : public ParticleMedium {
 public:
  ParticleWorld(E& run, const WorldParts& world) : run_(run), simulation_(world.simulation), store_(run, world) {}

  void set(const Scene& scene) override { store_.set(scene); }
  void note_edit() override { store_.fit_world(); }
  [[nodiscard]] bool is_active() const override { return store_.is_active(); }
  bool before_step() override { return store_.before_step(); }

  void record_forces(const WorldView& world) override {
    particle::blow_particles(run_, store_.view(), simulation_.fields().forces());
    particle::move_particles(run_, store_.view(), world);
  }
  void record_motion(const WorldView& world) override { particle::follow_bodies(run_, store_.view(), world); }

  [[nodiscard]] Buffer<Floor> find_floors(const WorldView& world) override {
    Buffer<Floor> floors(run_, slots(), pooled);
    if (slots() > 0) particle::find_floors(run_, store_.view(), world, floors.span());
    return floors;
  }

  void rise_with_floors(const WorldView& world, Span<Floor> floors) override {
    if (floors.size > 0) particle::rise_with_floors(run_, store_.view(), world, floors);
  }

  [[nodiscard]] Word64 hash() override { return survey().hash; }

  [[nodiscard]] std::vector<Table> tables() override {
    return is_active() ? particle::tables_of(run_, store_.view(), slots()) : std::vector<Table>();
  }

  [[nodiscard]] SavedMedium save() override { return store_.save(); }
  void restore(const SavedMedium& saved) override { store_.restore(saved); }

  [[nodiscard]] int slots() const override { return store_.slots(); }
  [[nodiscard]] float spacing() const override { return store_.view().recipe.spacing; }

  void write_drawn(DrawnParticle* destination, float blend, const Tint& tint) override {
    if (slots() > 0) particle::write_drawn(run_, store_.view(), slots(), destination, blend, tint);
  }

  void read_drawn(std::span<DrawnParticle> destination, float blend, const Tint& tint) override {
    simulation_.finish();
    read_through(run_, slots(), destination, [&](DrawnParticle* drawn) { write_drawn(drawn, blend, tint); });
  }

  [[nodiscard]] ParticlePreview preview(int most) override {
    if (slots() == 0) return {};
    simulation_.finish();
    const int count = store_.read_count();
    float scale = 1;
    while (static_cast<float>(count) > static_cast<float>(most) * square(scale) * scale) scale += 0.25F;
    const Buffer<DrawnParticle> drawn(run_, slots(), pooled);
    const Buffer<int> size(run_, 1, pooled);
    size.fill_bytes(0);
    particle::sample(run_, store_.view(), 1 / (square(scale) * scale), {drawn.span(), size.data()});
    return {drawn.read(0, size.read(0)), spacing() * scale};
  }

  [[nodiscard]] std::optional<float> cast_ray(const Ray& ray) override {
    if (slots() == 0) return std::nullopt;
    simulation_.finish();
    Buffer<int> bits(run_, 1, pooled);
    bits.write(0, std::bit_cast<int>(huge));
    particle::cast_ray(run_, store_.view(), ray, bits.data());
    const auto distance = std::bit_cast<float>(bits.read(0));
    return distance < huge ? std::optional(distance) : std::nullopt;
  }

  [[nodiscard]] std::vector<ParticleState> states() override {
    simulation_.finish();
    return store_.read_states();
  }

  [[nodiscard]] ParticleStats stats() override {
    if (!is_active()) return {};
    const particle::Survey all = survey();
    return {all.count, store_.view().recipe.substeps, store_.read_census().stopping_limit,
            std::bit_cast<float>(all.speed_bits),
            3 * static_cast<float>(all.pascals) / static_cast<float>(max(all.count, 1))};
  }

  [[nodiscard]] StepProfile profile_search() override {
    if (slots() == 0) return {};
    simulation_.finish();
    return particle::profile_search(run_, store_.view());
  }

  void set_hand(const Hand& hand) override {
    simulation_.finish();
    store_.set_hand(hand);
  }

  void set_off(const Blast& blast) override {
    simulation_.finish();
    if (slots() > 0)
      particle::blast(run_, store_.view(), narrow(blast.centre - widen(store_.view().origin)), blast.radius,
                      blast.speed);
  }

 private:
  particle::Survey survey() {
    particle::Survey all;
    if (!is_active()) return all;
    simulation_.finish();
    const Buffer<particle::Survey> parts(run_, 256, pooled);
    parts.fill_bytes(0);
    particle::survey(run_, store_.view(), parts.span());
    for (const particle::Survey& part : parts.read()) {
      all = {all.hash + part.hash, all.pascals + part.pascals, all.count + part.count,
             max(all.speed_bits, part.speed_bits)};
    }
    return all;
  }

  E& run_;
  Simulation& simulation_;
  particle::ParticleStore store_;
};

template <class E>
std::unique_ptr<ParticleMedium> attach_particles(E& run, const WorldParts& world) {
  return std::make_unique<ParticleWorld<E>>(run, world);
}

}  // namespace topple
