// Changes to what is built. Each is one step of undo, works paused or running, and throws InputError to refuse.
// Most act on the selection, and do nothing if it is empty. A generator that is selected whole stays a generator; a
// piece that is changed by itself leaves it.
#pragma once

#include <functional>
#include <string>

#include "app/editor/editor.h"
#include "engine/scene/carry.h"
#include "engine/scene/materials.h"

namespace topple::app {

/// Adds the contents where they are, and selects them.
void add(Editor& editor, const Document& contents, const std::string& label = "Add");

/// Turns the selection about `move.from`, and takes that point to `move.to`.
void move_selection(Editor& editor, const Move& move);
inline void shift_selection(Editor& editor, Position by) { move_selection(editor, {.to = by}); }
inline void rotate_selection(Editor& editor, Position pivot, Quat turn) {
  move_selection(editor, {pivot, pivot, turn});
}
/// Along the world's axes. Each shape takes the factors that lie along its own, and what is round stays round.
void scale_selection(Editor& editor, Position pivot, Vec3 factors);
/// Gives each selected body this shape. Like scaling, it gives them new ids.
void reshape_selection(Editor& editor, const Shape& shape);

/// `edit` gets each body with its present state as `start`, and may change all but its shape.
void edit_selection(Editor& editor, const std::string& label, const std::function<void(Body&)>& edit);
void set_material(Editor& editor, const Material& material);
void set_colour(Editor& editor, Colour colour);
/// A pinned body is static, where it now is.
void pin_selection(Editor& editor, bool pinned);
/// An empty name ungroups.
void group_selection(Editor& editor, const std::string& name);
/// "Group 1", or the next that is free.
std::string free_group_name(const Document& document);

void delete_selection(Editor& editor);
/// The selection as it now stands, for `add`, `aim` or `save_group`.
Document selected_contents(Editor& editor);
void copy_selection(Editor& editor);
/// These put the copy beside its original. To paste under the cursor, `aim` and `drop` the editor's clipboard.
void paste(Editor& editor);
void duplicate_selection(Editor& editor);

/// For the inspector, which edits a copy of them.
void set_media(Editor& editor, const std::string& label, const Media& media);

/// Rebuilds it at once.
void set_generator(Editor& editor, int id, const Generator& generator);
void break_generator(Editor& editor, int id);

/// Anchors and axis are in world space, with the bodies where they are now.
void add_joint(Editor& editor, const Joint& joint);
/// Joins the bodies that two clicks met; a click on the ground stands for the world. A distance joint runs between the
/// two points. Any other lies at the first, and a hinge turns about the normal there.
void join(Editor& editor, JointType type, const Touch& first, const Touch& second);
/// As `add_joint` and `set_joint` take it.
Joint joint_now(Editor& editor, int id);
/// Returns the new id that the joint gets.
int set_joint(Editor& editor, int id, const Joint& joint);
/// Puts the bob of a rod from a fixed point at the end of `arm`. A longer rod gets a higher pivot if its swing would
/// otherwise meet the ground.
void hang_pendulum(Editor& editor, int rod, Position arm);
void delete_joint(Editor& editor, int id);

}  // namespace topple::app
