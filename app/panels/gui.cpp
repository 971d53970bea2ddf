#include "app/panels/gui.h"

#include <fmt/format.h>
#include <imgui_impl_opengl3.h>
#include <implot.h>

#include <stdexcept>

#include "app/render/embedded.h"

namespace topple::app {
namespace {

void add_font(std::string_view file) {
  const std::string_view bytes = embedded_files().at(file);
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  // ImGui only reads a font that it does not own.
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()), 0,
                                             &config);
}

void paint(ImGuiStyle& style, std::initializer_list<ImGuiCol> parts, ImU32 colour) {
  for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
}

ImGuiStyle make_style(float scale) {
  ImGuiStyle style;
  style.FontSizeBase = 16;
  style.FontScaleDpi = scale;
  style.WindowPadding = {12, 10};
  style.FramePadding = {10, 6};
  style.ItemSpacing = {6, 6};
  style.WindowRounding = style.PopupRounding = 8;
  style.FrameRounding = style.GrabRounding = 5;
  style.WindowBorderSize = style.PopupBorderSize = 0;
  style.ScrollbarSize = 10;
  style.ScaleAllSizes(scale);
  paint(style, {ImGuiCol_Text}, theme::text);
  paint(style, {ImGuiCol_TextDisabled}, theme::faint);
  paint(style, {ImGuiCol_WindowBg}, IM_COL32(22, 26, 33, 236));
  paint(style, {ImGuiCol_PopupBg}, IM_COL32(30, 35, 44, 255));
  paint(style, {ImGuiCol_Button, ImGuiCol_FrameBg, ImGuiCol_Header, ImGuiCol_Tab}, IM_COL32(255, 255, 255, 18));
  paint(style, {ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered, ImGuiCol_Separator},
        IM_COL32(255, 255, 255, 40));
  paint(style, {ImGuiCol_ButtonActive, ImGuiCol_FrameBgActive, ImGuiCol_HeaderActive, ImGuiCol_TabSelected},
        IM_COL32(42, 108, 178, 255));
  paint(style, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive}, theme::accent);
  paint(style, {ImGuiCol_SliderGrab}, IM_COL32(79, 170, 255, 130));
  paint(style, {ImGuiCol_ModalWindowDimBg}, IM_COL32(0, 0, 0, 90));
  paint(style, {ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgCollapsed}, IM_COL32(30, 35, 44, 255));
  paint(style, {ImGuiCol_TitleBgActive}, IM_COL32(40, 47, 59, 255));
  paint(style, {ImGuiCol_ScrollbarBg}, 0);
  return style;
}

}  // namespace

Gui::Gui() {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().ConfigDragClickToInputText = true;
  add_font("Ubuntu-R.ttf");
  add_font("Ubuntu-M.ttf");
  if (!ImGui_ImplOpenGL3_Init("#version 450 core")) {
    ImGui::DestroyContext();
    throw std::runtime_error("Dear ImGui cannot find OpenGL's functions");
  }
  ImPlot::CreateContext();
}

Gui::~Gui() {
  ImPlot::DestroyContext();
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

void Gui::begin_frame(float scale) {
  if (std::exchange(scale_, scale) != scale) ImGui::GetStyle() = make_style(scale);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
}

void Gui::draw_onto(const Canvas& canvas) {
  ImGui::Render();
  canvas.bind();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

CompactRows::CompactRows() {
  ImGui::PushFont(nullptr, 14);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {std::round(em(0.45F)), std::round(em(0.3F))});
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, std::round(em(0.3F)));
}

CompactRows::~CompactRows() {
  ImGui::PopStyleVar(2);
  ImGui::PopFont();
}

void begin_panel(const char* name, ImVec2 position, ImVec2 pivot, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(position, ImGuiCond_Always, pivot);
  ImGui::Begin(name, nullptr,
               flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav);
}

void label(std::string_view text, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopStyleColor();
}

void heading(std::string_view text, ImU32 colour) {
  ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1], 0);
  label(text, colour);
  ImGui::PopFont();
}

void label_ending_at(float right, std::string_view text, ImU32 colour) {
  ImGui::SameLine(right - ImGui::CalcTextSize(text.data(), text.data() + text.size()).x);
  label(text, colour);
}

void closable_heading(std::string_view text, bool& open) {
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  ImGui::AlignTextToFramePadding();
  heading(text);
  ImGui::SameLine(right - em(4));
  if (ImGui::Button("Close", {em(4), 0})) open = false;
}

bool choice_button(const char* name, bool chosen, ImVec2 size) {
  for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered}) {
    ImGui::PushStyleColor(part, ImGui::GetColorU32(chosen ? ImGuiCol_ButtonActive : part));
  }
  const bool pressed = ImGui::Button(name, size);
  ImGui::PopStyleColor(2);
  return pressed;
}

void show_tooltip(std::string_view title, std::string_view aside, std::string_view detail) {
  if (!ImGui::BeginItemTooltip()) return;
  ImGui::PushFont(nullptr, 14);
  heading(title);
  if (!aside.empty()) {
    ImGui::SameLine(0, em(1));
    label(aside, theme::accent);
  }
  if (!detail.empty()) label(detail, theme::faint);
  ImGui::PopFont();
  ImGui::EndTooltip();
}

std::string grouped(std::int64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

}  // namespace topple::app
