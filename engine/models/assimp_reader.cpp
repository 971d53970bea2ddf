#include "engine/models/assimp_reader.h"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <assimp/Importer.hpp>
#include <cstring>

#include "engine/error.h"
#include "engine/io/files.h"
#include "engine/io/isolated.h"
#include "engine/io/suggestion.h"
#include "engine/models/colour.h"
#include "engine/models/mesh_tools.h"
#include "engine/scene/file/format.h"

namespace topple::models {
namespace {

/// Gives Assimp the files that were read for it, and material libraries. A model can name nothing else.
class GivenFiles : public Assimp::IOSystem {
 public:
  explicit GivenFiles(const SourceFiles& files) : files_(&files) {}

  bool Exists(const char* name) const override { return files_->contents.contains(name) || library(name); }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }
  void Close(Assimp::IOStream* stream) override { delete stream; }

  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    if (const auto found = files_->contents.find(name); found != files_->contents.end())
      return stream_of(found->second);
    const auto path = library(name);
    return path ? stream_of(libraries_.try_emplace(name, read_file(*path, most_model_megabytes)).first->second)
                : nullptr;
  }

 private:
  static Assimp::IOStream* stream_of(const std::string& bytes) {
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  }

  [[nodiscard]] std::optional<std::filesystem::path> library(const char* name) const {
    if (!files_->folder || !has_extension(name, ".mtl")) return std::nullopt;
    std::error_code missing;
    const std::filesystem::path path = *files_->folder / name;
    return std::filesystem::is_regular_file(path, missing) ? std::optional(path) : std::nullopt;
  }

  const SourceFiles* files_;
  std::map<std::string, std::string> libraries_;
};

std::optional<Colour> colour_of(const aiScene& scene, const aiMesh& mesh) {
  if (mesh.HasVertexColors(0)) {
    Position sum;
    for (const aiColor4D& colour : std::span(mesh.mColors[0], mesh.mNumVertices)) sum += {colour.r, colour.g, colour.b};
    return pack_colour(narrow(sum / mesh.mNumVertices));
  }
  const aiMaterial& material = *scene.mMaterials[mesh.mMaterialIndex];
  const std::string name = material.GetName().C_Str();
  aiColor3D colour;
  if (name.empty() || name == AI_DEFAULT_MATERIAL_NAME) return std::nullopt;
  if (material.Get(AI_MATKEY_COLOR_DIFFUSE, colour) != AI_SUCCESS) return std::nullopt;
  return pack_colour(to_srgb({colour.r, colour.g, colour.b}));
}

MeshShape shape_of(const aiMesh& mesh) {
  MeshShape shape;
  for (const aiVector3D& point : std::span(mesh.mVertices, mesh.mNumVertices)) {
    shape.points.push_back({point.x, point.y, point.z});
    if (!is_finite(shape.points.back())) throw InputError("has a vertex that is not a finite number");
  }
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    const std::span corners(face.mIndices, face.mNumIndices);
    if (corners.size() != 3) continue;
    const unsigned last = std::ranges::max(corners);
    if (last >= mesh.mNumVertices) {
      throw InputError(fmt::format("has a face with vertex {}, but only {} vertices", last, mesh.mNumVertices));
    }
    shape.faces.push_back({static_cast<int>(corners[0]), static_cast<int>(corners[1]), static_cast<int>(corners[2])});
  }
  return shape;
}

// Objects cross between the processes as bytes: each field is its length and then its contents.

template <class Items>
void put(std::string& bytes, const Items& items) {
  const std::size_t count = items.size();
  bytes.append(reinterpret_cast<const char*>(&count), sizeof count);
  bytes.append(reinterpret_cast<const char*>(items.data()), count * sizeof items[0]);
}

template <class Items>
Items take(std::string_view& bytes) {
  std::size_t count = 0;
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&count), sizeof count));
  Items items(count, typename Items::value_type{});
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(items.data()), count * sizeof items[0]));
  return items;
}

/// Nodes have no transforms of their own in the files that come here.
void put_objects(std::string& bytes, const aiScene& scene, const aiNode& node) {
  MeshShape whole;
  std::vector<Colour> colours;
  for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
    append(whole, shape_of(*scene.mMeshes[index]));
    if (const auto colour = colour_of(scene, *scene.mMeshes[index])) colours.push_back(*colour);
  }
  if (whole.faces.size() > scene_format::most_triangles) {
    throw InputError(fmt::format("has an object with more than {} triangles", scene_format::most_triangles));
  }
  whole = welded(whole);
  if (!whole.faces.empty() && whole.points.size() > scene_format::most_mesh_points)
    throw InputError(fmt::format("has an object with more than {} vertices", scene_format::most_mesh_points));
  if (!whole.points.empty()) {
    put(bytes, std::string_view(node.mName.C_Str()));
    put(bytes, whole.points);
    put(bytes, whole.faces);
    put(bytes, colours);
  }
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) put_objects(bytes, scene, *child);
}

[[noreturn]] void refuse(std::string_view reason) {
  if (reason.find("std::bad_") != std::string_view::npos) {
    throw InputError("is damaged: it asks for far more memory than a file of its size should");
  }
  throw InputError(fmt::format("cannot be read as a model: {:.200}", reason.substr(0, reason.find('\n'))));
}

void put_all_objects(std::string& bytes, const aiScene& scene) {
  if (scene.mRootNode != nullptr) put_objects(bytes, scene, *scene.mRootNode);
}

void put_polygons(std::string& bytes, const aiScene& scene) {
  Polygons polygons;
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    const std::size_t first = polygons.points.size();
    std::ranges::copy(shape_of(*mesh).points, std::back_inserter(polygons.points));
    for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
      std::vector<unsigned> corners(face.mIndices, face.mIndices + face.mNumIndices);
      for (unsigned& corner : corners) corner += first;
      if (corners.size() >= 3) polygons.add_face(corners);
    }
  }
  put(bytes, polygons.points);
  put(bytes, polygons.starts);
  put(bytes, polygons.firsts);
}

std::string import_as_bytes(const SourceFiles& files, unsigned processing,
                            void (*put_scene)(std::string&, const aiScene&)) {
  constexpr std::size_t megabyte = 1'000'000;
  std::size_t size = 0;
  for (const auto& [name, contents] : files.contents) size += contents.size();
  const auto import = [&] {
    Assimp::Importer importer;
    importer.SetIOHandler(new GivenFiles(files));
    const aiScene* scene = importer.ReadFile(files.name, processing);
    if (scene == nullptr) refuse(importer.GetErrorString());
    std::string bytes;
    put_scene(bytes, *scene);
    return bytes;
  };
  return run_isolated(import, {static_cast<int>(2 + size / megabyte), 300 * megabyte + 100 * size});
}

}  // namespace

Polygons read_polygons(const SourceFiles& files) {
  const std::string answer = import_as_bytes(files, 0, put_polygons);
  std::string_view bytes = answer;
  return {take<std::vector<Vec3>>(bytes), take<std::vector<int>>(bytes), take<std::vector<int>>(bytes)};
}

std::vector<NamedMesh> read_meshes(const SourceFiles& files) {
  const std::string answer = import_as_bytes(files, aiProcess_Triangulate, put_all_objects);
  std::vector<NamedMesh> objects;
  for (std::string_view bytes = answer; !bytes.empty();) {
    NamedMesh& object = objects.emplace_back(take<std::string>(bytes));
    object.mesh.points = take<decltype(object.mesh.points)>(bytes);
    object.mesh.faces = take<decltype(object.mesh.faces)>(bytes);
    if (const auto colours = take<std::vector<Colour>>(bytes); !colours.empty()) object.colour = colours.front();
  }
  return objects;
}

}  // namespace topple::models
