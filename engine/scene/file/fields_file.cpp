#include "engine/fields/forms.h"
#include "engine/scene/file/form_file.h"
#include "engine/scene/file/read_parts.h"
#include "engine/scene/file/read_values.h"
#include "engine/scene/file/write_parts.h"

namespace topple::scene_format {
namespace {

std::vector<ChargeSource> read_charges(JsonValue list) {
  FieldSetup setup;
  for (const JsonValue json : list.list(0, most_sources)) {
    const auto type = json.find("type");
    setup.charges.push_back(
        read_thing(json, ChargeSource{static_cast<SourceType>(type ? type->choice(source_types) : 0)}, {"type"}));
  }
  blaming_value(list, "is too much: ", [&] { check_room(setup); });
  return std::move(setup.charges);
}

}  // namespace

FieldSetup read_fields(JsonValue object) {
  FieldSetup setup;
  if (const auto fields = object.find("fields")) {
    for (const JsonValue json : fields->list(0, most_fields))
      setup.fields.push_back(
          read_thing(json, usual_field(static_cast<int>(json.at("type").choice(field_types()))), {"type"}));
  }
  if (const auto charges = object.find("charges")) setup.charges = read_charges(*charges);
  if (const auto line = object.find("field_line")) setup.lines.push_back(read_thing<FieldLine>(*line));
  return setup;
}

void add_fields(JsonObject& object, const FieldSetup& setup, std::size_t depth) {
  JsonArray fields(depth);
  for (const Field& field : setup.fields) fields.add(write_thing(field, field_types()[field.record.model]));
  if (!setup.fields.empty()) object.add("fields", fields.done());
  JsonArray charges(depth);
  for (const ChargeSource& source : setup.charges)
    charges.add(write_thing(source, source_types[static_cast<int>(source.type)]));
  if (!setup.charges.empty()) object.add("charges", charges.done());
  if (!setup.lines.empty()) object.add("field_line", write_thing(setup.lines.front(), "", depth));
}

}  // namespace topple::scene_format
