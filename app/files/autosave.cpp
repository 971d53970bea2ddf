#include "app/files/autosave.h"

#include <cerrno>
#include <fstream>
#include <map>
#include <utility>

#include "app/capture/new_file.h"
#include "app/files/background.h"
#include "engine/platform.h"
#include "engine/scene/file/scene_file.h"

namespace topple::app {
namespace {

namespace fs = std::filesystem;

constexpr const char* scene_name = "scene.topple";
constexpr const char* source_name = "source";

}  // namespace

AutosaveFolder::AutosaveFolder(fs::path path) : path_(std::move(path)), lock_(platform::lock_folder(path_)) {}

AutosaveFolder AutosaveFolder::make(const fs::path& root) {
  fs::create_directories(root);
  // No other copy of the program looks at a folder until it has a scene.
  AutosaveFolder folder(make_private_folder(root));
  if (!folder.lock_) throw std::system_error(errno, std::generic_category(), folder.path_.string());
  return folder;
}

std::optional<AutosaveFolder> AutosaveFolder::claim_abandoned(const fs::path& root) {
  std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(root, missing)) {
    const fs::file_time_type written = fs::last_write_time(entry.path() / scene_name, missing);
    if (!missing) newest_first.emplace(written, entry.path());
  }
  for (const auto& [written, path] : newest_first) {
    AutosaveFolder folder(path);
    if (folder.lock_ && fs::exists(folder.scene_file(), missing)) return folder;
  }
  return std::nullopt;
}

void AutosaveFolder::write(const Project& project, const std::string& source) const {
  write_file(path_ / source_name, source);
  write_project_file(scene_file(), project);
}

fs::path AutosaveFolder::scene_file() const { return path_ / scene_name; }

std::string AutosaveFolder::source() const {
  std::string source;
  std::getline(std::ifstream(path_ / source_name), source, '\0');
  return source;
}

void AutosaveFolder::remove() const {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void Autosave::start(std::function<Project()> project, std::string source) {
  writing_ = {};
  if (!folder_) folder_ = AutosaveFolder::make(root_);
  writing_ = std::async(std::launch::async, [folder = &*folder_, project = std::move(project),
                                             source = std::move(source)] { folder->write(project(), source); });
}

void Autosave::poll() {
  if (has_ended(writing_)) writing_.get();
}

void Autosave::replace(std::optional<AutosaveFolder> folder) {
  writing_ = {};
  if (folder_) folder_->remove();
  folder_ = std::move(folder);
}

}  // namespace topple::app
