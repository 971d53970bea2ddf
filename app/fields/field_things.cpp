#include "app/fields/field_things.h"

#include <algorithm>

#include "app/fields/field_figure.h"
#include "engine/fields/field_list.h"
#include "engine/fields/forms.h"
#include "engine/scene/built_in/electromagnetism.h"

namespace topple::app {
namespace {

void sketch_region(Sketch& sketch, const FieldRecord& record) {
  const auto& [x, y, z] = record.size;
  if (record.region == RegionShape::box) sketch.add_box({record.position, record.rotation}, record.size);
  if (record.region == RegionShape::sphere) sketch.add_ball(record.position, x / 2);
  if (record.region == RegionShape::cylinder)
    sketch.add_cylinder(record.position, rotate(record.rotation, {0, y, 0}), x / 2);
}

Sketch sketch_field(const Field& field) {
  const FieldRecord& record = field.record;
  const FieldFigure figure = figure_of(record);
  Sketch sketch{.title = field.name.empty() ? std::string(FieldModels::kinds[record.model].label) : field.name,
                .colour = colour_of(figure.kind),
                .anchor = record.position,
                .badge = std::array{"E", "B", "W", "A"}[static_cast<std::size_t>(figure.kind)],
                .pointer = figure.axis,
                .floats = true};
  sketch_region(sketch, record);
  if (figure.radius > 0 && !figure.is_ball) {
    sketch.add_ring(record.position, figure.axis, figure.radius);
  } else if (figure.radius > 0) {
    sketch.add_ball(record.position, figure.radius);
  }
  return sketch;
}

Sketch sketch_source(const ChargeSource& source) {
  const char* usual_title = std::array{"Test charge", "Beam", "Cloud"}[static_cast<std::size_t>(source.type)];
  Sketch sketch{.title = source.name.empty() ? usual_title : source.name,
                .colour = source.colour,
                .anchor = source.position,
                .badge = source.charge < 0 ? "-" : "+",
                .pointer = normalise(source.velocity, {}),
                .floats = true};
  if (source.type == SourceType::cloud) sketch.add_ball(source.position, source.radius);
  if (source.type == SourceType::beam) sketch.add_ring(source.position, source.velocity, source.radius);
  return sketch;
}

Sketch sketch_line(const FieldLine& line) {
  Sketch sketch{
      .title = "Earth's field line", .colour = 0x6BFF9F, .anchor = line.position, .badge = "L", .floats = true};
  for (const double turns : {0.125, 0.375, 0.625, 0.875}) {
    const std::vector<Vec3> points = meridian_of(line, turns);
    for (std::size_t i = 1; i < points.size(); ++i) sketch.lines.push_back({points[i - 1], points[i]});
  }
  return sketch;
}

/// Every sample hangs at the same height and suits the palette's beam, so that any two of them show something.
class Samples {
 public:
  explicit Samples(float size) : size_(size) {}

  [[nodiscard]] FieldRecord field(int model) const {
    const float cube = size_ * size_ * size_;
    const float gale = 90 * sqrt(size_);  // what it takes to blow the palette's block away
    const auto box = [&](const FieldRecord& record, Vec3 sides) {
      return within(record, RegionShape::box, in<Metres>(sides * size_));
    };
    const std::array samples{
        of(Dipole{in<AmpereSquareMetres>(Vec3{0, 1.2e8F * cube, 0}), metres(0.5F)}),
        of(CurrentLoop{{0, 1, 0}, in<Amperes>(6e6F * size_), metres(1.2F), metres(0.05F)}),
        box(of(UniformMagnetic{in<Tesla>(Vec3{0, 2, 0})}), {4, 3, 4}),
        of(PointCharge{in<Coulombs>(5e-10F * cube), metres(0.3F)}),
        box(of(PotentialDrop{{1, 0, 0}, in<Volts>(12 * size_ * size_), metres(1)}), {1, 3, 3}),
        box(of(UniformElectric{in<VoltsPerMetre>(Vec3{0, 0, 3 * size_})}), {4, 3, 4}),
        box(of(Wind{in<MetresPerSecond>(Vec3{gale, 0, 0})}), {8, 3, 4}),
        within(of(Vortex{{0, 1, 0}, metres(2), speed(0.8F * gale), speed(0.7F * gale), speed(1.6F * gale)}, 4),
               RegionShape::cylinder, in<Metres>(splat(8 * size_))),
        within(of(Attractor{in<MetresPerSecondSquared>(25.0F), metres(1)}, 3), RegionShape::sphere,
               in<Metres>(splat(10 * size_)))};
    const auto* found = std::ranges::find(samples, model, &FieldRecord::model);
    if (found != samples.end()) return *found;
    FieldRecord usual = FieldModels::usual_record(model);
    usual.position = above();
    return usual;
  }

  [[nodiscard]] std::array<ChargeSource, 3> sources() const {
    const ChargeSource single{.mass = 1e-6, .charge = 1e-6, .position = above(), .velocity = {3 * size_, 0, 0}};
    std::array all{single, single, single};
    auto& [beam, cloud, one] = all;
    beam.type = SourceType::beam;
    beam.radius = 0.08F * size_;
    beam.spread_deg = 0.5F;
    beam.rate = 300;
    beam.colour = cloud.colour = 0x1E9BFF;
    cloud.type = SourceType::cloud;
    cloud.velocity = {};
    cloud.radius = 0.8F * size_;
    cloud.speed = {0.2 * size_, 1.0 * size_};
    cloud.count = 10'000;
    one.velocity.x /= 2;  // so that it circles within the palette's magnetic field
    one.trail = 8;
    one.colour = 0xFFD24A;
    return all;
  }

  [[nodiscard]] FieldLine line() const {
    FieldLine line = built_in::aurora(20'000).media.fields.lines.front();
    line.position = above(2.2F);
    line.radius = size_;
    return line;
  }

 private:
  [[nodiscard]] Vec3 above(float height = 1.5F) const { return {0, height * size_, 0}; }
  [[nodiscard]] quantity<Metres, float> metres(float sides) const { return in<Metres>(sides * size_); }
  static quantity<MetresPerSecond, float> speed(float value) { return in<MetresPerSecond>(value); }
  template <class Model>
  [[nodiscard]] FieldRecord of(const Model& model, float height = 1.5F) const {
    return FieldModels::record_of(model, in<Metres>(above(height)));
  }

  float size_;
};

std::vector<PaletteItem> palette_of(float size) {
  const Samples samples(size);
  std::vector<PaletteItem> items;
  const auto offer = [&](std::string name, const char* section, FieldSetup setup) {
    const Scene scene{.media = {.fields = std::move(setup)}};
    items.push_back({std::move(name), section, std::make_shared<const Document>(scene)});
  };
  for (int model = 0; model < FieldModels::count; ++model)
    offer(std::string(FieldModels::kinds[model].label), "Fields", {.fields = {{.record = samples.field(model)}}});
  for (const ChargeSource& source : samples.sources())
    offer(sketch_source(source).title, "Charges", {.charges = {source}});
  offer("Aurora", "Charges", {.lines = {samples.line()}});
  const Body ball{.mass = 1.0F, .charge = 1, .colour = 0xFFB13D};
  items.push_back(
      {"Charged ball", "Charges", std::make_shared<const Document>(document_of(SphereShape{size / 2}, ball))});
  return items;
}

}  // namespace

ThingFamily field_things() {
  return {{thing_list<&Media::fields, &FieldSetup::fields, sketch_field>(),
           thing_list<&Media::fields, &FieldSetup::charges, sketch_source>(),
           thing_list<&Media::fields, &FieldSetup::lines, sketch_line>()},
          palette_of,
          "Fields"};
}

}  // namespace topple::app
