#include "app/panels/gallery.h"

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <cmath>

#include "app/files/files.h"
#include "app/panels/actions.h"
#include "app/panels/gui.h"
#include "app/panels/tile.h"

namespace topple::app {
namespace {

void open(Desk& desk, const std::string& source) {
  desk.shows_gallery = false;
  desk.editor.attempt([&] { desk.files.open(source); });
}

/// Thousands of pieces would be a blur in so small a picture.
Scene sample_of(const BuiltInScene& scene) {
  return scene.make(scene.size.usual > 1000 ? scene.size.usual / 40 : scene.size.usual);
}

}  // namespace

void Gallery::show_header(Desk& desk) {
  ImGui::AlignTextToFramePadding();
  heading("Examples");
  ImGui::SameLine(0, em(1));
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - em(13.4F));
  if (ImGui::InputTextWithHint("##source", "Or type a path, or a name such as pile:50", &typed_,
                               ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll) &&
      !typed_.empty()) {
    open(desk, typed_);
  }
  for (const char* name : {"New", "Open..."}) {
    ImGui::SameLine();
    action_button(desk, name, true, em(4));
  }
  ImGui::SameLine();
  if (ImGui::Button("Close", {-1, 0})) desk.shows_gallery = false;
}

void Gallery::show_scene(Desk& desk, Thumbnails& thumbnails, const BuiltInScene& scene, float width) {
  const std::string name(scene.name);
  const bool has_size = !scene.size.meaning.empty();
  int& size = sizes_.try_emplace(scene.name, scene.size.usual).first->second;
  bool chosen = picture_tile(
      thumbnails, name, [&scene] { return sample_of(scene); }, name, {width, std::round(0.58F * width)}, false,
      scene.look);
  show_tooltip(
      scene.summary, "",
      has_size ? fmt::format("{} {}  ·  Right-click for another size", grouped(size), scene.size.meaning) : "");
  if (has_size && ImGui::BeginPopupContextItem()) {
    label(fmt::format("From {} to {} {}", grouped(scene.size.least), grouped(scene.size.most), scene.size.meaning));
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(em(8));
    ImGui::InputInt("##size", &size, 0);
    ImGui::SameLine();
    chosen = ImGui::Button("Open") || ImGui::IsKeyPressed(ImGuiKey_Enter);
    if (chosen) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  if (chosen) open(desk, has_size ? fmt::format("{}:{}", name, size) : name);
}

void Gallery::show(Desk& desk, const Area& area, Thumbnails& thumbnails) {
  begin_bar("gallery", area, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  show_header(desk);
  ImGui::PushFont(nullptr, 13);
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float room = ImGui::GetContentRegionAvail().x + gap;
  const int columns = std::clamp(static_cast<int>(room / em(7.4F)), 1, 11);
  for (int index = 0; const BuiltInScene& scene : built_in_scenes()) {
    if (index++ % columns > 0) ImGui::SameLine();
    show_scene(desk, thumbnails, scene, std::floor(room / static_cast<float>(columns) - gap));
  }
  ImGui::PopFont();
  ImGui::End();
}

}  // namespace topple::app
