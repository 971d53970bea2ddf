#pragma once

#include <exception>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/commands/options.h"
#include "app/editor/notices.h"
#include "app/editor/playback.h"
#include "app/editor/toys.h"
#include "app/render/live_scene.h"
#include "app/render/shot.h"

namespace topple::app {

/// All that a user can do in the sandbox, with no window in it. An action that throws leaves the scene as it was.
class Editor {
 public:
  /// `scene` is what `options` names. The back end must outlive the editor.
  Editor(Backend& backend, Scene scene, SceneOptions options, const RunOptions& run);

  /// Runs an action. If it fails, the cause becomes a notice and the result is false.
  template <class Action>
  bool attempt(Action&& action) {
    try {
      action();
      return true;
    } catch (const std::exception& error) {
      notices.complain(error.what());
      return false;
    }
  }

  /// Takes a file or a built-in scene.
  void open(const std::string& source);
  /// Back to the start. Dropped shapes stay, where they were dropped; shot balls go.
  void reset();
  /// Writes the scene as it stands to a new file in `folder`.
  std::filesystem::path save(const std::filesystem::path& folder);

  /// Takes the steps that are due after `elapsed` seconds. A step that fails pauses the run.
  void advance(double elapsed);
  void single_step();
  void set_settings(const Settings& settings);
  void set_timing(TimerLevel timers, LaunchMode launch);

  /// Width over height of the part of the window in which scenes are framed.
  void set_aspect(float aspect) { aspect_ = aspect; }
  /// Takes the view that the scene opens with.
  void look_from_start() { camera = live_.opening_view(aspect_); }
  /// Points the camera at the bodies where they are now.
  void frame_scene();
  /// Toward whatever the ray meets.
  void zoom(const Ray& ray, float factor);

  /// Shows a ghost of the toy on the surface that the ray meets. At a scale of 1 it matches the scene's bodies.
  void aim_toy(const Toy& toy, float scale, const Ray& ray);
  /// Turns the ghost, if there is one, into a body.
  void drop_toy(const Toy& toy);
  void cancel_toy() { ghost_.reset(); }

  /// False if the ray meets no dynamic body. Grabbing and shooting resume a paused run.
  bool grab(const Ray& ray);
  /// Pulls the held point to the ray, at the depth at which it was grabbed.
  void drag(const Ray& ray);
  void release();
  /// Lobs a ball at whatever the ray meets.
  void shoot(const Ray& ray);

  [[nodiscard]] const LiveScene& live() const { return live_; }
  [[nodiscard]] const std::string& source() const { return options_.source; }
  [[nodiscard]] const RunOptions& run_options() const { return run_; }
  [[nodiscard]] const std::optional<Ghost>& ghost() const { return ghost_; }
  [[nodiscard]] bool is_holding() const { return grab_depth_.has_value(); }
  [[nodiscard]] bool has_unsaved_work() const { return unsaved_; }
  /// Grows whenever the bodies may have changed.
  [[nodiscard]] std::int64_t changes() const { return changes_; }

  Camera camera;
  Playback playback;
  Notices notices;

 private:
  void start(Scene scene);
  int share_shape(const Shape& shape);
  void add_body(const Body& body);
  void step();

  Backend* backend_;
  SceneOptions options_;
  RunOptions run_;
  LiveScene live_;
  std::vector<int> shot_balls_;
  std::optional<Ghost> ghost_;
  std::optional<float> grab_depth_;
  float aspect_ = 16.0F / 9;
  bool unsaved_ = false;
  std::int64_t changes_ = 0;
};

}  // namespace topple::app
