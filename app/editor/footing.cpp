#include "app/editor/footing.h"

#include <algorithm>

#include "app/editor/bounds.h"

namespace topple::app {
namespace {

bool is_footing(const Document& document, const Body& body) {
  return body.motion == Motion::fixed && std::holds_alternative<BoxShape>(document.shapes[body.shape]) &&
         rotate(body.start.rotation, up).y > 0.9999F;
}

/// The heights of what lies under a box.
struct Survey {
  float lowest = huge;  ///< of the land, the ground and other footings
  float highest = -huge;
  float highest_land = -huge;
  bool has_loose_bodies = false;
};

Survey survey_under(Editor& editor, const Aabb& box) {
  constexpr int gaps = 8;
  const Document& document = editor.document();
  const Vec3 size = size_of(box);
  Survey survey;
  for (int i = 0; i <= gaps; ++i) {
    for (int k = 0; k <= gaps; ++k) {
      const Vec3 share = Vec3{static_cast<float>(i), gaps, static_cast<float>(k)} / float{gaps};
      const Vec3 origin = box.low + size * share + up * greatest(size);
      const auto hit = editor.simulation().cast_ray({origin, -up});
      if (!hit) continue;
      const float height = origin.y - hit->distance;
      const Body* body = hit->body == the_world ? nullptr : &document.bodies[hit->body];
      const bool is_land = body != nullptr && std::holds_alternative<MeshShape>(document.shapes[body->shape]);
      if (is_land) survey.highest_land = max(survey.highest_land, height);
      if (is_land || body == nullptr || is_footing(document, *body)) {
        survey.lowest = min(survey.lowest, height);
        survey.highest = max(survey.highest, height);
      } else if (body->motion == Motion::dynamic) {
        survey.has_loose_bodies = true;
      }
    }
  }
  return survey;
}

}  // namespace

bool is_on_land(const Document& document, const Touch& touch) {
  constexpr float least_normal = 0.3F;  // any steeper is a cliff
  return touch.body != the_world && touch.normal.y > least_normal &&
         std::holds_alternative<MeshShape>(document.shapes[document.bodies[touch.body].shape]);
}

bool needs_level_ground(const Document& contents) {
  const auto is_pile = [](const std::optional<Generator>& each) { return each && each->type == GeneratorType::pile; };
  return contents.bodies.size() > 1 && std::ranges::count(contents.joints, the_world, &Joint::b) == 0 &&
         std::ranges::none_of(contents.generators, is_pile);
}

Landing levelled(Editor& editor, Landing landing) {
  const Aabb own = bounds_of_contents(*landing.contents, landing.turn);
  const Aabb build{own.low + narrow(landing.shift), own.high + narrow(landing.shift)};
  const Vec3 size = size_of(build);
  const Survey survey = survey_under(editor, build);
  const float relief = survey.highest - survey.lowest;
  if (survey.highest_land == -huge || relief < 1e-4F * greatest(size)) return landing;

  // The land may peak between two rays. A footing that is there already is met flush.
  const float top = std::max({survey.highest, survey.highest_land + relief / 8, build.low.y});
  // Room for the pieces to fall on, and for something at the end of a run of dominoes.
  const float margin = 0.6F * size.y + 0.1F * max(size.x, size.z);
  landing.footing = Aabb{{build.low.x - margin, survey.lowest - margin, build.low.z - margin},
                         {build.high.x + margin, top, build.high.z + margin}};
  landing.shift.y += top - build.low.y;
  landing.overlaps = survey.has_loose_bodies;
  return landing;
}

Document footing_of(const Aabb& box) {
  Body slab{.name = "Footing", .motion = Motion::fixed, .start = {widen(centre(box))}};
  make_of(slab, materials::stone);
  return document_of(BoxShape{size_of(box)}, slab);
}

}  // namespace topple::app
