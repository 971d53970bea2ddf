#include "app/workshop/step_stack.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>

#include "app/files/files.h"
#include "app/panels/gui.h"
#include "app/panels/properties/fields.h"
#include "app/panels/tools/cursor.h"
#include "app/render/shape_bounds.h"
#include "app/workshop/mesh_edits.h"
#include "app/workshop/presets.h"
#include "app/workshop/step_fields.h"
#include "engine/mesh/mesh_files.h"

namespace topple::app {
namespace {

constexpr const char* step_payload = "mesh step";

std::string brief(int count) {
  if (count < 10'000) return grouped(count);
  return count < 999'500 ? fmt::format("{:.0f}k", count / 1e3) : fmt::format("{:.1f}M", count / 1e6);
}

void show_file_row(Desk& desk, int body, const MeshStep& step) {
  start_row("File");
  if (ImGui::Button("Change...")) {
    pick_source(desk, step.op, [&desk, body](const MeshStep& source) {
      std::vector<MeshStep> steps = pipeline_of_body(desk.editor.document(), body)->steps;
      steps.front().path = source.path;
      steps.front().file = source.file;
      if (source.op == MeshOp::load) steps.front() = source;
      reshape_mesh(desk.editor, body, std::move(steps), "Change file");
    });
  }
  ImGui::SameLine();
  label(std::filesystem::path(step.path).filename().string());
}

/// Sets the pyramid behind a rectangle of the view, in the body's own frame.
void aim_step(MeshStep& step, const ViewFrame& view, const Pose& body, Pixel low, Pixel high) {
  const Pose to_mesh = inverse(body);
  const auto put = [](std::span<double> to, Vec3 point) {
    std::ranges::copy(std::array{point.x, point.y, point.z}, to.begin());
  };
  put(step.get("eye"), to_mesh * view.camera.eye());
  for (std::size_t at = 0; const Pixel corner : {low, Pixel{high.x, low.y}, high, Pixel{low.x, high.y}}) {
    const Ray ray = view.ray_at(corner);
    put(step.get("corners").subspan(3 * at++), to_mesh * (ray.origin + ray.direction * view.camera.distance));
  }
}

}  // namespace

/// The steps as the widgets of one frame leave them.
struct StepStack::Draft {
  int body;
  const MeshFacts& facts;
  std::vector<MeshStep> steps;
  std::string label;                    ///< for undo; empty while nothing has changed
  std::function<void()> rearrangement;  ///< done after the rows, which it would upset
};

void pick_source(Desk& desk, MeshOp op, const std::function<void(const MeshStep&)>& take) {
  const bool is_image = op == MeshOp::heights;
  const FileKind kind =
      is_image ? FileKind{"Pictures (.png, .jpg)", {height_image_extensions.begin(), height_image_extensions.end()}}
               : FileKind{"Models", {model_extensions.begin(), model_extensions.end()}};
  desk.files.pick(kind, false,
                  {.title = is_image ? "Open a height image" : "Open a model",
                   .verb = "Open",
                   .take = [take](const std::filesystem::path& file) { take(source_from(file)); }});
}

void StepStack::show(Desk& desk, int body, const Pipeline& pipeline, const MeshFacts& facts) {
  if (!ImGui::IsAnyItemActive() || extent_ == 0) extent_ = std::max(greatest(size_of(facts.bounds)), 1e-3F);
  Draft draft{body, facts, pipeline->steps};
  for (int index = 0; index < std::ssize(draft.steps); ++index) {
    ImGui::PushID(index);
    show_row(draft, index);
    if (index == open_) show_settings(desk, draft, index);
    ImGui::PopID();
  }
  show_add_menu(draft);
  if (draft.rearrangement) draft.rearrangement();
  if (!draft.label.empty()) desk.edit_from_widget([&] { reshape_mesh(desk.editor, body, draft.steps, draft.label); });
}

void StepStack::show_row(Draft& draft, int index) {
  MeshStep& step = draft.steps[index];
  const StepReport& report = draft.facts.steps[index];
  const float side = ImGui::GetFrameHeight();
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - side;
  ImGui::BeginDisabled(index == 0);
  if (ImGui::Checkbox("##on", &step.enabled)) draft.label = step.enabled ? "Switch on" : "Switch off";
  ImGui::EndDisabled();
  ImGui::SameLine();
  ImGui::PushStyleColor(ImGuiCol_Text, step.enabled ? theme::text : theme::faint);
  if (ImGui::Selectable(std::string(kind_of(step.op).label).c_str(), index == open_, 0,
                        {right - ImGui::GetCursorPosX() - em(0.4F), 0})) {
    open_ = open_ == index ? -1 : index;
    draws_ = false;
  }
  ImGui::PopStyleColor();
  if (index > 0) show_order_handle(draft, index);
  if (ImGui::GetDragDropPayload() == nullptr)
    show_tooltip(kind_of(step.op).label, index > 0 ? "Drag to reorder" : "", kind_of(step.op).help);

  if (step.enabled) {
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    label_ending_at(right - em(4.6F), brief(report.counts.faces) + " faces",
                    report.problems.empty() ? theme::faint : theme::error);
    // Those that the last change made run again stand out.
    label_ending_at(right - em(0.6F), fmt::format("{:.{}f} ms", report.ms, report.ms < 10 ? 2 : 0),
                    report.reused ? theme::faint : theme::accent);
  }
  if (index == 0) return;
  ImGui::SameLine(right);
  if (ImGui::Button("×", {side, side})) {
    draft.label = "Remove step";
    draft.rearrangement = [this, &draft, index] {
      draft.steps.erase(draft.steps.begin() + index);
      open_ = open_ == index ? -1 : open_ - (open_ > index ? 1 : 0);
    };
  }
  ImGui::SetItemTooltip("Remove this step");
}

void StepStack::show_order_handle(Draft& draft, int index) {
  if (ImGui::BeginDragDropSource()) {
    ImGui::SetDragDropPayload(step_payload, &index, sizeof index);
    label(kind_of(draft.steps[index].op).label);
    ImGui::EndDragDropSource();
  }
  if (!ImGui::BeginDragDropTarget()) return;
  if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(step_payload)) {
    const int from = *static_cast<const int*>(payload->Data);
    if (from < std::ssize(draft.steps)) {
      draft.label = "Reorder steps";
      draft.rearrangement = [this, &draft, from, index] {
        const MeshStep moved = draft.steps[from];
        draft.steps.erase(draft.steps.begin() + from);
        draft.steps.insert(draft.steps.begin() + index, moved);
        open_ = index;
      };
    }
  }
  ImGui::EndDragDropTarget();
}

void StepStack::show_settings(Desk& desk, Draft& draft, int index) {
  MeshStep& step = draft.steps[index];
  const StepReport& report = draft.facts.steps[index];
  ImGui::Indent(em(0.6F));
  if (takes_file(step.op)) show_file_row(desk, draft.body, step);
  if (step.op == MeshOp::select_view &&
      choice_button(draws_ ? "Now drag over the mesh###draw" : "Draw the rectangle###draw", draws_, {-1, 0}))
    draws_ = !draws_;
  if (step_fields(step, extent_, report.counts)) draft.label = kind_of(step.op).label;
  ImGui::PushTextWrapPos();
  const auto [points, half_edges, faces] = report.counts;
  label(fmt::format("{} points, {} half-edges, {} faces", grouped(points), grouped(half_edges), grouped(faces)),
        theme::faint);
  for (const std::string& problem : report.problems) label(problem, theme::warning);
  ImGui::PopTextWrapPos();
  ImGui::Unindent(em(0.6F));
  ImGui::Spacing();
}

void StepStack::show_add_menu(Draft& draft) {
  if (ImGui::Button("Add a step", {-1, 0})) ImGui::OpenPopup("add");
  if (!ImGui::BeginPopup("add")) return;
  using enum MeshOp;
  const std::vector<std::vector<MeshOp>> groups{{noise, bowl, wave},
                                                {catmull_clark, subdivide_edges, triangulate},
                                                {select_view, select_sphere, select},
                                                {transform, array},
                                                {normals, adjacency, validate}};
  const auto offer = [&](MeshOp op) {
    const bool chosen = ImGui::MenuItem(std::string(kind_of(op).label).c_str());
    show_tooltip(kind_of(op).label, "", kind_of(op).help);
    return chosen;
  };
  for (const std::vector<MeshOp>& group : groups) {
    for (const MeshOp op : group) {
      if (!offer(op)) continue;
      open_ = end_of_shaping(draft.steps);
      draft.steps.insert(draft.steps.begin() + open_, step_for(op, draft.facts.bounds));
      draft.label = "Add step";
      draws_ = op == select_view;
    }
    ImGui::Separator();
  }
  if (ImGui::BeginMenu("Start instead from")) {
    for (const MeshOp op : {grid, box, cylinder, sphere, torus}) {
      if (!offer(op)) continue;
      // Only a grid is usually ten metres across.
      const Aabb& bounds = draft.facts.bounds;
      draft.steps.front() = step_for(op, {{}, size_of(bounds) * (op == grid ? 1.0F : 5.0F)});
      draft.label = "Change source";
      open_ = 0;
    }
    ImGui::EndMenu();
  }
  ImGui::EndPopup();
}

void StepStack::follow_mouse(Desk& desk, int body) {
  if (!draws_) return;
  std::vector<MeshStep> steps =
      body == the_world ? std::vector<MeshStep>() : pipeline_of_body(desk.editor.document(), body)->steps;
  draws_ = open_ >= 0 && open_ < std::ssize(steps) && steps[open_].op == MeshOp::select_view &&
           !ImGui::IsKeyPressed(ImGuiKey_Escape);
  if (!draws_) return;
  ImGui::SetNextWindowPos(to_gui(desk.view.corner));
  ImGui::SetNextWindowSize(to_gui(desk.view.size));
  ImGui::Begin("rectangle", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::InvisibleButton("scene", to_gui(desk.view.size));
  const ImVec2 pressed = ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left];
  const Pixel low = glm::min(Pixel{pressed.x, pressed.y}, cursor());
  const Pixel high = glm::max(Pixel{pressed.x, pressed.y}, cursor());
  const bool has_area = std::min(high.x - low.x, high.y - low.y) > 2;
  if (ImGui::IsItemActive() && has_area) {
    ImGui::GetWindowDrawList()->AddRect(to_gui(low), to_gui(high), theme::accent, 0, 0, 2);
    const MeshStep before = steps[open_];
    aim_step(steps[open_], desk.view, pose_of(desk.editor.document().bodies[body].start), low, high);
    if (steps[open_] != before)
      desk.edit_from_widget([&] { reshape_mesh(desk.editor, body, steps, "Select in view"); });
  }
  if (ImGui::IsItemDeactivated() && has_area) draws_ = false;
  ImGui::End();
}

}  // namespace topple::app
