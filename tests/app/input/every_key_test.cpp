// Holds tests/scenes/version-1.topple to its claim. The reader itself says what it knows: it answers a key or a word
// that is like no other with all the choices.
#include <gmock/gmock.h>

#include <map>
#include <regex>
#include <set>

#include "engine/io/files.h"
#include "engine/scene/file/scene_file.h"
#include "tests/support/json_edit.h"
#include "tests/support/refusal.h"

namespace topple {
namespace {

using Words = std::set<std::string>;

const std::string folder = TOPPLE_SOURCE_DIR "/tests/scenes";
const std::string unknown = R"("????????????")";

Words choices_offered_for(const std::string& text) {
  const std::string message = refusal_of([&] { return parse_project(text, folder); });
  const std::size_t start = message.find("the choices are");
  if (start == std::string::npos) return {};
  EXPECT_THAT(message, testing::Not(testing::EndsWith("...")));
  const std::regex quoted("\"([^\"]*)\"");
  return {std::sregex_token_iterator(message.begin() + static_cast<long>(start), message.end(), quoted, 1), {}};
}

class VersionOneFile : public testing::Test {
 protected:
  /// The key of the value, or of the list that it is in.
  [[nodiscard]] std::string context_of(const JsonPlace& place) const {
    return place.is_member || place.holder < 0 ? std::string(place.value.key())
                                               : context_of(file.places()[place.holder]);
  }

  /// Objects of one context may know other keys when they are of another kind.
  [[nodiscard]] std::string kind_of(const JsonPlace& object) const {
    std::string kind = context_of(object);
    for (const char* key : {"type", "op", "region"}) {
      const auto word = object.value.find(key);
      if (word && word->kind() == JsonKind::text) kind.append(" ").append(word->text());
    }
    return kind;
  }

  /// Empty if it is refused.
  static std::string saved_form(const std::string& text) {
    try {
      return format_project(parse_project(text, folder));
    } catch (const InputError&) {
      return {};
    }
  }

  const std::string whole = read_file(folder + "/version-1.topple", 1);
  const EditableJson file{whole};
};

TEST_F(VersionOneFile, UsesEveryKeyAndSavingKeepsWhatEachSays) {
  std::map<std::string, Words> known;
  std::map<std::string, std::string> contexts;
  for (const JsonPlace& place : file.places()) {
    if (place.value.kind() != JsonKind::object || !contexts.emplace(kind_of(place), context_of(place)).second) continue;
    const std::string rest = place.value.size() == 0 ? "}" : "," + place.text.substr(1);
    known[kind_of(place)] = choices_offered_for(file.replaced(place, ("{" + unknown).append(":0").append(rest)));
  }
  ASSERT_GT(known.size(), 70);

  // A key that the writer forgot would make no difference to the saved file.
  const std::string saved = saved_form(whole);
  std::map<std::string, Words> used_in_context;
  std::map<Words, Words> used_with_choices;
  const auto is_used = [&](const std::string& kind, const std::string& key) {
    return used_in_context[contexts.at(kind)].contains(key) || used_with_choices[known.at(kind)].contains(key);
  };
  for (const JsonPlace& place : file.places()) {
    if (!place.is_member) continue;
    const std::string kind = kind_of(file.places()[place.holder]);
    const std::string key(place.value.key());
    if (is_used(kind, key) || saved_form(file.without(place)) == saved) continue;
    used_in_context[contexts.at(kind)].insert(key);
    used_with_choices[known.at(kind)].insert(key);
  }
  for (const auto& [kind, keys] : known) {
    for (const std::string& key : keys) EXPECT_TRUE(is_used(kind, key)) << kind << ": " << key;
  }
}

TEST_F(VersionOneFile, UsesEveryWordOfEveryChoice) {
  std::map<std::string, Words> choices;
  std::map<Words, Words> used;
  for (const JsonPlace& place : file.places()) {
    // A name is no word of the format, and a file has room for one look.
    const std::string key(place.value.key());
    if (place.value.kind() != JsonKind::text || Words{"name", "a", "b", "look"}.contains(key)) continue;
    if (key == "shape" && context_of(file.places()[place.holder]) == "bodies") continue;
    const auto [entry, is_new] = choices.try_emplace(context_of(file.places()[place.holder]) + "." + key);
    if (is_new) entry->second = choices_offered_for(file.replaced(place, unknown));
    if (!entry->second.empty()) used[entry->second].emplace(place.value.text());
  }
  ASSERT_GT(used.size(), 15);
  for (const auto& [words, found] : used) EXPECT_EQ(found, words);
}

}  // namespace
}  // namespace topple
