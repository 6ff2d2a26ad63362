// The question: which GEMM, in which types, and with whose plan.
#include <array>
#include <utility>

#include "ui/npu/panels.hpp"

namespace loopnest::inline ui {
namespace {

struct NamedShape {
  const char* name;
  GemmShape shape;
};

constexpr std::array named_shapes{NamedShape{"prefill", {1, 1100, 4096, 4096}},
                                  NamedShape{"decode", {1, 1, 4096, 4096}}, NamedShape{"square", {1, 8192, 8192, 8192}},
                                  NamedShape{"deep", {1, 128, 128, 65536}},
                                  NamedShape{"attention", {32, 2048, 2048, 128}}};

void shape_list(Ui& ui, const Box& box, App& app, const GemmShape& now) {
  const auto choices = mapped(named_shapes, [&](const NamedShape& named) {
    return hinted_choice(ui, std::string("npu.shape.") + named.name, named.shape == now);
  });
  if (const auto pressed =
          select(ui, box, "npu.shapes", ui.text("panel.npu.shape"), choices, ui.text("npu.shape.own"))) {
    app.edit([&](State& state) { set_matmul_shape(state, named_shapes.at(*pressed).shape); });
  }
}

std::optional<Dtype> type_list(Ui& ui, const Box& box, const Chip& chip, const std::string& id,
                               std::optional<Dtype> now) {
  const auto choices = mapped(all_dtypes, [&](Dtype dtype) {
    const std::string name(dtype_name(dtype));
    const MessageArgs args{{"bits", Count{dtype_bits(dtype)}},
                           {"tflops", plain(chip.q_cube(dtype, dtype) * real(chip.aic_num) / 1e12)}};
    const char* const hint = assumed_rate(chip, {dtype, dtype, dtype}) ? "npu.type.hint.assumed" : "npu.type.hint";
    return Choice{id + "." + name, name, dtype == now, ui.text(hint, args)};
  });
  const auto pressed = select(ui, box, id, ui.text(id), choices, ui.text("npu.type.mixed"));
  return pressed ? std::optional(all_dtypes.at(*pressed)) : std::nullopt;
}

// Multiples of the fractal, thinning out as they grow, up to the size rounded up to one.
std::vector<Count> tile_stops(Count fractal, Count size, Count most) {
  const Count last = std::min(ceil_div(size, fractal), most);
  std::vector<Count> stops;
  for (Count blocks = 1; blocks < last; blocks += std::max<Count>(1, blocks / 16)) stops.push_back(blocks * fractal);
  stops.push_back(last * fractal);
  return stops;
}

std::vector<Count> split_stops(const Chip& chip, const GemmShape& shape) {
  std::vector<Count> stops;
  for (Count split = 1; split <= chip.aic_num; ++split) {
    if (nearest_plan(chip, shape, {.split_k = split}).split_k == split) stops.push_back(split);
  }
  return stops;
}

}  // namespace

void matmul_shape_panel(Ui& ui, Column& column, App& app) {
  const GemmShape shape = gemm_shape(app.state().npu.workload);
  shape_list(ui, heading(ui, column, "npu.shape"), app, shape);
  for (const auto& [letter, member] :
       {std::pair{"M", &GemmShape::m}, {"N", &GemmShape::n}, {"K", &GemmShape::k}, {"G", &GemmShape::g}}) {
    const std::string id = std::string("npu.size.") + letter;
    const auto set = [shape, size = member](State& state, Count value) {
      GemmShape next = shape;
      next.*size = value;
      set_matmul_shape(state, next);
    };
    const Count most = member == &GemmShape::g ? 256 : 65536;
    size_slider(ui, column, app, {id, letter, shape.*member, slider_stops(1, most, true), set, ui.text(id)}, 20);
  }
  say(ui, column, "npu.shape.key");
  column.y += 6;
  if (app.state().page != "npu") return;
  const Workload& explored = app.state().request.workload;
  const bool possible = explored.kind != WorkloadKind::einsum;
  const Choice take{"npu.explored", ui.text("npu.explored"), false, equations(explored.dims), !possible};
  if (button(ui, column.take(control_height, 2), take)) {
    app.edit([&](State& state) { set_matmul_workload(state, explored); });
  }
}

void matmul_types_panel(Ui& ui, Column& column, App& app) {
  const NpuState& npu = app.state().npu;
  const auto [a, b, c] = npu.types;
  const Box aside = heading(ui, column, "npu.types");
  if (const auto all =
          type_list(ui, aside, npu.chip, "npu.type.all", a == b && b == c ? std::optional(a) : std::nullopt)) {
    app.edit([&](State& state) { state.npu.types = {*all, *all, *all}; });
  }
  const Box row = column.take(control_height, 2);
  const Workload& gemm = any_gemm();
  constexpr std::array members{&MatmulTypes::a, &MatmulTypes::b, &MatmulTypes::c};
  for (TensorId tensor = 0; tensor < members.size(); ++tensor) {
    Box box = cell(row, tensor, members.size(), 4);
    tensor_chip(ui, box, gemm, tensor);
    box = {box.x - 2, box.y, box.width + 2, box.height};
    const std::string id = "npu.type." + gemm.tensors[tensor].name;
    if (const auto one = type_list(ui, box, npu.chip, id, npu.types.*members.at(tensor))) {
      app.edit([&](State& state) { state.npu.types.*members.at(tensor) = *one; });
    }
  }
}

void matmul_plan_panel(Ui& ui, Column& column, App& app) {
  const NpuState& npu = app.state().npu;
  const GemmShape shape = gemm_shape(npu.workload);
  const auto& last = matmul_answer(app).last;
  const MatmulPlan plan =
      npu.plan.value_or(nearest_plan(npu.chip, shape, last ? last->result.best.score.plan : MatmulPlan{}));
  const Box aside = heading(ui, column, "npu.plan");
  // In a lesson, one press would solve a challenge.
  const bool in_lesson = app.state().page == "lessons";
  if (const auto pressed =
          in_lesson ? std::nullopt
                    : two_way(ui, aside, "npu.plan.best", "npu.plan.hand", npu.plan.has_value(), hinted_choice)) {
    app.edit([&](State& state) { state.npu.plan = *pressed ? std::optional(plan) : std::nullopt; });
  }
  const auto row = [&](const std::string& name, Count MatmulPlan::* member, std::vector<Count> stops) {
    const auto set = [&](State& state, Count value) {
      MatmulPlan next = plan;
      next.*member = value;
      score_plan(npu.chip, npu.types, shape, next);  // refuses what is no plan, and names the nearest
      state.npu.plan = next;
    };
    const std::string id = "npu." + name;
    labelled_slider(ui, column, app, {id, name, plan.*member, std::move(stops), set, ui.text(id)}, 54);
  };
  row("tm", &MatmulPlan::tm, tile_stops(npu.chip.fractal, shape.m, 64));
  row("tn", &MatmulPlan::tn, tile_stops(npu.chip.fractal, shape.n, 64));
  row("tk", &MatmulPlan::tk, tile_stops(npu.chip.fractal, shape.k, 128));
  row("split_k", &MatmulPlan::split_k, split_stops(npu.chip, shape));
  say(ui, column, "npu.plan.key");
}

}  // namespace loopnest::inline ui
