#include "app/panels/preferences.h"

#include <array>

#include "engine/io/blame.h"
#include "engine/io/files.h"
#include "engine/io/json_reader.h"
#include "engine/io/json_writer.h"

namespace topple::app {
namespace {

constexpr auto quality_names = std::to_array<std::string_view>({"draft", "good", "best"});
constexpr auto switches = std::to_array<std::pair<std::string_view, bool Preferences::*>>({
    {"snap_to_grid", &Preferences::snaps_to_grid},
    {"snap_to_faces", &Preferences::snaps_to_faces},
    {"sidebar", &Preferences::shows_sidebar},
    {"timings", &Preferences::shows_timings},
    {"gallery", &Preferences::starts_with_gallery},
});

// Unknown keys are let be, so that two versions of the program can share the file.
Preferences preferences_in(const JsonValue& root) {
  Preferences preferences;
  if (const auto value = root.find("quality")) preferences.quality = static_cast<Quality>(value->choice(quality_names));
  if (const auto value = root.find("interface_scale")) {
    preferences.interface_scale = static_cast<float>(value->number({least_interface_scale, most_interface_scale}));
  }
  if (const auto value = root.find("history_megabytes")) preferences.history_megabytes = value->integer(1, 1'000'000);
  for (const auto& [key, member] : switches) {
    if (const auto value = root.find(key)) preferences.*member = value->boolean();
  }
  return preferences;
}

}  // namespace

Preferences read_preferences(const std::filesystem::path& path) {
  if (!std::filesystem::exists(path)) return {};
  const std::string text = read_file(path, 1);
  return blaming(path.string(), [&] { return preferences_in(JsonDocument(text).root().object()); });
}

void write_preferences(const Preferences& preferences, const std::filesystem::path& path) {
  JsonObject root(1);
  if (preferences.quality) root.add("quality", quality_names[static_cast<std::size_t>(*preferences.quality)]);
  root.add("interface_scale", preferences.interface_scale).add("history_megabytes", preferences.history_megabytes);
  for (const auto& [key, member] : switches) root.add(key, preferences.*member);
  std::filesystem::create_directories(path.parent_path());
  write_file(path, root.done().text + "\n");
}

}  // namespace topple::app
