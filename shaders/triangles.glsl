// The triangles of hulls and meshes.

struct Point {
  vec3 position;
  uint normal;
};
layout(std430, binding = 2) readonly buffer Points { Point points[]; };
layout(std430, binding = 3) readonly buffer Corners { uint corners[]; };

Point corner_of(Piece piece, uint triangle, uint corner) {
  return points[piece.first_point + corners[3 * triangle + corner]];
}
