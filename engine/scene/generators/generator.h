// Builds that stay editable. One table describes each kind, for the inspector and for scene files alike.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/generators/layout.h"
#include "engine/scene/materials.h"

namespace topple {

enum class GeneratorType : std::uint8_t { wall, pyramid, round_tower, square_tower, arch, grid, pile, chain, dominoes };

/// A length is in metres, a toggle is 0 or 1, and a choice is an index into its words.
enum class ParameterKind : std::uint8_t { count, length, toggle, choice };

struct Parameter {
  std::string_view key;
  std::string_view label;
  ParameterKind kind = ParameterKind::count;
  double usual = 0;
  double low = 0;
  double high = 1;
  std::span<const std::string_view> words;
};

inline constexpr int most_pieces = 1'000'000;
inline constexpr std::size_t most_path_points = 100'000;

struct Generator {
  GeneratorType type = GeneratorType::wall;
  /// Its name and pose are the generator's own, and each piece copies the rest. With no colour they get a gradient.
  Body like;
  std::string group;
  std::vector<double> values;  ///< one for each parameter of its kind
  std::vector<Position> path;  ///< for dominoes, in the generator's frame
  std::vector<int> omitted;    ///< in ascending order, the pieces that were deleted or became bodies of their own
  bool operator==(const Generator&) const = default;

  /// These throw std::out_of_range for a key that its kind lacks.
  [[nodiscard]] double get(std::string_view key) const;
  Generator& set(std::string_view key, double value);
};

struct GeneratorKind {
  std::string_view name;
  std::string_view label;
  std::span<const Parameter> parameters;
  const Material* material = nullptr;
  Palette palette{};
  double (*count)(const Generator&) = nullptr;
  Layout (*lay_out)(const Generator&) = nullptr;
  std::vector<Joint> (*join)(const Generator&) = nullptr;  ///< in its own frame; null if the pieces are loose
};

/// In the order of GeneratorType.
std::span<const GeneratorKind> generator_kinds();
inline const GeneratorKind& kind_of(GeneratorType type) { return generator_kinds()[static_cast<std::size_t>(type)]; }

/// With the usual values and material, standing on the origin.
Generator make_generator(GeneratorType type);

/// Counts the omitted ones too, and allocates nothing. Throws InputError for a value out of range, or past
/// `most_pieces`.
int count_pieces(const Generator& generator);

/// Every piece, omitted or not, and the joints between them. Throws as `count_pieces` does.
Scene generate(const Generator& generator);

}  // namespace topple
