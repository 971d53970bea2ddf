#include "app/fields/field_layer.h"

#include <optional>

#include "app/fields/field_lines.h"
#include "app/fields/source_meshes.h"
#include "app/render/kernel_buffer.h"
#include "app/render/live_scene.h"
#include "app/render/shot.h"

namespace topple::app {
namespace {

struct Programs {
  gl::Object dots = gl::make_program({{"glow_dot.vert"}, {"glow_dot.frag"}});
  gl::Object strips = gl::make_program({{"glow_strip.vert"}, {"glow_strip.frag"}});
  gl::Object globe = gl::make_program({{"globe.vert"}, {"globe.frag"}});
  gl::Object sources = gl::make_program({{"source.vert"}, {"source.frag"}});
  gl::Object no_vertices = gl::make_vertex_array();
};

class FieldLayer final : public Layer {
 public:
  explicit FieldLayer(Backend& backend) : backend_(&backend) {}

  [[nodiscard]] std::string_view name() const override { return "fields"; }
  [[nodiscard]] std::vector<DeviceMesh> meshes() const override { return sources_.meshes(); }

  bool prepare(const LiveScene& live, const Shot& shot) override {
    if (live.scene.media.fields != traced_) trace(live.scene);
    if (traced_ == FieldSetup{}) return false;
    if (!programs_) programs_.emplace();
    // While stored poses are shown, the particles are at another moment.
    Fields& fields = live.simulation->fields();
    counts_ = shot.poses ? GlowCounts{} : fields.glow_counts();
    if (counts_.total() > 0) fill_glow(fields, shot.blend);
    is_photo_ = shot.photo != nullptr;
    is_night_ = shot.look == Look::night;
    return true;
  }

  void draw() const override {
    glBindVertexArray(programs_->no_vertices.id());
    glDepthMask(GL_TRUE);
    if (is_photo_) draw_sources();
    for (const FieldLine& line : traced_.lines) draw_globe(line);
    glDepthMask(GL_FALSE);
    // On bright ground a line shows by being darker, and a bright glow would only wash out.
    draw_strip(lines_.id(), 0, line_points_, is_night_ ? 1.5F : 3.6F, is_night_ ? 1 : 0.4F);
    const float gain = is_night_ ? 3 : 1.2F;
    if (counts_.total() == 0) return;
    draw_strip(glow_.id(), counts_.dots, counts_.trail_points, 3, gain);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, first_free_binding, glow_.id());
    glUseProgram(programs_->dots.id());
    glUniform1f(0, gain);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glDrawArrays(GL_POINTS, 0, counts_.dots);
    glDisable(GL_PROGRAM_POINT_SIZE);
  }

 private:
  void fill_glow(Fields& fields, float blend) {
    const auto count = static_cast<std::size_t>(counts_.total());
    glow_.make_room(*backend_, count * sizeof(Glow), "the charges");
    if (glow_.is_shared())
      glow_.write_in_place([&](void* memory) { fields.write_glow(static_cast<Glow*>(memory), blend); });
    else
      glow_.write_from_host([&](void* memory) { fields.read_glow({static_cast<Glow*>(memory), count}, blend); });
  }

  void trace(const Scene& scene) {
    if (scene.media.fields.fields != traced_.fields) sources_.build(scene.media.fields.fields);
    traced_ = scene.media.fields;
    const std::vector<Glow> strip = trace_field_lines(scene);
    line_points_ = static_cast<int>(strip.size());
    lines_ = strip.empty() ? gl::Object() : gl::buffer_of(strip);
  }

  void draw_sources() const {
    glUseProgram(programs_->sources.id());
    for (const DeviceMesh& mesh : sources_.meshes()) {
      glBindBufferBase(GL_SHADER_STORAGE_BUFFER, first_free_binding, mesh.points);
      glBindBufferBase(GL_SHADER_STORAGE_BUFFER, first_free_binding + 1, mesh.corners);
      glUniform1ui(0, mesh.colour);
      glDrawArrays(GL_TRIANGLES, 0, 3 * mesh.triangle_count);
    }
  }

  void draw_globe(const FieldLine& line) const {
    glUseProgram(programs_->globe.id());
    glUniform4f(0, line.position.x, line.position.y, line.position.z, line.radius);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  }

  void draw_strip(GLuint buffer, int first, int points, float width, float gain) const {
    if (points < 2) return;
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, first_free_binding, buffer);
    glUseProgram(programs_->strips.id());
    glUniform2i(0, first, first + points);
    glUniform2f(1, width, gain);
    glDrawArrays(GL_TRIANGLES, 0, 6 * (points - 1));
  }

  Backend* backend_;
  std::optional<Programs> programs_;  ///< made when first needed, since most scenes have no fields
  FieldSetup traced_;
  SourceMeshes sources_;
  gl::Object lines_;
  int line_points_ = 0;
  bool is_night_ = false;
  bool is_photo_ = false;
  KernelBuffer glow_;
  GlowCounts counts_;
};

}  // namespace

std::shared_ptr<Layer> make_field_layer(Backend& backend) { return std::make_shared<FieldLayer>(backend); }

}  // namespace topple::app
