#include "engine/scene/file/tally.h"

#include <fmt/format.h>

#include "engine/error.h"
#include "engine/scene/file/read_parts.h"
#include "engine/spatial/box_tree.h"

namespace topple::scene_format {
namespace {

constexpr std::size_t most_repeated_corners = 100'000'000;
/// Opening a file makes each generator again for each time that its recording changes it.
constexpr std::size_t most_rebuilt_pieces = 1'000'000'000;

struct Total {
  std::string_view things;
  std::size_t most = 0;
  std::size_t count = 0;

  void add(std::size_t more, JsonValue blamed) {
    count += more;
    if (count > most) blamed.fail(fmt::format("passes the limit of {} {}", most, things));
  }
};

class Counter {
 public:
  void count_contents(JsonValue json) {
    if (const auto bodies = json.find("bodies")) bodies_.add(bodies->list(0, most_bodies).size(), *bodies);
    count_joints(json);
    const auto generators = json.find("generators");
    if (!generators) return;
    for (const JsonValue entry : generators->list(0, most_generators)) {
      const Generator generator = read_generator(entry);
      const auto pieces = static_cast<std::size_t>(count_pieces(generator));
      bodies_.add(pieces - std::min(generator.omitted.size(), pieces), entry);
      built_.add(pieces, entry);
      if (const auto join = kind_of(generator.type).join) joints_.add(join(generator).size(), entry);
    }
  }

  void count_command(JsonValue json) {
    if (const auto added = json.find("add")) count_contents(*added);
    count_joints(json);
    const auto edits = json.find("generators");
    if (!edits) return;
    for (const JsonValue edit : edits->list(0, most_commands)) {
      if (const auto generator = edit.find("to")) built_.add(count_pieces(read_generator(*generator)), edit);
    }
  }

 private:
  void count_joints(JsonValue json) {
    if (const auto joints = json.find("joints")) joints_.add(joints->list(0, most_joints).size(), *joints);
  }

  Total bodies_{"bodies", most_bodies};
  Total joints_{"joints", most_joints};
  Total built_{"pieces built and rebuilt by generators", most_rebuilt_pieces};
};

}  // namespace

void check_counts(JsonValue root) {
  Counter counter;
  counter.count_contents(root);
  const auto recording = root.find("recording");
  if (const auto commands = recording ? recording->find("commands") : std::nullopt) {
    for (const JsonValue command : commands->list(0, most_commands)) counter.count_command(command);
  }
}

void ShapeTally::add(const Shape& shape) {
  if (const auto* compound = std::get_if<CompoundShape>(&shape)) {
    for (const ShapePart& part : compound->parts) add(part.shape);
  }
  if (const auto* hull = std::get_if<HullShape>(&shape)) corners_ += hull->points.size();
  if (const auto* mesh = std::get_if<MeshShape>(&shape)) {
    if (mesh->faces.size() > most_triangles || mesh->points.size() > most_mesh_points)
      throw InputError(fmt::format("passes the limit of {} triangles, or as many points, in a mesh", most_triangles));
    triangles_ += mesh->faces.size();
  }
  if (triangles_ > most_tree_items)
    throw InputError(fmt::format("passes the limit of {} triangles in a scene", most_tree_items));
  if (corners_ > most_repeated_corners)
    throw InputError(fmt::format("passes the limit of {} corners of hulls in a scene", most_repeated_corners));
}

}  // namespace topple::scene_format
