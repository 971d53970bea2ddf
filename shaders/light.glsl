// Sun, sky, shadows and tone mapping.

layout(binding = 2) uniform sampler2D depths;
layout(binding = 3) uniform sampler2DShadow near_shadows;
layout(binding = 4) uniform sampler2DShadow far_shadows;

const vec3 sun_colour = vec3(1.0, 0.91, 0.77) * 1.65;
const vec3 sky_light = vec3(0.46, 0.55, 0.72);
const vec3 ground_light = vec3(0.36, 0.33, 0.29);
const vec3 haze = vec3(0.80, 0.86, 0.95);
const int taps = draft ? 1 : 4;  // for each sample of a pixel

vec3 sky(vec3 direction) {
  vec3 beyond = direction.y > 0 ? vec3(0.17, 0.36, 0.80) : vec3(0.30, 0.36, 0.46);
  return mix(beyond, haze, exp(-4.5 * abs(direction.y)));
}

// The samples of a pixel share one sunflower spiral over the unit disc.
vec2 spiral(int sample_index, int tap, float twist) {
  int seed = tap * samples + sample_index;
  float angle = 2.39996323 * seed + twist;
  return sqrt((seed + 0.5) / (taps * samples)) * vec2(cos(angle), sin(angle));
}

// The taps follow the surface's own plane, so that a sloping face does not shadow itself.
float sun_through(sampler2DShadow map, int view, vec3 point, vec3 normal, int sample_index) {
  float texel = 2 * length(views[view].right) / views[view].width;
  vec3 from_origin = point + views[camera_view].origin - views[view].origin + 1.3 * texel * normal;
  vec3 centre = (views[view].to_clip * vec4(from_origin, 1)).xyz;
  vec3 tilt = (views[view].to_clip * vec4(views[view].forward, 0)).xyz / max(-dot(normal, views[view].forward), 0.2);
  vec2 slope = vec2(dot(normal, views[view].right), dot(normal, views[view].up)) * tilt.z;
  float reach = (draft ? 0 : 4.5) / views[view].width;
  float lit = 0;
  for (int tap = 0; tap < taps; ++tap) {
    vec2 offset = reach * spiral(sample_index, tap, 0);
    lit += textureLod(map, vec3(0.5 + 0.5 * (centre.xy + offset), max(centre.z + dot(slope, offset), 0.0)), 0.0);
  }
  return lit / taps;
}

// 0 in the middle of a shadow map, and 1 at its border.
float outwardness(int view, vec3 point) {
  vec2 screen = abs((views[view].to_clip * vec4(point + views[camera_view].origin - views[view].origin, 1)).xy);
  return max(screen.x, screen.y);
}

float sunlight(vec3 point, vec3 normal, int sample_index) {
  float far_share = smoothstep(0.85, 0.98, outwardness(near_shadow_view, point));
  float lit = 0;
  if (far_share < 1) lit = (1 - far_share) * sun_through(near_shadows, near_shadow_view, point, normal, sample_index);
  if (far_share > 0) {
    float beyond = smoothstep(0.8, 0.98, outwardness(far_shadow_view, point));
    lit += far_share * mix(sun_through(far_shadows, far_shadow_view, point, normal, sample_index), 1.0, beyond);
  }
  return lit;
}

float distance_to_ground(Ray ray) {
  float height = views[camera_view].origin.y;
  return has_ground && height > 0 && ray.direction.y < -1e-6 ? -height / ray.direction.y : miss;
}

// To what the rasteriser found at a pixel.
float distance_to_body(ivec2 pixel, Ray ray) {
  float depth = texelFetch(depths, pixel, 0).r;
  return depth > 0 ? views[camera_view].near / (depth * dot(ray.direction, views[camera_view].forward)) : miss;
}

ivec2 on_screen(ivec2 pixel) {
  return clamp(pixel, ivec2(0), ivec2(views[camera_view].width, views[camera_view].height) - 1);
}

// The share of the sky that nearby surfaces leave open, judged from the depth buffer.
float openness(ivec2 pixel, vec3 point, vec3 normal, float pixel_size, int sample_index) {
  float radius = clamp(1.3 * body_size / pixel_size, 8.0, 0.05 * views[camera_view].height);
  float reach = 1.5 * radius * pixel_size;
  float twist = 2 * pi * fract(dot(vec2(pixel), vec2(0.7548777, 0.5698403)));
  float blocked = 0;
  for (int tap = 0; tap < taps; ++tap) {
    vec2 offset = spiral(sample_index, tap, twist);
    ivec2 other = on_screen(pixel + ivec2(round(offset * (1.5 + radius * length(offset)))));
    Ray ray = ray_through(other + 0.5, camera_view);
    float along = min(min(distance_to_body(other, ray), distance_to_ground(ray)), 1e9);
    vec3 toward = along * ray.direction - point;
    float gap = length(toward) + pixel_size;
    blocked += max(dot(normal, toward) / gap - 0.12, 0.0) * (1 - smoothstep(reach, 2.5 * reach, gap));
  }
  return 1 - 2.2 * blocked / taps;
}

vec3 light(Surface surface, Ray ray, float along, ivec2 pixel, float pixel_size, int sample_index) {
  vec3 point = along * ray.direction;
  vec3 sun = -views[near_shadow_view].forward;
  float facing = dot(surface.normal, sun);
  float direct = facing > 0 ? facing * sunlight(point, surface.normal, sample_index) : 0;
  float open = draft ? 0.9 : max(openness(pixel, point, surface.normal, pixel_size, sample_index), 0.1);
  // One side of the sky is brighter, so that faces in the shade still differ.
  float fill = 1 + 0.3 * dot(surface.normal, vec3(0.92, 0, -0.39));
  vec3 ambient = mix(ground_light, sky_light, 0.5 + 0.5 * surface.normal.y) * fill * open;
  float glint = pow(max(dot(surface.normal, normalize(sun - ray.direction)), 0.0), 20 + 70 * surface.gloss);
  float rim = pow(1 - clamp(-dot(surface.normal, ray.direction), 0.0, 1.0), 4.0);
  vec3 shine = surface.gloss * (0.5 * glint * direct * sun_colour + (0.02 + 0.3 * rim) * ambient);
  vec3 colour = surface.albedo * (direct * (0.55 + 0.45 * open) * sun_colour + ambient) + shine + surface.glow;
  return mix(haze, colour, exp(-max(along / focus_distance - 1.5, 0.0) / 14));
}

// Linear through the darks and middle tones, so that a body keeps its colour, then a shoulder toward white.
vec3 tone_map(vec3 colour) {
  const float knee = 0.6;
  vec3 over = max(colour - knee, 0.0);
  return min(colour, knee) + (1 - knee) * (1 - exp(-over / (1 - knee)));
}
