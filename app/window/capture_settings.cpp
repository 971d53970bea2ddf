#include "app/window/capture_settings.h"

#include "engine/io/blame.h"
#include "engine/io/files.h"
#include "engine/io/json_reader.h"
#include "engine/io/json_writer.h"

namespace topple::app {
namespace {

/// Calls `visit` with the key, the value and the range of each setting.
template <class Settings, class Visit>
void for_each_setting(Settings& settings, Visit visit) {
  visit("screenshot_width", settings.screenshot_size.width, 0, largest_image_side);
  visit("screenshot_height", settings.screenshot_size.height, 0, largest_image_side);
  visit("screenshot_transparent", settings.screenshot_is_transparent, 0, 1);
  visit("recorded", settings.recorded, 0, static_cast<int>(Recorded::window));
  visit("recording_format", settings.recording_kind, 0, static_cast<int>(VideoKind::gif));
  visit("recording_fps", settings.recording_fps, 1, most_capture_fps);
  visit("video_width", settings.video_size.width, 1, largest_image_side);
  visit("video_height", settings.video_size.height, 1, largest_image_side);
  visit("video_format", settings.video_format, 0, static_cast<int>(format_names.size()) - 1);
  visit("video_fps", settings.video_fps, 1, most_capture_fps);
  visit("video_timings", settings.video_has_timings, 0, 1);
}

}  // namespace

CaptureSettings read_capture_settings(const std::filesystem::path& path) {
  CaptureSettings settings;
  if (!std::filesystem::exists(path)) return settings;
  const std::string text = read_file(path, 1);
  blaming(path.string(), [&] {
    const JsonDocument document(text);
    for_each_setting(settings, [&]<class Value>(std::string_view key, Value& value, int low, int high) {
      if (const auto given = document.root().object().find(key)) value = static_cast<Value>(given->integer(low, high));
    });
  });
  return settings;
}

void write_capture_settings(const CaptureSettings& settings, const std::filesystem::path& path) {
  JsonObject root(1);
  for_each_setting(settings,
                   [&](std::string_view key, auto value, int, int) { root.add(key, static_cast<int>(value)); });
  std::filesystem::create_directories(path.parent_path());
  write_file(path, root.done().text + "\n");
}

}  // namespace topple::app
