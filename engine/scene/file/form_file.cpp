#include "engine/scene/file/form_file.h"

#include <fmt/format.h>

#include <tuple>

#include "engine/scene/file/read_parts.h"
#include "engine/scene/file/read_values.h"

namespace topple::scene_format {
namespace {

class ReadingForm final : public Form {
 public:
  ReadingForm(JsonValue object, std::initializer_list<std::string_view> keys) : object_(object), keys_(keys) {}

  /// A misspelt key is named first, since it is the likely cause of any other complaint.
  void finish() const {
    object_.allow_keys(keys_);
    if (!missing_.empty()) std::ignore = object_.at(missing_);
    if (complaint_.empty()) return;
    if (const auto value = object_.find(blamed_)) value->fail(complaint_);
    object_.fail(fmt::format("needs another {}, which {}", blamed_, complaint_));
  }

  void count(const Entry& entry, int& value) override {
    if (const auto json = find(entry)) value = json->integer(static_cast<int>(entry.low), static_cast<int>(entry.high));
  }
  void range(const Entry& entry, double& low, double& high) override {
    const auto json = find(entry);
    if (!json) return;
    if (json->kind() != JsonKind::array) {
      low = high = json->number({entry.low, entry.high});
      return;
    }
    const auto ends = read_numbers<2>(*json, {entry.low, entry.high});
    if (ends[0] > ends[1]) json->fail("must have its lower value first");
    low = ends[0];
    high = ends[1];
  }
  void toggle(const Entry& entry, bool& value) override {
    if (const auto json = find(entry)) value = json->boolean();
  }
  void name(std::string& value) override {
    if (const auto json = find({"name"})) value = read_name(*json);
  }
  void rotation(Quat& value) override {
    if (const auto json = find({"rotation"})) value = read_rotation(*json);
  }
  void colour(std::uint32_t& value) override {
    if (const auto json = find({"colour"})) value = read_colour(*json);
  }
  void insist(bool holds, std::string_view key, std::string_view complaint) override {
    if (holds || !complaint_.empty()) return;
    blamed_ = key;
    complaint_ = complaint;
  }

 private:
  std::optional<JsonValue> find(const Entry& entry) {
    keys_.push_back(entry.key);
    const auto json = object_.find(entry.key);
    if (!json && entry.required && missing_.empty()) missing_ = entry.key;
    return json;
  }

  void on_number(const Entry& entry, double& value) override {
    if (const auto json = find(entry)) value = json->number({entry.low, entry.high});
  }
  void on_vector(const Entry& entry, Position& value) override {
    if (const auto json = find(entry)) value = read_position(*json, {entry.low, entry.high});
  }
  void on_choice(const Entry& entry, int& index, std::span<const std::string_view> words) override {
    if (const auto json = find(entry)) index = static_cast<int>(json->choice(words));
  }
  void on_list(const Entry& entry, const FormList& list) override {
    const auto json = find(entry);
    if (!json) return;
    for (const JsonValue part : json->list(static_cast<std::size_t>(entry.low), static_cast<std::size_t>(entry.high))) {
      list.add(false);
      read_form(part, [&](Form& form) { list.describe(form, list.size() - 1); });
    }
  }

  JsonValue object_;
  std::vector<std::string_view> keys_;
  std::string_view missing_;
  std::string_view blamed_;
  std::string complaint_;
};

class WritingForm final : public Form {
 public:
  explicit WritingForm(JsonObject& object) : object_(&object) {}

  void count(const Entry& entry, int& value) override { object_->add(entry.key, value); }
  void range(const Entry& entry, double& low, double& high) override {
    object_->add(entry.key, low == high ? json(low) : JsonArray().add(low).add(high).done());
  }
  void toggle(const Entry& entry, bool& value) override { object_->add(entry.key, value); }
  void name(std::string& value) override {
    if (!value.empty()) object_->add("name", value);
  }
  void rotation(Quat& value) override {
    if (value != Quat{}) object_->add("rotation", value);
  }
  void colour(std::uint32_t& value) override { object_->add("colour", fmt::format("#{:06x}", value & 0xFFFFFFU)); }

 private:
  void on_number(const Entry& entry, double& value) override {
    object_->add(entry.key, entry.single ? json(static_cast<float>(value)) : json(value));
  }
  void on_vector(const Entry& entry, Position& value) override {
    object_->add(entry.key, entry.single ? json(narrow(value)) : json(value));
  }
  void on_choice(const Entry& entry, int& index, std::span<const std::string_view> words) override {
    object_->add(entry.key, words[index]);
  }
  void on_list(const Entry& entry, const FormList& list) override {
    JsonArray parts;
    for (int index = 0; index < list.size(); ++index) {
      JsonObject part;
      add_form(part, [&](Form& form) { list.describe(form, index); });
      parts.add(part.done());
    }
    object_->add(entry.key, parts.done());
  }

  JsonObject* object_;
};

}  // namespace

void read_form(JsonValue object, const Describe& describe, std::initializer_list<std::string_view> other_keys) {
  ReadingForm form(object.object(), other_keys);
  describe(form);
  form.finish();
}

void add_form(JsonObject& object, const Describe& describe) {
  WritingForm form(object);
  describe(form);
}

}  // namespace topple::scene_format
