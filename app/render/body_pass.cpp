#include "app/render/body_pass.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace topple::app {
namespace {

constexpr std::size_t room_for_recent_pieces = 8192;
// An instance of only six triangles would leave most of each warp idle.
constexpr int pieces_per_instance = 128;
// Corner 7 is the one nearest the viewer; each bit of a corner is its side along one axis.
constexpr auto three_faces = std::to_array<int>({7, 1, 3, 7, 3, 2, 7, 2, 6, 7, 6, 4, 7, 4, 5, 7, 5, 1});

gl::Object make_box_corners() {
  std::vector<std::uint16_t> corners;
  for (int piece = 0; piece < pieces_per_instance; ++piece) {
    for (const int corner : three_faces) corners.push_back(static_cast<std::uint16_t>(8 * piece + corner));
  }
  return gl::buffer_of(corners);
}

void draw_batch(const Batch& batch, const gl::Object& program, int view, Vec3 forward) {
  if (batch.count == 0) return;
  const bool backwards = dot(batch.trend, forward) < 0;
  glUseProgram(program.id());
  glUniform1i(0, view);
  glUniform3i(1, backwards ? batch.first + batch.count - 1 : batch.first, backwards ? -1 : 1, batch.count);
  glUniform1i(2, pieces_per_instance);
  glDrawElementsInstanced(GL_TRIANGLES, pieces_per_instance * three_faces.size(), GL_UNSIGNED_SHORT, nullptr,
                          (batch.count + pieces_per_instance - 1) / pieces_per_instance);
}

template <class T>
void require_room(std::size_t count, std::string_view what) {
  GLint64 most_bytes = 0;
  glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &most_bytes);
  const std::size_t most = most_bytes / sizeof(T);
  if (count <= most) return;
  throw std::runtime_error(fmt::format("this OpenGL driver can draw {} {}, and the scene has {}", most, what, count));
}

template <class T>
gl::Object storage_for(const std::vector<T>& items, std::string_view what) {
  require_room<T>(items.size(), what);
  return gl::buffer_of(items);
}

}  // namespace

BodyPass::BodyPass()
    : box_program_(gl::make_program({{"scene.glsl", "bounds.vert"}, {"box.frag"}})),
      rounded_program_(
          gl::make_program({{"scene.glsl", "bounds.vert"}, {"scene.glsl", "shapes.glsl", "rounded.frag"}})),
      polyhedron_program_(gl::make_program({{"scene.glsl", "polyhedron.vert"}, {"polyhedron.frag"}})),
      box_corners_(make_box_corners()) {
  glVertexArrayElementBuffer(box_vertices_.id(), box_corners_.id());
  const GLuint vertices = polyhedron_vertices_.id();
  glVertexArrayAttribFormat(vertices, 0, 3, GL_FLOAT, GL_FALSE, 0);
  glVertexArrayAttribIFormat(vertices, 1, 1, GL_UNSIGNED_INT, offsetof(Piece, index));
  glVertexArrayBindingDivisor(vertices, 1, 1);
  glEnableVertexArrayAttrib(vertices, 0);
  glEnableVertexArrayAttrib(vertices, 1);
}

void BodyPass::prepare(const LiveScene& live, const std::shared_ptr<const Scene>& ghost, Vec3 eye) {
  const Contents contents{live.edition, live.scene.bodies.size(), live.scene.shapes.size(), ghost};
  if (!std::ranges::equal(walls_, live.layout.walls, {}, &WallPiece::body, &Wall::body)) contents_ = {};
  if (contents != contents_) upload(live, contents);
  hide_walls(live.layout.walls, eye);
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, piece_binding, pieces_.id());
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, point_binding, points_.id());
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, corner_binding, corners_.id());
}

void BodyPass::upload(const LiveScene& live, const Contents& contents) {
  const Contents before = std::exchange(contents_, {});  // so that a failure here is not taken for an upload
  const bool is_new =
      contents.edition != before.edition || contents.bodies < before.bodies || contents.shapes < before.shapes;
  upload_shapes(live.scene, is_new ? 0 : before.shapes, contents.ghost.get());
  const auto ghost = contents.ghost ? std::span(contents.ghost->bodies) : std::span<const Body>();
  const auto list_recent = [&] { return list_draws(live.scene, shapes_, settled_bodies_, settled_.end_piece, ghost); };
  if (is_new) settle(live, room_for_recent_pieces);
  DrawList recent = list_recent();
  if (recent.pieces.size() > spare_pieces_) {
    settle(live, room_for_recent_pieces + recent.pieces.size());
    recent = list_recent();
  }
  recent_ = upload_run(recent);
  glVertexArrayVertexBuffer(polyhedron_vertices_.id(), 0, points_.id(), 0, sizeof(glm::vec4));
  glVertexArrayVertexBuffer(polyhedron_vertices_.id(), 1, pieces_.id(), 0, sizeof(Piece));
  glVertexArrayElementBuffer(polyhedron_vertices_.id(), corners_.id());
  gl::check_errors("uploading the scene");
  contents_ = contents;
}

void BodyPass::upload_shapes(const Scene& scene, std::size_t known, const Scene* ghost) {
  shapes_.truncate(known);
  const std::size_t known_corners = shapes_.corners().size();
  shapes_.append(std::span(scene.shapes).subspan(known));
  if (ghost != nullptr) shapes_.append(ghost->shapes);
  if (known > 0 && shapes_.corners().size() == known_corners) return;
  points_ = storage_for(shapes_.points(), "points");
  corners_ = storage_for(shapes_.corners(), "corners of triangles");
}

void BodyPass::settle(const LiveScene& live, std::size_t spare_pieces) {
  const DrawList list = list_draws(live.scene, shapes_);
  require_room<Piece>(list.pieces.size() + spare_pieces, "shapes");
  pieces_ = gl::make_buffer((list.pieces.size() + spare_pieces) * sizeof(Piece));
  settled_ = upload_run(list);
  settled_bodies_ = static_cast<int>(live.scene.bodies.size());
  spare_pieces_ = spare_pieces;
  walls_.clear();
  const auto boxes = std::span(list.pieces).first(list.boxes.count);
  for (const Wall& wall : live.layout.walls) {
    walls_.push_back({wall.body, std::ranges::lower_bound(boxes, wall.body, {}, &Piece::body)->index});
  }
}

BodyPass::Run BodyPass::upload_run(const DrawList& list) const {
  glNamedBufferSubData(pieces_.id(), static_cast<GLintptr>(list.boxes.first * sizeof(Piece)),
                       static_cast<GLsizeiptr>(list.pieces.size() * sizeof(Piece)), list.pieces.data());
  return {list.boxes, list.rounded, gl::buffer_of(list.polyhedra), static_cast<int>(list.polyhedra.size()),
          list.boxes.first + static_cast<int>(list.pieces.size())};
}

void BodyPass::hide_walls(std::span<const Wall> walls, Vec3 eye) {
  // Walls cast no shadow, or a pen would be dark inside.
  constexpr std::uint32_t from_sun = 1U << near_shadow_view | 1U << far_shadow_view;
  for (std::size_t i = 0; i < walls.size(); ++i) {
    const std::uint32_t hidden_in = from_sun | (walls[i].is_see_through(eye) ? 1U << camera_view : 0);
    if (std::exchange(walls_[i].hidden_in, hidden_in) == hidden_in) continue;
    const auto offset = static_cast<GLintptr>(walls_[i].index * sizeof(Piece) + offsetof(Piece, hidden_in));
    glNamedBufferSubData(pieces_.id(), offset, sizeof(hidden_in), &hidden_in);
  }
}

void BodyPass::draw(int view, Vec3 forward, GLuint framebuffer) const {
  constexpr auto outputs = std::to_array<GLenum>({GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
  const bool writes_ids = view == camera_view;
  if (writes_ids) glNamedFramebufferDrawBuffers(framebuffer, 1, outputs.data());
  glBindVertexArray(box_vertices_.id());
  for (const Run* run : {&settled_, &recent_}) {
    draw_batch(run->boxes, box_program_, view, forward);
    draw_batch(run->rounded, rounded_program_, view, forward);
  }

  if (writes_ids) glNamedFramebufferDrawBuffers(framebuffer, 2, outputs.data());
  glUseProgram(polyhedron_program_.id());
  glUniform1i(0, view);
  glBindVertexArray(polyhedron_vertices_.id());
  for (const Run* run : {&settled_, &recent_}) {
    if (run->command_count == 0) continue;
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, run->commands.id());
    glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, nullptr, run->command_count, 0);
  }
}

}  // namespace topple::app
