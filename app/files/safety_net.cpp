#include "app/files/safety_net.h"

#include <fmt/format.h>

#include "app/editor/deferred_project.h"
#include "app/files/browser.h"
#include "app/files/dialog.h"
#include "engine/scene/file/scene_file.h"
#include "engine/scene/library.h"

namespace topple::app {
namespace {

namespace fs = std::filesystem;

std::string age_of(const fs::path& file) {
  std::error_code gone;
  const fs::file_time_type written = fs::last_write_time(file, gone);
  if (gone) return "earlier";
  const auto minutes = std::chrono::floor<std::chrono::minutes>(fs::file_time_type::clock::now() - written).count();
  if (minutes < 2) return "a moment ago";
  if (minutes < 120) return fmt::format("{} minutes ago", minutes);
  return minutes < 48 * 60 ? fmt::format("{} hours ago", minutes / 60)
                           : fmt::format("{} days ago", minutes / (24 * 60));
}

}  // namespace

SafetyNet::SafetyNet(Editor& editor, const fs::path& state_folder)
    : editor_(&editor),
      root_(state_folder / "autosave"),
      autosave_(root_),
      offer_(AutosaveFolder::claim_abandoned(root_)) {}

SafetyNet::~SafetyNet() {
  if (!is_left_ && std::uncaught_exceptions() == 0) autosave_.discard();
}

void SafetyNet::keep_up(Clock::time_point now) try {
  autosave_.poll();
  if (autosave_.is_writing() || editor_->in_gesture()) return;
  if (!editor_->has_unsaved_work()) {
    autosave_.discard();
    copied_revision_.reset();
  } else if (copied_revision_ != editor_->revision() && now >= due_) {
    due_ = now + interval;
    start_copy();
  }
} catch (const std::exception& error) {
  note_failure(error);
}

bool SafetyNet::copy_now() try {
  if (!editor_->has_unsaved_work()) {
    autosave_.discard();
    return false;
  }
  start_copy();
  autosave_.finish();
  return true;
} catch (const std::exception& error) {
  note_failure(error);
  return false;
}

void SafetyNet::start_copy() {
  copied_revision_ = editor_->revision();
  const std::string& source = editor_->source();
  autosave_.start(deferred_project(*editor_),
                  source.empty() || is_built_in(source) ? source : fs::absolute(source).string());
}

void SafetyNet::note_failure(const std::exception& error) {
  copied_revision_.reset();
  if (!std::exchange(has_complained_, true))
    editor_->notices.complain(fmt::format("Autosave failed: {}", error.what()));
}

void SafetyNet::recover() {
  AutosaveFolder folder = *std::exchange(offer_, std::nullopt);
  editor_->open(read_project_file(folder.scene_file()), folder.source());
  editor_->mark_unsaved();
  autosave_.adopt(std::move(folder));
  copied_revision_ = editor_->revision();
  editor_->notices.say("Recovered the unsaved work");
}

void SafetyNet::discard_offer() {
  offer_->remove();
  offer_ = AutosaveFolder::claim_abandoned(root_);
}

void SafetyNet::show_offer() {
  if (!begin_dialog("Recover unsaved work?", 27)) return;
  paragraph(fmt::format("Topple stopped before your changes to {} were saved. It kept a copy {}.",
                        printable(fs::path(offer_->source()).filename()), age_of(offer_->scene_file())));
  ImGui::Spacing();
  const bool take = dialog_button("Recover", ImGuiKey_Enter);
  const bool discard = dialog_button("Discard", ImGuiKey_None);
  const bool later = dialog_button("Ask next time", ImGuiKey_Escape);
  ImGui::EndPopup();
  if (take) {
    editor_->attempt([&] { recover(); });
  } else if (discard) {
    discard_offer();
  } else if (later) {
    put_off_offer();
  }
}

}  // namespace topple::app
