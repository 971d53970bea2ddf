#include "engine/models/model.h"

#include <gmock/gmock.h>

#include <regex>

#include "engine/scene/file/scene_file.h"
#include "tests/support/model_files.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"

namespace topple::models {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const MeshShape brick = block({2, 4, 6}, {10, 20, 30});

std::string with_all(const std::string& text, const std::string& pattern, const std::string& replacement) {
  return std::regex_replace(text, std::regex(pattern), replacement);
}

class ModelFile : public testing::Test {
 protected:
  Scene open(const char* name, const std::string& bytes, const ModelOptions& options = {}) const {
    return read_model(scratch.write(name, bytes), options).scene;
  }
  std::string refusal(const char* name, const std::string& bytes) const {
    return refusal_of([&] { return open(name, bytes); });
  }

  Scratch scratch;
};

TEST_F(ModelFile, EachFormatGivesTheSameBodyWhereTheFilePutsIt) {
  const std::vector<std::pair<const char*, std::string>> files{
      {"a.obj", as_obj(brick)},
      {"b.OBJ", "\xEF\xBB\xBF" + as_obj(brick)},
      {"c.stl", as_text_stl(brick)},
      {"d.STL", as_binary_stl(brick)},
      {"padded.stl", as_binary_stl(brick) + "  "},
      {"e.ply", as_ply(brick, false)},
      {"f.ply", as_ply(brick, true)},
      {"cloud.ply", as_ply({brick.points}, false)},
      {"blender.ply", with_all(as_ply({brick.points}, false), "element face 0\n", "")}};
  for (const auto& [name, bytes] : files) {
    const Scene scene = open(name, bytes, {LengthUnit::metre, UpAxis::y});
    ASSERT_EQ(scene.bodies.size(), 1) << name;
    EXPECT_EQ(scene.shapes[0], Shape(BoxShape{{2, 4, 6}})) << name;
    EXPECT_EQ(scene.bodies[0].start.position, (Position{10, 20, 30})) << name;
    EXPECT_EQ(scene.bodies[0].motion, Motion::dynamic) << name;
  }
}

TEST_F(ModelFile, TextAsOtherProgramsSpellItGivesTheSameBody) {
  const std::vector<std::pair<std::string, std::string>> habits{{"\n", "\r\n"},
                                                                {"\n", "\r"},
                                                                {"\n", "\r\r\n"},
                                                                {"\n", " \n\n\t "},
                                                                {" ", " \t"},
                                                                {"^", "\xEF\xBB\xBF"},
                                                                {"^", "\n\n"},
                                                                {"$", "\x1A"},
                                                                {R"(0\.)", "."},
                                                                {R"(\.)", ","},
                                                                {R"( (\d+\.))", " +$1"},
                                                                {R"(\.(\d+))", ".$1E+000"},
                                                                {"normal 0 0", "normal -1.#IND00 nan"},
                                                                {"end(facet|solid)", "end $1"},
                                                                {"\n(outer|vertex|endloop)", " $1"},
                                                                {"\n3 ", "\n3.0 "},
                                                                {R"(\nf (\S+))", "\nf $1/9/9 \\\n"},
                                                                {"(\nv .*)", "$1 1 # a weight"}};
  const MeshShape small = block({0.5F, 1.5F, 2.5F}, {});
  for (const auto& [name, text] : {std::pair{"a.obj", "o a\n" + as_obj(small)},
                                   {"a.stl", as_text_stl(small, "")},
                                   {"a.ply", as_ply(small, false)}}) {
    const Scene clean = open(name, text);
    for (const auto& [pattern, replacement] : habits) {
      const std::string spelt = with_all(text, pattern, replacement);
      if (spelt != text) {
        EXPECT_NO_THROW(EXPECT_TRUE(open(name, spelt) == clean) << name << ' ' << pattern) << name << ' ' << pattern;
      }
    }
    std::string capitals = text;
    std::transform(capitals.begin() + 3, capitals.end(), capitals.begin() + 3, [](char c) { return std::toupper(c); });
    EXPECT_TRUE(open(name, capitals) == clean) << name;
  }
}

TEST_F(ModelFile, ANameKeepsItsSpacesAndBecomesTextThatASceneCanHold) {
  const std::vector<std::pair<std::string, std::string>> names{{"Cube 1", "Cube 1"},
                                                               {"Cube 2", "Cube 2"},
                                                               {"W\xFCrfel", "W\uFFFDrfel"},
                                                               {std::string(999, 'x') + "é", std::string(999, 'x')}};
  std::string obj;
  std::string stl;
  for (const auto& [given, kept] : names) {
    obj += "o " + given + '\n' + as_obj(brick);
    stl += as_text_stl(brick, given);
  }
  for (const Scene& scene : {open("a.obj", obj), open("a.stl", stl)}) {
    ASSERT_EQ(scene.bodies.size(), names.size());
    for (std::size_t i = 0; i < names.size(); ++i) EXPECT_EQ(scene.bodies[i].name, names[i].second);
  }
}

TEST_F(ModelFile, AVertexThatCannotBeReadIsRefusedWithItsLineAndNeverSkipped) {
  EXPECT_THAT(refusal("a.obj", "v 0 0\n" + as_obj(brick)), HasSubstr("line 1: a vertex needs three coordinates"));
  EXPECT_THAT(refusal("a.obj", "\r\nv 0 5.0D-01 0\n" + as_obj(brick)), HasSubstr("line 2: the coordinate \"5.0D-01\""));
  EXPECT_THAT(refusal("a.ply", with_all(as_ply(brick, false), R"((end_header\n\S+) \S+)", "$1")),
              HasSubstr("line 10: "));
  EXPECT_THAT(refusal("a.stl", with_all(as_text_stl(brick), "loop\nvertex.*", "loop")), HasSubstr("but has 2"));
}

TEST_F(ModelFile, UnitAndUpAxisScaleAndTurnIt) {
  const auto error = [](const Scene& scene, Position wanted) {
    return length(narrow(scene.bodies[0].start.position - wanted));
  };
  EXPECT_LT(error(open("a.stl", as_binary_stl(brick)), {0.01, 0.03, -0.02}), 1e-7);
  EXPECT_LT(error(open("a.obj", as_obj(brick), {LengthUnit::inch, UpAxis::x}), {-0.508, 0.254, 0.762}), 1e-6);
  EXPECT_NEAR(volume_of(open("a.obj", as_obj(brick), {LengthUnit::centimetre}).shapes[0]), 48e-6, 1e-10);
}

TEST_F(ModelFile, EachObjectIsABodyWithItsNameAndColour) {
  scratch.write("paint.mtl", "newmtl red\nKd 1 0 0\n");
  const Scene scene = open("two.obj", "mtllib paint.mtl\no left\nusemtl red\n" + as_obj(brick) + "o right\n" +
                                          as_obj(block({2, 4, 6}, {0, 2, 0})));
  ASSERT_EQ(scene.bodies.size(), 2);
  EXPECT_EQ(scene.bodies[0].name, "left");
  EXPECT_EQ(scene.bodies[0].colour, 0xFF0000);
  EXPECT_EQ(scene.bodies[1].name, "right");
  EXPECT_EQ(scene.shapes.size(), 1);
}

TEST_F(ModelFile, ACupCanBeHollowWrappedOrStaticAndEachCanBeSaved) {
  const std::string text = as_obj(cup(0.004F));
  const Scene solid = open("cup.obj", text);
  const Scene hull = open("cup.obj", text, {.as = ImportAs::hull});
  const Scene fixed = open("cup.obj", text, {.as = ImportAs::fixed});
  EXPECT_GT(volume_of(hull.shapes[0]), 3 * volume_of(solid.shapes[0]));
  EXPECT_EQ(std::get<MeshShape>(fixed.shapes[0]).faces.size(), cup(0.004F).faces.size());
  EXPECT_EQ(fixed.bodies[0].motion, Motion::fixed);
  for (const Scene& scene : {solid, hull, fixed}) EXPECT_EQ(parse_scene(format_scene(scene)), scene);
}

TEST_F(ModelFile, AFileThatWasCutShortIsRefusedAndNotTakenInPart) {
  const std::vector<std::pair<const char*, std::string>> files{{"a.stl", as_text_stl(brick)},
                                                               {"b.stl", as_binary_stl(brick)},
                                                               {"c.ply", as_ply(brick, false)},
                                                               {"d.ply", as_ply(brick, true)}};
  for (const auto& [name, bytes] : files) {
    for (std::size_t size = 0; size + 16 < bytes.size(); size += 37) {
      EXPECT_THAT(refusal(name, bytes.substr(0, size)), HasSubstr(name)) << size;
    }
  }
}

TEST_F(ModelFile, DamageIsNamed) {
  EXPECT_THAT(refusal("a.obj", "v nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), HasSubstr("not a finite number"));
  EXPECT_THAT(refusal("a.obj", "v 1e30 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), HasSubstr("is the unit right?"));
  EXPECT_THAT(refusal("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"), AllOf(HasSubstr("a.obj"), HasSubstr("index")));
  EXPECT_THAT(refusal("a.obj", "Dear reader, this is no model.\n"), HasSubstr("holds no object"));
  EXPECT_THAT(refusal("a.obj", std::string("\xFF\xFEv\0", 4)), HasSubstr("UTF-16"));
  EXPECT_THAT(refusal("a.ply", with_all(as_ply(brick, true), "vertex 8", "vertex 2000000000")),
              HasSubstr("2000000012"));
}

}  // namespace
}  // namespace topple::models
