#pragma once

#include <filesystem>
#include <future>

#include "engine/math/bounds.h"
#include "engine/models/model.h"

namespace topple::app {

/// Asks for a model's unit and up axis, and shows what they come to. The file is read on a thread of its own.
class ImportDialog {
 public:
  struct Result {
    std::filesystem::path file;
    Scene scene;
    Aabb bounds;
    bool replaces = false;
  };

  /// With `replaces`, the model is to become the scene; otherwise it joins it, at `target` if the user likes.
  void ask(const std::filesystem::path& file, bool replaces, Position target);
  [[nodiscard]] bool is_open() const { return open_; }
  [[nodiscard]] bool is_reading() const { return reading_.valid(); }
  /// Returns the model once the user takes it.
  std::optional<Result> show();

 private:
  struct Reading {
    std::filesystem::path file;
    ModelOptions options;
    int request = 0;
    bool operator==(const Reading&) const = default;
  };
  struct Outcome {
    Reading of;
    std::optional<Model> model;
    Aabb bounds;
    std::size_t pieces = 0;
    std::string error;
  };

  static Outcome read(const Reading& reading);
  void keep_up();
  void show_choices();
  void show_outcome() const;
  Result take();

  bool open_ = false;
  bool replaces_ = false;
  bool rests_at_target_ = true;
  bool accepted_ = false;  ///< the user has not waited for the reading to end
  Position target_;
  Reading wanted_;
  Outcome outcome_;
  std::future<Outcome> reading_;
};

}  // namespace topple::app
