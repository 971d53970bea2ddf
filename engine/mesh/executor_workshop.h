// The workshop on an executor: runs a pipeline's steps, from the first that no kept mesh has run.
#pragma once

#include <deque>
#include <string>

#include "engine/compute/profile.h"
#include "engine/io/blame.h"
#include "engine/mesh/array.h"
#include "engine/mesh/catmull_clark.h"
#include "engine/mesh/displacement.h"
#include "engine/mesh/loading.h"
#include "engine/mesh/made_mesh.h"
#include "engine/mesh/sources.h"
#include "engine/mesh/subdivide_edges.h"

namespace topple {
namespace mesh {

/// For any step but a source.
template <class E>
Mesh apply_step(E& run, const Mesh& mesh, const MeshStep& step, std::vector<std::string>& problems) {
  switch (step.op) {
    case MeshOp::array:
      return make_array(run, mesh, step);
    case MeshOp::transform:
      return transform_points(run, mesh, step);
    case MeshOp::adjacency:
      adjacency_of(run, *mesh.topology);
      return mesh;
    case MeshOp::validate:
      problems = validate(run, mesh).problems;
      return mesh;
    case MeshOp::subdivide_edges:
      return subdivide_edges(run, mesh, step.count("points"));
    case MeshOp::catmull_clark:
      return catmull_clark(run, mesh, step.count("levels"));
    case MeshOp::normals:
      return add_normals(run, mesh, step.number("crease_deg"));
    case MeshOp::triangulate:
      return triangulate(run, mesh);
    default:
      return is_selection(step.op) ? select_elements(run, mesh, step) : displace(run, mesh, step);
  }
}

template <class E>
class ExecutorWorkshop final : public Workshop {
 public:
  explicit ExecutorWorkshop(E& run) : run_(run) {}

  std::shared_ptr<MadeMesh> make(const Pipeline& pipeline) override {
    const std::vector<MeshStep>& steps = pipeline->steps;
    Stages stages;
    std::erase_if(made_, [](const auto& made) { return made.expired(); });
    for (const auto& entry : made_) {
      const std::shared_ptr<Made> made = entry.lock();
      const Stages& known = made->stages();
      std::size_t shared = 0;
      while (shared < std::min(known.size(), steps.size()) && known[shared]->step == steps[shared]) ++shared;
      if (shared == steps.size() && shared == known.size()) return keep(made);
      if (shared > stages.size()) stages.assign(known.begin(), known.begin() + static_cast<std::ptrdiff_t>(shared));
    }
    const std::size_t reused = stages.size();
    run_.wait();  // so that the first step's time is its own
    while (stages.size() < steps.size()) {
      const MeshStep& step = steps[stages.size()];
      stages.push_back(blaming(place_of(pipeline, stages.size()),
                               [&] { return run_step(step, stages.empty() ? nullptr : stages.back().get()); }));
    }
    const auto made = std::make_shared<Made>(run_, std::move(stages), reused);
    made_.push_back(made);
    return keep(made);
  }

  void forget() override { lately_.clear(); }
  [[nodiscard]] std::size_t bytes_copied() const override { return run_.bytes_copied(); }

 private:
  using Made = ExecutorMesh<E>;

  /// A slider goes back to where it began before each new value, and undo goes one further.
  static constexpr std::size_t most_kept = 3;

  std::shared_ptr<MadeMesh> keep(const std::shared_ptr<Made>& made) {
    std::erase(lately_, made);
    lately_.push_back(made);
    if (lately_.size() > most_kept) lately_.pop_front();
    return made;
  }

  std::shared_ptr<const Stage> run_step(const MeshStep& step, const Stage* before) {
    const HostClock::time_point start = HostClock::now();
    Stage stage{step};
    if (before == nullptr) {
      stage.mesh = run_source(step, stage.report.problems);
    } else if (before->mesh) {
      stage.mesh = step.enabled ? apply_step(run_, *before->mesh, step, stage.report.problems) : before->mesh;
    }
    run_.wait();
    stage.report.ms = step.enabled ? milliseconds(HostClock::now() - start) : 0;
    if (stage.mesh) stage.report.counts = stage.mesh->counts();
    return std::make_shared<const Stage>(std::move(stage));
  }

  std::optional<Mesh> run_source(const MeshStep& step, std::vector<std::string>& problems) {
    if (step.op == MeshOp::load) return load_model(run_, step, problems);
    if (step.op == MeshOp::grid) return make_grid(run_, step, {});
    if (step.op == MeshOp::box) return make_box(run_, step);
    if (step.op != MeshOp::heights) return make_round(run_, step);
    const HeightMap& image = step.file->image;
    if (image_file_ != step.file) image_ = upload(run_, image.levels);
    image_file_ = step.file;
    return make_grid(run_, step, {image_.span(), image.width, image.height, step.number("height")});
  }

  E& run_;
  std::vector<std::weak_ptr<Made>> made_;
  std::deque<std::shared_ptr<Made>> lately_;
  std::shared_ptr<const StepFile> image_file_;
  Buffer<float> image_{run_};
};

}  // namespace mesh

template <class E>
std::unique_ptr<Workshop> attach_workshop(E& run) {
  return std::make_unique<mesh::ExecutorWorkshop<E>>(run);
}

}  // namespace topple
