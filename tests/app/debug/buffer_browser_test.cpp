#include "app/debug/buffer_browser.h"

#include <gtest/gtest.h>
#include <imgui_internal.h>

#include "app/panels/gui.h"
#include "app/render/headless_context.h"
#include "engine/scene/library.h"

namespace topple::app {
namespace {

TEST(BufferBrowser, GoesBackToTheBodiesWhenItsBufferGoesWithTheScene) {
  const HeadlessContext context;
  Gui gui;
  BufferBrowser browser;
  const auto backend = open_cpu_backend(1);
  auto simulation = backend->load(make_built_in("dam:2"), {});
  const auto frame = [&] {
    ImGui::GetIO().DisplaySize = {800, 600};
    gui.begin_frame(1);
    ImGui::SetNextWindowSize({600, 400});
    ImGui::Begin("Buffers");
    browser.show(simulation->instruments());
    ImGui::End();
    ImGui::EndFrame();
  };
  const auto press = [&](const char* window, const char* item) {
    ImGui::ActivateItemByID(ImGui::FindWindowByName(window)->GetID(item));
    for (int i = 0; i < 3; ++i) frame();
  };
  const auto shows = [](const char* buffer) {
    const ImGuiTable* table = ImGui::TableFindByID(ImGui::FindWindowByName("Buffers")->GetID(buffer));
    return table != nullptr && table->LastFrameActive == ImGui::GetFrameCount();
  };
  frame();
  press("Buffers", "##buffer");
  press("##Combo_00", "particle_ids");
  ASSERT_TRUE(shows("particle_ids"));
  simulation = backend->load(make_built_in("empty"), {});
  frame();
  EXPECT_TRUE(shows("placements"));
}

}  // namespace
}  // namespace topple::app
