// Shades the nearest clear body in each pixel, over a copy of the picture of all else.
#include "scene.glsl"
#include "surfaces.glsl"
#include "refraction.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 7) uniform sampler2D glass_depths;
layout(binding = 0, rgba16f) writeonly uniform image2D picture;

// Follows a ray from where it enters a piece to where it leaves, and gives the length of its way. A hull is taken for
// a thick pane, and a mesh for a thin one.
float pass_through(uint id, inout Ray ray, vec3 normal, float refraction) {
  Piece piece = piece_of(id);
  vec3 inside = refract(ray.direction, normal, 1 / refraction);
  if (piece.kind == polyhedron_kind) {
    float thickness = is_shell(piece) ? 0.0 : least(piece.half_size);
    ray = Ray(ray.origin + thickness * inside, normalize(ray.direction + (is_shell(piece) ? 0.03 : 0.3) * inside));
    return thickness;
  }
  Instance placed = place(piece, camera_view);
  Ray local = into(placed, Ray(ray.origin, inside));
  float far = 2.5 * length(piece.half_size), way = 0;
  for (int bounce = 0; bounce < 4; ++bounce) {
    Ray back = Ray(local.origin + far * local.direction, -local.direction);
    float stretch = max(far - enter_primitive(piece.kind, back, piece.half_size), 0.0);
    local.origin += stretch * local.direction;
    way += stretch;
    vec3 outward = primitive_form(piece.kind, local.origin, piece.half_size, bevel_width(piece.half_size, body_size)).normal;
    vec3 leaving = refract(local.direction, -outward, refraction);
    bool leaves = dot(leaving, leaving) > 0;
    local.direction = leaves ? leaving : reflect(local.direction, outward);
    if (leaves) break;
  }
  ray = Ray(placed.position + rotate(placed.rotation, local.origin), rotate(placed.rotation, local.direction));
  return way;
}

vec4 shade_sample(ivec2 pixel, uvec2 own, int index, int count) {
  vec2 offset = sample_offset(index, count);
  Ray ray = ray_through(pixel + 0.5 + offset, camera_view);
  Hit hit;
  if (draft || !trace(pixel, own, offset, ray, hit)) {
    ray = ray_through(pixel + 0.5, camera_view);
    hit = Hit(own, distance_at_depth(texelFetch(glass_depths, pixel, 0).r, ray), pixel);
  }
  if (hit.along >= min(distance_to_body(pixel, ray), distance_to_ground(ray))) return texelFetch(backdrop, pixel, 0);

  Surface surface = body_surface(hit.ids, ray, hit.along);
  Ray onward = Ray(hit.along * ray.direction, ray.direction);
  float sun = rough_sun_at(onward.origin, surface.facing);
  float way = pass_through(hit.ids.x, onward, surface.normal, surface.coat.refraction);
  float usual_way = 2 * pattern_size(piece_of(hit.ids.x).half_size);
  vec3 tint = pow(max(surface.coat.albedo, 1e-3), vec3(min(0.15 + 0.7 * way / usual_way, 2.0)));
  vec3 through = 0.98 * tint * seen_along(onward, pixel, pixel_of(hit.along * ray.direction), surface.coat.roughness);
  vec3 colour = lit_colour(surface.coat, surface.normal, ray, hit.along, sun, 1.0, through, vec4(0)) * mix(surface.seam, 1.0, 0.4);
  return vec4(in_haze(colour, ray.direction, hit.along), 1);
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (pixel != on_screen(pixel) || !has_pieces_around(pixel)) return;
  uvec2 own = ids_at(pixel);
  int count = draft ? 1 : samples;
  vec4 sum = vec4(0);
  float total = 0;
  for (int index = 0; index < count; ++index) {
    vec4 colour = shade_sample(pixel, own, index, count);
    float weight = sample_weight(colour.rgb);
    sum += weight * colour;
    total += weight;
  }
  imageStore(picture, pixel, sum / total);
}
