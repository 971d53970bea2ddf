#pragma once

#include "app/render/kernel_buffer.h"
#include "app/render/layer.h"
#include "engine/mesh/workshop.h"

namespace topple::app {

/// A pipeline's mesh in OpenGL's buffers. Kernels write them in place if they can; otherwise they are copied.
class DrawnMesh {
 public:
  DrawnMesh(Backend& backend, bool with_marks) : backend_(&backend), with_marks_(with_marks) {}

  /// Does nothing, and returns false, if that is what it holds already.
  bool show(Workshop& workshop, const Pipeline& pipeline);

  /// With no shape and no revision.
  [[nodiscard]] DeviceMesh mesh() const;
  [[nodiscard]] GLuint marks() const { return marks_.id(); }

 private:
  Backend* backend_;
  bool with_marks_;
  Pipeline shown_;
  DrawnCounts counts_;
  Aabb bounds_;
  KernelBuffer points_{GL_STATIC_DRAW};
  KernelBuffer corners_{GL_STATIC_DRAW};
  KernelBuffer marks_{GL_STATIC_DRAW};
};

}  // namespace topple::app
