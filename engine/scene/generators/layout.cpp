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

int add_piece(SceneBuilder& builder, const LaidPiece& piece, const Body& like) {
  builder.add(piece.shape, piece.position, like).start.rotation = piece.rotation;
  return builder.last_id();
}

int add_layout(SceneBuilder& builder, const Layout& layout, const Palette& palette, const Body& like) {
  const int first = builder.last_id() + 1;
  for (const LaidPiece& piece : layout) {
    const int id = add_piece(builder, piece, like);
    builder.scene().bodies[id].colour = paint(palette, piece.along, id);
  }
  return first;
}

}  // namespace topple
