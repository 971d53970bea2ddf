#include "app/commands/editor_trial.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/commands/progress.h"
#include "app/commands/temporary_folder.h"
#include "app/commands/trial_scene.h"
#include "app/commands/unseen_window.h"
#include "app/editor/deferred_project.h"
#include "app/editor/edits.h"
#include "app/editor/hand.h"
#include "app/editor/palette.h"
#include "app/editor/selection.h"

namespace topple {
namespace {

using namespace app;  // NOLINT(*-using-namespace): all that is timed here is its

constexpr int tries = 4;
constexpr double usual_run_seconds = 60;
constexpr double no_goal = 0;
constexpr double edit_goal_ms = 50;
constexpr double file_goal_ms = 1000;
constexpr double resume_goal_ms = 2000;

/// A user at the window, with a stopwatch.
class Session {
 public:
  Session(Backend& backend, Project project)
      : bodies_(project.document.bodies.size()), window_(backend, std::move(project), folder_.file("state")) {
    window_.frame();
    note("start", no_goal, since_start_.ms());
  }

  void time_view() {
    repeat("frame", edit_goal_ms, [] {});
    // In software, a picture would take longer than all the rest.
    if (gl::runs_in_software()) return;
    window_.draw();
    repeat("picture", edit_goal_ms, [&] { window_.draw(); });
  }

  void time_files() {
    const std::string file = folder_.file("scene.topple");
    time("autosave", edit_goal_ms, [&] { deferred_project(editor_); });
    time("save", file_goal_ms, [&] { editor_.save_as(file); });
    time("new", file_goal_ms, [&] { editor_.open(Project(), "untitled"); });
    time("open", file_goal_ms, [&] { editor_.open(file); });
  }

  /// Each edit is undone, so the scene stays as it was.
  void time_edits() {
    const auto block = palette_items(editor_.live().layout.body_size).front().contents;
    repeat("aim", edit_goal_ms, [&] { aim(editor_, block, ray_down()); });
    edit("drop", edit_goal_ms, [&] { drop(editor_, aim(editor_, block, ray_down())); });
    if (!target()) return;
    time_one_body();
    time_all_bodies();
  }

  void time_playing() {
    shift_target();
    time("play", file_goal_ms, [&] { editor_.playback.set_playing(true); });
    run(tries * tries);
    time_panels();
    time("grab", edit_goal_ms, [&] { editor_.grab(ray_down()); });
    repeat("pull", edit_goal_ms, [&] { editor_.drag(ray_down()); });
    time("release", edit_goal_ms, [&] { editor_.release(); });
    edit("shoot", edit_goal_ms, [&] { editor_.shoot(ray_down()); });
    edit("explode", edit_goal_ms, [&] { editor_.explode(ray_down()); });
    if (const std::optional<Hand> hand = pouring_hand(editor_, ray_down(), Substance::water)) {
      editor_.begin_hand(*hand);
      repeat("pour", edit_goal_ms, [] {});
      editor_.undo();
    }
    editor_.playback.set_playing(false);
    catch_up();
  }

  void time_rewinds(double seconds) {
    const auto end = static_cast<int>(std::lround(seconds / editor_.document().settings.dt));
    run(end / 2 - static_cast<int>(editor_.timeline().step()));
    time_trails(end - end / 2);
    // Multiples of the golden ratio fall all over the run, and favour no distance from a snapshot.
    for (int i = 1; i <= tries * tries; ++i) {
      time("scrub", 250, [&] { editor_.scrub(std::lround(std::fmod(i * 0.618034, 1) * end)); });
      time("resume", resume_goal_ms, [&] { editor_.single_step(); });
    }
    editor_.scrub(end / 2);
    time("branch", resume_goal_ms, [&] { shift_target(); });
    time("reset", file_goal_ms, [&] { editor_.reset(); });
  }

  void time_long_history() {
    constexpr int edits = 1000;
    for (int i = 0; i < edits; ++i) shift_target();
    edit("move", edit_goal_ms, [&] { shift_target(); });
    time("redo", edit_goal_ms, [&] { editor_.redo(); });
  }

  /// The rows that follow are named after it.
  void begin_part(std::string name) { part_ = std::move(name); }

  [[nodiscard]] std::vector<Timing> results() const {
    std::vector<Timing> rows;
    for (const auto& [action, goal_ms, ms] : samples_) {
      const double slowest = std::ranges::max(ms);
      rows.push_back({action, bodies_, std::reduce(ms.begin(), ms.end()) / static_cast<double>(ms.size()), slowest,
                      goal_ms, goal_ms > 0 ? std::optional(slowest <= goal_ms) : std::nullopt});
    }
    return rows;
  }

 private:
  struct Samples {
    std::string action;
    double goal_ms = 0;
    std::vector<double> ms;
  };

  /// The last body that moves, which in most scenes is on top.
  [[nodiscard]] std::optional<int> target() const {
    const Document& document = editor_.document();
    for (int id = static_cast<int>(document.bodies.size()) - 1; id >= 0; --id) {
      if (document.has_body(id) && document.bodies[id].motion == Motion::dynamic) return id;
    }
    return std::nullopt;
  }

  void catch_up() { static_cast<void>(editor_.simulation()); }

  Ray ray_down() {
    const std::optional<int> id = target();
    return {(id ? narrow(editor_.state(*id).position) : editor_.camera.target) + up * editor_.camera.distance};
  }

  /// A little further each time, as a drag gives it.
  float next_amount() { return 1 + 0.001F * static_cast<float>(++amounts_ % 100); }
  void lift() { shift_selection(editor_, {0, 0.01 * next_amount() * editor_.live().layout.body_size, 0}); }

  void shift_target() {
    if (const std::optional<int> id = target()) editor_.set_selection({*id});
    lift();
  }

  void time_selection(const std::string& suffix, double goal_ms) {
    edit("move" + suffix, goal_ms, [&] { lift(); });
    slide("drag" + suffix, goal_ms, [&] { lift(); });
    slide("density" + suffix, goal_ms, [&, density = 500.0F] {
      edit_selection(editor_, "", [&, more = next_amount()](Body& body) { body.density = density * more; });
    });
    slide("scale" + suffix, goal_ms,
          [&] { scale_selection(editor_, window_.bench.desk.subject.pivot, splat(next_amount())); });
    edit("group" + suffix, goal_ms, [&] { group_selection(editor_, free_group_name(editor_.document())); });
    edit("duplicate" + suffix, goal_ms, [&] { duplicate_selection(editor_); });
    edit("delete" + suffix, goal_ms, [&] { delete_selection(editor_); });
  }

  void time_one_body() {
    const int id = target().value_or(0);
    repeat("pick", edit_goal_ms, [&] { select_at(editor_, ray_down()); });
    editor_.set_selection({id});
    edit("join", edit_goal_ms, [&] { add_joint(editor_, {.a = id, .anchor = editor_.state(id).position}); });
    time_selection("", edit_goal_ms);
  }

  void time_all_bodies() {
    const int generator = editor_.document().tags[target().value_or(0)].generator;
    time("box", edit_goal_ms, [&] { select_where(editor_, [](Vec3 point) { return point.x > 0; }); });
    time("select-all", edit_goal_ms, [&] { select_all(editor_); });
    time_selection("-all", no_goal);
    if (generator != no_generator) {
      const Generator first = editor_.document().generator(generator);
      slide("generator", no_goal, [&, changed = first]() mutable {
        ++changed.values.front();
        set_generator(editor_, generator, changed);
      });
    }
    select_none(editor_);
  }

  void time_trails(int steps) {
    window_.tick_measure("Trails");
    run(steps);
    editor_.playback.set_playing(true);
    window_.frame();
    if (window_.lab.overlay().trails) repeat("trails", edit_goal_ms, [] {});
    editor_.playback.set_playing(false);
    window_.tick_measure("Trails");
  }

  void time_panels() {
    const auto time_with = [&](const std::string& name, auto& setting, const auto& value) {
      const auto usual = std::exchange(setting, value);
      repeat(name, edit_goal_ms, [] {});
      setting = usual;
    };
    repeat("playing", edit_goal_ms, [] {});
    time_with("measure", window_.lab.shows_measure, true);
    time_with("debug", window_.lab.shows_debug, true);
    time_with("workshop", window_.bench.desk.shows_workshop, true);
    time_with("colouring", window_.overlay, Overlay{.tint = {TintBy::stress}});
    time_with("arrows", window_.overlay, Overlay{.marks = {.velocity_scale = 1, .force_scale = 1}});
  }

  void run(int steps) {
    Progress progress("editor", steps);
    const bool playing = editor_.playback.playing();
    for (int step = 1; step <= steps; ++step) {
      const Stopwatch clock;
      editor_.single_step();
      note("step", no_goal, clock.ms());
      progress.show(step);
    }
    editor_.playback.set_playing(playing);
  }

  template <class Action>
  void time(const std::string& action, double goal_ms, Action&& act) {
    const Stopwatch clock;
    act();
    window_.frame();
    note(action, goal_ms, clock.ms());
  }

  template <class Action>
  void repeat(const std::string& action, double goal_ms, Action&& act) {
    for (int i = 0; i < tries; ++i) time(action, goal_ms, act);
  }

  /// An undo shows at once, and the simulation catches up after that.
  template <class Action>
  void edit(const std::string& action, double goal_ms, Action&& act) {
    const std::int64_t revision = editor_.revision();
    time(action, goal_ms, act);
    if (editor_.revision() == revision) return;
    const bool playing = editor_.playback.playing();
    editor_.playback.set_playing(false);
    const std::string suffix = action.ends_with("-all") ? "-all" : "";
    time("undo" + suffix, goal_ms, [&] { editor_.undo(); });
    time("catch-up" + suffix, resume_goal_ms, [&] { catch_up(); });
    editor_.playback.set_playing(playing);
  }

  /// Each frame of a gesture.
  template <class Action>
  void slide(const std::string& action, double goal_ms, Action&& act) {
    ToolState& tools = window_.bench.desk.tools;
    window_.frame();
    editor_.begin_gesture();
    tools.transform.emplace();  // or the panels would end it
    repeat(action, goal_ms, act);
    tools.transform.reset();
    editor_.cancel_gesture();
    catch_up();
    window_.frame();
  }

  void note(const std::string& name, double goal_ms, double ms) {
    const std::string action = part_ + name;
    const auto found = std::ranges::find(samples_, action, &Samples::action);
    (found != samples_.end() ? *found : samples_.emplace_back(Samples{action, goal_ms})).ms.push_back(ms);
  }

  Stopwatch since_start_;
  TemporaryFolder folder_;
  std::size_t bodies_;
  UnseenWindow window_;
  Editor& editor_ = window_.editor;
  std::string part_;
  int amounts_ = 0;
  std::vector<Samples> samples_;
};

}  // namespace

std::vector<Timing> time_editor(Backend& backend, const TrialOptions& options) {
  auto session = std::make_unique<Session>(backend, open_trial_scene(options));
  session->time_view();
  session->time_files();
  session->time_edits();
  session->begin_part("run/");
  session->time_playing();
  session->time_edits();
  session->time_rewinds(options.stepping.seconds.value_or(usual_run_seconds));
  session->begin_part("history/");
  session->time_long_history();
  std::vector<Timing> rows = session->results();
  const Stopwatch clock;
  session.reset();
  const double ms = clock.ms();
  rows.push_back({"quit", rows.front().items, ms, ms});
  return rows;
}

}  // namespace topple
