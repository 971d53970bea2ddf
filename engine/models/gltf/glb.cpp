#include "engine/models/gltf/glb.h"

#include <fmt/format.h>

#include <cstdint>

#include "engine/error.h"

namespace topple::models {
namespace {

constexpr std::string_view magic = "glTF";
constexpr std::string_view json_tag = "JSON";
constexpr std::string_view binary_tag{"BIN\0", 4};
constexpr std::uint32_t version = 2;

std::string_view take(std::string_view& bytes, std::size_t count) {
  if (count > bytes.size()) throw InputError(fmt::format("is cut short by at least {} bytes", count - bytes.size()));
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

std::uint32_t take_word(std::string_view& bytes) {
  std::uint32_t value = 0;
  take(bytes, sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

std::string word(std::size_t value) {
  const auto narrowed = static_cast<std::uint32_t>(value);
  return {reinterpret_cast<const char*>(&narrowed), sizeof narrowed};
}

}  // namespace

GlbChunks split_glb(std::string_view bytes) {
  if (!bytes.starts_with(magic)) return {bytes};
  take(bytes, magic.size());
  if (const std::uint32_t found = take_word(bytes); found != version) {
    throw InputError(fmt::format("is glTF {}, but Topple reads glTF {}", found, version));
  }
  take_word(bytes);
  GlbChunks chunks;
  while (!bytes.empty() && chunks.binary.empty()) {
    const std::uint32_t size = take_word(bytes);
    const std::string_view tag = take(bytes, json_tag.size());
    const std::string_view contents = take(bytes, size);
    if (tag == json_tag) chunks.json = contents;
    if (tag == binary_tag) chunks.binary = contents;
  }
  if (chunks.json.empty()) throw InputError("has no JSON chunk");
  return chunks;
}

std::string glb_front(std::string json, std::size_t binary_bytes) {
  json.append((4 - json.size() % 4) % 4, ' ');
  std::string chunks = word(json.size()).append(json_tag).append(json);
  if (binary_bytes > 0) chunks.append(word(binary_bytes)).append(binary_tag);
  constexpr std::size_t header_bytes = 12;
  return std::string(magic) + word(version) + word(header_bytes + chunks.size() + binary_bytes) + chunks;
}

}  // namespace topple::models
