// What the panels that compare two plans have in common.
#include "ui/fusion/panels.hpp"

namespace loopnest::inline ui {
namespace {

// Vermilion completes the tensors' colours, which are Okabe and Ito's.
constexpr Colour passed_on_colour{0xEC7A4F};

}  // namespace

Sides sides_of(const Ui& ui, const SolvedChain& solved) {
  Sides sides{solved, solved.request.arch, solved.request.chain()};
  const auto side = [&](const char* id, ShownPlan shown) {
    return Side{id, ui.text("fusion.plan." + std::string(name_of(shown.kind, plan_kind_names))), shown.kind, shown.plan,
                shown.plan == nullptr ? std::vector<PlanTensor>{} : plan_tensors(*shown.plan, sides.chain, sides.arch)};
  };
  sides.both = {side("unfused", {PlanKind::unfused, &*solved.result.unfused}), side("fused", rival_plan(solved))};
  return sides;
}

std::optional<Sides> shown_sides(Ui& ui, Column& column, App& app, float height) {
  const ChainAnswer& answer = ask_chain(app);
  if (!may_show(ui, column, app, answer, solved_chain(answer) != nullptr, height)) return std::nullopt;
  return sides_of(ui, *answer.last);
}

std::string no_plan_text(const Ui& ui, const Sides& sides) {
  if (!sides.solved.result.optimal) return ui.text("fusion.not_found");
  if (const std::optional<Message>& problem = sides.solved.result.own_problem) return ui.text(*problem);
  const Level& buffer = sides.arch.levels[buffer_level];
  return ui.text("fusion.no_room", {{"level", buffer.name}, {"bytes", buffer.bytes.value_or(max_bytes)}});
}

std::string cause_text(const Ui& ui, const Plan& plan, const Plan& best, const ChainRequest& request) {
  Message cause = largest_cause(plan, best, request.arch, request.options.objective);
  if (cause.code != "cause_cut" && cause.code != "cause_reloaded") return ui.text(cause);
  for (auto& [name, value] : cause.args) {
    if (const Count* const words = std::get_if<Count>(&value)) value = traffic_text(real(*words), request.arch);
  }
  return ui.text("fusion." + cause.code, cause.args);
}

void both_sides(Ui& ui, Column& column, const std::string& id, const Sides& sides, float least_width,
                const std::function<void(Column&, const Side&)>& draw) {
  constexpr float gap = 20;
  const bool beside = column.width >= 2 * least_width + gap;
  const Box row = column.take(0);
  for (std::size_t i = 0; i < sides.both.size(); ++i) {
    const Side& side = sides.both.at(i);
    const Box place = beside ? cell(row, i, 2, gap) : Box{row.x, column.y + (i == 0 ? 0.0F : 10.0F), row.width};
    Column half{place.x, place.y, place.width};
    caption(ui, {.id = id + "." + side.id, .role = Role::heading, .label = side.title, .box = half.take(20, 3)},
            font::strong, i == 0 ? ui.theme.muted : ui.theme.accent);
    if (side.plan != nullptr) {
      draw(half, side);
    } else {
      paragraph(ui, half, id + ".none", no_plan_text(ui, sides), Tone::warning);
    }
    column.y = std::max(column.y, half.y);
  }
}

Colour chain_colour(const Ui& ui, const std::vector<PlanTensor>& tensors, std::size_t place) {
  const bool passed_on = tensors[place].passed_on;
  const auto earlier =
      static_cast<std::size_t>(std::ranges::count(std::span(tensors).first(place), passed_on, &PlanTensor::passed_on));
  // Each further round of the hues is paler.
  const std::size_t round = passed_on ? earlier : earlier / ui.theme.inputs.size();
  Colour colour = mixed(passed_on ? passed_on_colour : ui.theme.inputs.at(earlier % ui.theme.inputs.size()), {0xFFFFFF},
                        std::array{0.0F, 0.6F, 0.3F}.at(round % 3));
  if (place + 1 == tensors.size()) colour = ui.theme.output;
  return faded(colour, ui.lit().tensor.value_or(place) == place ? 1 : 0.25F);
}

void chain_chip(Ui& ui, Box& box, const std::vector<PlanTensor>& tensors, std::size_t place) {
  tensor_chip(ui, box, tensors[place].name, chain_colour(ui, tensors, place), place);
}

void tensor_bar(Ui& ui, Box box, const std::vector<PlanTensor>& tensors, const std::vector<double>& parts, double full,
                const std::function<std::string(std::size_t)>& why) {
  const float width = box.width;
  for (std::size_t place = 0; place < parts.size(); ++place) {
    if (parts[place] <= 0) continue;
    const Box part = cut_left(box, width * static_cast<float>(parts[place] / full));
    tensor_part(ui, part, tensors[place].name, chain_colour(ui, tensors, place), place);
    if (ui.pointing(part, {.tensor = place})) ui.explain(tensors[place].text, why(place));
  }
}

std::string traffic_text(double words, const Arch& arch) { return bytes_tick(words * real(arch.word_bytes)); }

}  // namespace loopnest::inline ui
