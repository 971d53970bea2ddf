#include "app/files/browser.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "engine/error.h"
#include "engine/io/files.h"
#include "engine/io/text.h"
#include "engine/platform.h"

namespace topple::app {
namespace {

namespace fs = std::filesystem;

fs::path home_folder() { return platform::user_folder(platform::UserFolder::home); }

std::time_t time_of(fs::file_time_type time) {
  using Clock = std::chrono::system_clock;
  return Clock::to_time_t(std::chrono::clock_cast<Clock>(time));
}

std::vector<FolderEntry> read_folder(const fs::path& folder, std::error_code& error) {
  std::vector<std::pair<std::string, FolderEntry>> keyed;
  for (fs::directory_iterator item(folder, error); !error && item != fs::directory_iterator(); item.increment(error)) {
    std::error_code gone;
    const bool is_folder = item->is_directory(gone);
    if (!is_folder && !item->is_regular_file(gone)) continue;
    const FolderEntry entry{item->path().filename(), is_folder, is_folder ? 0 : item->file_size(gone),
                            time_of(item->last_write_time(gone))};
    if (gone) continue;
    keyed.emplace_back((entry.is_folder ? "a" : "b") + lower_case(entry.name), entry);
  }
  std::ranges::sort(keyed, [](const auto& a, const auto& b) { return platform::is_listed_before(a.first, b.first); });
  std::vector<FolderEntry> entries;
  for (auto& [key, entry] : keyed) entries.push_back(std::move(entry));
  return entries;
}

[[noreturn]] void refuse(const fs::path& path, std::string_view complaint) {
  throw InputError(fmt::format("{}: {}", printable(path), complaint));
}

}  // namespace

Browser::Browser(const fs::path& folder, FileKind kind, bool saves) : kind_(std::move(kind)), saves_(saves) {
  std::error_code error;
  folder_ = fs::weakly_canonical(fs::absolute(folder, error), error);
  if (error) folder_ = "/";
  for (entries_ = read_folder(folder_, error); error && folder_.has_relative_path();
       entries_ = read_folder(folder_, error)) {
    folder_ = folder_.parent_path();
  }
  set_filter({});
}

void Browser::enter(const fs::path& folder) {
  std::error_code error;
  const fs::path target = fs::canonical(resolve(folder), error);
  std::vector<FolderEntry> entries = error ? std::vector<FolderEntry>() : read_folder(target, error);
  if (error) refuse(folder, error.message());
  folder_ = target;
  entries_ = std::move(entries);
  set_filter({.every_kind = filter_.every_kind, .hidden = filter_.hidden});
}

void Browser::make_folder(const std::string& name) {
  if (name.empty()) throw InputError("The new folder needs a name");
  const fs::path path = resolve(name);
  std::error_code error;
  fs::create_directories(path, error);
  if (error) refuse(name, error.message());
  enter(path);
}

void Browser::set_filter(ListFilter filter) {
  filter_ = std::move(filter);
  shown_.clear();
  const std::string wanted = lower_case(filter_.text);
  std::ranges::copy_if(entries_, std::back_inserter(shown_), [&](const FolderEntry& entry) {
    return (filter_.hidden || !entry.name.starts_with('.')) &&
           (entry.is_folder || filter_.every_kind || is_of_kind(entry.name)) &&
           lower_case(entry.name).find(wanted) != std::string::npos;
  });
}

std::optional<fs::path> Browser::submit(const std::string& typed) {
  if (typed.empty()) throw InputError(saves_ ? "Type a name for the file" : "Choose a file, or type its name");
  fs::path path = resolve(typed);
  std::error_code error;
  if (fs::is_directory(path, error) || !path.has_filename()) {
    enter(path);
    return std::nullopt;
  }
  if (saves_ && !is_of_kind(path)) path += kind_.extensions.front();
  for (const std::string_view ending : kind_.extensions) {
    if (!saves_ && !fs::exists(path, error) && fs::exists(fs::path(path).concat(ending), error)) path += ending;
  }
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::none) refuse(typed, error.message());
  if (fs::exists(status) && !fs::is_regular_file(status)) refuse(path.filename(), "is not an ordinary file");
  if (!saves_ && !fs::exists(status)) refuse(typed, "there is no such file");
  if (!fs::is_directory(path.parent_path(), error)) refuse(path.parent_path(), "there is no such folder");
  return path;
}

bool Browser::is_of_kind(const fs::path& file) const {
  return std::ranges::any_of(kind_.extensions, [&](std::string_view ending) { return has_extension(file, ending); });
}

fs::path Browser::resolve(const std::string& typed) const {
  const bool is_listed = std::ranges::count(entries_, typed, &FolderEntry::name) > 0;
  if (!is_listed && (typed == "~" || typed.starts_with("~/"))) return home_folder().string() + typed.substr(1);
  return folder_ / typed;
}

std::vector<Place> places(const std::vector<fs::path>& recent) {
  std::vector<Place> found;
  std::error_code error;
  const auto add = [&](const std::string& name, const fs::path& folder) {
    const fs::path real = fs::canonical(folder, error);
    if (!error && std::ranges::count(found, real, &Place::folder) == 0) found.push_back({name, real});
  };
  add("Home", home_folder());
  for (const char* name : {"Desktop", "Documents", "Downloads"}) add(name, home_folder() / name);
  add("Computer", "/");
  add("Started in", ".");
  for (const fs::path& file : recent) add(file.parent_path().filename(), file.parent_path());
  return found;
}

std::string printable(std::string name) {
  std::ranges::replace_if(name, [](unsigned char c) { return c < ' '; }, '?');
  return name;
}

}  // namespace topple::app
