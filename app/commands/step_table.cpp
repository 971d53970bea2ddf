#include "app/commands/step_table.h"

#include <fmt/compile.h>

#include "engine/fields/fields.h"
#include "engine/io/csv.h"
#include "engine/particles/forms.h"
#include "engine/particles/particles.h"

namespace topple {
namespace {

/// In the order of StepTable::Of.
constexpr std::array columns{"id,name,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz,asleep", "id,kind,x,y,z,vx,vy,vz",
                             "id,s,v_parallel,mu,latitude_deg,escape_time"};

/// Writes rows that all begin with one step and its time.
class RowWriter {
 public:
  RowWriter(OutputFile& file, int step, double time) : file_(&file) {
    fmt::format_to(fmt::appender(row_), "{},{}", step, time);
    moment_size_ = row_.size();
  }

  template <class... Cells>
  void operator()(const Cells&... cells) {
    row_.resize(moment_size_);
    (add(cells), ...);
    row_.push_back('\n');
    file_->write({row_.data(), row_.size()});
  }

 private:
  void add(const auto& cell) { fmt::format_to(fmt::appender(row_), FMT_COMPILE(",{}"), cell); }

  template <class T>
  void add(const Vector3<T>& cells) {
    for (int axis = 0; axis < 3; ++axis) add(cells[axis]);
  }

  void add(const std::optional<double>& cell) { cell ? add(*cell) : row_.push_back(','); }

  OutputFile* file_;
  fmt::memory_buffer row_;
  std::size_t moment_size_ = 0;
};

void add_bodies(RowWriter& row, const Scene& scene, Simulation& simulation) {
  for (std::size_t id = 0; const BodyState& state : simulation.states()) {
    row(id, csv_field(scene.bodies[id].name), state.position, state.rotation.v, state.rotation.w, state.velocity,
        state.angular_velocity, state.asleep ? 1 : 0);
    ++id;
  }
}

void add_particles(RowWriter& row, Simulation& simulation) {
  for (const ParticleState& particle : simulation.particles().states()) {
    const std::string_view kind = substance_names[static_cast<int>(particle.substance)];
    // A float's digits are half as many, and are all there is to tell unless the scene is far out.
    if (widen(narrow(particle.position)) == particle.position) {
      row(particle.id, kind, narrow(particle.position), particle.velocity);
    } else {
      row(particle.id, kind, particle.position, particle.velocity);
    }
  }
  for (const ChargeState& charge : simulation.fields().charges())
    row(charge.id, std::string_view("charge"), charge.position, charge.velocity);
}

void add_field_line(RowWriter& row, Simulation& simulation) {
  for (int id = 0; const LineParticle& particle : simulation.fields().line_particles())
    row(id++, particle.s, particle.v_parallel, particle.mu, particle.latitude_deg, particle.escape_time);
}

}  // namespace

StepTable::StepTable(Of kind, const std::filesystem::path& path) : kind_(kind), file_(path) {
  file_.write(fmt::format("step,time,{}\n", columns[static_cast<std::size_t>(kind)]));
}

void StepTable::add(int step, const Scene& scene, Simulation& simulation) {
  RowWriter row(file_, step, step * static_cast<double>(scene.settings.dt));
  if (kind_ == Of::bodies) add_bodies(row, scene, simulation);
  if (kind_ == Of::particles) add_particles(row, simulation);
  if (kind_ == Of::field_line) add_field_line(row, simulation);
}

}  // namespace topple
