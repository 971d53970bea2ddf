#include "app/commands/state_file.h"

#include <fmt/format.h>

#include "engine/io/csv.h"

namespace topple {

StateFile::StateFile(const std::filesystem::path& path) : file_(path) {
  file_.write("step,time,id,name,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz,asleep\n");
}

void StateFile::add(int step, const Scene& scene, std::span<const BodyState> states) {
  const double time = step * static_cast<double>(scene.settings.dt);
  fmt::memory_buffer row;
  const auto add_vector = [&](auto v) { fmt::format_to(fmt::appender(row), ",{},{},{}", v.x, v.y, v.z); };
  for (std::size_t id = 0; id < states.size(); ++id) {
    const BodyState& state = states[id];
    row.clear();
    fmt::format_to(fmt::appender(row), "{},{},{},{}", step, time, id, csv_field(scene.bodies[id].name));
    add_vector(state.position);
    add_vector(state.rotation.v);
    fmt::format_to(fmt::appender(row), ",{}", state.rotation.w);
    add_vector(state.velocity);
    add_vector(state.angular_velocity);
    fmt::format_to(fmt::appender(row), ",{:d}\n", state.asleep);
    file_.write({row.data(), row.size()});
  }
}

}  // namespace topple
