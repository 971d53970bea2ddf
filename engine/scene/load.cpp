#include "engine/scene/load.h"

#include <fmt/format.h>

#include <filesystem>

#include "engine/scene/file/scene_file.h"
#include "engine/scene/library.h"

namespace topple {

Project load_project(const std::string& source, const ModelOptions& options) {
  if (is_model_file(source)) {
    Model model = read_model(source, options);
    for (const std::string& feature : model.lacking)
      fmt::println(stderr, "topple: {}: Topple lacks {}", source, feature);
    return std::move(model.scene);
  }
  // A built-in name means the same in every folder; a file of that name opens as ./name.
  const bool looks_like_path = source.find_first_of("./") != std::string::npos;
  std::error_code unreadable;
  const bool is_file = looks_like_path || std::filesystem::is_regular_file(source, unreadable);
  if (is_file && !is_built_in(source)) return read_project_file(source);
  Project project = make_built_in(source);
  project.film.look = look_of_built_in(source);
  return project;
}

}  // namespace topple
