#include "engine/mesh/mesh_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include "engine/error.h"

namespace topple {
namespace {

/// Gathers small pieces into large writes.
class Output {
 public:
  explicit Output(OutputFile& file) : file_(&file) {}

  template <class... Values>
  void print(fmt::format_string<Values...> format, Values&&... values) {
    fmt::format_to(fmt::appender(bytes_), format, std::forward<Values>(values)...);
    if (bytes_.size() > chunk) flush();
  }

  template <class T>
  void put(const T& value) {
    static_assert(std::endian::native == std::endian::little);
    bytes_.append(std::bit_cast<std::array<char, sizeof(T)>>(value));
    if (bytes_.size() > chunk) flush();
  }

  void flush() {
    file_->write({bytes_.data(), bytes_.size()});
    bytes_.clear();
  }

 private:
  static constexpr std::size_t chunk = 1 << 20;

  OutputFile* file_;
  fmt::memory_buffer bytes_;
};

void write_obj(Output& output, const Polygons& mesh) {
  for (const auto& [x, y, z] : mesh.points) output.print("v {} {} {}\n", x, y, z);
  for (const auto& [x, y, z] : mesh.normals) output.print("vn {:.5f} {:.5f} {:.5f}\n", x, y, z);
  for (int face = 0; face < mesh.face_count(); ++face) {
    output.put('f');
    for (int edge = mesh.firsts[face]; edge < mesh.firsts[face + 1]; ++edge) {
      output.print(" {}", mesh.starts[edge] + 1);
      if (!mesh.normals.empty()) output.print("//{}", edge + 1);
    }
    output.put('\n');
  }
}

void write_ply(Output& output, const Polygons& mesh) {
  // Some readers take only a byte for the count of corners.
  const bool small = std::ranges::adjacent_find(mesh.firsts, [](int first, int end) { return end - first > 255; }) ==
                     mesh.firsts.end();
  output.print("ply\nformat binary_little_endian 1.0\nelement vertex {}\n", mesh.points.size());
  output.print("property float x\nproperty float y\nproperty float z\nelement face {}\n", mesh.face_count());
  output.print("property list {} int vertex_indices\nend_header\n", small ? "uchar" : "int");
  for (const Vec3 point : mesh.points) output.put(point);
  for (int face = 0; face < mesh.face_count(); ++face) {
    const int corners = mesh.firsts[face + 1] - mesh.firsts[face];
    small ? output.put(static_cast<std::uint8_t>(corners)) : output.put(corners);
    for (const int point : std::span(mesh.starts).subspan(mesh.firsts[face], corners)) output.put(point);
  }
}

void write_stl(Output& output, const Polygons& triangles) {
  output.print("{:<80}", "Topple: metres, Y up");
  output.put(triangles.face_count());
  for (int face = 0; face < triangles.face_count(); ++face) {
    const auto corner = [&](int i) { return triangles.points[triangles.starts[3 * face + i]]; };
    output.put(std::array{normalise(cross(corner(1) - corner(0), corner(2) - corner(0)), {}), corner(0), corner(1),
                          corner(2)});
    output.put(std::uint16_t{0});
  }
}

std::string_view mesh_extension_of(const std::filesystem::path& path) {
  for (const std::string_view extension : mesh_file_extensions) {
    if (has_extension(path, extension)) return extension;
  }
  throw InputError(path.string() + ": the name must end in .obj, .ply or .stl");
}

}  // namespace

MeshFile::MeshFile(const std::filesystem::path& path) : extension_(mesh_extension_of(path)), file_(path) {}

void MeshFile::write(MadeMesh& mesh) {
  Output output(file_);
  if (extension_ == ".stl") {
    write_stl(output, mesh.read_triangles());
  } else {
    (extension_ == ".obj" ? write_obj : write_ply)(output, mesh.read_polygons());
  }
  output.flush();
  file_.commit();
}

}  // namespace topple
