#include "app/window/scene_view.h"

#include <algorithm>
#include <cmath>

namespace topple::app {
namespace {

constexpr double draft_pixels = 400'000;
constexpr double ms_before_refining = 700;
constexpr double ms_for_thumbnails = 12;

Shot as_draft(Shot shot) {
  const double shrink = std::min(std::sqrt(draft_pixels / shot.size.width / shot.size.height), 1.0);
  shot.size = {static_cast<int>(std::ceil(shot.size.width * shrink)),
               static_cast<int>(std::ceil(shot.size.height * shrink))};
  shot.quality = Quality::draft;
  return shot;
}

}  // namespace

void SceneView::draw(const Editor& editor, Shot wanted, std::optional<Quality> quality, FrameTimer& timer) {
  wanted.quality = quality.value_or(Quality::good);
  const bool changed = wanted != wanted_ || editor.changes() != changes_;
  if (changed) unchanged_ = {};
  const bool in_flux = changed || editor.playback.playing() || wanted.ghost || editor.in_gesture() ||
                       unchanged_.ms() < ms_before_refining;
  const bool draft = !quality && software_ && (changed || is_draft_) && in_flux;
  if (!changed && draft == is_draft_) return;
  wanted_ = wanted;
  changes_ = editor.changes();
  is_draft_ = draft;
  timer.both(uses_interop() ? "interop" : "copy poses");
  renderer_.prepare(editor.live(), draft ? as_draft(wanted) : wanted);
  timer.cpu("draw");
  picture_ = &renderer_.draw_prepared([&](std::string_view pass) { timer.opengl(pass); });
}

void SceneView::draw_thumbnails(Thumbnails& thumbnails) {
  // In software, drawing the scene again afterwards costs more than several thumbnails.
  for (const Stopwatch spent; thumbnails.any_waiting() && spent.ms() < ms_for_thumbnails * (software_ ? 15 : 1);) {
    changes_ = -1;
    thumbnails.draw_next(renderer_);
  }
}

}  // namespace topple::app
