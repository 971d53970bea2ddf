#include "engine/models/model.h"

#include <gmock/gmock.h>

#include "engine/scene/file/scene_file.h"
#include "tests/engine/models/specimens.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"

namespace topple::models {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const MeshShape brick = block({2, 4, 6}, {10, 20, 30});

template <class Value>
std::string bytes_of(const Value& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::string binary_stl() {
  std::string bytes = fmt::format("{:80}", "solid, as CAD programs begin even a binary file") + bytes_of(12);
  for (const auto& [a, b, c] : brick.faces) {
    bytes += bytes_of(std::array{Vec3{}, brick.points[a], brick.points[b], brick.points[c]}) + bytes_of(short{});
  }
  return bytes;
}

std::string text_stl() {
  std::string text = "solid brick\n";
  for (const auto& face : brick.faces) {
    text += "facet normal 0 0 0\nouter loop\n";
    for (const int i : face)
      text += fmt::format("vertex {} {} {}\n", brick.points[i].x, brick.points[i].y, brick.points[i].z);
    text += "endloop\nendfacet\n";
  }
  return text + "endsolid brick\n";
}

std::string ply(bool binary, std::size_t faces = 12, std::size_t declared_points = 8) {
  std::string text = fmt::format(
      "ply\nformat {} 1.0\nelement vertex {}\nproperty float x\nproperty float y\nproperty float z\n"
      "element face {}\nproperty list uchar int vertex_indices\nend_header\n",
      binary ? "binary_little_endian" : "ascii", declared_points, faces);
  for (const Vec3& p : brick.points) text += binary ? bytes_of(p) : fmt::format("{} {} {}\n", p.x, p.y, p.z);
  for (const auto& face : std::span(brick.faces).first(faces)) {
    text += binary ? '\3' + bytes_of(face) : fmt::format("3 {} {} {}\n", face[0], face[1], face[2]);
  }
  return text;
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
  const std::vector<std::pair<const char*, std::string>> files{{"a.obj", as_obj(brick)},
                                                               {"b.OBJ", "\xEF\xBB\xBF" + as_obj(brick)},
                                                               {"c.stl", text_stl()},
                                                               {"d.STL", binary_stl()},
                                                               {"padded.stl", binary_stl() + "  "},
                                                               {"e.ply", ply(false)},
                                                               {"f.ply", ply(true)},
                                                               {"cloud.ply", ply(false, 0)}};
  for (const auto& [name, bytes] : files) {
    const Scene scene = open(name, bytes, {LengthUnit::metre, UpAxis::y});
    ASSERT_EQ(scene.bodies.size(), 1) << name;
    EXPECT_EQ(scene.shapes[0], Shape(BoxShape{{2, 4, 6}})) << name;
    EXPECT_EQ(scene.bodies[0].start.position, (Position{10, 20, 30})) << name;
    EXPECT_EQ(scene.bodies[0].motion, Motion::dynamic) << name;
  }
}

TEST_F(ModelFile, UnitAndUpAxisScaleAndTurnIt) {
  const auto error = [](const Scene& scene, Position wanted) {
    return length(narrow(scene.bodies[0].start.position - wanted));
  };
  EXPECT_LT(error(open("a.stl", binary_stl()), {0.01, 0.03, -0.02}), 1e-7);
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
  const std::vector<std::pair<const char*, std::string>> files{
      {"a.stl", text_stl()}, {"b.stl", binary_stl()}, {"c.ply", ply(false)}, {"d.ply", ply(true)}};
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
  EXPECT_THAT(refusal("a.ply", ply(true, 12, 2'000'000'000)), HasSubstr("2000000012"));
}

}  // namespace
}  // namespace topple::models
