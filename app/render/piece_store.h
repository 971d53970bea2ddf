#pragma once

#include <memory>
#include <vector>

#include "app/render/draw_list.h"
#include "app/render/gl.h"
#include "app/render/live_scene.h"

namespace topple::app {

/// A scene's pieces and triangles in OpenGL's memory, and their bounds in the back end's.
class PieceStore {
 public:
  /// A draw list whose pieces are in the buffers.
  struct Run {
    int first_range = 0;
    std::vector<PieceRange> ranges;
    std::array<Vec3, 2> trends;
    int end_piece = 0;
  };

  explicit PieceStore(Memory& memory) : bounds_(memory), ranges_(memory) {}

  /// To add a few bodies or a ghost, or to take them back, costs nothing for each old body.
  void update(const LiveScene& live, const std::shared_ptr<const Scene>& ghost, const std::vector<DeviceMesh>& meshes,
              Vec3 eye);
  void bind() const;

  [[nodiscard]] std::array<const Run*, 2> runs() const { return {&settled_, &recent_}; }
  [[nodiscard]] Span<const PieceBounds> bounds() const { return {bounds_.data(), recent_.end_piece}; }
  [[nodiscard]] Span<const PieceRange> ranges() const { return ranges_.span(); }
  [[nodiscard]] GLuint points() const { return points_.id(); }
  [[nodiscard]] GLuint corners() const { return corners_.id(); }

 private:
  struct Contents {
    int edition = -1;
    std::size_t bodies = 0;
    std::size_t shapes = 0;
    std::shared_ptr<const Scene> ghost;
    bool operator==(const Contents&) const = default;
  };
  struct WallPiece {
    int body = 0;
    int index = 0;
    PieceBounds bounds;
  };

  void upload(const LiveScene& live, const Contents& contents, bool same_walls);
  void upload_shapes(const Scene& scene, std::size_t known, const Scene* ghost);
  void settle(const LiveScene& live, std::size_t spare_pieces);
  [[nodiscard]] Run upload_run(const DrawList& list, int first_range);
  void hide_walls(std::span<const Wall> walls, Vec3 eye);

  Contents contents_;
  ShapeTable shapes_;
  gl::Object pieces_;
  gl::Object points_;
  gl::Object corners_;
  Buffer<PieceBounds> bounds_;
  Buffer<PieceRange> ranges_;
  int settled_bodies_ = 0;
  std::size_t spare_pieces_ = 0;
  Run settled_;
  Run recent_;  ///< the bodies added since, and the ghost
  std::vector<WallPiece> walls_;
};

}  // namespace topple::app
