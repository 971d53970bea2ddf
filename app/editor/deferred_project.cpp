#include "app/editor/deferred_project.h"

namespace topple::app {

std::function<Project()> deferred_project(const Editor& editor) {
  return [take = editor.timeline().take(), edits_start = editor.timeline().has_edits_of_start(), film = editor.film()] {
    Project project(*take.start, {take.commands, take.checkpoints});
    if (edits_start) project = tidied(final_document(project));
    project.film = film;
    return project;
  };
}

}  // namespace topple::app
