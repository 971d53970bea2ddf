// docs/limits.md, tried on the program itself with little memory and little time.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <sys/stat.h>

#include "tests/app/commands/command_test.h"
#include "tests/support/model_files.h"
#include "tests/support/picture_files.h"

namespace topple {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

/// `count` copies, with commas between.
std::string many(std::size_t count, std::string_view item) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text.append(i > 0 ? "," : "").append(item);
  return text;
}

std::string list(std::string_view key, std::size_t count, std::string_view item) {
  return fmt::format(R"("{}": [{}])", key, many(count, item));
}

std::string mesh(std::string_view steps) { return R"("meshes": [{"name": "m", "steps": [)"s.append(steps) + "]}]"; }

std::string body(std::string_view shape) { return R"({"shape": )"s.append(shape) + "}"; }

std::string compound(std::size_t parts, std::string_view shape) {
  return R"({"type": "compound", )" + list("parts", parts, body(shape)) + "}";
}

std::string recording(std::size_t count, std::string_view keys) {
  return R"("recording": {)" + list("commands", count, R"({"step": 1, )"s.append(keys) + "}") + "}";
}

const std::string ball = R"({"type": "sphere", "radius": 1})";
const std::string million = R"({"type": "grid", "columns": 100, "rows": 100, "layers": 100})";
const std::string long_name = '"' + std::string(1001, 'x') + '"';

// A sanitizer takes more address space than any cap allows.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool can_cap = false;
#else
constexpr bool can_cap = true;
#endif

class Limits : public CommandTest {
 protected:
  [[nodiscard]] Finished run_capped(const std::vector<std::string>& words) const {
    const std::string caps = can_cap ? "ulimit -v 400000 && ulimit -t 10 && " : "";
    std::vector<std::string> command{"sh", "-c", caps + R"(exec "$0" "$@")", TOPPLE_PROGRAM};
    command.insert(command.end(), words.begin(), words.end());
    command.insert(command.end(), {"--backend", "cpu", "--threads", "1"});
    return run_process(command, scratch.path());
  }

  void expect_refusal(const std::vector<std::string>& words, const std::string& cause) const {
    const Finished finished = run_capped(words);
    EXPECT_EQ(finished.status, 2) << cause << ": " << finished.err;
    EXPECT_THAT(finished.err, HasSubstr(cause));
  }

  [[nodiscard]] std::vector<std::string> simulate(const std::string& name, std::string_view contents) const {
    scratch.write(name, contents);
    return {"simulate", name, "--steps", "1"};
  }
  [[nodiscard]] std::vector<std::string> simulate_scene(const std::string& keys) const {
    return simulate("a.topple", R"({"format": "topple-scene", "version": 1, )" + keys + "}");
  }
};

TEST_F(Limits, ASceneThatAsksForTooMuchIsRefusedByName) {
  const std::string water = R"({"min": [0, 0, 0], "max": [1, 1, 1]})";
  const std::vector<std::pair<std::string, std::string>> rows{
      {list("bodies", 4'000'001, "0"), "bodies must be a list of 0 to 4000000"},
      {list("joints", 4'000'001, "0"), "joints must be a list of 0 to 4000000"},
      {list("generators", 5, million), "generators[4] passes the limit of 4000000 bodies"},
      {list("generators", 10'001, "0"), "0 to 10000 items"},
      {list("generators", 1, R"({"type": "grid", "columns": 1e6, "rows": 1e6, "layers": 1e6})"), "1000000 pieces"},
      {list("generators", 1, R"({"type": "dominoes", "path": [[0, 0, 0], [1e6, 0, 0]]})"), "1000000 pieces"},
      {list("generators", 400, R"({"type": "chain", "links": 10000, "fixed_ends": "both"})"), "4000000 joints"},
      {list("generators", 1, R"({"type": "wall", "group": )" + long_name + "}"),
       "group is longer than the limit of 1000"},
      {list("bodies", 1, body(ball + R"(, "name": )" + long_name)), "name is longer than the limit of 1000"},
      {list("bodies", 1, body(compound(10'001, ball))), "1 to 10000 items"},
      {list("bodies", 1, body(R"({"type": "hull", )" + list("points", 100'001, "0") + "}")), "4 to 100000 items"},
      {list("bodies", 1, body(R"({"type": "mesh", )" + list("points", 4'000'001, "0") + "}")), "3 to 4000000 items"},
      {R"("shapes": {"c": )" + compound(10'000, ball) + "}, " + list("bodies", 1700, body("\"c\"")),
       "16777216 convex pieces"},
      {R"("bodies": )" + std::string(40, '['), "nested more than 32 deep"},
      {recording(5, R"("add": {)" + list("generators", 1, million) + "}"),
       "commands[4].add.generators[0] passes the limit"},
      {recording(1001, list("generators", 1, R"({"id": 0, "to": )" + million + "}")), "1000000000 pieces"},
      {R"("recording": {)" + list("commands", 4'000'001, "0") + "}", "0 to 4000000 items"},
      {list("particles", 1, R"({"min": [0, 0, 0], "max": [1e6, 1e6, 1e6], "spacing": 1e-4})"), "8000000"},
      {list("particles", 1025, water), "0 to 1024 items"},
      {list("taps", 257, "0"), "0 to 256 items"},
      {list("drains", 257, water), "0 to 256 items"},
      {list("fields", 257, "0"), "0 to 256 items"},
      {list("charges", 2, R"({"type": "cloud", "count": 30000000})"), "50000000 charges"},
      {list("charges", 1, R"({"type": "beam", "rate": 1e12})"), "50000000 charges"},
      {list("charges", 65, R"({"type": "beam"})"), "64 beams"},
      {R"("field_line": {)" + list("populations", 2, R"({"count": 3e7, "s": 0, "energy_ev": 1, "pitch_deg": 0})") + "}",
       "50000000 particles"},
      {list("meshes", 1001, "0"), "0 to 1000 items"},
      {mesh(many(65, "0")), "1 to 64 items"},
      {mesh(R"({"op": "grid", "rows": 300, "columns": 300})") + ", " +
           list("bodies", 1, body(compound(100, R"({"type": "mesh", "name": "m"})"))),
       "16777216 triangles"},
      {R"("film": {)" + list("camera", 100'001, "0") + "}", "0 to 100000 items"},
  };
  for (const auto& [keys, cause] : rows) expect_refusal(simulate_scene(keys), cause);
}

TEST_F(Limits, AMeshStepThatWouldMakeTooMuchIsRefusedWithItsSize) {
  for (const char* steps :
       {R"({"op": "grid", "rows": 1e9, "columns": 1e9})", R"({"op": "box", "divisions": 1e9})",
        R"({"op": "torus", "rows": 1e9})", R"({"op": "box"}, {"op": "catmull_clark", "levels": 100})",
        R"({"op": "box"}, {"op": "array", "counts": [1e9, 1e9, 1e9]})",
        R"({"op": "box"}, {"op": "subdivide_edges", "points": 1e9})"}) {
    expect_refusal({"mesh", simulate_scene(mesh(steps))[1]}, "the limit is 67108864");
  }
}

TEST_F(Limits, AFileThatIsTooLargeIsRefusedUnread) {
  for (const auto& [name, megabytes] : {std::pair{"a.topple", 1000U}, {"a.obj", 500U}, {"a.glb", 2000U}}) {
    const std::vector<std::string> words = simulate(name, "");
    std::filesystem::resize_file(scratch.path(name), megabytes * 1'000'000 + 1);
    expect_refusal(words, fmt::format("{}: is larger than the limit of {} MB", name, megabytes));
  }
  expect_refusal(simulate("a.topple", "[" + std::string(100'000'000, ',')), "100000000 values");
}

TEST_F(Limits, APictureIsRefusedByItsHeader) {
  const auto heights = [&](const std::string& name) {
    return simulate_scene(mesh(R"({"op": "heights", "file": ")" + name + "\"}"));
  };
  scratch.write("wide.png", png_declaring(20'000, 20'000));
  expect_refusal(heights("wide.png"), "is 20000x20000, which is past the limit of 67108864 pixels");
  expect_refusal({"paint", "tower:2", "wide.png", "-o", "b.topple"}, "past the limit of 268435456 pixels");
  scratch.write("hollow.png", png_declaring(8000, 8000));
  expect_refusal(heights("hollow.png"), "ends too soon");
  ASSERT_EQ(mkfifo(scratch.path("pipe.png").c_str(), 0600), 0);
  expect_refusal(heights("pipe.png"), "must be an ordinary file");
}

TEST_F(Limits, ASmallModelCannotStandForAHugeOne) {
  const MeshShape cup = models::cup(0.004F, 2000);
  scratch.write("cup.bin", models::bytes_of_all(cup.points) + models::bytes_of_all(cup.faces));
  const auto gltf = [&](std::size_t points, const std::string& nodes) {
    return simulate(
        "a.gltf", fmt::format(R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"uri": "cup.bin", "byteLength": {0}}}],
        "bufferViews": [{{"buffer": 0, "byteLength": {0}}}], "accessors": [
          {{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {1}}},
          {{"bufferView": 0, "byteOffset": {2}, "componentType": 5125, "type": "SCALAR", "count": {3}}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "indices": 1}}]}}], "nodes": [{4}]}})",
                              12 * (cup.points.size() + cup.faces.size()), points, 12 * cup.points.size(),
                              3 * cup.faces.size(), nodes));
  };
  std::string scaled = R"({"mesh": 0})";
  for (int scale = 2; scale < 5000; ++scale) scaled += fmt::format(R"(, {{"mesh": 0, "scale": [1, 1, {}]}})", scale);
  const std::string collider =
      R"({"extensions": {"KHR_physics_rigid_bodies": {"collider": {"geometry": {"mesh": 0}}}}})";
  expect_refusal(gltf(cup.points.size(), scaled), "more than 16000000 vertices and triangles");
  expect_refusal(gltf(cup.points.size(), many(5000, collider)), "16777216 triangles");
  expect_refusal(gltf(2'000'000'000, R"({"mesh": 0})"), "a.gltf: ");
  expect_refusal(simulate("a.ply", "ply\nformat ascii 1.0\nelement vertex 2000000000\nend_header\n"), "2000000000");
  const std::vector<std::string> words = simulate("a.stl", std::string(80, ' ') + models::bytes_of(4'000'001));
  std::filesystem::resize_file(scratch.path("a.stl"), 84 + 50 * 4'000'001);
  expect_refusal(words, "past the limit of 4000000");
}

TEST_F(Limits, AnArgumentThatAsksForTooMuchIsRefusedByName) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> rows{
      {{"simulate", "pile:99999"}, "from 1 to 310"},
      {{"simulate", "dam:99999999999999999999"}, "from 1 to 200"},
      {{"simulate", "empty", "--steps", "100000001"}, "--steps"},
      {{"simulate", "empty", "--seconds", "1e7"}, "100000000 steps"},
      {{"simulate", "empty", "--substeps", "257"}, "--substeps"},
      {{"render", "empty", "-o", "a.png", "--size", "16385x10"}, "16384"},
      {{"render", "empty", "-o", "a.mp4", "--size", "8194x10"}, "8192"},
      {{"render", "empty", "-o", "a.mp4", "--fps", "1001"}, "to 1000"},
      {{"render", "empty", "-o", "%05d.png", "--fps", "100000", "--seconds", "10000"}, "100000000 frames"},
      {{"render", "empty", "-o", "a.png", "--samples", "65537"}, "65536"},
      {{"render", "empty", "-o", "a.png", "--bounces", "65"}, "64"},
  };
  for (const auto& [words, cause] : rows) expect_refusal(words, cause);
  EXPECT_EQ(scratch.file_count(), 0);
}

TEST_F(Limits, WhatIsJustInsideThemRuns) {
  const std::string name = '"' + std::string(1000, 'x') + '"';
  for (const std::string& keys :
       {list("bodies", 1, body(compound(10'000, ball) + R"(, "motion": "static", "name": )" + name)),
        list("fields", 256, R"({"type": "wind", "velocity": [1, 0, 0]})") + ", " +
            list("charges", 64, R"({"type": "beam"})"),
        list("taps", 256, R"({"position": [0, 1, 0]})") + ", " +
            list("drains", 256, R"({"min": [0, 0, 0], "max": [1, 1, 1]})"),
        mesh(R"({"op": "box"}, )" + many(63, R"({"op": "wave"})")) + ", " +
            list("bodies", 1, body(R"({"type": "mesh", "name": "m"})"))}) {
    const Finished finished = run_capped(simulate_scene(keys));
    EXPECT_EQ(finished.status, 0) << finished.err;
  }
}

TEST_F(Limits, WhatIsInsideThemButPastTheMemoryFailsInOneLine) {
  if (!can_cap) GTEST_SKIP() << "memory cannot be capped under a sanitizer";
  for (const char* scene : {"pile:310", "dam:200", "dipole-cloud:50000000"}) {
    const Finished finished = run_capped({"simulate", scene, "--steps", "1", "--state-out", "states.csv"});
    EXPECT_EQ(finished.status, 1) << scene;
    EXPECT_THAT(finished.err, HasSubstr("out of memory"));
  }
  EXPECT_EQ(scratch.file_count(), 0);
}

}  // namespace
}  // namespace topple
