// A pipeline's result on an executor, with the result of each of its steps.
#pragma once

#include <algorithm>

#include "engine/mesh/collider.h"
#include "engine/mesh/drawing.h"
#include "engine/mesh/step.h"

namespace topple::mesh {

/// What one step left.
struct Stage {
  MeshStep step;
  std::optional<Mesh> mesh;  ///< none from a model whose structure is broken, and after it
  StepReport report;
};

using Stages = std::vector<std::shared_ptr<const Stage>>;

/// Throws InputError past what a tree holds.
void check_collider_size(int triangles);
Polygons polygons_of(const Mesh& mesh);
Polygons triangles_of(const Mesh& mesh, const Buffer<int>& corners);
MeshDetails details_of(const Mesh& mesh, const Adjacency& adjacency);

template <class E>
void place_triangles(E& run, Span<Triangle> from, const Pose& place, int collider, Triangle* triangles,
                     int* colliders) {
  run.for_each("place triangles", {from.size}, [=] TOPPLE_HD(int i) {
    const Triangle triangle = from[i];
    triangles[i] = place * triangle;
    colliders[i] = collider;
  });
}

template <class E>
class ExecutorMesh final : public MadeMesh {
 public:
  ExecutorMesh(E& run, Stages stages, std::size_t reused) : run_(run), stages_(std::move(stages)) {
    for (const auto& stage : stages_) {
      steps_.push_back(stage->report);
      steps_.back().reused = steps_.size() <= reused;
    }
  }

  [[nodiscard]] const Stages& stages() const { return stages_; }
  [[nodiscard]] const std::vector<StepReport>& steps() const override { return steps_; }

  const MeshReport& report() override {
    if (!report_) report_ = mesh() ? validate(run_, *mesh()) : MeshReport{0, steps_.front().problems};
    return *report_;
  }

  Aabb bounds() override {
    if (!bounds_) bounds_ = mesh() ? measure_bounds(run_, mesh()->points->span()) : Aabb{};
    return *bounds_;
  }

  int collider_triangles() override {
    if (!collider_ && mesh()) {
      check_collider_size(triangle_count(mesh()->counts()));
      collider_ = make_collider(run_, {mesh()->points->span(), mesh()->topology->starts.span(), corners().span()});
    }
    return collider_ ? collider_->size() : 0;
  }

  void write_collider(const Pose& place, int collider, Triangle* triangles, int* colliders) override {
    if (collider_triangles() > 0) place_triangles(run_, collider_->span(), place, collider, triangles, colliders);
  }

  DrawnCounts drawn_counts() override {
    if (!mesh()) return {};
    if (!creased_) {
      creased_ = find_creased_corners(run_, *mesh());
      drawn_ = {mesh()->counts().points + creased_->read_total(), triangle_count(mesh()->counts())};
    }
    return drawn_;
  }

  void write_drawn(const DrawnArrays& to) override {
    if (drawn_counts().triangles > 0) draw_mesh(run_, *mesh(), corners().span(), creased_->view(), to);
  }

  void read_drawn(const DrawnArrays& to) override {
    const DrawnCounts counts = drawn_counts();
    const Buffer<DrawnPoint> points(run_, to.points != nullptr ? counts.points : 0, pooled);
    const Buffer<std::uint32_t> indices(run_, to.corners != nullptr ? 3 * counts.triangles : 0, pooled);
    const Buffer<std::uint32_t> marks(run_, to.marks != nullptr ? counts.triangles : 0, pooled);
    write_drawn({points.data(), indices.data(), marks.data()});
    bring(to.points, points);
    bring(to.corners, indices);
    bring(to.marks, marks);
  }

  Polygons read_polygons() override { return mesh() ? polygons_of(*mesh()) : Polygons{}; }
  Polygons read_triangles() override { return mesh() ? triangles_of(*mesh(), corners()) : Polygons{}; }
  MeshDetails read_details() override {
    return mesh() ? details_of(*mesh(), adjacency_of(run_, *mesh()->topology)) : MeshDetails{};
  }

 private:
  [[nodiscard]] const std::optional<Mesh>& mesh() const { return stages_.back()->mesh; }

  const Buffer<int>& corners() {
    if (!corners_) corners_ = cut_faces(run_, *mesh());
    return *corners_;
  }

  template <class T>
  void bring(T* to, const Buffer<T>& from) {
    if (from.size() > 0) run_.copy(to, from.data(), from.size() * sizeof(T));
  }

  E& run_;
  Stages stages_;
  std::vector<StepReport> steps_;
  std::optional<MeshReport> report_;
  std::optional<Aabb> bounds_;
  std::optional<Buffer<int>> corners_;
  std::optional<Buffer<Triangle>> collider_;
  std::optional<Ranks> creased_;
  DrawnCounts drawn_;
};

}  // namespace topple::mesh
