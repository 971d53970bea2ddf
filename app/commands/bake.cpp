#include "app/commands/bake.h"

#include <cmath>

#include "engine/models/gltf/write_gltf.h"

namespace topple {

Bake::Bake(Backend& backend, Project project, const std::string& source, const Plan& plan)
    : plan_(plan),
      file_(plan.output),
      project_(std::move(project)),
      simulation_(backend.load(project_.document, plan.run)),
      replay_(project_.document, *simulation_, project_.recording, source) {
  // What was built before the first step is part of the start.
  const Document& document = project_.document;
  start_ = {document.settings, document.ground, document.shapes, document.bodies};
  for (int id = 0; id < std::ssize(document.joints); ++id) {
    if (document.has_joint(id)) start_.joints.push_back(document.joints[id]);
  }
  motion_.add_frame(0, simulation_->states());
}

void Bake::step() {
  const double dt = project_.document.settings.dt;
  replay_.step();
  ++taken_;
  time_ += dt;
  const double frame = std::floor((time_ + dt / 2) * plan_.fps);
  if (frame == frame_ && has_steps_left()) return;
  frame_ = frame;
  motion_.add_frame(static_cast<float>(time_), simulation_->states());
}

void Bake::write() {
  models::write_glb(file_, start_, project_.document, motion_);
  file_.commit();
}

}  // namespace topple
