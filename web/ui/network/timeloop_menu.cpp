// A layer's button for saving it as Timeloop's files.
#include "api/codec/file.hpp"
#include "report/labels.hpp"
#include "report/one_side.hpp"
#include "ui/network/panels.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float menu_width = 300;
constexpr const char* search_id = "network.timeloop.one_side";

struct TimeloopFile {
  const char* id;
  const char* ending;
  std::string ExportResult::* text;
};

constexpr TimeloopFile problem_file{"network.timeloop.problem", ".problem.yaml", &ExportResult::problem};
constexpr TimeloopFile arch_file{"network.timeloop.architecture", ".arch.yaml", &ExportResult::architecture};
constexpr TimeloopFile mapping_file{"network.timeloop.mapping", ".map.yaml", &ExportResult::mapping};

void file_item(Ui& ui, Column& column, App& app, const ExportRequest& request, const TimeloopFile& file,
               std::vector<std::string> notes = {}) {
  const std::string id = file.id;
  const Answer<ExportRequest>& answer = app.answers().ask(id, request, Priority::headline);
  const bool ready = answer.current && !answer.error;
  if (list_item(ui, column, hinted_choice(ui, id).disabled_if(!ready))) {
    app.host().save_file("loopnest-" + file_stem(request.name) + file.ending, answer.last->result.*file.text);
    ui.close_popup();
  }
  if (answer.error) notes.push_back(ui.text(*answer.error));
  if (ready && &file == &mapping_file) {
    for (const Message& warning : answer.last->result.warnings) notes.push_back(ui.text(warning));
  }
  if (notes.empty()) return;
  Column inside{column.x + 12, column.y, column.width - 24};
  paragraph(ui, inside, id + ".note", joined(notes, "\n"), answer.error ? Tone::danger : Tone::warning);
  column.y = inside.y + 6;
}

void unmapped_items(Ui& ui, Column& column, App& app, const ExportRequest& request,
                    std::vector<std::string> notes = {}) {
  file_item(ui, column, app, request, problem_file);
  file_item(ui, column, app, request, arch_file, std::move(notes));
}

// The other two files follow the mapping's padding and bypass, unless Timeloop cannot express it.
void file_items(Ui& ui, Column& column, App& app, const ExportRequest& request, std::vector<std::string> notes = {}) {
  ExportRequest problem = request;
  if (app.answers().ask(mapping_file.id, request, Priority::headline).error) problem.mapping.reset();
  unmapped_items(ui, column, app, problem);
  file_item(ui, column, app, request, mapping_file, std::move(notes));
}

void mapped_items(Ui& ui, Column& column, App& app, ExportRequest request, const Evaluation& best,
                  const NetworkRequest& network) {
  const Dataflow dataflow = layer_dataflow(network.dataflow, request.workload, request.arch);
  const std::optional<SearchRequest> again = one_side_search(
      {request.workload, request.arch, dataflow, layer_options(network.options, request.workload)}, best);
  request.mapping = best.mapping;
  if (!again) return file_items(ui, column, app, request);
  const SearchAnswer& answer = app.answers().ask(search_id, *again, Priority::headline);
  if (answer.current && !answer.pending && !answer.error) {
    request.mapping = answer.last->result.best.mapping;
    return file_items(ui, column, app, request, {ui.text(one_side_note(answer.last->result.best, best))});
  }
  for (const std::string id : {problem_file.id, arch_file.id, mapping_file.id}) {
    list_item(ui, column,
              {id, ui.text(id), false, answer.error ? ui.text(*answer.error) : ui.text(id + ".hint"), true});
  }
}

}  // namespace

void timeloop_menu(Ui& ui, const Box& box, App& app, const SolvedNetwork& solved, std::size_t layer) {
  const Layer entry = solved.request.layer(layer);
  const std::string id = "network.timeloop." + std::to_string(layer + 1);
  const std::string label = ui.text("network.timeloop", {{"layer", layer_label(entry.name)}});
  const auto dots = [&](Colour ink, Colour /*ground*/) {
    for (const float offset : {-4.5F, 0.0F, 4.5F}) ui.draw.dot({centre(box).x + offset, centre(box).y}, 1.3F, ink);
  };
  if (icon_button(ui, box, {id, label, ui.popup_open(id)}, dots)) {
    ui.toggle_popup(id);
    // A download of the writer that failed is tried again.
    for (const char* const slot : {problem_file.id, arch_file.id, mapping_file.id, search_id})
      app.answers().forget(slot);
  }
  ui.popup(id, label, {right(box) - menu_width, box.y, 0, box.height}, menu_width, [&](Column& column) {
    ExportRequest request{entry.name, entry.workload, solved.request.arch};
    const Evaluation* const best = best_of(solved, layer);
    if (best == nullptr) return unmapped_items(ui, column, app, request);
    if (solved.result.layer(layer).slice) {
      return unmapped_items(ui, column, app, request, {ui.text("network.timeloop.fused")});
    }
    mapped_items(ui, column, app, std::move(request), *best, solved.request);
  });
}

}  // namespace loopnest::inline ui
