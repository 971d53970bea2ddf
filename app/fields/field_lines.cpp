#include "app/fields/field_lines.h"

#include <algorithm>

#include "app/editor/around.h"
#include "app/editor/things.h"
#include "engine/fields/forcing.h"
#include "engine/fields/glow_colour.h"

namespace topple::app {
namespace {

constexpr int most_lined_fields = 16;

/// Where a field's lines start, and how far they may go.
struct Seeding {
  std::vector<Vec3> seeds;
  float scale = 1;  ///< of the finest detail
  float range = 1;  ///< from the field's position
};

/// A square of seeds across the field, of which those outside its region come to nothing.
Seeding seed_across(const FieldRecord& record, Vec3 axis, float scene_size) {
  const bool bounded = record.region != RegionShape::everywhere;
  const Vec3 sides = bounded ? record.size : splat(scene_size);
  const Vec3 across = perpendicular(axis);
  const auto span = [&](Vec3 way) { return way * dot(abs(unrotate(record.rotation, way)), sides); };
  Seeding seeding{.scale = least(sides) / 6, .range = bounded ? length(record.size) : scene_size};
  constexpr std::array shares{-0.36F, -0.12F, 0.12F, 0.36F};
  for (const float a : shares) {
    for (const float b : shares)
      seeding.seeds.push_back(record.position + span(across) * a + span(cross(axis, across)) * b);
  }
  return seeding;
}

Seeding seed_about(const FieldRecord& record, const FieldFigure& figure, float scene_size) {
  const float radius = figure.radius > 0 ? figure.radius : scene_size / 30;
  Seeding seeding{.scale = radius, .range = 9 * radius};
  const auto add_rings = [&](std::initializer_list<float> radii, int count) {
    for (const float ring : radii) {
      for (int i = 0; i < count; ++i)
        seeding.seeds.push_back(record.position + around(figure.axis, 1.0 * i / count) * (ring * radius));
    }
  };
  if (record.model == FieldModels::tag_of<CurrentLoop>) {
    add_rings({0.2F, 0.45F}, 6);
    seeding.range = 4 * radius;
  } else if (figure.axis != Vec3{}) {
    figure.kind == FieldKind::wind ? add_rings({1.8F}, 6) : add_rings({1.7F, 2.7F, 4.2F}, 8);
  } else {
    constexpr int count = 24;  // on Fibonacci's spiral
    for (int i = 0; i < count; ++i) {
      const float y = 1 - (2.0F * static_cast<float>(i) + 1) / count;
      const Vec3 direction = around({0, 1, 0}, 0.618034 * i) * sqrt(1 - y * y) + Vec3{0, y, 0};
      seeding.seeds.push_back(record.position + direction * (1.3F * radius));
    }
  }
  return seeding;
}

class Tracer {
 public:
  Tracer(const Scene& scene, FieldKind kind, std::vector<Glow>& strip)
      : fields_(scene.media.fields.fields, kind), colour_(colour_of(kind)), has_ground_(scene.ground), strip_(&strip) {
    fields_.hold_still();
    for (const Field& field : scene.media.fields.fields) {
      const FieldFigure figure = figure_of(field.record);
      if (figure.kind == kind && figure.is_ball) balls_.emplace_back(field.record.position, figure.radius);
    }
    if (kind == FieldKind::wind) most_bending_ *= 2;
  }

  void add_line(Vec3 seed, Vec3 middle, const Seeding& seeding) {
    const Vec3 heading = direction_at(seed);
    if (heading == Vec3{} || (has_ground_ && seed.y < 0)) return;
    std::vector<Vec3> points = follow(seed, middle, seeding, 1);
    if (points.size() < 3 || points.back() != seed) {
      const std::vector<Vec3> behind = follow(seed, middle, seeding, -1);
      points.insert(points.begin(), behind.rbegin(), behind.rend() - 1);
    }
    for (const Vec3 point : points)
      strip_->push_back({point, lit(colour_, 0.5F * min(2.5F * (1 - length(point - middle) / seeding.range), 1.0F))});
    strip_->push_back({});
    add_arrowhead(seed, heading, 0.16F * min(seeding.scale, seeding.range / 9));
  }

 private:
  /// Zero where the field has none, and inside its sources.
  [[nodiscard]] Vec3 direction_at(Vec3 place) const {
    for (const auto& [middle, radius] : balls_) {
      if (length(place - middle) < radius) return {};
    }
    const Vec3 value = fields_.at(place);
    return is_finite(value) && value != Vec3{} ? normalise(value / greatest(abs(value)), {}) : Vec3{};
  }

  /// By the midpoint rule, in steps that shorten where the line bends. It ends at an edge, a sink, or its own start.
  [[nodiscard]] std::vector<Vec3> follow(Vec3 seed, Vec3 middle, const Seeding& seeding, float way) const {
    constexpr int most_tries = 500;
    std::vector<Vec3> points{seed};
    float step = seeding.scale / 8;
    float bending = 0;
    for (int attempt = 0; attempt < most_tries && bending < most_bending_ && step > seeding.scale / 200; ++attempt) {
      const Vec3 here = points.back();
      const Vec3 first = direction_at(here) * way;
      const Vec3 heading = direction_at(here + first * (step / 2)) * way;
      const Vec3 next = here + heading * step;
      if (dot(first, heading) < 0.998F || direction_at(next) == Vec3{} || (has_ground_ && next.y < 0)) {
        step /= 2;
        continue;
      }
      const bool closes = points.size() > 8 && length(here - seed) < 1.2F * step;
      if (length(next - middle) > seeding.range) break;
      points.push_back(closes ? seed : next);
      if (closes) break;
      bending += 2 * length(heading - first);
      step = min(1.3F * step, seeding.range / 25);
    }
    return points;
  }

  void add_arrowhead(Vec3 tip, Vec3 heading, float size) {
    for (const double turns : {0.0, 0.25}) {
      const Vec3 barb = around(heading, turns) * (0.4F * size);
      for (const Vec3 end : {tip - heading * size + barb, tip - heading * size - barb})
        strip_->insert(strip_->end(), {{end, lit(colour_, 0.8F)}, {tip, lit(colour_, 0.8F)}, {}});
    }
  }

  FieldsOfKind fields_;
  std::uint32_t colour_;
  bool has_ground_;
  std::vector<std::pair<Vec3, float>> balls_;
  float most_bending_ = 2.1F * pi;  ///< most lines never quite close, and would go round and round
  std::vector<Glow>* strip_;
};

}  // namespace

FieldsOfKind::FieldsOfKind(const std::vector<Field>& fields, FieldKind kind) : kind_(kind) {
  for (const Field& field : fields) {
    if (figure_of(field.record).kind == kind) records_.push_back(field.record);
  }
}

void FieldsOfKind::hold_still() {
  for (FieldRecord& record : records_) {
    if (record.frequency != 0) record.frequency = record.phase_deg = 0;
  }
}

Vec3 FieldsOfKind::at(Vec3 place, double time) const {
  const FieldSet fields{span_of(records_), &time};
  if (kind_ == FieldKind::wind || kind_ == FieldKind::pull) {
    const Forcing<float> forcing = forcing_at(fields, in<Metres>(place), in<Seconds>(0.0F));
    return kind_ == FieldKind::wind ? forcing.wind : forcing.pull;
  }
  const auto value = field_at(fields, in<Metres>(place), in<Seconds>(0.0F));
  return kind_ == FieldKind::electric ? value.electric.value() : value.magnetic.value();
}

std::vector<Glow> trace_field_lines(const Scene& scene) {
  const FieldSetup& setup = scene.media.fields;
  constexpr float least_scene_size = 6;
  const Aabb all = bounds_of_things(scene.media);
  const float scene_size = max(greatest(all.high - all.low), least_scene_size);
  std::vector<Glow> strip;
  for (int lined = 0; const Field& field : setup.fields) {
    if (!field.draws_lines || ++lined > most_lined_fields) continue;
    const FieldRecord& record = field.record;
    const FieldFigure figure = figure_of(record);
    const Seeding seeding = figure.has_source ? seed_about(record, figure, scene_size)
                                              : seed_across(record, normalise(figure.axis), scene_size);
    Tracer tracer(scene, figure.kind, strip);
    for (const Vec3 seed : seeding.seeds) tracer.add_line(seed, record.position, seeding);
  }
  constexpr int meridians = 12;
  for (const FieldLine& line : setup.lines) {
    for (int i = 0; i < meridians; ++i) {
      for (const Vec3 point : meridian_of(line, 1.0 * i / meridians))
        strip.push_back({point, lit(colour_of(FieldKind::magnetic), 0.12F)});
      strip.push_back({});
    }
  }
  return strip;
}

}  // namespace topple::app
