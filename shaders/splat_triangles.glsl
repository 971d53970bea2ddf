// Draws a hull or a mesh that has few triangles and is small on the screen. Each thread fills triangles of its own.
#include "triangles.glsl"

// In pixels. A smaller one is drawn as its box.
const float shapeless_radius = 1.5;

float divisor_at(vec3 point) { return views[view].parallel > 0 ? 1.0 : dot(point, views[view].forward); }

bool shows_triangles(Piece piece, Instance placed) {
  float pixel = divisor_at(placed.position) * 2 * length(views[view].up) / views[view].height;
  return few_triangles_of(piece) > 0 && length(piece.half_size) > shapeless_radius * pixel;
}

// To a place in the whole picture, so that tiles agree, and a depth. Neighbours get the same bits for a shared corner.
vec3 project(Instance placed, vec3 local) {
  precise vec3 point = placed.position + rotate(placed.rotation, local);
  vec3 right = views[view].right, up = views[view].up;
  precise vec2 screen = vec2(dot(point, right) / dot(right, right), dot(point, up) / dot(up, up)) / divisor_at(point);
  precise vec2 place = (0.5 + 0.5 * screen) * vec2(views[view].width, views[view].height);
  return vec3(place, views[view].parallel > 0 ? (views[view].to_clip * vec4(point, 1)).z : views[view].near / divisor_at(point));
}

// Exactly the opposite for the triangle on the other side of an edge, so there are no cracks.
float turn_between(vec2 a, vec2 b) {
  precise float turn = a.x * b.y - a.y * b.x;
  return turn;
}

void fill(vec3 a, vec3 b, vec3 c, uint id) {
  ivec2 corner = views[view].corner;
  ivec2 first = max(ivec2(ceil(min(a.xy, min(b.xy, c.xy)) - 0.5)) - corner, 0);
  ivec2 last = min(ivec2(floor(max(a.xy, max(b.xy, c.xy)) - 0.5)) - corner, views[view].size - 1);
  for (ivec2 pixel = first; pixel.y <= last.y && first.x <= last.x;) {
    vec2 centre = vec2(pixel + corner) + 0.5;
    precise vec2 to_a = a.xy - centre, to_b = b.xy - centre, to_c = c.xy - centre;
    vec3 weights = vec3(turn_between(to_b, to_c), turn_between(to_c, to_a), turn_between(to_a, to_b));
    float total = weights.x + weights.y + weights.z;
    if (least(weights) >= 0 && total > 0)
      splat_pixel(pixel, dot(weights, vec3(a.z, b.z, c.z)) / total, imageLoad(depth_bits, pixel).r, id);
    pixel = pixel.x < last.x ? pixel + ivec2(1, 0) : ivec2(first.x, pixel.y + 1);
  }
}

void draw_triangles(int index, Piece piece, Instance placed, int lane) {
  // The sign of a front's area on the screen.
  float front = -dot(cross(views[view].right, views[view].up), views[view].forward);
  for (int own = lane; own < few_triangles_of(piece); own += team) {
    uint triangle = piece.first_triangle + uint(own);
    vec3 a = project(placed, corner_of(piece, triangle, 0u).position);
    vec3 b = project(placed, corner_of(piece, triangle, 1u).position);
    vec3 c = project(placed, corner_of(piece, triangle, 2u).position);
    float area = turn_between(b.xy - a.xy, c.xy - a.xy);
    if (area * front < 0 && !is_shell(piece)) continue;
    fill(a, area > 0 ? b : c, area > 0 ? c : b, splat_flag | triangle_flag | uint(index + 1) << triangle_bits | uint(own));
  }
}
