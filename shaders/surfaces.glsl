// What the bodies and the ground look like at a point, before any light falls on them.

// A corner's w is 1 where the side opposite it is a true edge of the shape.
layout(std430, binding = 2) readonly buffer Points { vec4 points[]; };
layout(std430, binding = 3) readonly buffer Corners { uint corners[]; };

struct Surface {
  vec3 normal;
  vec3 albedo;
  float gloss;
  vec3 glow;
};

// The shape of a surface near a point, in the piece's frame.
struct Form {
  vec3 normal;
  vec3 beyond;  // the normal of the face across the nearest edge, where that is known
  float edge;   // the distance to that edge
  float paint;  // 1 on the marking that shows a round body's spin
};

vec4 corner_of(uint triangle, uint corner) { return points[corners[3 * triangle + corner]]; }

Form box_form(vec3 point, vec3 half_size) {
  vec3 depth = half_size - abs(point);
  vec3 face = step(depth, vec3(least(depth)));
  vec3 others = depth + face * greatest(half_size) * 4;
  vec3 side = step(0.0, point) * 2 - 1;
  return Form(normalize(face * side), step(others, vec3(least(others))) * side, least(others), 0);
}

// Alternate quarters about the axis, with a border one pixel soft.
float quarters(vec2 across, float pixel) {
  vec2 side = clamp(2 * across / pixel, -1.0, 1.0);
  return side.x * side.y;
}

Form capsule_form(vec3 point, vec3 half_size, float pixel) {
  float shaft = half_size.y - half_size.x;
  vec3 normal = normalize(point - vec3(0, clamp(point.y, -shaft, shaft), 0));
  float hemisphere = shaft > 0 ? 1 : clamp(2 * point.y / pixel, -1.0, 1.0);
  return Form(normal, normal, miss, 0.5 + 0.5 * quarters(point.xz, pixel) * hemisphere);
}

Form cylinder_form(vec3 point, vec3 half_size, float pixel) {
  vec3 outward = normalize(not_zero(vec3(point.x, 0, point.z)));
  vec3 cap = vec3(0, point.y < 0 ? -1 : 1, 0);
  float to_side = half_size.x - length(point.xz);
  float to_cap = half_size.y - abs(point.y);
  float paint = 0.5 + 0.5 * quarters(point.xz, pixel);
  if (to_cap < to_side) return Form(cap, outward, to_side, paint);
  return Form(outward, cap, to_cap, paint);
}

float distance_to_side(vec3 point, vec4 opposite, vec4 from, vec4 to) {
  return opposite.w > 0 ? length(cross(point - from.xyz, normalize(to.xyz - from.xyz))) : miss;
}

Form triangle_form(vec3 point, vec3 direction, uint triangle) {
  vec4 a = corner_of(triangle, 0), b = corner_of(triangle, 1), c = corner_of(triangle, 2);
  vec3 normal = normalize(cross(normalize(b.xyz - a.xyz), normalize(c.xyz - a.xyz)));
  normal = faceforward(normal, direction, normal);
  vec3 edges = vec3(distance_to_side(point, a, b, c), distance_to_side(point, b, c, a),
                    distance_to_side(point, c, a, b));
  return Form(normal, normal, least(edges), 0);
}

// From -1 to 1, and unrelated between neighbours.
float scatter(int body) {
  uint bits = uint(body) * 0x9E3779B1u;
  return float((bits ^ bits >> 15) * 0x85EBCA6Bu >> 8) / 8388608 - 1;
}

// `pixel` is the width of a pixel at the point, in metres.
Surface body_surface(uvec2 ids, Ray ray, float along, float pixel) {
  Piece piece = pieces[ids.x];
  Instance placed = place(piece, camera_view);
  Ray local = into(placed, ray);
  vec3 point = local.origin + along * local.direction;
  Form form;
  if (piece.kind == box_kind) form = box_form(point, piece.half_size);
  else if (piece.kind == capsule_kind) form = capsule_form(point, piece.half_size, pixel);
  else if (piece.kind == cylinder_kind) form = cylinder_form(point, piece.half_size, pixel);
  else form = triangle_form(point, local.direction, ids.y);

  // The seam is never under a pixel wide, but fades before it would swallow a distant block.
  float thickness = least(piece.half_size);
  float bevel = min(0.07 * thickness, 0.05 * body_size);
  float seam = (1 - smoothstep(0.0, max(0.8 * bevel, 1.1 * pixel), form.edge)) *
               smoothstep(0.3, 3.0, thickness / pixel);
  float rounding = 1 - smoothstep(0.0, 1.6 * bevel, form.edge);
  vec3 normal = rotate(placed.rotation, normalize(form.normal + 0.8 * rounding * form.beyond));

  vec3 colour = pow(unpackUnorm4x8(placed.colour).bgr, vec3(2.2));
  if (piece.body == ghost_body) return Surface(normal, 0.4 * colour, 0, mix(0.6 * colour, vec3(2), 0.5 * seam));
  vec3 marking = greatest(colour) > 0.2 ? 0.5 * colour : 2 * colour + 0.05;
  colour = mix(colour, marking, form.paint) * (1 + 0.07 * scatter(piece.body)) * (1 - 0.62 * seam);
  return Surface(normal, colour, piece.kind == capsule_kind ? 1 : 0.3, vec3(0));
}

float grid_lines(vec2 point, vec2 pixel, float cell) {
  vec2 gap = abs(fract(point / cell + 0.5) - 0.5) * cell / pixel;
  vec2 ink = clamp(1.1 - gap, 0.0, 1.0) * smoothstep(3.0, 24.0, cell / pixel);
  return max(ink.x, ink.y);
}

// Three grids a decade apart. As the camera draws back, each takes over the strength of the finer one.
Surface ground_surface(Ray ray, float along, float pixel) {
  vec2 point = views[camera_view].origin.xz + along * ray.direction.xz;
  vec2 stretched = pixel * sqrt(1 + ray.direction.xz * ray.direction.xz / (ray.direction.y * ray.direction.y));
  float decade = log(focus_distance / 12) / log(10.0);
  float cell = pow(10.0, floor(decade));
  float fade = 1 - fract(decade);
  float ink = greatest(vec3(0.5 * fade * grid_lines(point, stretched, cell),
                            (0.5 + 0.5 * fade) * grid_lines(point, stretched, 10 * cell),
                            grid_lines(point, stretched, 100 * cell)));
  return Surface(vec3(0, 1, 0), vec3(0.33, 0.345, 0.365) * (1 - 0.36 * ink), 0, vec3(0));
}
