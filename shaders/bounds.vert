// Draws the three faces of each primitive's box that are turned to the viewer, from seven corners.

layout(location = 0) uniform int view;
layout(location = 1) uniform ivec3 batch;  // the first piece to draw, the step to the next, and how many
layout(location = 2) uniform int pieces_per_instance;

layout(location = 0) flat out uvec2 ids;

const vec4 nowhere = vec4(2, 2, 0, 1);

// The far shadow map is read only outside the near one, so it can do without the bodies that lie well inside that.
bool near_map_holds(vec3 centre, float radius) {
  vec3 point = centre + views[far_shadow_view].origin - views[near_shadow_view].origin;
  vec2 screen = abs((views[near_shadow_view].to_clip * vec4(point, 1)).xy);
  return max(screen.x, screen.y) + radius / length(views[near_shadow_view].right) < 0.75;
}

void main() {
  gl_Position = nowhere;
  ids = uvec2(no_piece);
  int turn = gl_InstanceID * pieces_per_instance + gl_VertexID / 8;
  if (turn >= batch.z) return;

  Piece piece = pieces[batch.x + batch.y * turn];
  Instance placed = place(piece, view);
  if (is_parked(placed) || (piece.hidden_in >> view & 1u) != 0u) return;
  if (view == far_shadow_view && near_map_holds(placed.position, length(piece.half_size))) return;

  ids = uvec2(piece.index, 0);
  int corner = gl_VertexID % 8;
  vec3 side = vec3(corner & 1, corner >> 1 & 1, corner >> 2) * 2 - 1;
  vec3 viewer = unrotate(placed.rotation, view == camera_view ? -placed.position : -views[view].forward);
  if (view == camera_view && greatest(abs(viewer) - piece.half_size) < 2 * views[view].near) {
    // From inside its box, a rounded shape may be anywhere on the screen. The top face covers that.
    if (piece.kind != box_kind) gl_Position = side.z > 0 ? vec4(side.xy, 1, 1) : vec4(1, 1, 1, 1);
    return;
  }
  vec3 local = piece.half_size * side * (step(0.0, viewer) * 2 - 1);
  gl_Position = views[view].to_clip * vec4(placed.position + rotate(placed.rotation, local), 1);
}
