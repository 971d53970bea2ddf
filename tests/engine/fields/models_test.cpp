#include <gtest/gtest.h>

#include "docs/examples/straight_wire.h"
#include "engine/fields/boris.h"
#include "engine/math/lane_packs.h"
#include "engine/scene/file/form_file.h"
#include "tests/engine/fields/specimens.h"

namespace topple {
namespace {

constexpr double mu_0 = 4e-7 * std::numbers::pi;

auto value_at(const std::vector<FieldRecord>& records, Vec3 place, float time = 0, double epoch = 0) {
  return field_at({span_of(records), &epoch}, in<Metres>(place), in<Seconds>(time));
}
Vec3 b_at(const FieldRecord& record, Vec3 place) { return value_at({record}, place).magnetic.value(); }
Vec3 e_at(const FieldRecord& record, Vec3 place) { return value_at({record}, place).electric.value(); }

/// Whatever its model gives.
template <class T>
Vector3<T> any_value(const FieldRecord& record, const Vector3<T>& place) {
  const FieldSet fields{{&record, 1}};
  const auto value = field_at(fields, in<Metres>(place), in<Seconds>(T(0.1F)));
  const Forcing<T> forcing = forcing_at(fields, in<Metres>(place), in<Seconds>(T(0.1F)));
  return value.electric.value() + value.magnetic.value() + forcing.wind + forcing.pull;
}

TEST(FieldModels, EachHasASpecimen) {
  const std::vector<FieldRecord> records = specimen_fields();
  for (int model = 0; model < FieldModels::count; ++model)
    EXPECT_EQ(std::ranges::count(records, model, &FieldRecord::model), 1) << FieldModels::kinds[model].type;
}

TEST(FieldModels, EveryGradientMatchesCentralDifferences) {
  for (const FieldRecord& steady : specimen_fields()) {
    const FieldRecord record = oscillating(steady, in<Hertz>(0.7F));
    for (int i = 0; i < 50; ++i) {
      const Vec3 place = specimen_place(i);
      const Mat3 exact = slopes_of(any_value(record, as_variable(place)));
      const float scale = length(any_value(record, place)) + length(exact.x) + length(exact.y) + length(exact.z);
      for (int axis = 0; axis < 3; ++axis) {
        const Vec3 step = unit_axis(axis) * 0.002F;
        const Vec3 numerical = (any_value(record, place + step) - any_value(record, place - step)) / 0.004F;
        ASSERT_LT(length(numerical - exact[axis]), 1e-3F * scale) << FieldModels::kinds[record.model].type << " " << i;
      }
    }
  }
}

TEST(FieldModels, NoMagneticFieldHasADivergence) {
  const std::vector<FieldRecord> records = specimen_fields();
  for (int i = 0; i < 50; ++i) {
    const Mat3 g = gradient_at({span_of(records)}, in<Metres>(specimen_place(i)), in<Seconds>(0.0F)).magnetic.value();
    EXPECT_NEAR(g.x.x + g.y.y + g.z.z, 0, 1e-5F * (length(g.x) + length(g.y) + length(g.z)));
  }
}

TEST(FieldModels, EightLanesGiveTheBitsOfOne) {
  for (const FieldRecord& steady : specimen_fields()) {
    const FieldRecord record =
        within(oscillating(steady, in<Hertz>(3.0F)), RegionShape::cylinder, in<Metres>(Vec3{4, 3, 4}));
    Vector3<Lanes> places;
    for (int lane = 0; lane < Lanes::width; ++lane) {
      set_lane(places.x, lane, specimen_place(lane).x);
      set_lane(places.y, lane, specimen_place(lane).y);
      set_lane(places.z, lane, specimen_place(lane).z);
    }
    for (int lane = 0; lane < Lanes::width; ++lane)
      EXPECT_EQ(lane_of(any_value(record, places), lane), any_value(record, specimen_place(lane)));
  }
}

TEST(FieldModels, ALoopMatchesBiotAndSavartFromItsAxisToFarAway) {
  const FieldRecord loop = placed(CurrentLoop{{0, 1, 0}, in<Amperes>(1e6F), in<Metres>(2.0F)});
  for (const Vec3 place : {Vec3{}, Vec3{0, 1, 0}, Vec3{1e-4F, 3, 0}, Vec3{1, 0.5F, 0.3F}, Vec3{1.98F, 0.01F, 0},
                           Vec3{3, -1, 2}, Vec3{900, 400, 0}}) {
    constexpr int pieces = 20'000;
    Position sum;
    for (int i = 0; i < pieces; ++i) {
      const SinCos angle = sin_cos(radians(360.0 * i / pieces));
      const Position arm = widen(place) - Position{2 * angle.sin, 0, 2 * angle.cos};
      const double distance = std::sqrt(length_squared(arm));
      sum += cross(Position{angle.cos, 0, -angle.sin}, arm) / (distance * distance * distance);
    }
    const Vec3 expected = narrow(sum * (0.1 * radians(360) * 2 / pieces));
    EXPECT_LT(length(b_at(loop, place) - expected), 2e-5F * length(expected)) << place.x;
  }
}

TEST(FieldModels, TheEarthsDipoleFitsInFloats) {
  const FieldRecord earth = placed(Dipole{in<AmpereSquareMetres>(Vec3{0, -8e22F, 0})});
  EXPECT_NEAR(b_at(earth, {6.4e7F, 0, 0}).y / (8e15 / std::pow(6.4e7, 3)), 1, 1e-6);
  EXPECT_NEAR(b_at(earth, {0, 6.4e6F, 0}).y / (-16e15 / std::pow(6.4e6, 3)), 1, 1e-6);
}

TEST(FieldModels, ASourceWithARadiusIsFiniteThroughout) {
  const FieldRecord ball = placed(PointCharge{in<Coulombs>(1e-9F), in<Metres>(2.0F)});
  EXPECT_EQ(e_at(ball, {}), Vec3{});
  EXPECT_FLOAT_EQ(e_at(ball, {1, 0, 0}).x, e_at(ball, {2, 0, 0}).x / 2);
  const FieldRecord magnet = placed(Dipole{in<AmpereSquareMetres>(Vec3{0, 1e7F, 0}), in<Metres>(2.0F)});
  EXPECT_FLOAT_EQ(b_at(magnet, {}).y, b_at(magnet, {0, 2, 0}).y);
}

TEST(FieldModels, ARegionTurnsAndHoldsItsFieldIn) {
  FieldRecord slab = within(uniform_e({0, 1, 0}), RegionShape::box, in<Metres>(Vec3{4, 1, 1}));
  slab.rotation = turn_about({0, 1, 0}, radians(90));
  EXPECT_EQ(e_at(slab, {0, 0, 1.9F}).y, 1);
  EXPECT_EQ(e_at(slab, {1.9F, 0, 0}).y, 0);
}

TEST(FieldModels, AnOscillationKeepsItsPhaseThroughALongRun) {
  const FieldRecord wave = oscillating(uniform_e({2, 0, 0}), in<Hertz>(50.0F), in<Radians>(1.0));
  for (const float time : {0.0F, 0.003F, 0.011F})
    EXPECT_NEAR(value_at({wave}, {}, time, 1e6).electric.value().x, 2 * std::cos(radians(360) * 50 * time + 1), 3e-6);
}

using WithWire = FieldModels::With<StraightWire>;

TEST(ANewModel, HasItsFileFormValueGradientAndPushFromOneStruct) {
  FieldRecord wire = WithWire::usual_record(WithWire::tag_of<StraightWire>);
  const JsonDocument file(R"({"current": 5e6, "axis": [0, 0, 3]})");
  scene_format::read_form(file.root(), [&](Form& form) { WithWire::describe(form, wire); });
  const FieldSet fields{{&wire, 1}};
  const auto place = in<Metres>(Vec3{2, 0, 0});
  EXPECT_NEAR(field_at<WithWire>(fields, place, in<Seconds>(0.0F)).magnetic.value().y, mu_0 * 5e6 / (4 * pi), 1e-6);
  EXPECT_NEAR(gradient_at<WithWire>(fields, place, in<Seconds>(0.0F)).magnetic.value().x.y, -0.25, 1e-6);

  // Along the wire, the canonical momentum is kept.
  const int no_ground = 0;
  Flight<float> flight{place.value(), {0.5F, 0, 0}, 1};
  follow<WithWire>(flight, fields, 0, 2, GroundAlone{&no_ground});
  EXPECT_NEAR(flight.velocity.z, std::log(flight.position.x / 2), 1e-3);
  EXPECT_GT(flight.velocity.z, 0.2F);
}

}  // namespace
}  // namespace topple
