// `export` and `probe`, from outside.
#include <nlohmann/json.hpp>

#include "engine/io/csv.h"
#include "engine/models/gltf/glb.h"
#include "engine/scene/file/scene_file.h"
#include "tests/app/commands/command_test.h"
#include "tests/engine/models/specimens.h"

namespace topple {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

class Probe : public CommandTest {};

class Export : public CommandTest {
 protected:
  /// The times or the values of a node's channel in out.glb, decoded as glTF lays down. None if it has no such channel.
  std::vector<float> keys(std::string_view node, std::string_view path, const char* side) const {
    const std::string bytes = scratch.read("out.glb");
    const models::GlbChunks chunks = models::split_glb(bytes);
    json file = json::parse(chunks.json);
    for (const json& channel : file["animations"][0]["channels"]) {
      if (file["nodes"][channel["target"]["node"].get<int>()]["name"] != node || channel["target"]["path"] != path)
        continue;
      const json& accessor =
          file["accessors"][file["animations"][0]["samplers"][channel["sampler"].get<int>()][side].get<int>()];
      const json& view = file["bufferViews"][accessor["bufferView"].get<int>()];
      std::vector<float> numbers(view["byteLength"].get<std::size_t>() / sizeof(float));
      chunks.binary.copy(reinterpret_cast<char*>(numbers.data()), view["byteLength"], view["byteOffset"]);
      return numbers;
    }
    return {};
  }
};

TEST_F(Probe, ARayMeetsABodyTheGroundOrNothing) {
  const json body = json::parse(succeed({"probe", "tower:2", "--ray", "0,10,0,0,-5,0"}));
  EXPECT_EQ(body["id"], 1);
  EXPECT_NEAR(body["distance"], 8, 1e-5);
  EXPECT_EQ(body["normal"], json({0, 1, 0}));
  EXPECT_TRUE(json::parse(succeed({"probe", "tower:2", "--ray", "-5, 1, 0, 0, -1, 0"})).at("id").is_null());
  EXPECT_EQ(json::parse(succeed({"probe", "tower:2", "--ray=-5,1,0,0,1,0"})), json({{"hit", false}}));
}

TEST_F(Probe, ABadRayIsRefused) {
  for (const char* ray : {"1,2,3", "0,0,0,0,0,0", "0,0,0,nan,1,0", "0,0,0,1,1,", "1e99,0,0,1,0,0"}) {
    EXPECT_THAT(refusal({"probe", "empty", "--ray", ray}), HasSubstr("--ray")) << ray;
  }
}

TEST_F(Probe, ARayFindsTheFloorOfACupUnlessItIsWrapped) {
  scratch.write("cup.obj", models::as_obj(models::cup(0.004F)));
  const auto top = [&](const char* as) {
    return json::parse(
        succeed({"probe", "cup.obj", "--as", as, "--unit", "ft", "--ray", "0.001,1,0.002,0,-1,0"}))["point"][1];
  };
  EXPECT_NEAR(top("solid"), 0.004 * 0.3048, 1e-5);
  EXPECT_NEAR(top("static"), 0.004 * 0.3048, 1e-5);
  EXPECT_NEAR(top("hull"), 0.1 * 0.3048, 1e-5);
}

TEST_F(Export, TheAnimationEndsWhereTheSimulationDoes) {
  succeed({"export", "mixed:1", "--steps", "45", "--fps", "8", "-o", "out.glb"});
  succeed({"simulate", "mixed:1", "--steps", "45", "--state-out", "end.csv"});
  const std::vector<std::string> row = parse_csv(scratch.read("end.csv")).at(1);
  const std::vector<float> path = keys("body " + row[2], "translation", "output");
  ASSERT_EQ(path.size(), 3 * 7);
  for (int axis = 0; axis < 3; ++axis) EXPECT_EQ(path[18 + axis], static_cast<float>(std::stod(row[4 + axis])));
  EXPECT_NEAR(keys("body " + row[2], "rotation", "input").back(), 0.75, 1e-6);
}

TEST_F(Export, ABodyThatWasAddedOnTheWayAppearsThen) {
  const Change drop{.added = document_of(SphereShape{}, {.name = "late", .start = {.position = {0, 9, 0}}})};
  write_project_file(scratch.path("run.topple"), {Document(), {.commands = {{30, std::make_shared<Change>(drop)}}}});
  succeed({"export", "run.topple", "--seconds", "1", "-o", "out.glb"});
  EXPECT_THAT(keys("late", "scale", "input"), ElementsAre(0, testing::FloatNear(0.5F, 1e-5F)));
  EXPECT_THAT(keys("late", "scale", "output"), ElementsAre(0, 0, 0, 1, 1, 1));
  const std::vector<float> path = keys("late", "translation", "output");
  EXPECT_NEAR(path.at(path.size() - 2), 9 - 9.81 / 8, 0.05);
}

TEST_F(Export, AModelIsNeverWrittenOverByItsOwnExport) {
  succeed({"export", "empty", "--steps", "0", "-o", "out.glb"});
  EXPECT_THAT(refusal({"export", "out.glb", "-o", "./out.glb"}), HasSubstr("is already the scene"));
}

}  // namespace
}  // namespace topple
