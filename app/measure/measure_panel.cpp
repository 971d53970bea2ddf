#include "app/measure/measure_panel.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "app/capture/new_file.h"
#include "app/editor/things.h"
#include "app/measure/plots.h"
#include "app/panels/gui.h"
#include "app/panels/one_line.h"
#include "app/panels/outline.h"
#include "engine/fields/fields.h"
#include "engine/fields/forms.h"
#include "engine/io/files.h"
#include "engine/particles/particles.h"
#include "engine/world/instruments.h"

namespace topple::app {
namespace {

constexpr std::size_t most_trails = 256;

/// The selection or, for trails with none, bodies from all through the scene.
std::vector<int> bodies_to_follow(const LabBench& bench, bool trails) {
  const std::vector<Body>& bodies = bench.live.scene.bodies;
  const bool anyone = bench.selection.empty();
  const std::size_t count = anyone ? bodies.size() : bench.selection.size();
  // A power of two, so that one more body seldom changes the choice.
  const std::size_t stride = std::bit_ceil((count + most_trails - 1) / most_trails);
  if (!trails) return anyone ? std::vector<int>{} : std::vector{bench.selection.front()};
  std::vector<int> followed;
  for (std::size_t i = 0; i < count; i += stride) {
    if (!anyone || bodies[i].motion != Motion::fixed)
      followed.push_back(anyone ? static_cast<int>(i) : bench.selection[i]);
  }
  return followed;
}

/// The id of the one test charge that is selected. None among so many that reading them all would slow each frame.
std::optional<int> charge_to_follow(const LabBench& bench) {
  constexpr int most_charges = 50'000;
  if (!bench.selection.empty() || bench.things.size() != 1) return std::nullopt;
  const Media& media = bench.live.scene.media;
  const std::vector<ChargeSource> chosen = copy_of_things(media, bench.things).fields.charges;
  if (chosen.empty() || chosen.front().type != SourceType::single) return std::nullopt;
  int id = 0;
  int count = 0;
  for (int index = 0; const ChargeSource& source : media.fields.charges) {
    if (index++ == bench.things.front().index) id = count;
    count += slots_of(source);
  }
  return count <= most_charges ? std::optional(id) : std::nullopt;
}

void show_motion(const LabBench& bench, const PlotSpan& span) {
  if (const std::optional<int> charge = charge_to_follow(bench)) {
    label(one_line(sketch_of(bench.live.scene.media, bench.things.front()).title));
    plot_charge(span, *charge);
  } else if (!bench.selection.empty() && bench.live.scene.has_body(bench.selection.front())) {
    label(one_line(name_of(bench.live.scene, bench.selection.front())));
    plot_motion(span, bench.selection.front());
  } else {
    label("Select a body or a test charge, and play.", theme::faint);
  }
}

/// For the top of a scale. A lesson's few bodies have room for longer arrows, and were not there when the scene opened.
float longest_arrow(const LiveScene& live) {
  constexpr std::size_t few_bodies = 8;
  const bool is_lesson = live.scene.bodies.size() <= few_bodies && live.scene.media.particles == ParticleSetup{};
  return is_lesson ? 4 * measure_layout(live.scene).body_size : 2 * live.layout.body_size;
}

void edit_scale(const char* name, std::string_view unit, Scale& scale) {
  ImGui::PushID(name);
  ImGui::SetNextItemWidth(em(8));
  if (ImGui::DragFloat("##top", &scale.top, scale.top / 100, 1e-9F, 1e15F, with_unit(scale.top, unit).c_str(),
                       ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat)) {
    scale.automatic = false;
  }
  ImGui::SameLine();
  if (ImGui::Checkbox("Auto", &scale.automatic) && scale.automatic) scale.top = 1e-9F;
  ImGui::SameLine();
  label(name, theme::faint);
  ImGui::PopID();
}

std::int64_t steps_in(float seconds, const LabBench& bench) {
  return std::max<std::int64_t>(std::llround(seconds / bench.live.scene.settings.dt), 1);
}

}  // namespace

void MeasurePanel::show(const LabBench& bench, Overlay& overlay) {
  show_choices(overlay);
  ImGui::SetNextItemWidth(em(8));
  ImGui::SliderFloat("##seconds", &choices_.seconds, 1, 60, "last %.0f s",
                     ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_Logarithmic);
  ImGui::SetItemTooltip("How far back the plots and trails go");
  ImGui::SameLine();
  if (ImGui::Button("Export CSV")) export_log(bench);
  ImGui::SetItemTooltip("Every recorded step up to this moment");
  show_plots(bench);
}

void MeasurePanel::show_choices(Overlay& overlay) {
  ImGui::Checkbox("Velocity", &choices_.velocities);
  ImGui::SetItemTooltip("An arrow from each centre of mass");
  ImGui::SameLine();
  ImGui::Checkbox("Force", &choices_.forces);
  ImGui::SetItemTooltip("An arrow for each contact, with its friction");
  ImGui::SameLine();
  ImGui::Checkbox("Trails", &choices_.trails);
  ImGui::SetItemTooltip("Behind the selected bodies, or up to 256 of all");
  ImGui::SameLine();
  ImGui::Checkbox("X-ray", &overlay.through_bodies);
  ImGui::SetItemTooltip("Draw lines through the bodies");

  constexpr std::array names{"Own", "Speed", "Stress", "Island"};
  ImGui::AlignTextToFramePadding();
  label("Colour", theme::faint);
  for (std::size_t i = 0; i < names.size(); ++i) {
    ImGui::SameLine();
    if (choice_button(names[i], overlay.tint.by == static_cast<TintBy>(i))) overlay.tint.by = static_cast<TintBy>(i);
  }
  if (choices_.velocities || overlay.tint.by == TintBy::speed) edit_scale("Top speed", "m/s", choices_.speed);
  if (choices_.forces) edit_scale("Top force", "N", choices_.force);
  if (overlay.tint.by == TintBy::stress) edit_scale("Top stress", "Pa", choices_.stress);
}

void MeasurePanel::show_plots(const LabBench& bench) {
  const double dt = bench.live.scene.settings.dt;
  const std::int64_t last = shown_step(bench);
  const std::vector<LogEntry> entries = log_.between(last - steps_in(choices_.seconds, bench), last);
  const double end = std::max(static_cast<double>(last) * dt, double{choices_.seconds});
  const PlotSpan span{entries, dt, end - choices_.seconds, end};
  if (!ImGui::BeginTabBar("Plots")) return;
  // The totals leave test charges out, so there would be nothing to see.
  const bool only_charges = bench.live.scene.bodies.empty() && charge_to_follow(bench);
  if (!only_charges && ImGui::BeginTabItem("Energy")) {
    if (!entries.empty()) {
      const Totals& now = entries.back().totals;
      label(fmt::format("Total {}, kinetic {}", with_unit(now.energy(), "J"), with_unit(now.kinetic, "J")));
    }
    plot_energy(span);
    ImGui::EndTabItem();
  }
  if (!only_charges && ImGui::BeginTabItem("Momentum")) {
    plot_momentum(span);
    ImGui::EndTabItem();
  }
  if (ImGui::BeginTabItem("Motion")) {
    show_motion(bench, span);
    ImGui::EndTabItem();
  }
  ImGui::EndTabBar();
}

void MeasurePanel::export_log(const LabBench& bench) const {
  try {
    const auto path = write_new_file(".", ".csv", [&](const std::filesystem::path& name) {
      write_file(name, log_.csv(shown_step(bench), bench.live.scene.settings.dt));
    });
    bench.notices.say("Saved the measurements as " + path.string());
  } catch (const std::exception& error) {
    bench.notices.complain(error.what());
  }
}

void MeasurePanel::update(const LabBench& bench, bool shown, Overlay& overlay) {
  record(bench, shown || choices_.trails);
  const auto inputs = [&] { return Inputs{bench.changes, log_.step(), choices_, overlay.tint.by}; };
  if (last_inputs_ == inputs()) return;
  if (!bench.scrubbed_step) fit_scales(bench, overlay);
  last_inputs_ = inputs();
  const std::int64_t last = shown_step(bench);
  overlay.trails =
      choices_.trails ? std::make_shared<std::vector<Mark>>(log_.trails(last - steps_in(choices_.seconds, bench), last))
                      : nullptr;
}

void MeasurePanel::record(const LabBench& bench, bool wanted) {
  Instruments& instruments = bench.live.simulation->instruments();
  const auto take = [&] {
    for (const Sample& sample : instruments.take_samples()) log_.add(sample);
  };
  if (std::exchange(run_, bench.run) != bench.run) log_.forget_after(wanted ? 0 : -1);
  take();
  if (wanted) {
    const std::vector<int> bodies = bodies_to_follow(bench, choices_.trails);
    log_.follow(bodies, !bench.selection.empty());
    instruments.start_recording(bodies);
    const std::optional<int> charge = bench.scrubbed_step ? std::nullopt : charge_to_follow(bench);
    // Reading them waits for the queued steps, so the newest sample is then of the same moment.
    const auto charges = charge ? bench.live.simulation->fields().charges() : std::vector<ChargeState>();
    take();
    for (const ChargeState& state : charges) {
      if (state.id == charge) log_.add_charge(state.id, {widen(state.position), state.velocity});
    }
  } else {
    instruments.stop_recording();
  }
  if (std::exchange(revision_, bench.revision) != bench.revision)
    log_.forget_after(wanted ? shown_step(bench) : bench.edited_step - 1);
}

void MeasurePanel::fit_scales(const LabBench& bench, Overlay& overlay) {
  const float size = bench.live.layout.body_size;
  const TintBy by = overlay.tint.by;
  if (choices_.velocities || choices_.forces || by == TintBy::speed || by == TintBy::stress) {
    const Peaks peaks = bench.live.simulation->instruments().peaks();
    const ParticleStats particles = bench.live.simulation->particles().stats();
    // The speeds' scale holds during a run, or a body that slows down would seem not to.
    const bool fresh = bench.live.simulation->stats().steps == 0;
    choices_.speed.fit(
        std::max({peaks.speed, particles.top_speed / 2, std::sqrt(size), fresh ? 0 : choices_.speed.top}));
    choices_.stress.fit(particles.count > 0 ? particles.usual_pressure : peaks.stress);
    choices_.force.fit(peaks.force);
  }
  const auto metres_per_unit = [&](const Scale& scale) { return 1 / round_up(scale.top / longest_arrow(bench.live)); };
  overlay.marks.velocity_scale = choices_.velocities ? metres_per_unit(choices_.speed) : 0;
  overlay.marks.force_scale = choices_.forces ? metres_per_unit(choices_.force) : 0;
  overlay.tint.top = by == TintBy::stress ? choices_.stress.top : choices_.speed.top;
}

}  // namespace topple::app
