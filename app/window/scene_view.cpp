#include "app/window/scene_view.h"

#include <algorithm>
#include <cmath>

namespace topple::app {
namespace {

constexpr double draft_pixels = 400'000;
constexpr double ms_before_refining = 700;

Shot as_draft(Shot shot) {
  const double shrink = std::min(std::sqrt(draft_pixels / shot.size.width / shot.size.height), 1.0);
  shot.size = {static_cast<int>(std::ceil(shot.size.width * shrink)),
               static_cast<int>(std::ceil(shot.size.height * shrink))};
  shot.quality = Quality::draft;
  return shot;
}

}  // namespace

void SceneView::draw(const Editor& editor, std::optional<Quality> quality, const Canvas& target) {
  const Shot wanted{editor.camera, target.size(), quality.value_or(Quality::good), editor.playback.blend(),
                    std::nullopt};
  const bool changed = wanted != wanted_ || editor.changes() != changes_;
  if (changed) unchanged_ = {};
  const bool in_flux = changed || editor.playback.playing() || wanted.ghost || unchanged_.ms() < ms_before_refining;
  const bool draft = !quality && software_ && (changed || is_draft_) && in_flux;
  if (changed || draft != is_draft_) {
    wanted_ = wanted;
    changes_ = editor.changes();
    is_draft_ = draft;
    redraw(editor.live(), draft ? as_draft(wanted) : wanted);
  }
  repeat(target);
}

void SceneView::repeat(const Canvas& target) const {
  if (picture_ != nullptr) picture_->copy_to(target.framebuffer(), target.size());
}

void SceneView::redraw(const LiveScene& live, const Shot& shot) {
  // The answer is read only once it is there, so that timing never makes the host wait.
  GLuint64 nanoseconds = 0;
  if (timer_is_out_) glGetQueryObjectui64v(timer_.id(), GL_QUERY_RESULT_NO_WAIT, &nanoseconds);
  if (nanoseconds > 0) {
    draw_ms_ += (static_cast<float>(nanoseconds) / 1e6F - draw_ms_) * 0.2F;
    timer_is_out_ = false;
  }
  renderer_.prepare(live, shot);
  const bool timed = !std::exchange(timer_is_out_, true);
  if (timed) glBeginQuery(GL_TIME_ELAPSED, timer_.id());
  picture_ = &renderer_.draw_prepared();
  if (timed) glEndQuery(GL_TIME_ELAPSED);
}

}  // namespace topple::app
