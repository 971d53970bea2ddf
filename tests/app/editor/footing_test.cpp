#include "app/editor/footing.h"

#include "engine/scene/generators/shapes.h"
#include "tests/app/editor/editing.h"

namespace topple::app {
namespace {

class Footing : public Editing {
 protected:
  void put_land(std::string_view name) {
    const std::vector<PaletteItem> land = land_items(10);
    drop(editor, aim(editor, std::ranges::find(land, name, &PaletteItem::name)->contents, down_on({})));
  }
  float farthest_travel() {
    float farthest = 0;
    for (int id = 0; id < std::ssize(document().bodies); ++id)
      farthest = max(farthest, length(place_of(id) - narrow(document().bodies[id].start.position)));
    return farthest;
  }
};

TEST_F(Footing, ATowerAndDominoesStandOnAHillside) {
  put_land("Terrain");
  put("Plank tower", {-2, 0, 1});
  EXPECT_EQ(selected_generator(editor), 0);
  put("Dominoes", {2, 0, -1});
  run(40);
  EXPECT_LT(farthest_travel(), 1e-3);
}

TEST_F(Footing, ItGoesWithItsBuildInOneStepOfUndo) {
  put_land("Terrain");
  const Document before = built();
  put("Wall", {1, 0, 1});
  editor.undo();
  EXPECT_EQ(built(), before);
}

TEST_F(Footing, TheFloorOfTheValleyNeedsNone) {
  put_land("Valley");
  EXPECT_FALSE(aim(editor, item("Dominoes"), down_on({0.5F, 0, 0})).footing);
  EXPECT_TRUE(aim(editor, item("Dominoes"), down_on({3.3F, 0, 0})).footing);
  put("Dominoes", {0.5F, 0, 0});
  run(40);
  EXPECT_LT(farthest_travel(), 1e-3);
}

TEST_F(Footing, WhatHangsOrFallsGetsNoneAndStaysUpright) {
  add(editor, document_of(height_field(2, 20, [](double x, double) { return 6 + x / 2; }), {.motion = Motion::fixed}));
  for (const char* name : {"Pile", "Chain", "Pendulum"}) {
    const Landing landing = aim(editor, item(name), down_on({}));
    EXPECT_FALSE(landing.footing) << name;
    EXPECT_EQ(landing.turn, Quat{}) << name;
  }
}

}  // namespace
}  // namespace topple::app
