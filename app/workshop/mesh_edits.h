// The workshop's changes to what is built. Each is one step of undo, and throws InputError to refuse.
#pragma once

#include "app/editor/editor.h"
#include "engine/mesh/step.h"

namespace topple::app {

/// Throws std::bad_variant_access for a body that no pipeline makes.
const Pipeline& pipeline_of_body(const Document& document, int body);

/// Adds a static body of it that stands on the ground at `place`, and selects that. If it was among the scene's meshes
/// that have no body, it leaves them.
void add_mesh(Editor& editor, const Pipeline& pipeline, Vec3 place, Colour colour);

void reshape_mesh(Editor& editor, int body, std::vector<MeshStep> steps, const std::string& label);
/// How far it reaches below the ground, if it is upright; otherwise 0.
float depth_under_ground(const Document& document, int body);
/// Adds a step that moves it out of the ground, so that what lies on it comes along.
void raise_mesh(Editor& editor, int body);
/// Before a gesture ends. If it reshaped a mesh before the run began, what it lifted now starts there.
void keep_lifts(Editor& editor);

/// Adds a dynamic body of the same form, beside it or above it, and selects that.
void add_solid_copy(Editor& editor, int body, bool keeps_hollows);

/// A copy of a mesh is a mesh of its own, so it gets a name that the document lacks.
Document with_own_meshes(Document contents, const Document& document);

}  // namespace topple::app
