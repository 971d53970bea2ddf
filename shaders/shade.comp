// Turns the rasterised ids into the picture. Each sample of a pixel is traced against the pieces seen at the four
// nearest pixel centres, which gives the edges of multisampling without its cost to the rasteriser.

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform usampler2D piece_ids;
layout(binding = 1) uniform usampler2D triangle_ids;
layout(binding = 0, rgba8) writeonly uniform image2D picture;

layout(std430, binding = 5) readonly buffer Selection { uint selection_bits[]; };

const vec3 selection_colour = vec3(1.0, 0.36, 0.02);

struct Hit {
  uvec2 ids;  // piece and triangle
  float along;
};

uvec2 ids_at(ivec2 pixel) {
  uint piece = texelFetch(piece_ids, pixel, 0).r;
  bool has_triangles = piece != no_piece && pieces[piece].kind == polyhedron_kind;
  return uvec2(piece, has_triangles ? texelFetch(triangle_ids, pixel, 0).r : 0);
}

float enter_piece(uvec2 ids, Ray ray) {
  Piece piece = pieces[ids.x];
  Ray local = into(place(piece, camera_view), ray);
  if (piece.kind == box_kind) return enter_box(local, piece.half_size);
  if (piece.kind != polyhedron_kind) return enter_rounded(piece.kind, local, piece.half_size);
  return enter_triangle(local, corner_of(ids.y, 0).xyz, corner_of(ids.y, 1).xyz, corner_of(ids.y, 2).xyz);
}

// False where the ray slips between the candidates toward something that no pixel centre saw.
bool trace(ivec2 pixel, uvec2 own, vec2 offset, Ray ray, out Hit hit) {
  hit = Hit(uvec2(no_piece, 0), miss);
  bool background = false;
  ivec2 toward = ivec2(sign(offset));
  for (int corner = 0; corner < 4; ++corner) {
    uvec2 ids = corner == 0 ? own : ids_at(on_screen(pixel + toward * ivec2(corner & 1, corner >> 1)));
    if (ids.x == no_piece) {
      background = true;
    } else if (corner == 0 || ids != own) {
      float along = enter_piece(ids, ray);
      if (along > 0 && along < hit.along) hit = Hit(ids, along);
    }
  }
  return background || hit.along < miss;
}

// A rank-1 lattice: no two samples share a row or a column.
vec2 sample_offset(int index) {
  const vec2 rotated_grid[4] = {vec2(1, 3), vec2(3, -1), vec2(-1, -3), vec2(-3, 1)};
  return samples == 4 ? rotated_grid[index] / 8 : (vec2(index, index * 3 % samples) + 0.5) / samples - 0.5;
}

vec3 shade_sample(ivec2 pixel, uvec2 own, int index) {
  vec2 offset = sample_offset(index);
  Ray ray = ray_through(pixel + 0.5 + offset, camera_view);
  Hit hit;
  if (draft || !trace(pixel, own, offset, ray, hit)) {
    ray = ray_through(pixel + 0.5, camera_view);
    hit = Hit(own, distance_to_body(pixel, ray));
  }
  float along = min(hit.along, distance_to_ground(ray));
  if (along == miss) return sky(ray.direction);
  float pixel_size = along * 2 * length(views[camera_view].up) / views[camera_view].height;
  Surface surface;
  if (along < hit.along) surface = ground_surface(ray, along, pixel_size);
  else surface = body_surface(hit.ids, ray, along, pixel_size);
  return light(surface, ray, along, pixel, pixel_size, index);
}

float selected_at(ivec2 pixel) {
  uint piece = texelFetch(piece_ids, on_screen(pixel), 0).r;
  if (piece == no_piece) return 0.0;
  int body = pieces[piece].body;
  return float(selection_bits[body >> 5] >> (body & 31) & 1u);
}

// A wash over what is selected, and a solid line around it.
vec3 highlight(ivec2 pixel, vec3 colour) {
  if (selected_at(pixel) > 0) return mix(colour, selection_colour, 0.05);
  float near = 0;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) near += selected_at(pixel + ivec2(x, y) * max(outline_pixels - abs(x * y), 1));
  }
  return mix(colour, selection_colour, min(0.6 * near, 1.0));
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (pixel != on_screen(pixel)) return;
  uvec2 own = ids_at(pixel);
  vec3 sum = vec3(0);
  for (int index = 0; index < (draft ? 1 : samples); ++index) sum += tone_map(shade_sample(pixel, own, index));
  vec3 colour = outline_pixels > 0 ? highlight(pixel, sum / samples) : sum / samples;
  imageStore(picture, pixel, vec4(pow(colour, vec3(1 / 2.2)), 1));
}
