#include "app/workshop/workshop_panel.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/files/dialog.h"
#include "app/files/files.h"
#include "app/panels/actions.h"
#include "app/panels/gui.h"
#include "app/panels/one_line.h"
#include "app/workshop/mesh_edits.h"
#include "app/workshop/presets.h"
#include "engine/mesh/mesh_files.h"
#include "engine/mesh/on_host.h"
#include "engine/scene/generators/palette.h"

namespace topple::app {
namespace {

bool named_row(int id, const std::string& name, bool chosen) {
  ImGui::PushID(id);
  const bool pressed = text_row(one_line(name), chosen);
  ImGui::PopID();
  return pressed;
}

void add_from_file(Desk& desk, MeshOp op) {
  pick_source(desk, op, [&desk](const MeshStep& source) {
    const std::string name = std::filesystem::path(source.path).stem().string();
    const Pipeline pipeline = make_pipeline(name, {source, MeshStep(MeshOp::normals)});
    add_mesh(desk.editor, pipeline, desk.editor.camera.target, concrete_colour);
  });
}

void show_new_menu(Desk& desk) {
  Editor& editor = desk.editor;
  const auto add = [&](const Pipeline& pipeline, Colour colour) {
    editor.attempt([&] { add_mesh(editor, pipeline, editor.camera.target, colour); });
  };
  for (const MeshPreset& preset : mesh_presets(0.55F * editor.camera.distance)) {
    if (ImGui::MenuItem(preset.label.c_str())) add(preset.pipeline, preset.colour);
  }
  ImGui::Separator();
  if (ImGui::MenuItem("From a height image...")) add_from_file(desk, MeshOp::heights);
  if (ImGui::MenuItem("From a model...")) add_from_file(desk, MeshOp::load);
  const std::vector<Pipeline> spare = editor.document().meshes;
  if (!spare.empty()) ImGui::SeparatorText("In this scene, with no body");
  for (int i = 0; i < std::ssize(spare); ++i) {
    if (named_row(i, spare[i]->name, false)) add(spare[i], concrete_colour);
  }
}

void show_problems(const MeshReport& report) {
  if (report.problems.empty()) {
    label(report.boundary_edges == 0 ? "Valid and closed"
                                     : fmt::format("Valid, with {} boundary edges", grouped(report.boundary_edges)),
          theme::faint);
    return;
  }
  heading("Problems, drawn in red", theme::error);
  ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, em(8)});
  ImGui::BeginChild("problems", {}, ImGuiChildFlags_AutoResizeY);
  ImGui::PushTextWrapPos();
  for (const std::string& problem : report.problems) label(problem, theme::warning);
  ImGui::PopTextWrapPos();
  ImGui::EndChild();
}

void offer_raise(Desk& desk, int body) {
  if (depth_under_ground(desk.editor.document(), body) == 0) return;
  ImGui::AlignTextToFramePadding();
  label("Part of it is under the ground", theme::warning);
  ImGui::SameLine();
  if (ImGui::Button("Raise it")) desk.edit_from_widget([&] { raise_mesh(desk.editor, body); });
}

void export_mesh(Desk& desk, const Pipeline& pipeline) {
  const auto take = [&desk, pipeline](const std::filesystem::path& file) {
    MeshFile(file).write(*desk.editor.live().simulation->workshop().make(pipeline));
    desk.editor.notices.say("Exported the mesh as " + file.string());
  };
  std::string name = pipeline->name + ".obj";
  std::ranges::replace(name, '/', '-');
  desk.files.pick({"Meshes (.obj, .ply, .stl)", {mesh_file_extensions.begin(), mesh_file_extensions.end()}}, true,
                  {"Export the mesh as .obj, .ply or .stl", "Export", name, take});
}

}  // namespace

void WorkshopPanel::offer(Desk& desk) {
  const std::vector<int>& selection = desk.editor.selection();
  const Document& document = desk.editor.document();
  if (selection.size() == 1 && pipeline_of(document.shapes[document.bodies[selection.front()].shape]) != nullptr)
    action_button(desk, "Mesh workshop", true, ImGui::GetContentRegionAvail().x);
}

void WorkshopPanel::show_bar(Desk& desk, const Area& area) {
  begin_bar("Mesh workshop", area);
  {
    const CompactRows compact;
    closable_heading("Mesh workshop", desk.shows_workshop);
    show_chooser(desk, bodies_.of(desk.editor.live()));
    choose(desk, bodies_.of(desk.editor.live()));
    if (marks_.body != the_world) show_mesh(desk);
  }
  ImGui::End();
}

void WorkshopPanel::show(Desk& desk, const Layout& layout) {
  marks_ = {};
  // A window too narrow for a sidebar gives up part of its view.
  const Area over_view{{layout.sidebar.corner.x - em(19), layout.sidebar.corner.y}, {em(19), layout.sidebar.size.y}};
  if (desk.shows_workshop && desk.shows_panels) show_bar(desk, layout.sidebar.size.x > 0 ? layout.sidebar : over_view);
  stack_.follow_mouse(desk, marks_.body);
  update_layer(desk.files.backend());
  if (desk.editor.in_gesture() && !ImGui::IsAnyItemActive()) desk.editor.attempt([&] { keep_lifts(desk.editor); });
}

void WorkshopPanel::choose(const Desk& desk, const std::vector<int>& bodies) {
  if (bodies.empty()) return;
  const auto name_of = [&](int body) { return pipeline_of_body(desk.editor.document(), body)->name; };
  const std::vector<int>& selection = desk.editor.selection();
  auto chosen = selection.size() == 1 ? std::ranges::find(bodies, selection.front()) : bodies.end();
  if (chosen == bodies.end()) chosen = std::ranges::find(bodies, chosen_name_, name_of);
  marks_.body = chosen == bodies.end() ? bodies.front() : *chosen;
  if (std::exchange(chosen_name_, name_of(marks_.body)) != name_of(marks_.body)) stack_ = {};
}

void WorkshopPanel::show_chooser(Desk& desk, const std::vector<int>& bodies) {
  if (choice_button("New mesh", bodies.empty())) ImGui::OpenPopup("new");
  if (ImGui::BeginPopup("new")) {
    show_new_menu(desk);
    ImGui::EndPopup();
  }
  ImGui::SameLine();
  if (bodies.empty()) {
    label("Terrain, bowls, funnels...", theme::faint);
    return;
  }
  ImGui::SetNextItemWidth(-1);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const ImVec4 room{corner.x, corner.y, corner.x + ImGui::GetContentRegionAvail().x - em(2), corner.y + em(2)};
  ImDrawList& pen = *ImGui::GetWindowDrawList();
  const bool is_open = ImGui::BeginCombo("##mesh", "");
  pen.AddText(nullptr, 0, {corner.x + padding.x, corner.y + padding.y}, theme::text, one_line(chosen_name_).c_str(),
              nullptr, 0, &room);
  if (!is_open) return;
  for (const int body : bodies) {
    const std::string& name = pipeline_of_body(desk.editor.document(), body)->name;
    if (named_row(body, name, name == chosen_name_)) desk.editor.set_selection({body});
  }
  ImGui::EndCombo();
}

void WorkshopPanel::show_mesh(Desk& desk) {
  // Copies, since any widget may change the document.
  const Pipeline pipeline = pipeline_of_body(desk.editor.document(), marks_.body);
  MeshFacts facts;
  const bool is_made = desk.editor.attempt([&] {
    const std::shared_ptr<MadeMesh> made = desk.editor.live().simulation->workshop().make(pipeline);
    facts = {made->steps(), made->report(), made->bounds()};
  });
  if (!is_made) {
    desk.shows_workshop = false;
    return;
  }
  ImGui::Separator();
  stack_.show(desk, marks_.body, pipeline, facts);
  ImGui::Separator();
  show_problems(facts.report);
  offer_raise(desk, marks_.body);
  show_marks_row(pipeline, facts.report);
  show_uses(desk);
}

void WorkshopPanel::show_marks_row(const Pipeline& pipeline, const MeshReport& report) {
  ImGui::Checkbox("Wireframe", &shows_wires_);
  ImGui::SameLine();
  ImGui::Checkbox("Selection", &shows_selection_);
  marks_.wires = shows_wires_;
  marks_.flaws = !report.problems.empty();
  for (const MeshStep& step : pipeline->steps) {
    if (!shows_selection_ || !step.enabled || !is_selection(step.op)) continue;
    (step.count("of") == static_cast<int>(MeshElement::edges) ? marks_.selected_edges : marks_.tint) = true;
  }
}

void WorkshopPanel::show_uses(Desk& desk) const {
  Editor& editor = desk.editor;
  const int body = marks_.body;
  if (ImGui::Button("Make a solid")) ImGui::OpenPopup("solid");
  show_tooltip("Make a solid", "", "A copy that can move, which can then go to the palette too");
  if (ImGui::BeginPopup("solid")) {
    if (ImGui::MenuItem("Keeping its hollows")) editor.attempt([&] { add_solid_copy(editor, body, true); });
    if (ImGui::MenuItem("Shrink-wrapped, as one hull")) editor.attempt([&] { add_solid_copy(editor, body, false); });
    ImGui::EndPopup();
  }
  ImGui::SameLine();
  if (ImGui::Button("To palette...")) {
    if (editor.selection().empty()) editor.set_selection({body});
    desk.names_group = true;
  }
  show_tooltip("To the palette", "", "Whatever is selected, or else this mesh with its steps");
  ImGui::SameLine();
  if (ImGui::Button("Export...")) export_mesh(desk, pipeline_of_body(editor.document(), body));
}

void WorkshopPanel::update_layer(Backend& backend) {
  if (marks_.body == the_world) {
    layer_.reset();
    return;
  }
  if (!layer_) layer_ = std::make_shared<MarksLayer>(backend);
  if (std::exchange(layer_->marks, marks_) != marks_) ++mark_changes_;
}

void WorkshopPanel::add_marks(Shot& shot) const {
  if (!layer_) return;
  shot.layers.push_back(layer_);
  shot.layer_changes += mark_changes_;
}

}  // namespace topple::app
