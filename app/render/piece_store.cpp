#include "app/render/piece_store.h"

#include <algorithm>
#include <utility>

namespace topple::app {
namespace {

constexpr std::size_t room_for_recent_pieces = 8192;

PieceBounds sphere_around(const Piece& piece) {
  const auto kind = static_cast<PieceKind>(piece.kind);
  const float radius = kind == PieceKind::capsule ? piece.half_size.y : length(piece.half_size);
  return {piece.position, piece.body, radius, 0, kind == PieceKind::polyhedron && piece.few_triangles == 0};
}

/// The meshes' items, which `source` and `count` give, and then the table's own, of which the buffer has the first
/// `known` already.
template <class T>
void join(gl::Object& buffer, std::span<const DeviceMesh> meshes, GLuint DeviceMesh::* source, const auto& count,
          std::size_t on_device, const std::vector<T>& own, std::size_t known, std::string_view what) {
  constexpr GLint64 spare_bytes = 1 << 18;
  gl::require_room(on_device + own.size(), sizeof(T), what);
  // A slider changes a large mesh in every frame, and a new buffer would take longer than the copy.
  const auto wanted = static_cast<GLint64>((on_device + own.size()) * sizeof(T));
  GLint64 room = -1;
  if (buffer.id() != 0) glGetNamedBufferParameteri64v(buffer.id(), GL_BUFFER_SIZE, &room);
  if (room < wanted || room > 2 * wanted + spare_bytes) {
    buffer = gl::make_buffer(0);
    glNamedBufferData(buffer.id(), wanted + spare_bytes, nullptr, GL_STATIC_COPY);
    known = 0;
  }
  GLintptr offset = 0;
  for (const DeviceMesh& mesh : meshes) {
    const auto bytes = static_cast<GLsizeiptr>(count(mesh) * sizeof(T));
    if (bytes > 0 && known == 0) glCopyNamedBufferSubData(mesh.*source, buffer.id(), 0, offset, bytes);
    offset += bytes;
  }
  const auto fresh = std::span(own).subspan(known);
  glNamedBufferSubData(buffer.id(), offset + static_cast<GLintptr>(known * sizeof(T)),
                       static_cast<GLsizeiptr>(fresh.size_bytes()), fresh.data());
}

}  // namespace

void PieceStore::update(const LiveScene& live, const std::shared_ptr<const Scene>& ghost,
                        const std::vector<DeviceMesh>& meshes, Vec3 eye) {
  const Contents contents{live.edition, live.scene.bodies.size(), live.scene.shapes.size(), ghost};
  const bool same_walls = std::ranges::equal(walls_, live.layout.walls, {}, &WallPiece::body, &Wall::body);
  if (meshes != shapes_.meshes()) {
    shapes_ = ShapeTable(meshes);
    contents_ = {};
  }
  if (contents != contents_ || !same_walls) upload(live, contents, same_walls);
  hide_walls(live.layout.walls, eye);
}

void PieceStore::bind() const {
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, piece_binding, pieces_.id());
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, point_binding, points_.id());
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, corner_binding, corners_.id());
}

void PieceStore::upload(const LiveScene& live, const Contents& contents, bool same_walls) {
  const Contents before = std::exchange(contents_, {});  // so that a failure here is not taken for an upload
  const Kept kept = live.kept_since(before.edition, {before.bodies, before.shapes});
  upload_shapes(live.scene, kept.shapes, contents.ghost.get());
  const auto ghost = contents.ghost ? std::span(contents.ghost->bodies) : std::span<const Body>();
  const auto list_recent = [&] { return list_draws(live.scene, shapes_, settled_bodies_, settled_.end_piece, ghost); };
  if (kept.bodies == 0 || std::cmp_less(kept.bodies, settled_bodies_) || !same_walls)
    settle(live, room_for_recent_pieces);
  DrawList recent = list_recent();
  if (recent.pieces.size() > spare_pieces_) {
    settle(live, room_for_recent_pieces + recent.pieces.size());
    recent = list_recent();
  }
  recent_ = upload_run(recent, static_cast<int>(settled_.ranges.size()));
  gl::check_errors("uploading the scene");
  contents_ = contents;
}

void PieceStore::upload_shapes(const Scene& scene, std::size_t known, const Scene* ghost) {
  shapes_.truncate(known);
  const std::size_t known_points = shapes_.points().size();
  const std::size_t known_corners = shapes_.corners().size();
  shapes_.append(std::span(scene.shapes).subspan(known));
  if (ghost != nullptr) shapes_.append(ghost->shapes);
  if (known > 0 && shapes_.corners().size() == known_corners) return;
  const auto points_in = [](const DeviceMesh& mesh) { return mesh.point_count; };
  const auto corners_in = [](const DeviceMesh& mesh) { return std::size_t{3} * mesh.triangle_count; };
  const ShapeTable::End& end = shapes_.meshes_end();
  join(points_, shapes_.meshes(), &DeviceMesh::points, points_in, end.points, shapes_.points(), known_points, "points");
  join(corners_, shapes_.meshes(), &DeviceMesh::corners, corners_in, end.corners, shapes_.corners(), known_corners,
       "corners of triangles");
}

void PieceStore::settle(const LiveScene& live, std::size_t spare_pieces) {
  const DrawList list = list_draws(live.scene, shapes_);
  const std::size_t room = list.pieces.size() + spare_pieces;
  gl::require_room(room, sizeof(Piece), "shapes");
  pieces_ = gl::make_buffer(room * sizeof(Piece));
  bounds_.reset(static_cast<int>(room));
  settled_ = upload_run(list, 0);
  settled_bodies_ = static_cast<int>(live.scene.bodies.size());
  spare_pieces_ = spare_pieces;
  walls_.clear();
  const auto boxes = std::span(list.pieces).first(list.ranges[DrawList::boxes].count);
  for (const Wall& wall : live.layout.walls) {
    const auto piece = std::ranges::lower_bound(boxes, wall.body, {}, &Piece::body);
    walls_.push_back({wall.body, static_cast<int>(piece - boxes.begin()), sphere_around(*piece)});
  }
}

PieceStore::Run PieceStore::upload_run(const DrawList& list, int first_range) {
  const int first = list.ranges.front().first;
  glNamedBufferSubData(pieces_.id(), static_cast<GLintptr>(first * sizeof(Piece)),
                       static_cast<GLsizeiptr>(list.pieces.size() * sizeof(Piece)), list.pieces.data());
  std::vector<PieceBounds> spheres(list.pieces.size());
  std::ranges::transform(list.pieces, spheres.begin(), sphere_around);
  bounds_.write(first, spheres);
  ranges_.resize(first_range + static_cast<int>(list.ranges.size()));
  ranges_.write(first_range, list.ranges);
  return {first_range, list.ranges, list.trends, first + static_cast<int>(list.pieces.size())};
}

void PieceStore::hide_walls(std::span<const Wall> walls, Vec3 eye) {
  // Walls cast no shadow, or a pen would be dark inside.
  constexpr unsigned from_sun = 1U << near_shadow_view | 1U << far_shadow_view;
  for (std::size_t i = 0; i < walls.size(); ++i) {
    const bool is_hidden = !walls[i].clear && walls[i].is_see_through(eye);
    const auto hidden_in = static_cast<std::uint16_t>(from_sun | (is_hidden ? 1U << camera_view : 0));
    if (std::exchange(walls_[i].bounds.hidden_in, hidden_in) != hidden_in)
      bounds_.write(walls_[i].index, walls_[i].bounds);
  }
}

}  // namespace topple::app
