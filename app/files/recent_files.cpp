#include "app/files/recent_files.h"

#include <fstream>

#include "engine/io/files.h"

namespace topple::app {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_files = 10;
constexpr char separator = '\0';  // the one byte that no path holds

}  // namespace

std::vector<fs::path> RecentFiles::stored() const {
  std::vector<fs::path> files;
  std::ifstream stream(store_);
  for (std::string name; files.size() < most_files && std::getline(stream, name, separator);) files.emplace_back(name);
  return files;
}

std::vector<fs::path> RecentFiles::list() const {
  std::vector<fs::path> files = stored();
  std::error_code missing;
  std::erase_if(files, [&](const fs::path& file) { return !fs::is_regular_file(file, missing); });
  return files;
}

void RecentFiles::note(const fs::path& file) const try {
  const fs::path newest = fs::weakly_canonical(fs::absolute(file));
  std::vector<fs::path> files = stored();
  std::erase(files, newest);
  files.insert(files.begin(), newest);
  fs::create_directories(store_.parent_path());
  OutputFile output(store_);
  for (const fs::path& listed : files) output.write(listed.string() + separator);
  output.commit();
} catch (const std::runtime_error&) {
  return;
}

}  // namespace topple::app
