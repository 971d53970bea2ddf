#include "engine/scene/generators/layout.h"

namespace topple {

Position turned(Position point, double angle) {
  const SinCos turn = sin_cos(angle);
  return {point.x * turn.cos + point.z * turn.sin, point.y, point.z * turn.cos - point.x * turn.sin};
}

Layout moved(Layout layout, Position shift, double heading) {
  for (LaidPiece& piece : layout) {
    piece.position = turned(piece.position, heading) + shift;
    piece.rotation = turn_about(up, heading) * piece.rotation;
  }
  return layout;
}

void append(Layout& layout, const Layout& more) { layout.insert(layout.end(), more.begin(), more.end()); }

int add_layout(SceneBuilder& builder, const Layout& layout, const Palette& palette, const Body& like) {
  const int first = builder.last_id() + 1;
  for (const LaidPiece& piece : layout) {
    Body& body = builder.add(piece.shape, piece.position, like);
    body.start.rotation = piece.rotation;
    body.colour = paint(palette, piece.along, builder.last_id());
  }
  return first;
}

}  // namespace topple
