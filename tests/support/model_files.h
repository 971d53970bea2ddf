// Small files in the formats that Topple reads.
#pragma once

#include <fmt/format.h>

#include <string>

#include "tests/engine/models/specimens.h"

namespace topple::models {

template <class Value>
std::string bytes_of(const Value& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <class Value>
std::string bytes_of_all(const std::vector<Value>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

inline std::string as_binary_stl(const MeshShape& mesh) {
  std::string bytes = fmt::format("{:80}", "solid, as CAD programs begin even a binary file");
  bytes += bytes_of(static_cast<int>(mesh.faces.size()));
  for (const auto& [a, b, c] : mesh.faces)
    bytes += bytes_of(std::array{Vec3{}, mesh.points[a], mesh.points[b], mesh.points[c]}) + bytes_of(short{});
  return bytes;
}

inline std::string as_text_stl(const MeshShape& mesh, std::string_view name = "brick") {
  std::string text = fmt::format("solid {}\n", name);
  for (const auto& face : mesh.faces) {
    text += "facet normal 0 0 0\nouter loop\n";
    for (const int i : face)
      text += fmt::format("vertex {} {} {}\n", mesh.points[i].x, mesh.points[i].y, mesh.points[i].z);
    text += "endloop\nendfacet\n";
  }
  return text + fmt::format("endsolid {}\n", name);
}

inline std::string as_ply(const MeshShape& mesh, bool binary) {
  std::string text = fmt::format(
      "ply\nformat {} 1.0\nelement vertex {}\nproperty float x\nproperty float y\nproperty float z\n"
      "element face {}\nproperty list uchar int vertex_indices\nend_header\n",
      binary ? "binary_little_endian" : "ascii", mesh.points.size(), mesh.faces.size());
  for (const Vec3& p : mesh.points) text += binary ? bytes_of(p) : fmt::format("{} {} {}\n", p.x, p.y, p.z);
  for (const auto& face : mesh.faces)
    text += binary ? '\3' + bytes_of(face) : fmt::format("3 {} {} {}\n", face[0], face[1], face[2]);
  return text;
}

}  // namespace topple::models
