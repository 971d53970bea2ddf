#include "app/capture/new_file.h"

#include <fmt/format.h>

#include <cerrno>
#include <random>
#include <system_error>

#include "engine/io/files.h"

namespace topple::app {
namespace {

std::filesystem::path claim_name(const std::filesystem::path& folder, std::string_view extension) {
  for (int number = 1;; ++number) {
    auto path =
        (std::filesystem::absolute(folder) / fmt::format("topple-{:03}{}", number, extension)).lexically_normal();
    if (OpenFile(std::fopen(path.c_str(), "wx"))) return path;
    if (const int error = errno; error != EEXIST) {
      throw std::system_error(error, std::generic_category(), "cannot write " + path.string());
    }
  }
}

}  // namespace

std::filesystem::path write_new_file(const std::filesystem::path& folder, std::string_view extension,
                                     const std::function<void(const std::filesystem::path&)>& write) {
  auto path = claim_name(folder, extension);
  try {
    write(path);
  } catch (...) {
    std::error_code ignored;
    std::filesystem::remove(path, ignored);
    throw;
  }
  return path;
}

std::filesystem::path make_new_folder(const std::filesystem::path& name) {
  for (int number = 1;; ++number) {
    std::filesystem::path folder = name.string() + (number == 1 ? "" : fmt::format("-{}", number));
    if (!std::filesystem::exists(folder) && std::filesystem::create_directory(folder)) return folder;
  }
}

std::filesystem::path make_private_folder(const std::filesystem::path& parent) {
  std::filesystem::path folder = make_new_folder(parent / fmt::format("topple-{:08x}", std::random_device{}()));
  std::filesystem::permissions(folder, std::filesystem::perms::owner_all);
  return folder;
}

}  // namespace topple::app
