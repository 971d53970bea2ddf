#include "app/files/import_dialog.h"

#include <fmt/format.h>

#include "app/files/background.h"
#include "app/files/browser.h"
#include "app/files/dialog.h"
#include "engine/models/mesh_tools.h"
#include "engine/models/tessellate.h"

namespace topple::app {
namespace {

Aabb bounds_of(const Scene& scene) {
  std::vector<std::vector<Vec3>> outlines;
  for (const Shape& shape : scene.shapes) outlines.push_back(models::welded(models::tessellate(shape).mesh).points);
  Aabb bounds;
  for (const Body& body : scene.bodies) {
    const Pose pose{narrow(body.start.position), body.start.rotation};
    for (const Vec3& point : outlines[body.shape]) bounds = merge(bounds, pose * point);
  }
  return bounds;
}

std::string size_text(Vec3 size) {
  const bool small = greatest(size) < 1;
  size = size * (small ? 1000.0F : 1.0F);
  return fmt::format("{:.4g} wide, {:.4g} high and {:.4g} deep, in {}", size.x, size.y, size.z,
                     small ? "millimetres" : "metres");
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", grouped(static_cast<std::int64_t>(count)), count == 1 ? one : many);
}

struct Choice {
  const char* name;
  const char* meaning = nullptr;
};

/// The choices are in the order of the enumeration.
template <class Value>
void choose(const char* title, Value& value, std::initializer_list<Choice> choices) {
  ImGui::AlignTextToFramePadding();
  label(title, theme::faint);
  int index = 0;
  for (const auto& [name, meaning] : choices) {
    ImGui::SameLine(index == 0 ? em(6.5F) : 0);
    const auto option = static_cast<Value>(index++);
    if (choice_button(name, value == option, {em(choices.size() > 3 ? 3.6F : 6.3F), 0})) value = option;
    if (meaning != nullptr) ImGui::SetItemTooltip("%s", meaning);
  }
}

}  // namespace

void ImportDialog::ask(const std::filesystem::path& file, bool replaces, Position target) {
  open_ = true;
  accepted_ = false;
  replaces_ = replaces;
  rests_at_target_ = !replaces;
  target_ = replaces ? Position{} : target;
  wanted_ = {file, with_defaults({}, file), wanted_.request + 1};
}

ImportDialog::Outcome ImportDialog::read(const Reading& reading) {
  Outcome outcome{.of = reading};
  try {
    Model model = read_model(reading.file, reading.options);
    outcome.bounds = bounds_of(model.scene);
    for (const Body& body : model.scene.bodies) {
      const auto* compound = std::get_if<CompoundShape>(&model.scene.shapes[body.shape]);
      outcome.pieces += compound == nullptr ? 1 : compound->parts.size();
    }
    outcome.model = std::move(model);
  } catch (const std::exception& error) {
    outcome.error = error.what();
  }
  return outcome;
}

void ImportDialog::keep_up() {
  if (has_ended(reading_)) outcome_ = reading_.get();
  if (open_ && !reading_.valid() && outcome_.of != wanted_) reading_ = std::async(std::launch::async, read, wanted_);
  if (!open_) outcome_ = {};
}

std::optional<ImportDialog::Result> ImportDialog::show() {
  keep_up();
  if (!open_ || !begin_dialog(replaces_ ? "Open a model" : "Import a model", 29)) return std::nullopt;
  paragraph(printable(wanted_.file.filename()));
  ImGui::Separator();
  show_choices();
  ImGui::Separator();
  show_outcome();
  ImGui::Spacing();
  const bool is_read = outcome_.of == wanted_;
  accepted_ = dialog_button(replaces_ ? "Open" : "Import", ImGuiKey_Enter, !is_read || outcome_.model) || accepted_;
  if (dialog_button("Cancel", ImGuiKey_Escape)) open_ = false;
  ImGui::EndPopup();
  if (!open_ || !is_read) return std::nullopt;
  return std::exchange(accepted_, false) && outcome_.model ? std::optional(take()) : std::nullopt;
}

void ImportDialog::show_choices() {
  ModelOptions& options = wanted_.options;
  choose("Unit", *options.unit, {{"m"}, {"cm"}, {"mm"}, {"in"}, {"ft"}});
  choose("Up axis", *options.up, {{"Y"}, {"Z", "As in Blender and most CAD programs"}, {"X"}});
  ImGui::BeginDisabled(outcome_.model && outcome_.model->has_physics);
  choose("Objects", options.as,
         {{"Solid", "They move, and keep their hollows: a cup holds a marble"},
          {"Hull", "They move, shrink-wrapped: the quickest to simulate"},
          {"Static", "Scenery that stays put, with every triangle"}});
  ImGui::EndDisabled();
  ImGui::Checkbox(replaces_ ? "Stand it on the ground" : "Stand it on the ground, in the middle of the view",
                  &rests_at_target_);
}

void ImportDialog::show_outcome() const {
  if (outcome_.of != wanted_) {
    label("Reading...", theme::faint);
    label(" ");
  } else if (!outcome_.model) {
    paragraph(printable(outcome_.error), theme::error);
  } else {
    const Scene& scene = outcome_.model->scene;
    paragraph(fmt::format("{} of {}{}", counted(scene.bodies.size(), "body", "bodies"),
                          counted(outcome_.pieces, "piece", "pieces"),
                          outcome_.model->has_physics ? ", with the file's own physics" : ""));
    paragraph(is_empty(outcome_.bounds) ? " " : size_text(outcome_.bounds.high - outcome_.bounds.low));
    for (const std::string& feature : outcome_.model->lacking) paragraph("Topple lacks " + feature, theme::warning);
  }
}

ImportDialog::Result ImportDialog::take() {
  open_ = false;
  Scene scene = std::move(outcome_.model->scene);
  if (rests_at_target_ && !is_empty(outcome_.bounds)) {
    const Position middle = widen(centre(outcome_.bounds));
    const Position shift{target_.x - middle.x, -outcome_.bounds.low.y, target_.z - middle.z};
    outcome_.bounds = topple::shift(outcome_.bounds, narrow(shift));
    for (Body& body : scene.bodies) body.start.position += shift;
    for (Joint& joint : scene.joints) {
      joint.anchor += shift;
      if (joint.anchor_b) *joint.anchor_b += shift;
    }
  }
  return {wanted_.file, std::move(scene), outcome_.bounds, replaces_};
}

}  // namespace topple::app
