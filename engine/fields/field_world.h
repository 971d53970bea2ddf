// A world's fields and charged particles, on an executor.
#pragma once

#include "engine/fields/body_forces.h"
#include "engine/fields/charge_kernels.h"
#include "engine/fields/field_medium.h"
#include "engine/fields/field_store.h"
#include "engine/fields/glow.h"
#include "engine/fields/solids.h"
#include "engine/world/hashing.h"
#include "engine/world/read_through.h"

namespace topple {

template <class E>
void advance_clock(E& run, FieldClock* clock, float dt) {
  run.for_each("advance clock", {1}, [=] TOPPLE_HD(int) {
    clock->start = clock->end;
    clock->end += dt;
    ++clock->steps;
  });
}

/// Adds the hash of each of the first `count` rows to one of `sums`.
template <class E, class Column>
void hash_rows(E& run, const PackedColumns<Column>& columns, int count, Span<Word64> sums) {
  run.for_each("hash", {count}, [=] TOPPLE_HD(int row) {
    constexpr int width = static_cast<int>(Column::count);
    Hasher hasher(Word64{width} << 32 | static_cast<Word64>(row));
    for (int column = 0; column < width; ++column) hasher.add(columns.get(At<float>{row}, Column{}, column));
    atomic_add(sums[row / 64 % sums.size], hasher.value());
  });
}

template <class E>
class FieldWorld final : public FieldMedium {
 public:
  FieldWorld(E& run, const WorldParts& world) : run_(run), world_(world), store_(run) {}

  void set(const Scene& scene) override {
    const FieldSetup& setup = scene.media.fields;
    if (!is_active() && setup == FieldSetup{}) return;
    const double now = store_.read_clock().end;
    store_.forget_trouble();
    store_.set_fields(setup.fields);
    if (setup.charges != store_.charges->plan().sources) set_charges(setup.charges, now);
    if (setup.lines.empty()) {
      store_.line.reset();
    } else if (!store_.line || !store_.line->adopt(setup.lines.front())) {
      start_line(setup.lines.front(), now);
    }
  }

  [[nodiscard]] bool is_active() const override {
    return store_.has_fields() || store_.charges->plan().count > 0 || store_.line != nullptr;
  }

  void record_forces(const WorldView& world) override {
    run_.stage("fields");
    advance_clock(run_, store_.clock(), dt());
    if (!store_.has_fields() || world.bodies.count() == 1) return;
    run_.for_each("drive bodies", {world.bodies.count()},
                  DriveBodies{world, store_.electromagnetic(), store_.forces(), store_.clock(), store_.oscillates()});
  }

  void record_motion(const WorldView& world) override {
    run_.stage("fields");
    const ChargeStore::Plan& plan = store_.charges->plan();
    const ChargeStep step{store_.charges->view(), store_.electromagnetic(), store_.clock(), dt()};
    const GroundAlone ground{&world.parameters->ground};
    if (plan.count > 0 && world.bodies.count() == 1) {
      move_charges(run_, step, plan, ground);
    } else if (plan.count > 0) {
      const BodyArrays& bodies = world.bodies;
      move_charges(run_, step, plan,
                   GroundAndBodies{ground, world.shapes, bodies.placements, bodies.previous_placements, dt()});
    }
    if (store_.line) advance_line(run_, store_.line->view(), store_.clock(), dt(), store_.line->substeps(dt()));
  }

  [[nodiscard]] Word64 hash() override {
    const ChargeView charges = store_.charges->view();
    if (charges.count == 0 && !store_.line) return 0;
    return sum_of_hashes(run_, [&](Span<Word64> sums) {
      hash_rows(run_, charges.columns, charges.count, sums);
      if (store_.line) hash_rows(run_, store_.line->view().columns, store_.line->view().count, sums);
    });
  }

  [[nodiscard]] std::vector<Table> tables() override { return store_.tables(); }
  [[nodiscard]] SavedMedium save() override { return store_.save(); }
  void restore(const SavedMedium& saved) override { store_.restore(saved); }

  [[nodiscard]] FieldSet forces() const override { return store_.forces(); }
  [[nodiscard]] double time() override { return at_rest().read_clock().end; }
  [[nodiscard]] std::vector<ChargeState> charges() override { return at_rest().charges->read(); }
  [[nodiscard]] std::vector<LineParticle> line_particles() override {
    return at_rest().line ? store_.line->read() : std::vector<LineParticle>();
  }
  [[nodiscard]] std::string trouble() override { return at_rest().trouble(dt()); }

  [[nodiscard]] LineCensus line_census() override {
    LineCensus census;
    if (!at_rest().line) return census;
    const Buffer<LineCensus> parts(run_, 64);
    count_on_line(run_, store_.line->view(), store_.clock(), parts.span());
    for (const LineCensus& part : parts.read()) census += part;
    return census;
  }

  [[nodiscard]] GlowCounts glow_counts() const override {
    const GlowCounts charges = glow_counts_of(store_.charges->view());
    const GlowCounts line = store_.line ? glow_counts_of(store_.line->view()) : GlowCounts{};
    return {charges.dots + line.dots, charges.trail_points + line.trail_points};
  }

  void write_glow(Glow* destination, float blend) override {
    const ChargeView charges = store_.charges->view();
    GlowTarget target{destination, destination + glow_counts().dots, store_.clock(), dt(), blend};
    if (charges.count > 0) light_charges(run_, charges, target);
    if (!store_.line) return;
    target.dots += glow_counts_of(charges).dots;
    target.trails += glow_counts_of(charges).trail_points;
    const FieldLine& line = store_.line->line();
    light_line(run_, LinePicture{store_.line->view(), target, line.position, line.radius});
  }

  void read_glow(std::span<Glow> destination, float blend) override {
    world_.simulation.finish();
    read_through(run_, glow_counts().total(), destination, [&](Glow* glow) { write_glow(glow, blend); });
  }

 private:
  [[nodiscard]] float dt() const { return world_.store.settings().dt; }

  FieldStore& at_rest() {
    world_.simulation.finish();
    return store_;
  }

  void set_charges(const std::vector<ChargeSource>& sources, double now) {
    auto next = std::make_unique<ChargeStore>(run_, sources, store_.charges->plan(), now);
    if (!sources.empty()) place_charges(run_, next->view(), store_.charges->view());
    run_.wait();
    store_.charges = std::move(next);
  }

  void start_line(const FieldLine& line, double now) {
    store_.line.reset();
    store_.line = std::make_unique<LineStore>(run_, line, now);
    Buffer<PopulationRecord> populations(run_);
    populations.append(store_.line->populations());
    place_on_line(run_, store_.line->view(), dipole_of(line), populations.span());
    run_.wait();
  }

  E& run_;
  WorldParts world_;
  FieldStore store_;
};

template <class E>
std::unique_ptr<FieldMedium> attach_fields(E& run, const WorldParts& world) {
  return std::make_unique<FieldWorld<E>>(run, world);
}

}  // namespace topple
