#include "engine/scene/file/meshes_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>

#include "engine/io/blame.h"
#include "engine/io/suggestion.h"
#include "engine/io/text.h"
#include "engine/mesh/mesh_files.h"
#include "engine/mesh/on_host.h"
#include "engine/models/objects.h"
#include "engine/scene/file/fit_for_file.h"
#include "engine/scene/file/read_values.h"
#include "engine/scene/file/write_parts.h"

namespace topple::scene_format {
namespace {

void read_setting(JsonValue json, const MeshSetting& setting, std::span<double> values) {
  const auto read = [&](JsonValue item) {
    return read_parameter(item, setting.kind, {setting.allowed.low, setting.allowed.high}, setting.words);
  };
  if (values.size() == 1) {
    values.front() = read(json);
    return;
  }
  for (auto value = values.begin(); const JsonValue item : json.list(values.size(), values.size()))
    *value++ = read(item);
}

/// An end past the count is clipped, so it may be as large as its author likes.
int read_index(JsonValue json) {
  const double index = json.number({0, 1e30});
  if (index != std::floor(index)) json.reject("a whole number");
  return static_cast<int>(std::min(index, std::numeric_limits<int>::max() - 1.0));
}

SelectionRange read_range(JsonValue json) {
  auto item = json.list(3, 3).begin();
  const SelectionRange range{read_index(*item), read_index(*++item), static_cast<float>((*++item).number({0, 1e6}))};
  if (range.end < range.begin) json.fail("ends before it begins");
  return range;
}

void read_file_of(MeshStep& step, JsonValue json, NamedFiles& files) {
  const std::filesystem::path path = files.folder / json.text();
  if (json.text().empty() || json.text().find('\0') != std::string_view::npos) json.reject("a file's name");
  std::error_code ignored;  // reading says what is wrong
  // A pipe or a device may never end.
  if (std::filesystem::is_other(path, ignored)) json.reject("an ordinary file");
  step.path = std::filesystem::weakly_canonical(std::filesystem::absolute(path), ignored).string();
  std::shared_ptr<const StepFile>& file = files.read[{step.path, static_cast<int>(step.op)}];
  if (!file) file = blaming(json.place(), [&] { return read_step_file(step.op, path); });
  step.file = file;
}

MeshStep read_step(JsonValue json, NamedFiles& files) {
  std::vector<std::string_view> names;
  for (const MeshOpKind& kind : mesh_op_kinds()) names.push_back(kind.name);
  MeshStep step(static_cast<MeshOp>(json.at("op").choice(names)));
  std::vector<std::string_view> keys{"op", "enabled"};
  for (const MeshSetting& setting : kind_of(step.op).settings) keys.push_back(setting.key);
  if (step.op == MeshOp::select) keys.emplace_back("ranges");
  if (takes_file(step.op)) keys.emplace_back("file");
  json.allow_keys(keys);

  if (const auto enabled = json.find("enabled")) step.enabled = enabled->boolean();
  for (const MeshSetting& setting : kind_of(step.op).settings) {
    if (const auto given = json.find(setting.key)) read_setting(*given, setting, step.get(setting.key));
  }
  if (const auto ranges = json.find("ranges")) {
    for (const JsonValue range : ranges->list(0, most_selection_ranges)) step.ranges.push_back(read_range(range));
  }
  if (takes_file(step.op)) read_file_of(step, json.at("file"), files);
  return step;
}

Pipeline read_pipeline(JsonValue json, NamedFiles& files) {
  json.allow_keys({"name", "steps"});
  const std::string label = read_name(json.at("name"));
  std::vector<MeshStep> steps;
  for (const JsonValue step : json.at("steps").list(1, most_mesh_steps)) steps.push_back(read_step(step, files));
  return blaming_value(json, "", [&] { return make_pipeline(label, std::move(steps)); });
}

Json write_step(const MeshStep& step) {
  JsonObject object;
  object.add("op", kind_of(step.op).name);
  if (!step.enabled) object.add("enabled", false);
  if (takes_file(step.op)) object.add("file", step.path);
  for (const MeshSetting& setting : kind_of(step.op).settings) {
    const auto write = [&](double value) { return write_parameter(setting, value); };
    const std::span<const double> values = step.get(setting.key);
    object.add(setting.key, values.size() == 1 ? write(values.front()) : list_of(values, write));
  }
  const auto write_range = [](const SelectionRange& range) {
    return JsonArray().add(range.begin).add(range.end).add(range.weight).done();
  };
  if (step.op == MeshOp::select) object.add("ranges", list_of(step.ranges, write_range));
  return object.done();
}

Json write_pipeline(const Pipeline& pipeline, std::string_view label, std::size_t depth) {
  return JsonObject().add("name", label).add("steps", list_of(pipeline->steps, write_step, depth)).done();
}

std::vector<std::string> distinct_names(std::span<const Pipeline> meshes) {
  std::set<std::string> taken;
  std::vector<std::string> names;
  for (const Pipeline& mesh : meshes) {
    std::string& label = names.emplace_back(fit_name(mesh->name));
    const std::string stem(shortened(label, most_name_bytes - 10));
    for (int number = 2; !taken.insert(label).second; ++number) label = fmt::format("{} {}", stem, number);
  }
  return names;
}

/// Calls visit(pipeline) for each that a scene or a change holds.
template <class Holder, class Visit>
void visit_pipelines(Holder& holder, const Visit& visit) {
  if constexpr (requires { holder.reshaped; }) {
    for (auto& reshape : holder.reshaped) visit(reshape.pipeline);
    if (holder.meshes) std::ranges::for_each(*holder.meshes, visit);
    if (holder.added) visit_pipelines(*holder.added, visit);
  } else {
    std::ranges::for_each(holder.meshes, visit);
    for (auto& shape : holder.shapes) {
      if (pipeline_of(shape) != nullptr) visit(std::get<MeshShape>(shape).pipeline);
    }
  }
}

template <class Holder>
bool names_files(const Holder& holder) {
  bool found = false;
  visit_pipelines(holder, [&](const Pipeline& pipeline) { found = found || takes_file(pipeline->steps.front().op); });
  return found;
}

}  // namespace

std::vector<Pipeline> read_meshes(JsonValue list, NamedFiles& files) {
  std::vector<Pipeline> meshes;
  std::set<std::string> names;
  for (const JsonValue entry : list.list(0, most_meshes)) {
    meshes.push_back(read_pipeline(entry, files));
    if (!names.insert(meshes.back()->name).second) entry.at("name").fail("is the name of an earlier mesh");
  }
  return meshes;
}

Reshape read_reshape(JsonValue json, NamedFiles& files) {
  json.allow_keys({"body", "to"});
  return {json.at("body").integer(0, static_cast<int>(most_bodies)), read_pipeline(json.at("to"), files)};
}

bool names_mesh(JsonValue shape) {
  return shape.at("type").choice(shape_types) >= Shape(HullShape{}).index() && shape.find("name");
}

MeshShelf::MeshShelf(JsonValue scene, NamedFiles& files) {
  if (const auto meshes = scene.find("meshes")) pipelines_ = read_meshes(*meshes, files);
  if (pipelines_.empty()) return;
  if (const auto shapes = scene.find("shapes")) {
    for (const JsonValue shape : shapes->object()) count_parts(shape, files.parts);
  }
  if (const auto bodies = scene.find("bodies")) {
    for (const JsonValue body : bodies->list(0, most_bodies)) {
      if (const auto shape = body.find("shape")) count_parts(*shape, files.parts);
    }
  }
}

void MeshShelf::count_parts(JsonValue shape, ShapeTally& tally) {
  const auto parts = shape.kind() == JsonKind::object ? shape.find("parts") : std::nullopt;
  if (!parts) return;
  for (const JsonValue part : parts->list(1, most_parts)) {
    const auto inner = part.find("shape");
    if (!inner) continue;
    count_parts(*inner, tally);
    if (!names_mesh(*inner)) continue;
    const Shape& copied = read_shape(*inner, true);
    blaming_value(*inner, "", [&] { tally.add(copied); });
  }
}

const Shape& MeshShelf::read_shape(JsonValue json, bool is_part) {
  constexpr auto types = std::to_array<std::string_view>({"mesh", "hull", "compound"});
  json.allow_keys({"type", "name"});
  const std::size_t type = json.at("type").choice(types);
  std::vector<std::string_view> names;
  for (const Pipeline& pipeline : pipelines_) names.emplace_back(pipeline->name);
  if (names.empty()) json.at("name").fail("names a mesh, but the scene has no \"meshes\"");
  const std::size_t index = json.at("name").choice(names);
  const bool keeps_pipeline = type == 0 && !is_part;
  const std::tuple key(index, type, !keeps_pipeline);
  if (const auto known = made_.find(key); known != made_.end()) return known->second;
  if (keeps_pipeline) return made_[key] = MeshShape{.pipeline = pipelines_[index]};
  const auto make = [&]() -> Shape {
    const std::shared_ptr<MadeMesh> mesh = make_on_host(pipelines_[index]);
    if (mesh->counts().faces == 0) throw InputError("has no faces");
    if (type != 0) return solid_shape(*mesh, type == 2);
    MeshShape listed = listed_shape(*mesh);
    models::check_size(listed.points);
    return listed;
  };
  return made_[key] = blaming(json.place(), make);
}

std::vector<Pipeline> MeshShelf::spare(const Scene& scene) const {
  const std::vector<Pipeline> held = pipelines_of(scene);
  std::vector<Pipeline> rest = pipelines_;
  std::erase_if(rest, [&](const Pipeline& pipeline) { return std::ranges::find(held, pipeline) != held.end(); });
  return rest;
}

Json write_meshes(std::span<const Pipeline> meshes, std::size_t depth) {
  if (meshes.size() > most_meshes)
    throw InputError(
        fmt::format("a file can hold {} meshes, but there are {}; delete some", most_meshes, meshes.size()));
  const std::vector<std::string> names = distinct_names(meshes);
  JsonArray list(depth);
  for (std::size_t i = 0; i < meshes.size(); ++i)
    list.add(write_pipeline(meshes[i], names[i], depth > 0 ? depth + 1 : 0));
  return list.done();
}

std::string name_among(std::span<const Pipeline> meshes, const Pipeline& pipeline) {
  return distinct_names(meshes).at(std::ranges::find(meshes, pipeline) - meshes.begin());
}

Json write_reshape(const Reshape& reshape) {
  return JsonObject()
      .add("body", reshape.body)
      .add("to", write_pipeline(reshape.pipeline, fit_name(reshape.pipeline->name), 0))
      .done();
}

std::optional<Project> with_files_from(const Project& project, const std::filesystem::path& folder) {
  const auto command_names_files = [](const Command& command) { return names_files(*command.change); };
  if (!names_files(project.document) && std::ranges::none_of(project.recording.commands, command_names_files))
    return std::nullopt;
  const auto rename = [&](Pipeline& pipeline) {
    std::vector<MeshStep> steps = pipeline->steps;
    if (!takes_file(steps.front().op)) return;
    steps.front().path = std::filesystem::proximate(steps.front().path, folder.empty() ? "." : folder).string();
    if (as_utf8(steps.front().path) != steps.front().path)
      throw InputError(fmt::format("a scene cannot name {}, which is not UTF-8; rename it", quote(steps.front().path)));
    pipeline = make_pipeline(pipeline->name, std::move(steps));
  };
  Project copy = project;
  visit_pipelines(copy.document, rename);
  for (Command& command : copy.recording.commands) {
    if (!command_names_files(command)) continue;
    Change change = *command.change;
    visit_pipelines(change, rename);
    command.change = std::make_shared<const Change>(std::move(change));
  }
  return copy;
}

}  // namespace topple::scene_format
