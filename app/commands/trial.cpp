#include "app/commands/trial.h"

#include <algorithm>
#include <array>

#include "app/commands/command_trial.h"
#include "app/commands/editor_trial.h"
#include "app/commands/frame_bench.h"
#include "app/commands/particle_trial.h"
#include "app/commands/soak_trial.h"
#include "app/commands/trial_scene.h"
#include "app/photo/photo_bench.h"
#include "app/workshop/mesh_bench.h"

namespace topple {
namespace {

constexpr auto all = std::to_array<Trial>({
    {"editor", time_editor, check_trial_scene},
    {"commands", time_commands, check_trial_scene},
    {"meshes", app::time_meshes, app::check_meshes_trial},
    {"frames", time_frames, check_frames},
    {"photo", app::time_photo, app::check_photo_trial},
    {"rays", app::time_rays, app::check_rays_trial},
    {"recording", time_recording, check_frames},
    {"particles", time_particles, check_particle_trial},
    {"soak", run_soak, check_soak},
});

}  // namespace

std::span<const Trial> trials() { return all; }

const Trial* trial_named(std::string_view source) {
  const auto* found = std::ranges::find(all, source.substr(0, source.find(':')), &Trial::name);
  return found == all.end() ? nullptr : found;
}

}  // namespace topple
