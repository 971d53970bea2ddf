#include "app/render/body_pass.h"

#include <array>
#include <cstddef>

namespace topple::app {
namespace {

// Corner 7 is the one nearest the viewer; each bit of a corner is its side along one axis.
constexpr auto three_faces = std::to_array<int>({7, 1, 3, 7, 3, 2, 7, 2, 6, 7, 6, 4, 7, 4, 5, 7, 5, 1});

/// Each hull and mesh has a command in each list. Most draw nothing, but past this many they still take long.
constexpr int few_shapes = 256;

gl::Object make_box_corners() {
  std::vector<std::uint16_t> corners;
  for (int piece = 0; piece < boxes_per_instance; ++piece) {
    for (const int corner : three_faces) corners.push_back(static_cast<std::uint16_t>(8 * piece + corner));
  }
  return gl::buffer_of(corners);
}

const void* at_word(int word) { return reinterpret_cast<const void*>(word * sizeof(int)); }

}  // namespace

BodyPass::Programs::Programs(std::string_view variant)
    : box{{"bounds.vert"}, {variant, "box.frag"}},
      rounded{{"bounds.vert"}, {variant, "rounded.frag"}},
      polyhedron{{"polyhedron.vert"}, {variant, "polyhedron.frag"}} {}

BodyPass::BodyPass(const PieceStore& pieces, const DrawBuffer& lists)
    : pieces_(&pieces), lists_(&lists), box_corners_(make_box_corners()) {
  glVertexArrayElementBuffer(box_vertices_.id(), box_corners_.id());
  const GLuint vertices = polyhedron_vertices_.id();
  glVertexArrayAttribFormat(vertices, 0, 3, GL_FLOAT, GL_FALSE, 0);
  glVertexArrayAttribIFormat(vertices, 1, 1, GL_UNSIGNED_INT, 0);
  glVertexArrayBindingDivisor(vertices, 1, 1);
  glEnableVertexArrayAttrib(vertices, 0);
  glEnableVertexArrayAttrib(vertices, 1);
}

void BodyPass::draw_large(int view, Pieces which, Vec3 forward, const DepthTarget& target, DrawMethod method) {
  std::vector<int> lists;
  if (which != Pieces::clear) lists.push_back(view);
  if (which != Pieces::solid) lists.push_back(view + view_count);
  const bool computes = method == DrawMethod::compute;
  const bool has_raster = !computes || std::ssize(pieces_->runs()) * DrawList::polyhedra < pieces_->ranges().size;
  if (has_raster) target.begin();
  for (const int list : lists) {
    if (!has_raster || !lists_->may_have(list)) continue;
    const Programs& programs = list == lists.front() ? solid_ : sieved_;
    if (!computes) draw_primitives(list, programs, forward);
    draw_triangles(list, programs, target);
  }
  if (target.has_splats()) draw_tiles(view, computes ? lists : std::span<const int>(), target, has_raster);
}

void BodyPass::draw_primitives(int list, const Programs& programs, Vec3 forward) const {
  glBindVertexArray(box_vertices_.id());
  for (const PieceStore::Run* run : pieces_->runs()) {
    for (const int which : {DrawList::boxes, DrawList::rounded}) {
      if (run->ranges[which].count == 0) continue;
      const int command = lists_->layout().command(list, run->first_range + which);
      (which == DrawList::boxes ? programs.box : programs.rounded).use();
      glUniform1i(0, list % view_count);
      glUniform1i(1, command);
      glUniform1i(2, dot(run->trends[which], forward) < 0 ? 1 : 0);
      glUniform1i(3, boxes_per_instance);
      glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT, at_word(command));
    }
  }
}

void BodyPass::draw_triangles(int list, const Programs& programs, const DepthTarget& target) const {
  constexpr auto outputs = std::to_array<GLenum>({GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
  const GLuint vertices = polyhedron_vertices_.id();
  glVertexArrayVertexBuffer(vertices, 0, pieces_->points(), 0, sizeof(DrawnPoint));
  glVertexArrayVertexBuffer(vertices, 1, lists_->id(), 0, sizeof(int));
  glVertexArrayElementBuffer(vertices, pieces_->corners());
  glBindVertexArray(vertices);
  // Only triangles need the second id, and writing it costs the rasteriser.
  const bool has_ids = target.ids.id() != 0;
  if (has_ids) glNamedFramebufferDrawBuffers(target.framebuffer.id(), 2, outputs.data());
  for (const PieceStore::Run* run : pieces_->runs()) {
    const int shapes = static_cast<int>(run->ranges.size()) - DrawList::polyhedra;
    if (shapes == 0) continue;
    const int commands = lists_->layout().command(list, run->first_range + DrawList::polyhedra);
    const bool is_counted = shapes > few_shapes && GLAD_GL_ARB_indirect_parameters != 0;
    if (is_counted) count_draws(commands, shapes);
    programs.polyhedron.use();
    glUniform1i(0, list % view_count);
    if (is_counted)
      glMultiDrawElementsIndirectCountARB(GL_TRIANGLES, GL_UNSIGNED_INT, at_word(commands), 0, shapes,
                                          sizeof(DrawCommand));
    else
      glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, at_word(commands), shapes, sizeof(DrawCommand));
  }
  if (has_ids) glNamedFramebufferDrawBuffers(target.framebuffer.id(), 1, outputs.data());
}

void BodyPass::count_draws(int first_word, int commands) const {
  count_draws_.use();
  glUniform1i(0, first_word + static_cast<int>(offsetof(DrawCommand, instances) / sizeof(int)));
  glUniform1i(1, sizeof(DrawCommand) / sizeof(int));
  glUniform1i(2, commands);
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, outline_binding, draw_count_.id());
  glDispatchCompute(1, 1, 1);
  glMemoryBarrier(GL_COMMAND_BARRIER_BIT);
  glBindBuffer(GL_PARAMETER_BUFFER_ARB, draw_count_.id());
}

void BodyPass::draw_tiles(int view, std::span<const int> lists, const DepthTarget& target, bool has_raster) {
  constexpr int outline_bytes = 16;
  constexpr int outline_groups = 256;
  constexpr int tile_side = 32;
  const ListLayout& layout = lists_->layout();
  if (layout.pieces >= outline_room_) {
    outline_room_ = layout.pieces + layout.pieces / 8 + 1;
    outlines_ = gl::make_buffer(std::size_t{outline_bytes} * outline_room_);
  }
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, outline_binding, outlines_.id());
  std::array sources{-1, 0, -1, 0};
  for (std::size_t i = 0; i < lists.size(); ++i) {
    sources[2 * i] = static_cast<int>(offsetof(ListHeader, large) / sizeof(int)) + lists[i];
    sources[2 * i + 1] = layout.large_list(lists[i]);
  }
  const auto use = [&](const gl::Program& program) {
    program.use();
    glUniform1i(0, view);
    glUniform4iv(3, 1, sources.data());
  };
  if (!lists.empty()) {
    use(outline_);
    glDispatchCompute(min(layout.pieces / splat_group + 1, outline_groups), 1, 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
  }
  gl::bind_image(0, target.all_depths, GL_R32UI);
  gl::bind_image(1, target.ids, GL_R32UI);
  glBindTextureUnit(depth_unit, target.raster_depths.id());
  use(tiles_);
  glUniform1i(1, target.ids.id() != 0 ? 1 : 0);
  glUniform1i(4, has_raster ? 1 : 0);
  gl::dispatch_over(target.size, tile_side);
}

void BodyPass::splat(int view, bool writes_ids) const {
  splat_.use();
  glUniform1i(0, view);
  glUniform1i(1, writes_ids ? 1 : 0);
  for (const Splat level : {Splat::small, Splat::speck}) {
    const bool specks = level == Splat::speck;
    const std::size_t command =
        offsetof(ListHeader, splats) + (2 * view + static_cast<int>(level)) * sizeof(DispatchCommand);
    const ListLayout& layout = lists_->layout();
    glUniform1i(2, specks ? 1 : splat_team);
    glUniform3i(3, static_cast<int>((command + offsetof(DispatchCommand, pieces)) / sizeof(int)),
                specks ? layout.splat_list(view) : layout.splat_list(view + 1) - 1, specks ? 1 : -1);
    glDispatchComputeIndirect(static_cast<GLintptr>(command));
  }
  gl::await_images();
}

}  // namespace topple::app
