// What a user does to a scene, as a value: the editor makes these, and a recording lists them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/scene/document.h"
#include "engine/scene/film.h"

namespace topple {

struct BodyEdit {
  int id = 0;
  Body body;  ///< its shape is ignored
  std::string group;
  bool placed = false;  ///< the running body goes to `body.start`; otherwise it carries on from where it is
};

struct GeneratorEdit {
  int id = 0;
  std::optional<Generator> generator;  ///< none breaks it into listed bodies
};

/// Adds `speed`, away from the centre, to a body at the centre; and less further out, down to none at `radius`.
struct Blast {
  Position centre;
  float radius = 1;
  float speed = 1;
};

struct Grab {
  int body = 0;
  Position point;
};

/// Gives other steps to a body's pipeline, and so to every shape that has an equal one.
struct Reshape {
  int body = 0;
  Pipeline pipeline;
};

/// Its parts take effect in this order.
struct Change {
  std::vector<int> removed_joints;
  std::vector<int> removed;  ///< bodies, whose joints go with them
  std::vector<GeneratorEdit> generators;
  std::optional<Media> media;                   ///< in place of the scene's
  std::optional<std::vector<Pipeline>> meshes;  ///< likewise
  std::vector<BodyEdit> bodies;                 ///< a generated body becomes a listed one
  std::vector<Reshape> reshaped;
  std::optional<Document> added;  ///< tidy
  bool shot = false;              ///< what is added belongs to the run
  std::vector<Joint> joints;      ///< new ones, given as in a file: with the bodies at their start
  std::optional<Settings> settings;
  bool release = false;
  std::optional<Grab> grab;
  std::optional<Position> pull;  ///< where the held point is drawn to
  std::optional<Blast> blast;
  std::optional<Hand> hand;  ///< pours or stirs

  /// Whether it alters what was built, and is more than play.
  [[nodiscard]] bool builds() const;
};

/// A change that is made once `step` steps have been taken.
struct Command {
  std::int64_t step = 0;
  std::shared_ptr<const Change> change;
  bool operator==(const Command&) const = default;
};

/// The world's hash after `step` steps, before the commands of that step.
struct Checkpoint {
  std::int64_t step = 0;
  std::optional<std::uint64_t> hash;  ///< with none, it says only that the run got this far
};

/// Both lists are in order of step.
struct Recording {
  std::vector<Command> commands;
  std::vector<Checkpoint> checkpoints;
};

/// All that a scene file holds: a tidy start, and what the user did from there.
struct Project {
  Project() = default;
  Project(Document start, Recording done = {}) : document(std::move(start)), recording(std::move(done)) {}  // NOLINT
  Project(Scene scene) : document(std::move(scene)) {}  // NOLINT(*-explicit-*): a scene with nothing recorded

  Document document;
  Recording recording;
  Film film;
};

}  // namespace topple
