#pragma once

#include <optional>

#include "app/commands/progress.h"
#include "app/editor/editor.h"
#include "app/render/renderer.h"

namespace topple::app {

/// The editor's scene, drawn only when it has changed, at a quality that this OpenGL can keep up.
class SceneView {
 public:
  explicit SceneView(Backend& backend) : renderer_(backend) {}

  /// Fills `target`. With no `quality` given, software OpenGL gets small drafts until the picture holds still.
  void draw(const Editor& editor, std::optional<Quality> quality, const Canvas& target);
  /// Fills `target` with the last picture that was drawn.
  void repeat(const Canvas& target) const;

  [[nodiscard]] bool is_draft() const { return is_draft_; }
  [[nodiscard]] bool uses_interop() const { return renderer_.uses_interop(); }
  /// How long OpenGL took over a recent picture.
  [[nodiscard]] float draw_ms() const { return draw_ms_; }

 private:
  void redraw(const LiveScene& live, const Shot& shot);

  Renderer renderer_;
  bool software_ = gl::runs_in_software();
  const Canvas* picture_ = nullptr;
  Shot wanted_;
  std::int64_t changes_ = -1;
  bool is_draft_ = false;
  Stopwatch unchanged_;
  gl::Object timer_ = gl::make_query(GL_TIME_ELAPSED);
  bool timer_is_out_ = false;
  float draw_ms_ = 0;
};

}  // namespace topple::app
