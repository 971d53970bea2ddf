// Every reader gets damaged copies of a good file. It must refuse each with an InputError, or else give something that
// can be saved, opened again and stepped. TOPPLE_FUZZ=N makes the run N times as long.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>

#include "app/commands/baseline.h"
#include "app/files/recent_files.h"
#include "app/panels/preferences.h"
#include "app/window/capture_settings.h"
#include "engine/fields/fields.h"
#include "engine/fields/forms.h"
#include "engine/io/bitmap.h"
#include "engine/io/number.h"
#include "engine/mesh/mesh_files.h"
#include "engine/mesh/on_host.h"
#include "engine/models/gltf/glb.h"
#include "engine/models/gltf/write_gltf.h"
#include "engine/models/model.h"
#include "engine/particles/lattice.h"
#include "engine/particles/particles.h"
#include "engine/scene/file/scene_file.h"
#include "engine/scene/replay.h"
#include "tests/support/model_files.h"
#include "tests/support/mutator.h"
#include "tests/support/picture_files.h"
#include "tests/support/scratch.h"

namespace topple {
namespace {

namespace fs = std::filesystem;
using Reader = std::function<void(const fs::path&)>;

const std::string scenes = TOPPLE_SOURCE_DIR "/tests/scenes/";

/// Within the limits, but too long a job for a test.
bool is_heavy(const Scene& scene) {
  double count = 0;
  for (const ParticleBlock& block : scene.media.particles.blocks)
    count += particles_in(block, spacing_of(scene.media.particles));
  for (const ChargeSource& source : scene.media.fields.charges) count += slots_of(source);
  // A long step takes more substeps.
  return (count + 10 * static_cast<double>(scene.bodies.size())) * std::max(60.0 * scene.settings.dt, 1.0) > 10'000;
}

void expect_finite(Simulation& simulation) {
  const auto finite = [](const auto& state) {
    return is_finite(state.velocity) && std::isfinite(state.position.x + state.position.y + state.position.z);
  };
  EXPECT_TRUE(std::ranges::all_of(simulation.states(), finite)) << "bodies";
  EXPECT_TRUE(std::ranges::all_of(simulation.particles().states(), finite)) << "particles";
  EXPECT_TRUE(std::ranges::all_of(simulation.fields().charges(), finite)) << "charges";
  for (const LineParticle& particle : simulation.fields().line_particles())
    ASSERT_TRUE(std::isfinite(particle.s + particle.v_parallel + particle.mu));
}

class Fuzz : public testing::Test {
 protected:
  Fuzz() {
    for (const char* name : {"version-1.obj", "version-1.png"}) fs::copy(scenes + name, scratch.path(name));
  }

  /// Damage that is accepted stays for a while, so that extreme values meet. After a crash, the file that caused it is
  /// still in the scratch folder.
  void fuzz(const std::string& name, const std::string& good, int rounds, const Reader& read,
            const std::function<std::string(std::string)>& pack = std::identity{}) const {
    constexpr int rounds_from_one_start = 100;
    read(scratch.write(name, pack(good)));
    const char* longer = std::getenv("TOPPLE_FUZZ");
    rounds *= number_in<int>(longer != nullptr ? longer : "").value_or(1);
    Mutator mutator(GTEST_FLAG_GET(random_seed));
    std::string start;
    int accepted = 0;
    for (int round = 0; round < rounds; ++round) {
      if (round % rounds_from_one_start == 0) start = good;
      const std::string damaged = mutator.damaged(start);
      const std::string path = scratch.write(name, pack(damaged));
      const int failures = failure_count();
      const bool is_accepted = accepts(read, path);
      accepted += is_accepted ? 1 : 0;
      if (is_accepted) start = damaged;
      if (failure_count() == failures) continue;
      const std::string kept = fmt::format("{}topple-{}-{}", testing::TempDir(), round, name);
      fs::copy(path, kept, fs::copy_options::overwrite_existing);
      ADD_FAILURE() << "the file is kept as " << kept;
      start = good;
    }
    if (longer != nullptr) fmt::println("{}: {} of {} accepted", name, accepted, rounds);
  }

  void save_and_run(Project project) const {
    const std::string saved = format_project(project);
    EXPECT_NO_THROW(EXPECT_TRUE(format_project(parse_project(saved)) == saved));
    if (is_heavy(project.document) || is_heavy(final_document(project))) return;
    constexpr int commands_a_step = 5;
    for (int i = 0; Command& command : project.recording.commands) command.step = 1 + i++ / commands_a_step;
    project.recording.checkpoints.clear();
    const std::unique_ptr<Simulation> simulation = backend_->load(project.document, {});
    Replay replay(project.document, *simulation, project.recording, "fuzz");
    for (std::size_t step = 0; step < 2 + project.recording.commands.size() / commands_a_step; ++step) replay.step();
    expect_finite(*simulation);
  }

  /// Those sections of the file that uses every feature, and its settings.
  void fuzz_sections(std::initializer_list<std::string_view> keys, int rounds) const {
    const EditableJson whole(read_file(scenes + "version-1.topple", 1));
    JsonObject part;
    part.add("format", "topple-scene").add("version", 1);
    for (const JsonPlace& place : whole.places()) {
      if (place.holder == 0 && (place.value.key() == "settings" || std::ranges::count(keys, place.value.key()) > 0))
        part.add(place.value.key(), Json{place.text});
    }
    fuzz(fmt::format("{}.topple", *keys.begin()), part.done().text, rounds, open_scene);
  }

  const Reader open_scene = [this](const fs::path& path) { save_and_run(read_project_file(path)); };
  const Reader open_model = [this](const fs::path& path) {
    const auto as = static_cast<ImportAs>(fs::file_size(path) % import_as_names.size());
    save_and_run(read_model(path, {.as = as}).scene);
  };
  const Reader open_as_mesh = [](const fs::path& path) {
    static_cast<void>(make_on_host(make_pipeline("mesh", {source_from(path), MeshStep(MeshOp::normals)}), 1)->report());
  };
  Scratch scratch;

 private:
  static bool accepts(const Reader& read, const fs::path& path) {
    try {
      read(path);
      return true;
    } catch (const InputError& error) {
      EXPECT_LT(std::string_view(error.what()).size(), 1500);
    } catch (const std::exception& error) {
      ADD_FAILURE() << error.what();
    }
    return false;
  }

  static int failure_count() {
    return testing::UnitTest::GetInstance()->current_test_info()->result()->total_part_count();
  }

  std::unique_ptr<Backend> backend_ = open_cpu_backend(1);
};

TEST_F(Fuzz, BodiesJointsAndMeshes) { fuzz_sections({"bodies", "shapes", "meshes", "joints", "ground"}, 100); }
TEST_F(Fuzz, Generators) { fuzz_sections({"generators"}, 100); }
TEST_F(Fuzz, WaterAndSand) { fuzz_sections({"particles", "taps", "drains"}, 60); }
TEST_F(Fuzz, FieldsAndCharges) { fuzz_sections({"fields", "charges", "field_line"}, 200); }
TEST_F(Fuzz, Films) { fuzz_sections({"film"}, 100); }
TEST_F(Fuzz, AllOfAScene) { fuzz("all.topple", read_file(scenes + "version-1.topple", 1), 30, open_scene); }

TEST_F(Fuzz, Recordings) {
  const EditableJson whole(read_file(scenes + "version-1.topple", 1));
  const auto member = [&](std::string_view key) -> const JsonPlace& {
    return *std::ranges::find_if(whole.places(),
                                 [&](const auto& place) { return place.holder == 0 && place.value.key() == key; });
  };
  const JsonPlace& recording = member("recording");
  fuzz("recording.topple", recording.text, 40, open_scene,
       [&](const std::string& text) { return whole.replaced(recording, text); });
}

TEST_F(Fuzz, PlainModels) {
  const MeshShape cup = models::cup(0.004F, 5);
  for (const auto& [name, good] : {std::pair{"cup.obj", "o cup\n" + models::as_obj(cup)},
                                   {"text.stl", models::as_text_stl(cup)},
                                   {"binary.stl", models::as_binary_stl(cup)},
                                   {"text.ply", models::as_ply(cup, false)},
                                   {"binary.ply", models::as_ply(cup, true)}}) {
    fuzz(name, good, 12, open_model);
    fuzz(fmt::format("mesh-{}", name), good, 8, open_as_mesh);
  }
}

TEST_F(Fuzz, GltfWithPhysics) {
  Document scene = read_project_file(scenes + "version-1.topple").document;
  constexpr int jointed_bodies = 15;
  scene.bodies.resize(jointed_bodies);
  std::erase_if(scene.joints, [](const Joint& joint) { return joint.a >= jointed_bodies; });
  scene.bodies.front().shape = scene.bodies.back().shape;  // the terrain is most of the bytes
  std::vector<BodyState> states;
  for (const Body& body : scene.bodies) states.push_back(body.start);
  models::BakedMotion motion;
  motion.add_frame(0, states);
  OutputFile output(scratch.path("good.glb"));
  models::write_glb(output, scene, scene, motion);
  output.commit();

  const std::string good = scratch.read("good.glb");
  const models::GlbChunks chunks = models::split_glb(good);
  const auto pack = [&](std::string text) {
    return models::glb_front(std::move(text), chunks.binary.size()).append(chunks.binary);
  };
  std::string without_physics(chunks.json);
  for (std::size_t at = 0; (at = without_physics.find("KHR_physics", at)) != std::string::npos;)
    without_physics[at] = 'X';
  fuzz("physics.glb", std::string(chunks.json), 30, open_model, pack);
  fuzz("plain.glb", without_physics, 5, open_model, pack);
  fuzz("bytes.glb", good, 10, open_model);
}

TEST_F(Fuzz, Pictures) {
  const Reader read = [](const fs::path& path) {
    const Bitmap bitmap = read_bitmap(path, 1'000'000);
    EXPECT_LE(bitmap.at(bitmap.width - 1, bitmap.height - 1)[3], 1);
  };
  fuzz("heights.png", read_file(scenes + "version-1.png", 1), 100, read);
  fuzz("photo.jpg", jpeg_with(6, true), 200, read);
}

TEST_F(Fuzz, WhatTheProgramKeepsBetweenRuns) {
  app::write_preferences({.quality = app::Quality::good}, scratch.path("preferences.json"));
  fuzz("preferences.json", scratch.read("preferences.json"), 200, app::read_preferences);
  app::write_capture_settings({}, scratch.path("capture.json"));
  fuzz("capture.json", scratch.read("capture.json"), 200, app::read_capture_settings);
  fuzz("old.csv", "scene,substeps,steps,hash,mean_ms,noise_ms\n\"pile:4\",auto,600,\"00ff\",1.25,0.01\n", 200,
       [](const fs::path& path) { EXPECT_NE(compare({"pile:4", "auto", 600, "00ff", 1}, read_baseline(path)), ""); });
  const app::RecentFiles recent(scratch.path());
  recent.note(scratch.path("old.csv"));
  fuzz("recent", scenes + "version-1.topple" + '\0' + scenes + "version-1.obj" + '\0', 20, [&](const fs::path&) {
    recent.note(scratch.path("old.csv"));
    EXPECT_EQ(recent.list().at(0).filename(), "old.csv");
  });
}

}  // namespace
}  // namespace topple
