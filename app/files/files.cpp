#include "app/files/files.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/commands/progress.h"
#include "app/editor/edits.h"
#include "app/files/dialog.h"
#include "engine/error.h"
#include "engine/scene/library.h"

namespace topple::app {
namespace {

namespace fs = std::filesystem;

constexpr const char* untitled = "untitled";

FileKind scenes() { return {"scenes (.topple, .json)", {".topple", ".json"}}; }
FileKind models() {
  return {"models (.glb, .gltf, .obj, .stl, .ply)", {model_extensions.begin(), model_extensions.end()}};
}

/// A model is never saved over, and a built-in scene has no file.
bool is_scene_file(const std::string& source) {
  return source != untitled && !is_built_in(source) && !is_model_file(source);
}

std::string name_for(const std::string& source, std::string_view extension) {
  std::string stem = is_built_in(source) ? source.substr(0, source.find(':')) : fs::path(source).stem().string();
  return stem.append(extension);
}

/// Leaves the camera alone unless the model would be a speck, too large to see, or out of sight.
void bring_into_view(Camera& camera, const Aabb& bounds) {
  if (is_empty(bounds)) return;
  const float size = length(bounds.high - bounds.low);
  const float view = 2 * Camera::half_height * camera.distance;
  if (size > view / 20 && size < view && length(centre(bounds) - camera.target) < view / 2) return;
  camera.target = centre(bounds);
  camera.distance = 4 * size;
}

}  // namespace

Files::Files(Editor& editor, Backend& backend, const fs::path& state_folder)
    : editor_(&editor), backend_(&backend), recent_(state_folder), safety_net_(editor, state_folder) {
  note_source();
}

bool Files::is_asking() const {
  return safety_net_.has_offer() || after_question_ || picker_ || import_.is_open() || task_ || bake_;
}

void Files::show() {
  safety_net_.keep_up(SafetyNet::Clock::now());
  editor_->attempt([&] {
    show_dialog();
    if (!is_asking() && !dropped_.empty()) take_drop();
  });
  close_finished_dialog();
}

void Files::show_dialog() {
  if (safety_net_.has_offer()) {
    safety_net_.show_offer();
  } else if (after_question_) {
    show_unsaved_question();
  } else if (picker_) {
    if (picker_->show()) return;
    picker_.reset();
    if (const auto next = std::exchange(after_picker_, nullptr)) next();
  } else if (task_) {
    if (auto task = std::exchange(task_, nullptr); task()) task_ = std::move(task);
  } else if (bake_) {
    show_export();
  } else if (auto model = import_.show()) {
    take_model(std::move(*model));
  }
}

void Files::abandon_work() {
  picker_.reset();
  after_question_ = after_picker_ = nullptr;
  task_ = nullptr;
  bake_.reset();
  dropped_.clear();
  import_ = {};
  safety_net_.put_off_offer();
}

void Files::show_recent_menu() {
  if (!ImGui::BeginMenu("Open recent")) return;
  if (ImGui::IsWindowAppearing()) listed_recent_ = recent_.list();
  if (listed_recent_.empty()) label("No files yet", theme::faint);
  for (const fs::path& file : listed_recent_) {
    ImGui::PushID(&file);
    if (text_row(file.filename().string(), false)) open(file);
    ImGui::SetItemTooltip("%s", printable(file).c_str());
    ImGui::PopID();
  }
  ImGui::EndMenu();
}

void Files::after_asking(std::function<void()> action) {
  picker_.reset();
  if (editor_->has_unsaved_work()) {
    after_question_ = std::move(action);
  } else {
    editor_->attempt(action);
  }
}

void Files::show_unsaved_question() {
  if (!begin_dialog("Save this scene first?", 27)) return;
  paragraph(fmt::format("Your changes to {} have not been saved.", printable(fs::path(editor_->source()).filename())));
  ImGui::Spacing();
  const bool keep = dialog_button("Save (Enter)", ImGuiKey_Enter);
  const bool discard = dialog_button("Discard (D)", ImGuiKey_D);
  const bool cancel = dialog_button("Cancel (Esc)", ImGuiKey_Escape);
  ImGui::EndPopup();
  if (!keep && !discard && !cancel) return;
  const std::function<void()> action = std::exchange(after_question_, nullptr);
  if (keep) {
    save_then(action);
  } else if (discard) {
    action();
  }
}

void Files::pick(FileKind kind, bool saves, FilePicker::Request request) {
  picker_.emplace(Browser(folder_, std::move(kind), saves), places(recent_.list()), std::move(request));
}

void Files::note_source() {
  const std::string& source = editor_->source();
  if (source == untitled || is_built_in(source)) return;
  recent_.note(source);
  folder_ = fs::path(".") / fs::path(source).parent_path();
}

void Files::new_scene() {
  after_asking([this] {
    editor_->open(Project(), untitled);
    editor_->playback.set_playing(false);
  });
}

void Files::open(const std::string& source) {
  after_asking([this, source] {
    if (is_model_file(source)) {
      import_.ask(source, true, {});
      return;
    }
    editor_->open(source);
    note_source();
    editor_->notices.say("Opened " + printable(source));
  });
}

void Files::open_dialog() {
  FileKind kind{"scenes and models", scenes().extensions};
  kind.extensions.insert(kind.extensions.end(), model_extensions.begin(), model_extensions.end());
  const auto take = [this](const fs::path& file) { after_picker_ = [this, file] { open(file); }; };
  pick(kind, false, {.title = "Open", .verb = "Open", .take = take});
}

void Files::save() {
  editor_->attempt([&] { save_then(nullptr); });
}

void Files::save_then(const std::function<void()>& next) {
  if (!is_scene_file(editor_->source())) {
    save_as_then(next);
    return;
  }
  save_to(editor_->source());
  if (next) next();
}

void Files::save_as_then(const std::function<void()>& next) {
  const auto take = [this, next](const fs::path& file) {
    save_to(file);
    after_picker_ = next;
  };
  pick(scenes(), true, {"Save as", "Save", name_for(editor_->source(), ".topple"), take});
}

void Files::save_to(const fs::path& file) {
  editor_->save_as(file);
  editor_->notices.say("Saved the scene as " + printable(file));
  note_source();
}

void Files::import_dialog() {
  const auto take = [this](const fs::path& file) {
    if (!is_model_file(file)) throw InputError("Topple imports only " + models().name);
    folder_ = file.parent_path();
    drop(file);
  };
  pick(models(), false, {.title = "Import", .verb = "Next", .take = take});
}

void Files::take_drop() {
  const fs::path file = dropped_.front();
  dropped_.pop_front();
  if (is_model_file(file)) {
    import_.ask(file, false, widen(editor_->camera.target));
  } else {
    open(file);
  }
}

void Files::take_model(ImportDialog::Result model) {
  if (model.replaces) {
    editor_->open(std::move(model.scene), model.file);
    note_source();
  } else {
    add(*editor_, std::move(model.scene), "Import");
    bring_into_view(editor_->camera, model.bounds);
  }
  editor_->notices.say((model.replaces ? "Opened " : "Imported ") + printable(model.file));
}

void Files::export_dialog() {
  const auto take = [this](const fs::path& file) {
    Project project = editor_->project();
    const int steps = step_count({.seconds = export_seconds_}, project.document.settings);
    bake_ = std::make_unique<Bake>(*backend_, std::move(project), editor_->source(), Bake::Plan{file, steps});
    folder_ = file.parent_path();
  };
  const auto length = [this] {
    ImGui::SetNextItemWidth(em(4));
    ImGui::InputFloat("seconds of motion", &export_seconds_, 0, 0, "%g");
    export_seconds_ = clamp(export_seconds_, 0.0F, 86'400.0F);
  };
  pick({"glTF (.glb)", {".glb"}}, true, {"Export", "Export", name_for(editor_->source(), ".glb"), take, length});
}

void Files::show_export() {
  if (!begin_dialog("Exporting", 27)) return;
  ImGui::ProgressBar(static_cast<float>(bake_->taken()) / static_cast<float>(std::max(bake_->plan().steps, 1)));
  const bool cancel = dialog_button("Cancel", ImGuiKey_Escape);
  ImGui::EndPopup();
  // Held here meanwhile, so that a failure ends the export.
  std::unique_ptr<Bake> bake = std::move(bake_);
  if (cancel) return;
  constexpr double slice_ms = 50;
  for (const Stopwatch slice; bake->has_steps_left() && slice.ms() < slice_ms;) bake->step();
  if (bake->has_steps_left()) {
    bake_ = std::move(bake);
    return;
  }
  bake->write();
  editor_->notices.say("Exported " + printable(bake->plan().output));
  if (!bake->omission().empty()) editor_->notices.say(std::string(bake->omission()));
}

}  // namespace topple::app
