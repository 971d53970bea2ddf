#include <fmt/format.h>

#include <functional>
#include <random>

#include "app/editor/deferred_project.h"
#include "tests/app/editor/editing.h"
#include "tests/support/process.h"

namespace topple::app {
namespace {

using testing::HasSubstr;

class Rewinding : public Editing {
 protected:
  /// A tower is shot at and a block is dropped. Keeps the hash and the states of each step.
  void record(int steps) {
    editor.open("tower:5");
    for (int step = 0; step <= steps; ++step) {
      if (step == 20) editor.shoot(at(place_of(3)));
      if (step == 150) put("Block", {3, 0, 0});
      hashes.push_back(hash());
      states.push_back(editor.states());
      run(1);
    }
  }

  std::vector<std::uint64_t> hashes;
  std::vector<std::vector<BodyState>> states;
};

TEST_F(Rewinding, ASlowCatchUpWindsFromItsSnapshotToTheSameBits) {
  record(200);
  Timeline timeline(*backend, editor.project(), {});
  while (timeline.step() < 200) timeline.take_step();
  EXPECT_FALSE(timeline.wind_if_slower_than(0));
  timeline.seek(157);
  EXPECT_FALSE(timeline.wind_if_slower_than(1e9));
  ASSERT_TRUE(timeline.wind_if_slower_than(0));
  EXPECT_LT(timeline.step(), 157);
  while (timeline.winding_to()) timeline.take_step();
  EXPECT_EQ(timeline.step(), 157);
  EXPECT_EQ(timeline.settle().hash(), hashes[157]);
}

TEST_F(Rewinding, AScrubShowsEachBodyWhereItWasWithoutSimulating) {
  record(200);
  for (const int step : {77, 0, 20, 150, 149, 199}) {
    editor.scrub(step);
    const auto shown = editor.timeline().recalled();
    ASSERT_EQ(shown->size(), states[step].size());
    for (std::size_t id = 0; id < shown->size(); ++id) {
      EXPECT_THAT((*shown)[id].position, is_near(narrow(states[step][id].position), 1e-4)) << step;
      EXPECT_NEAR(abs(dot((*shown)[id].rotation, states[step][id].rotation)), 1, 1e-5) << step;
    }
    EXPECT_FALSE(editor.timeline().is_settled());
  }
}

TEST_F(Rewinding, AResumeFromAnywhereGivesTheSameBitsHoweverThinTheHistory) {
  record(400);
  for (const std::size_t budget : {usual_history_bytes, editor.timeline().bytes() / 3, std::size_t{0}}) {
    editor.set_history_budget(budget);
    EXPECT_LE(editor.timeline().bytes(), budget);
    for (const int step : {245, 0, 15, 120, 150, 380}) {
      editor.scrub(step);
      EXPECT_EQ(hash(), hashes[step]) << step;
      run(10);
      EXPECT_EQ(hash(), hashes[step + 10]) << step;
    }
  }
}

TEST_F(Rewinding, AnEditInThePastBranchesAndUndoBringsTheOldCourseBack) {
  record(200);
  editor.scrub(10);
  choose({4});
  shift_selection(editor, {5, 0, 0});
  EXPECT_EQ(editor.timeline().end(), 10);
  run(190);
  EXPECT_NEAR(place_of(3).y, states[0][3].position.y, 0.05);
  EXPECT_EQ(replayed_hash(), hash());
  editor.undo();
  run(190);
  EXPECT_EQ(hash(), hashes[200]);
}

TEST_F(Rewinding, TheCommandLineReplaysASavedRunToTheWindowsHashAndSaysWhenItCannot) {
  record(170);
  editor.save_as(scratch.path("run.topple"));
  const auto topple = [&](std::vector<std::string> words) {
    words.insert(words.begin(), TOPPLE_PROGRAM);
    return run_process(words, scratch.path());
  };
  ASSERT_EQ(topple({"export", "run.topple", "-o", "copy.topple"}).status, 0);
  const Finished same = topple({"simulate", "copy.topple", "--steps", "170", "--threads", "1"});
  EXPECT_THAT(same.out, HasSubstr(fmt::format("{:016x}", hashes[170])));
  EXPECT_THAT(same.err, testing::Not(HasSubstr("differs")));
  EXPECT_THAT(topple({"simulate", "run.topple", "--steps", "40", "--substeps", "3", "--threads", "1"}).err,
              HasSubstr("by step 30 the replay differs"));
}

TEST_F(Rewinding, TheWindowSaysWhenAReplayDiffersAndRecordsItAnew) {
  record(100);
  Project project = editor.project();
  std::optional<std::uint64_t>& recorded = project.recording.checkpoints.at(1).hash;
  recorded = recorded.value_or(0) ^ 1U;
  editor.open(project, "old.topple");
  run(100);
  EXPECT_THAT(editor.notices.shown().back().text, HasSubstr("old.topple: by step 60"));
  EXPECT_EQ(replayed_hash(), hash());
}

TEST_F(Rewinding, AfterAPauseAnUndoHasNoStepsToMakeUp) {
  record(100);
  editor.advance(0.1);
  const std::uint64_t before = hash();
  put("Block", {3, 0, 0});
  editor.undo();
  editor.set_timing(TimerLevel::stages, LaunchMode::plain);
  EXPECT_EQ(hash(), before);
  EXPECT_THAT(editor.simulation().take_profiles(), testing::IsEmpty());
}

TEST_F(Rewinding, ToUndoAnEditOfTheStartDoesNotLoadTheSceneAgain) {
  editor.open("tower:5");
  const Simulation* loaded = &editor.simulation();
  const std::uint64_t before = hash();
  put("Block", {3, 0, 0});
  editor.undo();
  EXPECT_EQ(&editor.simulation(), loaded);
  EXPECT_EQ(hash(), before);
}

TEST_F(Rewinding, SlidersAfterManyEditsOfOneMomentLeaveTheBitsOfTheFile) {
  record(30);
  for (int body = 0; body < 4; ++body) {
    choose({body});
    shift_selection(editor, {0.1, 0, 0});
    editor.begin_gesture();
    for (const float density : {100.0F, 200.0F, 300.0F})
      edit_selection(editor, "Density", [&](Body& each) { each.density = density; });
    editor.end_gesture();
    if (body == 2) editor.undo();
    EXPECT_EQ(replayed_hash(), hash());
  }
  run(20);
  EXPECT_EQ(replayed_hash(), hash());
}

TEST_F(Rewinding, AGhostMeetsTheShapeThatTookThePlaceOfAnUndoneOne) {
  put("Block", {9, 0, 0});
  const Document probe = document_of(SphereShape{0.1F}, {.start = {{0, 2, 0}}});
  for (const float height : {1.0F, 5.0F, 1.0F}) {
    add(editor, document_of(BoxShape{{3, height, 3}}, {.start = {{0, height / 2, 0}}}));
    EXPECT_EQ(editor.would_overlap(probe, {}), height > 2);
    editor.undo();
  }
}

TEST(History, KeepsWithinItsBudgetWithNoWideGapAndMostOfWhatIsRecent) {
  History history;
  history.set_budget(25'000);
  constexpr int end = 36'000;
  for (int step = 120; step <= end; step += 120) history.add(Snapshot{step, 1000});
  EXPECT_LE(history.bytes(), 25'000);
  const auto wait_at = [&](int step) {
    return step - (history.snapshot_for(step) ? history.snapshot_for(step)->step : 0);
  };
  std::array<std::int64_t, 2> total_waits{};
  for (int step = 0; step < end; step += 10) {
    EXPECT_LT(wait_at(step), 3 * end / 25);
    total_waits[2 * step / end] += wait_at(step);
  }
  EXPECT_GT(total_waits[0], total_waits[1]);
}

/// Does whatever a user can, at random.
class RandomUser : public Editing, public testing::WithParamInterface<unsigned> {
 protected:
  int below(std::size_t count) { return static_cast<int>(random() % count); }
  float any(float reach) { return reach * static_cast<float>(below(2001) - 1000) / 1000; }
  Vec3 spot() { return {any(3), 0, any(3)}; }

  int some_body() {
    select_all(editor);
    return editor.selection().empty() ? the_world : editor.selection()[below(editor.selection().size())];
  }

  void choose_some() {
    const int body = some_body();
    if (body == the_world || below(6) == 0) return;
    const int generator = document().tags[body].generator;
    select(editor, below(2) == 0 && generator != no_generator ? pieces_of(document(), generator) : std::vector{body});
  }

  void add_generator() {
    Generator generator = make_generator(static_cast<GeneratorType>(below(generator_kinds().size())));
    for (const Parameter& parameter : kind_of(generator.type).parameters) {
      if (parameter.kind == ParameterKind::count) generator.set(parameter.key, parameter.low + 1);
    }
    drop(editor, aim(editor, std::make_shared<Document>(document_of(generator)), down_on(spot()), {.heading = any(3)}));
  }

  void tweak_generator(int id) {
    Generator generator = document().generator(id);
    const std::size_t index = below(generator.values.size());
    const Parameter& parameter = kind_of(generator.type).parameters[index];
    generator.values[index] =
        parameter.kind == ParameterKind::length ? parameter.usual * (1 + any(0.2F)) : parameter.low + below(2);
    set_generator(editor, id, generator);
  }

  void join_some() {
    const int a = some_body();
    const int b = below(2) == 0 ? the_world : some_body();
    if (a == b || a == the_world) return;
    join(editor, static_cast<JointType>(below(5)), {a, editor.state(a).position}, {b, widen(spot())});
    Joint joint = joint_now(editor, static_cast<int>(document().joints.size()) - 1);
    joint.spring = JointSpring{100, 1};
    joint.break_force = 5000;
    if (below(2) == 0) set_joint(editor, static_cast<int>(document().joints.size()) - 1, joint);
  }

  void drag(const std::function<void()>& edit) {
    editor.begin_gesture();
    for (int i = 0; i < 3; ++i) edit();
    below(4) == 0 ? editor.cancel_gesture() : editor.end_gesture();
  }

  void throw_some() {
    const int body = some_body();
    if (body == the_world || !editor.grab(down_on(place_of(body)))) return;
    editor.drag(down_on(spot()));
    run(3);
    editor.release();
  }

  void act() {
    const auto move = [&] { move_selection(editor, {{}, widen(spot() + up), turn_about(up, any(1))}); };
    const auto stretch = [&] {
      scale_selection(editor, {}, below(2) == 0 ? splat(1 + any(0.2F)) : Vec3{1.1F, 1, 0.9F});
    };
    const auto on_generator = [&](const std::function<void(int)>& edit) {
      if (const auto id = selected_generator(editor)) edit(*id);
    };
    const std::vector<std::function<void()>> actions{
        [&] { put(items[below(12)].name, spot()); },
        [&] { add_generator(); },
        [&] { add_generator(); },
        move,
        stretch,
        [&] { drag(move); },
        [&] { drag(stretch); },
        [&] { drag([&] { set_colour(editor, below(0x1000000)); }); },
        [&] { on_generator([&](int id) { drag([&] { tweak_generator(id); }); }); },
        [&] { on_generator([&](int id) { break_generator(editor, id); }); },
        [&] { delete_selection(editor); },
        [&] { editor.selection().size() < 20 ? duplicate_selection(editor) : void(); },
        [&] { group_selection(editor, free_group_name(document())); },
        [&] { pin_selection(editor, below(2) == 0); },
        [&] { set_material(editor, materials::all[below(materials::all.size())]); },
        [&] { join_some(); },
        [&] { join_some(); },
        [&] { throw_some(); },
        [&] { editor.shoot(at(spot())); },
        [&] { editor.explode(Blast{widen(spot()), 3, 2}); },
        [&] { editor.set_settings({.gravity = {any(1), -9, 0}}); },
        [&] { run(below(20)); },
        [&] {
          editor.playback.set_playing(false);
          editor.advance(0.5);
        },
        [&] { editor.scrub(below(editor.timeline().end() + 1)); },
        [&] { below(2) == 0 ? editor.scrub(0) : editor.reset(); },
        [&] { editor.undo(); },
        [&] { editor.redo(); }};
    choose_some();
    actions[below(actions.size())]();
    finish_winding();
  }

  std::mt19937 random{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Seed, RandomUser, testing::Range(1U, 13U));

TEST_P(RandomUser, GetsTheSceneBackExactlyByUndoingAllAndTheWorkBackByRedoingAll) {
  editor.open("tower:3");
  const Document start = document();
  const std::uint64_t start_hash = hash();
  for (int i = 0; i < 60; ++i) act();
  put("Ball", {9, 0, 0});
  const std::string finished = saved_text();

  while (!editor.undo_label().empty()) editor.undo();
  editor.scrub(0);
  EXPECT_EQ(document(), start);
  EXPECT_EQ(hash(), start_hash);
  EXPECT_FALSE(editor.has_unsaved_work());
  while (!editor.redo_label().empty()) editor.redo();
  EXPECT_EQ(saved_text(), finished);
}

TEST_F(Editing, ARunThatWasOnlyPlayedIsSavedWithItsLengthAndNoHash) {
  run(95);
  const Project saved = parse_project(saved_text());
  ASSERT_EQ(saved.recording.checkpoints.size(), 1);
  EXPECT_FALSE(saved.recording.checkpoints[0].hash);
  editor.open(saved, "played");
  EXPECT_EQ(editor.timeline().end(), 90);
  run(125);
  EXPECT_EQ(editor.timeline().end(), 125);
  EXPECT_TRUE(editor.notices.shown().empty());
}

TEST_P(RandomUser, CanSaveAtAnyTimeAndTheFileReplaysToTheSameBits) {
  for (int round = 0; round < 6; ++round) {
    for (int i = 0; i < 12; ++i) act();
    ASSERT_EQ(format_project(deferred_project(editor)()), saved_text());
    run(4);
    ASSERT_EQ(replayed_hash(), hash()) << "in round " << round;
    ASSERT_EQ(format_project(parse_project(saved_text())), saved_text());
  }
}

}  // namespace
}  // namespace topple::app
