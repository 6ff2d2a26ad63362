// A problem to solve by hand. Nothing here asks for a search, so the page does not know the optimum.
#include <vector>

#include "model/chips/ports.hpp"
#include "ui/page.hpp"
#include "ui/parts/constraints.hpp"

namespace loopnest::inline ui {
namespace {

using Lines = std::vector<std::string>;

void titled_card(Ui& ui, Column& column, const std::string& id, const Ui::Body& body) {
  ui.group({.id = id, .label = ui.text(id), .box = {column.x, column.y, column.width, ui.recalled(id)}}, [&] {
    on_card(ui, column, id, [&](Column& inside) {
      heading(ui, inside, id, ui.text(id));
      body(inside);
      inside.y += 3;
    });
  });
}

void bullets(Ui& ui, Column& column, const std::string& id, const Lines& lines) {
  column.y += 10;
  say(ui, column, id, {}, Tone::muted, font::small_strong);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    bullet(ui, column, id + "." + std::to_string(i), lines[i], ui.theme.muted, font::body);
  }
}

std::string systolic_line(const Ui& ui, const Workload& workload, const Arch& arch) {
  const SystolicArray array = *systolic_array(arch, workload);
  return ui.text("homework.systolic", {{"tensor", workload.tensors[array.stays].name},
                                       {"down", workload.tensors[array.down_rows].name},
                                       {"along", workload.tensors[array.along_cols].name}});
}

void add_level_lines(Lines& lines, const Ui& ui, const Workload& workload, const Arch& arch, LevelId id) {
  const Level& level = arch.levels[id];
  const LevelConstraints wiring = wiring_for(arch, id, workload);
  Lines kept;
  for (TensorId tensor = 0; tensor < workload.tensors.size(); ++tensor) {
    if (keeps(level, workload, tensor)) kept.push_back(workload.tensors[tensor].name);
  }
  const MessageArgs args{{"level", level.name},
                         {"size", bytes_text(level.bytes.value_or(0))},
                         {"pj", plain(access_pj(arch, level))},
                         {"write", plain(write_pj(arch, level))},
                         {"constraints", constraints_text(ui, {{level.name, wiring}})},
                         {"tensors", joined(kept)},
                         {"rows", level.rows},
                         {"cols", level.cols}};
  lines.push_back(ui.text(level.bytes ? "homework.level" : "homework.level.unlimited", args));
  if (level.write_pj) lines.push_back(ui.text("homework.write", args));
  if (level.compressed) lines.push_back(ui.text("homework.compressed", args));
  if (level.slides) lines.push_back(ui.text("homework.slides", args));
  if (level.double_buffered) lines.push_back(ui.text("homework.double", args));
  if (kept.size() < workload.tensors.size()) {
    lines.push_back(ui.text(kept.empty() ? "homework.keeps.none" : "homework.keeps", args));
  }
  for (const Port& port : ports) {
    if (const std::optional<double>& rate = level.*port.words_per_cycle)
      lines.push_back(ui.text("homework." + std::string(port.field), {{"level", level.name}, {"rate", plain(*rate)}}));
  }
  if (level.has_array()) lines.push_back(ui.text("homework.array", args));
  if (level.systolic) lines.push_back(systolic_line(ui, workload, arch));
  if (!wiring.empty()) lines.push_back(ui.text("editor.wiring", args));
}

Lines machine_lines(const Ui& ui, const Workload& workload, const Arch& arch) {
  Lines lines;
  for (LevelId id = 0; id < arch.levels.size(); ++id) add_level_lines(lines, ui, workload, arch, id);
  lines.push_back(ui.text("homework.word",
                          {{"bytes", arch.word_bytes}, {"mac", plain(mac_pj(arch))}, {"hop", plain(hop_pj(arch))}}));
  if (arch.zeros != Zeros::compute)
    lines.push_back(ui.text("homework.zeros." + std::string(name_of(arch.zeros, zeros_names))));
  if (arch.clock_mhz) {
    lines.push_back(ui.text(arch.static_mw ? "homework.static" : "homework.clock",
                            {{"mhz", plain(*arch.clock_mhz)}, {"power", power_text(arch.static_mw.value_or(0))}}));
  }
  return lines;
}

// Empty if every element is a word, and none is zero.
Lines element_lines(const Ui& ui, const Workload& workload, const Arch& arch) {
  if (!has_widths(workload, arch) && effectual_share(workload) == 1) return {};
  Lines lines;
  for (TensorId tensor = 0; tensor < workload.tensors.size(); ++tensor) {
    const char* const input = density(workload, tensor) < 1 ? "homework.bits.sparse" : "homework.bits";
    lines.push_back(ui.text(tensor == workload.output() ? "homework.bits.output" : input,
                            {{"tensor", workload.tensors[tensor].name},
                             {"bits", element_bits(workload, arch, tensor)},
                             {"sums", sum_bits(workload, arch)},
                             {"density", plain(density(workload, tensor))},
                             {"level", arch.levels.front().name}}));
  }
  lines.push_back(ui.text("homework.widths"));
  return lines;
}

Lines rule_lines(const Ui& ui, const SearchRequest& request) {
  const auto& [workload, arch, dataflow, options] = request;
  Lines lines{ui.text("homework.fit")};
  const std::vector<Unrolling> unrollings = unrollings_by_level(dataflow, arch);
  const Mapping start = first_mapping(request);
  for (LevelId id = 0; id < arch.levels.size(); ++id) {
    if (!arch.levels[id].has_array()) continue;
    const LevelMapping array{.rows = start[id].rows, .cols = start[id].cols};
    const MessageArgs args{{"level", arch.levels[id].name},
                           {"dataflow", unrolling_text(unrollings[id], workload)},
                           {"array", mapping_text({array}, workload, {.levels = {arch.levels[id]}})}};
    const char* const rule = options.fill == Fill::best ? "homework.dataflow" : "homework.fixed";
    lines.push_back(ui.text(unrollings[id].any ? "homework.any" : rule, args));
  }
  if (!options.constraints.empty()) {
    lines.push_back(ui.text("homework.locks", {{"constraints", constraints_text(ui, options.constraints)}}));
  }
  if (options.bypass) {
    lines.push_back(
        ui.text("homework.bypass", {{"level", arch.levels.back().name}, {"tensor", workload.tensors[0].name}}));
  }
  if (options.one_side) lines.push_back(ui.text("homework.one_side"));
  Lines padded;
  for (const auto& [name, size] : workload.dims) {
    if (may_pad(size, options.padding)) padded.push_back(name);
  }
  const char* const padding = padded.size() < workload.dims.size() ? "homework.padding.some" : "homework.padding";
  lines.push_back(ui.text(padded.empty() ? "homework.no_padding" : padding, {{"dims", joined(padded)}}));
  if (options.max_rf_factor) {
    lines.push_back(ui.text("homework.cap", {{"level", arch.levels.back().name}, {"max", *options.max_rf_factor}}));
  }
  return lines;
}

void problem_card(Ui& ui, Column& column, const SearchRequest& request) {
  titled_card(ui, column, "homework", [&](Column& inside) {
    say(ui, inside, "homework.task", {{"objective", objective_noun(ui, request.options.objective)}}, Tone::plain,
        font::body);
    inside.y += 8;
    paragraph(ui, inside, "homework.statement", statement(request.workload), Tone::plain, font::code);
    paragraph(ui, inside, "homework.sizes", equations(request.workload.dims), Tone::plain, font::code);
    if (const Lines data = element_lines(ui, request.workload, request.arch); !data.empty())
      bullets(ui, inside, "homework.data", data);
    bullets(ui, inside, "homework.machine", machine_lines(ui, request.workload, request.arch));
    bullets(ui, inside, "homework.rules", rule_lines(ui, request));
  });
}

void answer_card(Ui& ui, Column& column, App& app) {
  const SearchRequest& request = app.state().request;
  const Draft& draft = app.draft();
  const std::string line = mapping_text(draft.evaluation.mapping, request.workload, request.arch);
  // The button says "Copied" for as long as the clipboard holds this very answer.
  const auto mark = static_cast<float>(1 + std::hash<std::string>{}(line) % 1'000'000);
  titled_card(ui, column, "answer", [&](Column& inside) {
    paragraph(ui, inside, "answer.line", line, Tone::plain, font::code);
    inside.y += 6;
    const bool legal = draft.faults.empty();
    paragraph(ui, inside, "answer.note", ui.text(legal ? "answer.note" : "answer.illegal"),
              legal ? Tone::muted : Tone::warning);
    inside.y += 10;
    Box row = inside.take(34);
    const std::string label = ui.text(ui.recalled("answer.copied") == mark ? "answer.copied" : "answer.copy");
    if (primary_button(ui, cut_left(row, std::min(row.width, 180.0F)), {"answer.copy", label})) {
      app.host().copy_text(line);
      ui.remember("answer.copied", mark);
    }
  });
}

}  // namespace

void homework_page(Ui& ui, const Box& box, App& app) {
  ui.scroll_area("homework.page", box, [&](Column& area) {
    const float margin = area.width < stacking_width ? 10 : 16;
    const float width = std::min(area.width - 2 * margin, 1400.0F);
    Column work{area.x + std::floor((area.width - width) / 2), area.y + margin, width};
    edit_notice(ui, work, app);
    Column side = work;
    const bool beside = width >= 760;
    if (beside) {
      side.width = std::min(380.0F, std::floor(width * 0.36F));
      work.x += side.width + 12;
      work.width -= side.width + 12;
    }
    problem_card(ui, beside ? side : work, app.state().request);
    // Where the chart has no room beside the builder, it must not come between the work and handing it in.
    const bool roomy = work.width >= 820;
    chosen_panels(ui, work, app, roomy ? Lines{"builder", "energy"} : Lines{"builder"});
    work.y += 12;
    answer_card(ui, work, app);
    if (!roomy) chosen_panels(ui, work, app, {"energy"});
    work.y += roomy ? 0 : 12;
    area.y = std::max(work.y, side.y);
  });
}

}  // namespace loopnest::inline ui
