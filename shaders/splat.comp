// Draws pieces that are small on the screen, with a thread or a team of threads for each.
#include "aim.glsl"
#include "splat_triangles.glsl"

layout(local_size_x = 64) in;
layout(location = 3) uniform ivec3 list;  // where its count lies, where its first piece lies, and the step to the next
layout(std430, binding = 6) readonly buffer Lists { int lists[]; };

void draw_piece(int index, int lane) {
  Piece piece = pieces[index];
  Instance placed = place(piece, view);
  if (shows_triangles(piece, placed)) {
    draw_triangles(index, piece, placed, lane);
    return;
  }
  Outline outline = outline_of(piece, placed);
  Aim aim = aim_at(piece, placed);
  for (int turn = lane; turn < outline.area.size.x * outline.area.size.y; turn += team) {
    ivec2 pixel = pixel_in(outline.area, turn);
    uint there = imageLoad(depth_bits, pixel).r;
    if (there > floatBitsToUint(outline.nearest)) continue;
    float depth = depth_along(aim, pixel);
    if (depth > 0) splat_pixel(pixel, depth, there, splat_flag | uint(index + 1));
  }
}

void main() {
  int thread = int(gl_GlobalInvocationID.x);
  int teams = int(gl_NumWorkGroups.x * gl_WorkGroupSize.x) / team;
  for (int turn = thread / team; turn < lists[list.x]; turn += teams) draw_piece(lists[list.y + list.z * turn], thread % team);
}
