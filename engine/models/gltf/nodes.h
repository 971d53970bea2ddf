// A glTF file's tree of nodes.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "engine/models/affine.h"
#include "engine/models/assimp_reader.h"
#include "engine/models/gltf/lookup.h"

namespace topple::models {

struct GltfNode {
  JsonValue json;
  std::string name;
  int parent = -1;
  std::vector<int> children;
  int mesh = -1;
  Affine local;
  Affine world;  ///< for those in the scene
};

struct GltfFile {
  JsonValue root;
  float metres = 1;  ///< in one of the file's units
  std::vector<NamedMesh> meshes;
  std::vector<GltfNode> nodes;
  std::vector<int> in_scene;  ///< parents before their children
};

/// Features that Topple lacks, each named once.
using Lacking = std::set<std::string>;

/// Fills in `nodes` and `in_scene`. Throws InputError unless the nodes form trees.
void read_nodes(GltfFile& file, const Affine& to_world);

}  // namespace topple::models
