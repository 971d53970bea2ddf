// A name is text, in every file that is written and in the window.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "engine/io/csv.h"
#include "engine/models/model.h"
#include "engine/scene/file/scene_file.h"
#include "tests/app/commands/command_test.h"
#include "tests/app/panels/pilot.h"

namespace topple::app {
namespace {

using namespace std::string_literals;

const std::vector<std::string> names{"%s%n%s {} 100%", "a###id",      "b###id",        "twin",
                                     "twin",           "=1+1",        "a;@SUM(A1)",    "\"quoted\", \\",
                                     "two\nv 0 0 0",   "nul\0after"s, "Würfel 日本語", std::string(1000, 'W')};

Scene named_row() {
  Scene scene{.shapes = {BoxShape{}}};
  for (const std::string& name : names)
    scene.bodies.push_back({.name = name, .start = {{2.0 * static_cast<double>(scene.bodies.size()), 0.5, 0}}});
  return scene;
}

std::vector<std::string> names_in(const Scene& scene) {
  std::vector<std::string> found;
  for (const Body& body : scene.bodies) found.push_back(body.name);
  return found;
}

class Names : public CommandTest {
 protected:
  Names() { write_project_file(scratch.path("named.topple"), named_row()); }
};

TEST_F(Names, SurviveASceneAGltfAndAProbe) {
  EXPECT_EQ(names_in(read_project_file(scratch.path("named.topple")).document), names);
  succeed({"export", "named.topple", "--steps", "1", "-o", "named.glb"});
  EXPECT_EQ(names_in(read_model(scratch.path("named.glb"), {}).scene), names);
  for (const std::size_t id : {0, 7, 9}) {
    const std::string ray = std::to_string(2 * id) + ",5,0,0,-1,0";
    EXPECT_EQ(nlohmann::json::parse(succeed({"probe", "named.topple", "--ray", ray}))["name"], names[id]);
  }
}

TEST_F(Names, StayInTheirColumnOfACsvAndStartNoFormula) {
  succeed({"simulate", "named.topple", "--steps", "0", "--state-out", "states.csv"});
  std::vector<std::string> wanted = names;
  wanted[5] = "'=1+1";
  wanted[6] = "a;'@SUM(A1)";
  const auto rows = parse_csv(scratch.read("states.csv"));
  ASSERT_EQ(rows.size(), names.size() + 1);
  for (std::size_t id = 0; id < names.size(); ++id) {
    ASSERT_EQ(rows[id + 1].size(), rows[0].size());
    EXPECT_EQ(rows[id + 1][3], wanted[id]);
  }
}

TEST(NamesInTheWindow, AreNeitherFormatsNorIds) {
  Pilot pilot(named_row());
  for (int id = 0; id < 5; ++id) {
    pilot.click(pilot.find("sidebar/outliner", "", id));
    EXPECT_THAT(pilot.editor.selection(), testing::ElementsAre(id));
  }
  for (int id = 0; id < std::ssize(names); ++id) {
    pilot.editor.set_selection({id});
    pilot.frames(3);
  }
  EXPECT_EQ(names_in(pilot.editor.document()), names);
}

TEST(NamesInTheWindow, CannotGrowPastWhatAFileHolds) {
  Pilot pilot(named_row());
  pilot.editor.set_selection({0});
  pilot.frames(3);
  pilot.enter("Name", std::string(1001, 'x'));
  EXPECT_EQ(names_in(parse_project(format_project(pilot.editor.document())).document), names);
  EXPECT_THAT(pilot.editor.notices.shown().at(0).text, testing::HasSubstr("1000 bytes"));
}

}  // namespace
}  // namespace topple::app
