#include <fmt/format.h>
#include <gmock/gmock.h>

#include "engine/scene/file/scene_file.h"
#include "tests/support/refusal.h"

namespace topple {
namespace {

using testing::HasSubstr;

Project parse(std::string_view keys) {
  return parse_project(fmt::format(R"({{"format": "topple-scene", "version": 1, {}}})", keys));
}

std::string refusal(std::string_view keys) {
  return refusal_of([&] { return parse(keys); });
}

TEST(Generators, MakeAsManyPiecesAsTheyCountWhateverIsChanged) {
  for (std::size_t type = 0; type < generator_kinds().size(); ++type) {
    for (const Parameter& parameter : generator_kinds()[type].parameters) {
      for (const double value : {parameter.low, std::min(parameter.low + 1, parameter.high),
                                 std::min(2 * parameter.usual + 1, parameter.high)}) {
        const Generator generator = make_generator(static_cast<GeneratorType>(type)).set(parameter.key, value);
        const Document document = document_of(generator);
        ASSERT_EQ(document.bodies.size(), count_pieces(generator)) << parameter.key << value;
        ASSERT_EQ(parse_project(format_project(document)).document, document) << parameter.key << value;
      }
    }
  }
}

TEST(Generators, APathThatIsFittedHoldsTheCountAndKeepsItsEnd) {
  Generator generator = make_generator(GeneratorType::dominoes).set("count", 5000).set("fit", 1);
  generator.path = {{0, 0, 0}, {1, 0, 0}, {1, 0, 2}};
  const Scene scene = generate(generator);
  ASSERT_EQ(scene.bodies.size(), 5000);
  EXPECT_LT(length(narrow(scene.bodies.back().start.position - generator.path.back())), 0.04);
}

TEST(ProjectFile, CountsListedBodiesBeforeGeneratedOnes) {
  const Document document = parse(R"(
    "generators": [{"type": "grid", "columns": 3, "rows": 1, "layers": 1, "size": 1, "gap": 0, "position": [10, 0, 0], "omit": [0]}],
    "bodies": [{"shape": {"type": "sphere", "radius": 1}}], "joints": [{"a": 0, "b": 2}])")
                                .document;
  ASSERT_EQ(document.bodies.size(), 3);
  EXPECT_EQ(document.bodies[1].start.position, (Position{10, 0.5, 0}));
  EXPECT_EQ(document.bodies[document.joints.at(0).b].start.position, (Position{11, 0.5, 0}));
}

TEST(ProjectFile, AMaterialSetsWhatTheBodyDoesNotSay) {
  const Document document =
      parse(R"("bodies": [{"shape": {"type": "sphere", "radius": 1}, "material": "steel", "friction": 0}])").document;
  EXPECT_EQ(document.bodies[0].density, 7800);
  EXPECT_EQ(document.bodies[0].colour, materials::steel.colour);
  EXPECT_EQ(document.bodies[0].surface.friction, 0);
  EXPECT_EQ(parse_project(format_project(document)).document, document);
}

TEST(ProjectFile, RefusesBadGeneratorsAndCommandsWithTheirPlace) {
  EXPECT_THAT(refusal(R"("generators": [{"type": "wall", "colums": 3}])"), HasSubstr(R"(did you mean "columns")"));
  EXPECT_THAT(refusal(R"("generators": [{"type": "wall", "rows": 0}])"), HasSubstr("generators[0].rows"));
  EXPECT_THAT(refusal(R"("generators": [{"type": "pyramid", "levels": 1000000}])"),
              HasSubstr("generators[0] cannot be built"));
  EXPECT_THAT(refusal(R"("generators": [{"type": "dominoes", "path": [[0, 0, 0], [0, 0, 0]]}])"),
              HasSubstr("would make 0"));
  const std::string_view million = R"({"type": "pile", "count": 1000000})";
  EXPECT_THAT(refusal(fmt::format(R"("generators": [{0}, {0}, {0}, {0}, {0}])", million)),
              HasSubstr("generators[4] passes the limit"));
  EXPECT_THAT(refusal(R"("recording": {"commands": [{"step": 5, "remove": [0]}]})"),
              HasSubstr("recording.commands[0] cannot be followed: there is no body 0"));
  EXPECT_THAT(refusal(R"("recording": {"commands": [{"step": 5}, {"step": 4}]})"), HasSubstr("commands[1].step"));
  EXPECT_THAT(refusal(R"("recording": {"hashes": [{"step": 5, "hash": "xyz"}]})"), HasSubstr("hashes[0].hash"));
}

}  // namespace
}  // namespace topple
