// The only file that includes CLI11, which is slow to compile.
#include "app/commands/command_line.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include "app/commands/bench.h"
#include "app/commands/doctor.h"
#include "app/commands/export.h"
#include "app/commands/mesh.h"
#include "app/commands/number_list.h"
#include "app/commands/paint.h"
#include "app/commands/probe.h"
#include "app/commands/render.h"
#include "app/commands/sandbox.h"
#include "app/commands/scenes.h"
#include "app/commands/simulate.h"
#include "engine/io/blame.h"
#include "engine/io/number.h"
#include "engine/io/suggestion.h"
#include "engine/scene/file/format.h"
#include "engine/scene/film_rules.h"

namespace topple {
namespace {

constexpr int most_threads = 1024;
constexpr const char* scene_help = "A scene file, a model file, or a built-in scene as name or name:size";

/// Adds an option whose text `take` checks and stores.
CLI::Option* add_parsed(CLI::App& command, const std::string& name, const std::string& form, const std::string& help,
                        const std::function<void(std::string_view)>& take) {
  const auto parse = [=](const std::string& text) { blaming(name, [&] { take(text); }); };
  return command.add_option_function<std::string>(name, parse, help)->type_name(form);
}

template <class Number>
Number parse_number(std::string_view text, Number least, Number most) {
  if (const auto number = number_in(text, least, most)) return *number;
  const char* kind = std::is_integral_v<Number> ? "whole number" : "number";
  throw InputError(fmt::format("{} is not a {} from {} to {}", quote(text), kind, least, most));
}

std::pair<int, int> parse_pair(std::string_view text, char separator, std::string_view example) {
  const std::size_t split = text.find(separator);
  if (split == std::string_view::npos) throw InputError(fmt::format("{} is not of the form {}", quote(text), example));
  return {parse_number(text.substr(0, split), 0, most_steps), parse_number(text.substr(split + 1), 0, most_steps)};
}

template <class Target, class Number>
CLI::Option* add_number(CLI::App& command, const std::string& name, Target& target, Number least, Number most,
                        const std::string& help) {
  return add_parsed(command, name, std::is_integral_v<Number> ? "N" : "X", help,
                    [&target, least, most](std::string_view text) { target = parse_number(text, least, most); });
}

/// The words stand for the values 0, 1, ... of `Value`.
template <class Value, class Target>
void add_choice(CLI::App& command, const std::string& name, Target& target, const std::vector<std::string_view>& words,
                const std::string& help) {
  add_parsed(command, name, fmt::to_string(fmt::join(words, "|")), help, [&target, words](std::string_view text) {
    const auto found = std::ranges::find(words, text);
    if (found == words.end()) throw InputError(fmt::format("{} is not known; {}", quote(text), suggest(text, words)));
    target = static_cast<Value>(found - words.begin());
  });
}

void add_file(CLI::App& command, const std::string& name, std::optional<std::string>& path, const std::string& help) {
  add_parsed(command, name, "FILE", help, [&path](std::string_view text) { path = text; });
}

void add_size(CLI::App& command, ImageSize& size) {
  const std::string usual = fmt::format("{}x{}", size.width, size.height);
  add_parsed(command, "--size", "WxH", fmt::format("In pixels ({})", usual), [&size, usual](std::string_view text) {
    std::tie(size.width, size.height) = parse_pair(text, 'x', usual);
  });
}

void add_model_options(CLI::App& command, ModelOptions& options) {
  add_choice<LengthUnit>(command, "--unit", options.unit, {unit_names.begin(), unit_names.end()},
                         "A model's unit of length (m; for STL, mm)");
  add_choice<UpAxis>(command, "--up", options.up, {up_axis_names.begin(), up_axis_names.end()},
                     "A model's up axis (y; for STL, z)");
  add_choice<ImportAs>(command, "--as", options.as, {import_as_names.begin(), import_as_names.end()},
                       "What the objects of a model with no physics become (solid)");
}

void add_scene_options(CLI::App& command, SceneOptions& options) {
  add_choice<BackendChoice>(command, "--backend", options.backend, {"auto", "cpu", "cuda"},
                            "Where the physics runs (auto: CUDA when it works)");
  add_number(command, "--threads", options.threads, 0, most_threads, "CPU threads (0: every core)");
  add_parsed(command, "--substeps", "N|auto", "Overrides the scene's", [&options](std::string_view text) {
    options.substeps = text == "auto" ? automatic_substeps : parse_number(text, 1, most_substeps);
  });
  add_choice<bool>(command, "--sleep", options.sleep, {"off", "on"}, "Overrides the scene's");
  add_model_options(command, options.model);
}

void add_run_options(CLI::App& command, RunOptions& options) {
  add_choice<TimerLevel>(command, "--timers", options.timers, {"off", "stages", "kernels"}, "What is timed in a step");
  add_choice<LaunchMode>(command, "--launch", options.launch, {"graph", "plain"},
                         "How CUDA gets a step; plain shows each kernel's NVTX range");
  command.add_flag("--tiny-buffers", options.tiny_buffers, "Start with no spare room; changes no result");
}

void add_step_options(CLI::App& command, StepOptions& options) {
  add_number(command, "--steps", options.steps, 0, most_steps, "Steps to take (600)");
  add_number(command, "--seconds", options.seconds, 0.0, 1.0 * most_steps, "Simulated time")->excludes("--steps");
  add_run_options(command, options.run);
}

void add_scene(CLI::App& command, SceneOptions& options, bool required = true) {
  command.add_option("SCENE", options.source, scene_help)->type_name("")->required(required);
  add_scene_options(command, options);
}

void describe(CLI::App& command, SandboxOptions& options) {
  add_scene(command, options.scene, false);
  add_run_options(command, options.run);
  add_size(command, options.size);
  command.add_flag("--paused", options.paused, "Wait before the first step");
}

void describe(CLI::App& command, SimulateOptions& options) {
  add_scene(command, options.scene);
  add_step_options(command, options.stepping);
  add_file(command, "--state-out", options.state_out, "Each body's last state, as CSV");
  add_file(command, "--particles-out", options.particles_out, "The last state of water, sand and charges, as CSV");
  add_file(command, "--field-line-out", options.field_line_out, "The last state of a field line's particles, as CSV");
  add_number(command, "--state-every", options.state_every, 1, most_steps, "Also write steps 0, N, 2N, ...");
  add_file(command, "--report", options.report, "Hash, times and counts, as JSON");
  add_file(command, "--trace", options.trace, "Every kernel of every step, in Chrome's trace format");
  command.add_flag("--checked", options.debug.checked, "Stop at the first bad index or non-finite value");
  add_number(command, "--watch", options.debug.watch, 0, std::numeric_limits<int>::max(),
             "Print what each kernel changes in this body");
  command.add_option("--when", options.debug.when, "Only while this holds, as \"velocities.linear.y < -2\"")
      ->type_name("CONDITION")
      ->needs("--watch");
  command
      .add_flag("--verify", options.debug.verify,
                "Run both back ends, and name the first kernel and element that differ")
      ->excludes("--checked", "--watch", "--state-out", "--particles-out", "--field-line-out", "--report", "--trace");
  add_file(command, "--kernels-out", options.kernels_out, "The table of kernel timings, as CSV");
}

void add_film_options(CLI::App& command, FilmOptions& film) {
  add_choice<Look>(command, "--look", film.look, {look_names.begin(), look_names.end()}, "The light and the sky");
  add_number(command, "--start", film.start, 0.0, film_rules::time.high, "The simulated time of frame 0");
  add_parsed(command, "--view", "YAW,PITCH[,ZOOM]", "Frame the scene from this direction, in degrees",
             [&film](std::string_view text) { film.angle = parse_view_angle(text); });
  add_parsed(command, "--key", "TIME,YAW,PITCH,DISTANCE[,X,Y,Z]", "A camera key that looks at X,Y,Z; give any number",
             [&film](std::string_view text) { film.keys.push_back(parse_camera_key(text)); })
      ->trigger_on_parse()
      ->excludes("--view");
  add_parsed(command, "--slow", "FROM,TO[,SPEED]", "Slow motion between two simulated times (0.25); give any number",
             [&film](std::string_view text) { film.slow.push_back(parse_slow_motion(text)); })
      ->trigger_on_parse();
  add_number(command, "--turntable", film.turntable_deg, film_rules::turntable.low, film_rules::turntable.high,
             "Circle the scene by so many degrees a second");
  add_number(command, "--motion-blur", film.motion_blur, 0.0, 1.0, "The share of a frame that the shutter is open");
}

void add_photo_options(CLI::App& command, RenderOptions& options) {
  app::PhotoSettings& photo = options.photo;
  const auto no_denoise = [&photo] { photo.denoise = false; };
  for (CLI::Option* option :
       {command.add_flag("--photo", "Path-trace the frames; the next five imply it"),
        add_number(command, "--samples", photo.samples, 1, photo.most_samples, "Paths for each pixel (64)"),
        add_number(command, "--bounces", photo.bounces, 1, 1000, "Of each path (4)"),
        add_number(command, "--aperture", options.aperture, 0.0F, photo.widest_aperture,
                   "The lens's radius, as a share of the focus distance"),
        add_number(command, "--focus", photo.focus, 0.0F, 1e7F, "In metres (the camera's target)"),
        command.add_flag_callback("--no-denoise", no_denoise, "Keep the noise")}) {
    option->each([&options](const std::string&) { options.takes_photos = true; });
  }
}

void describe(CLI::App& command, RenderOptions& options) {
  app::FilmPlan& plan = options.plan;
  add_scene(command, options.scene);
  add_step_options(command, options.step);
  command.add_option("-o,--output", plan.output, "name.mp4, .webm or .gif; name.png for the last step; or %05d.png")
      ->type_name("FILE")
      ->required();
  add_size(command, plan.size);
  add_number(command, "--fps", plan.fps, 0.0, 1e6, "Frames for each second of film (60)");
  add_parsed(command, "--frames", "A-B", "Write only these frames",
             [&plan](std::string_view text) { plan.frames = parse_pair(text, '-', "0-99"); });
  command.add_flag("--overlay", plan.overlay, "Draw the kernel timings");
  command.add_flag("--transparent", plan.transparent, "PNGs with no sky and no ground");
  add_film_options(command, options.film);
  add_photo_options(command, options);
  add_file(command, "--paint", options.picture, "Colour the bodies so that they end up as this picture");
}

void describe(CLI::App& command, PaintOptions& options) {
  add_scene(command, options.scene);
  command.add_option("PICTURE", options.picture, "A PNG or a JPEG")->type_name("")->required();
  command.add_option("-o,--output", options.output, "name.topple")->type_name("FILE")->required();
  add_step_options(command, options.step);
  add_size(command, options.size);
  add_film_options(command, options.film);
}

void describe(CLI::App& command, BenchOptions& options) {
  command.add_option("SCENE", options.sources, "Scenes to time; none for the whole suite")->type_name("");
  add_scene_options(command, options.scene);
  add_step_options(command, options.stepping);
  add_file(command, "--csv", options.csv, "Also write the rows as CSV");
  add_file(command, "--compare", options.compare, "Compare with an earlier --csv");
}

void describe(CLI::App& command, ExportOptions& options) {
  add_scene(command, options.scene);
  add_step_options(command, options.stepping);
  command
      .add_option("-o,--output", options.output, "name.topple for the scene, or name.glb for its physics and motion")
      ->type_name("FILE")
      ->required();
  add_number(command, "--fps", options.fps, 0.01, 1e6, "Key frames for each simulated second, at most one a step (60)");
}

void describe(CLI::App& command, ProbeOptions& options) {
  add_scene(command, options.scene);
  CLI::App& question = *command.add_option_group("Question")->require_option(1);
  add_parsed(question, "--ray", "X,Y,Z,DX,DY,DZ", "The first thing that a ray meets",
             [&options](std::string_view text) { options.ray = parse_ray(text); });
  add_parsed(question, "--at", "X,Y,Z", "The fields at a place",
             [&options](std::string_view text) { options.at = parse_place(text); });
  add_number(question, "--along", options.along, 0.0, 1e11, "The field line, so many metres from its northern end");
}

void describe(CLI::App& command, MeshOptions& options) {
  add_scene(command, options.scene);
  add_parsed(command, "--name", "NAME", "Which of the scene's meshes, if it has several",
             [&options](std::string_view text) { options.name = text; });
  add_file(command, "-o,--output", options.output, "Write the mesh as name.obj, name.ply or name.stl");
}

/// Runs a command, once the command line has been parsed into its options.
using Action = std::function<int()>;

template <class Options>
Action bind(CLI::App& command, int (*run)(const Options&)) {
  const auto options = std::make_shared<Options>();
  describe(command, *options);
  return [options, run] { return run(*options); };
}

std::map<const CLI::App*, Action> add_commands(CLI::App& app) {
  std::map<const CLI::App*, Action> actions{{&app, bind(app, run_sandbox)}};
  const auto add = [&](const char* name, const char* summary, auto run) {
    CLI::App* command = app.add_subcommand(name, summary);
    if constexpr (std::is_invocable_v<decltype(run)>) {
      actions[command] = run;
    } else {
      actions[command] = bind(*command, run);
    }
  };
  add("simulate", "Step a scene with no window", run_simulate);
  add("render", "Draw a scene to a video or to PNGs, with no display", run_render);
  add("paint", "Colour the bodies so that they form a picture where they come to rest", run_paint);
  add("bench", "Time scenes, and check that they came out right", run_bench);
  add("export", "Write a scene file, or a glTF with physics and baked motion", run_export);
  add("probe", "Ask what a ray meets, or what the fields are, as JSON", run_probe);
  add("mesh", "Run a mesh pipeline or check a model, and report as JSON", run_mesh);
  add("scenes", "List the built-in scenes", run_scenes);
  add("doctor", "Say what this machine offers and lacks", run_doctor);
  return actions;
}

/// Names the first word that no option took, and what may have been meant.
[[noreturn]] void refuse_extras(const CLI::App& app, const CLI::App& command, const std::string& word) {
  std::vector<std::string> names;
  if (word.starts_with('-')) {
    for (const CLI::Option* option : command.get_options()) {
      if (option->nonpositional()) names.push_back(option->get_name());
    }
  } else if (&command == &app) {
    for (const CLI::App* other : app.get_subcommands({})) names.push_back(other->get_name());
  } else {
    throw InputError(fmt::format("{} is one argument too many for {}", quote(word), command.get_name()));
  }
  const std::string wrong = word.starts_with('-') ? word.substr(0, word.find('=')) : app["SCENE"]->results().at(0);
  const std::vector<std::string_view> known(names.begin(), names.end());
  throw InputError(fmt::format("{} is not {}; {}", quote(wrong), word.starts_with('-') ? "an option here" : "a command",
                               suggest(wrong, known)));
}

}  // namespace

int run_command_line(int argc, const char* const* argv) {
  CLI::App app("A physics sandbox. With no command, it opens the window.", "topple");
  app.set_version_flag("--version", "topple " TOPPLE_VERSION);
  app.allow_extras()->require_subcommand(0, 1);
  const std::map<const CLI::App*, Action> actions = add_commands(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see --help", error.what()));
  }
  const CLI::App& command = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
  if (&command != &app && argv[1] != command.get_name()) {
    throw InputError(fmt::format("the command comes first: topple {} ...", command.get_name()));
  }
  std::vector<std::string> extras = app.remaining(true);
  std::erase(extras, "--");
  if (!extras.empty()) refuse_extras(app, command, extras.front());
  return actions.at(&command)();
}

}  // namespace topple
