// What every pass knows: the views, the light, the bodies and their pieces. The layouts mirror
// app/render/shader_data.h.
#include "dialect.glsl"
#include "lighting.glsl"

// Points are taken relative to `origin` before anything else, so that small bodies far from zero keep their shape.
struct View {
  mat4 to_clip;  // greater depth is nearer
  vec3 origin;
  float parallel;  // 1 for the sun, 0 for a camera
  vec3 right;      // as long as half the whole picture is wide: in metres, or at a distance of 1 from a camera
  float width;     // of the whole picture, in pixels
  vec3 up;
  float height;
  vec3 forward;
  float near;
  ivec2 corner;  // of the part of the picture that is being drawn
  ivec2 size;
};

struct Instance {
  vec3 position;
  uint colour;
  vec4 rotation;
};

// One primitive, hull or mesh, posed in its body.
struct Piece {
  vec3 position;
  int body;
  vec4 rotation;
  vec3 half_size;
  uint kind;
  uint first_triangle;
  uint first_point;
  uint colour;  // where it has no body
  uint mesh_facts;
};

bool is_shell(Piece piece) { return (piece.mesh_facts & 0xFFFFu) != 0u; }
int few_triangles_of(Piece piece) { return int(piece.mesh_facts >> 16); }

const uint box_kind = 0, capsule_kind = 1, cylinder_kind = 2, polyhedron_kind = 3, grain_kind = 4;
const int camera_view = 0, near_shadow_view = 1, far_shadow_view = 2;
const int the_world = -1;

// A pixel's id is 0 for nothing, or else one more than the number of a piece or a grain, with these flags.
const uint no_id = 0u, splat_flag = 0x40000000u, grain_flag = 0x80000000u;
// With this one, the last bits say which of the piece's few triangles it is.
const uint triangle_flag = 0x20000000u, triangle_bits = 8u;
uint number_in(uint id) { return ((id & (triangle_flag - 1u)) >> ((id & triangle_flag) != 0u ? triangle_bits : 0u)) - 1u; }

layout(std140, binding = 0) uniform Frame {
  View views[3];
  Lighting light;
  vec4 ambient_cube[6];  // the radiance of matt white that faces +X, -X, +Y...
  Instance ghost;
  int ghost_body;
  int samples;
  float focus_distance;
  float body_size;
  bool has_ground;
  bool transparent;
  int outline_pixels;  // 0 while nothing is selected
  float reach;         // no pixel depends on one further away than this
  float particle_spacing;
};
layout(std430, binding = 0) readonly buffer Instances { Instance instances[]; };
layout(std430, binding = 1) readonly buffer Pieces { Piece pieces[]; };

vec3 rotate(vec4 q, vec3 v) { return v + 2 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }
vec3 unrotate(vec4 q, vec3 v) { return rotate(vec4(-q.xyz, q.w), v); }
vec4 compose(vec4 a, vec4 b) {
  return vec4(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

Instance instance_of(int body) {
  if (body == the_world) return Instance(vec3(0), 0xFF000000u, vec4(0, 0, 0, 1));
  if (body == ghost_body) return ghost;
  return instances[body];
}

bool is_parked(Instance body) { return body.colour >> 24 == 0; }
uint finish_in(uint colour) { return 255u - (colour >> 24); }

// The piece's own pose, from the view's origin, with its body's colour.
Instance place(Piece piece, int view) {
  Instance body = instance_of(piece.body);
  vec3 position = body.position - views[view].origin + rotate(body.rotation, piece.position);
  return Instance(position, body.colour | piece.colour, compose(body.rotation, piece.rotation));
}

vec4 to_screen(vec3 point) { return views[camera_view].to_clip * vec4(point - views[camera_view].origin, 1); }

// How many pixels stand for one of a picture that is 1080 high.
float frame_scale() { return views[camera_view].height / 1080; }
// Of the viewport, in pixels.
vec2 frame_size() { return vec2(views[camera_view].size); }

ivec2 on_screen(ivec2 pixel) { return clamp(pixel, ivec2(0), views[camera_view].size - 1); }

// The width of a pixel, in metres, at a distance from the camera.
float pixel_at(float along) { return along * 2 * length(views[camera_view].up) / views[camera_view].height; }

// Where in the viewport the camera sees a point that is measured from it.
vec2 pixel_of(vec3 point) {
  vec4 clip = views[camera_view].to_clip * vec4(point, 1);
  return (0.5 + 0.5 * clip.xy / clip.w) * frame_size();
}

// From 0 to 1, in a pattern of 4 x 4 pixels in which each value comes once.
float bayer(ivec2 pixel) {
  ivec2 p = (pixel + views[camera_view].corner) & 3;
  int mixed = p.x ^ p.y;
  return (float((mixed & 1) << 3 | (p.y & 1) << 2 | (mixed & 2) | p.y >> 1) + 0.5) / 16;
}

struct Ray {
  vec3 origin;
  vec3 direction;
};

const float miss = 3e38;

// From the middle of the view to a place in the viewport: in metres, or at a distance of 1 from a camera.
vec3 across_view(vec2 pixel, int view) {
  vec2 screen = 2 * (pixel + vec2(views[view].corner)) / vec2(views[view].width, views[view].height) - 1;
  return views[view].right * screen.x + views[view].up * screen.y;
}

Ray ray_through(vec2 pixel, int view) {
  if (views[view].parallel > 0) return Ray(across_view(pixel, view), views[view].forward);
  return Ray(vec3(0), normalize(views[view].forward + across_view(pixel, view)));
}

Ray into(Instance frame, Ray ray) {
  return Ray(unrotate(frame.rotation, ray.origin - frame.position), unrotate(frame.rotation, ray.direction));
}

// Of a ray whose origin is measured from the camera.
float distance_to_ground(Ray ray) {
  float height = views[camera_view].origin.y + ray.origin.y;
  return has_ground && views[camera_view].origin.y > 0 && ray.direction.y < -1e-6 ? max(height, 0.0) / -ray.direction.y
                                                                                  : miss;
}

// Along a ray from the camera, to what has this depth.
float distance_at_depth(float depth, Ray ray) {
  return depth > 0 ? views[camera_view].near / (depth * dot(ray.direction, views[camera_view].forward)) : miss;
}
