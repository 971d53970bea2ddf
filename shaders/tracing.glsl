// Finds what each sample of a pixel sees. It is traced against the pieces seen at the four nearest pixel centres,
// which gives the edges of multisampling without its cost to the rasteriser.
#include "shapes.glsl"
#include "particles.glsl"
#include "triangles.glsl"

layout(binding = 0) uniform usampler2D piece_ids;
layout(binding = 1) uniform usampler2D triangle_ids;

struct Hit {
  uvec2 ids;  // piece and triangle
  float along;
  ivec2 pixel;  // one whose centre sees the same piece
};

// As it was drawn: a grain as a ball of the world's, and a distant hull as its box.
Piece piece_of(uint id) {
  if (id >= grain_flag) {
    Particle grain = particles[number_in(id)];
    float depth = dot(grain.position - views[camera_view].origin, views[camera_view].forward);
    vec3 half_size = vec3(drawn_radius(particle_spacing, pixel_at(depth)));
    return Piece(grain.position, the_world, vec4(0, 0, 0, 1), half_size, grain_kind, 0u, 0u, grain.paint, 0u);
  }
  Piece piece = pieces[number_in(id)];
  if ((id & (splat_flag | triangle_flag)) == splat_flag && piece.kind == polyhedron_kind) piece.kind = box_kind;
  return piece;
}

uvec2 ids_at(ivec2 pixel) {
  uint id = texelFetch(piece_ids, pixel, 0).r;
  if ((id & triangle_flag) != 0u) return uvec2(id, pieces[number_in(id)].first_triangle + bitfieldExtract(id, 0, int(triangle_bits)));
  bool has_triangles = id != no_id && id < splat_flag && pieces[number_in(id)].kind == polyhedron_kind;
  return uvec2(id, has_triangles ? texelFetch(triangle_ids, pixel, 0).r : 0);
}

float enter_piece(uvec2 ids, Ray ray) {
  Piece piece = piece_of(ids.x);
  Ray local = into(place(piece, camera_view), ray);
  if (piece.kind != polyhedron_kind) return enter_primitive(piece.kind, local, piece.half_size);
  return enter_triangle(local, corner_of(piece, ids.y, 0).position, corner_of(piece, ids.y, 1).position,
                        corner_of(piece, ids.y, 2).position);
}

// False where the ray slips between the candidates toward something that no pixel centre saw.
bool trace(ivec2 pixel, uvec2 own, vec2 offset, Ray ray, out Hit hit) {
  hit = Hit(uvec2(no_id, 0), miss, pixel);
  bool background = false;
  ivec2 toward = ivec2(sign(offset));
  for (int corner = 0; corner < 4; ++corner) {
    ivec2 other = on_screen(pixel + toward * ivec2(corner & 1, corner >> 1));
    uvec2 ids = corner == 0 ? own : ids_at(other);
    if (ids.x == no_id) {
      if (!background && hit.along == miss) hit.pixel = other;
      background = true;
    } else if (corner == 0 || ids != own) {
      float along = enter_piece(ids, ray);
      if (along > 0 && along < hit.along) hit = Hit(ids, along, other);
    }
  }
  return background || hit.along < miss;
}

// A rank-1 lattice: no two samples share a row or a column.
vec2 sample_offset(int index, int count) {
  const vec2 rotated_grid[4] = {vec2(1, 3), vec2(3, -1), vec2(-1, -3), vec2(-3, 1)};
  return count == 4 ? rotated_grid[index] / 8 : (vec2(index, index * 3 % count) + 0.5) / count - 0.5;
}

bool has_pieces_around(ivec2 pixel) {
  uint ids = no_id;
  for (int i = 0; i < 9; ++i) ids |= texelFetch(piece_ids, on_screen(pixel + ivec2(i % 3, i / 3) - 1), 0).r;
  return ids != no_id;
}

// Samples are averaged as if they had been tone mapped, or one glint would whiten its whole pixel.
float sample_weight(vec3 colour) { return 1 / (1 + max(greatest(colour) - 0.8, 0.0)); }
