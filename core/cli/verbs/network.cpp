// The verbs that take a network: network, sweep, tune, traffic and export.

#include "api/codec/file.hpp"
#include "api/codec/study.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/tables/report.hpp"
#include "cli/verbs.hpp"
#include "report/one_side.hpp"
#include "search/search.hpp"
#include "search/space.hpp"
#include "study/layers.hpp"
#include "study/sweep.hpp"
#include "study/traffic.hpp"
#include "study/tune.hpp"

namespace loopnest::inline cli {
namespace {

// What the flags ask about, with what only a network has.
struct Subject {
  Study study;
  std::string title;
  std::vector<Message> warnings;
};

// In a request a layer's own bits and density win, but the flags are meant to replace those of a file.
Network with_typed_elements(const Network& network, const Elements& typed) {
  std::vector<Layer> layers = network.layers();
  for (Layer& layer : layers) {
    if (layer.workload.elements != Elements{}) layer.workload = overridden(std::move(layer.workload), typed);
  }
  return Network(std::move(layers), network.built_in());
}

Subject subject_of(const Flags& flags) {
  Subject subject{.study = {.arch = arch_of(flags),
                            .dataflow = flags.dataflow,
                            .options = options_of(flags),
                            .im2col = flags.im2col,
                            .fuse = flags.fuse}};
  if (flags.sources.empty()) {
    if (!flags.names_workload()) {
      fail("work_needed", "Say what to compute: a network's name or file, or --gemm, --conv, --einsum or --example");
    }
    const Workload workload = workload_of(flags);
    Study& study = subject.study;
    if (stationary_named(flags.dataflow) != Stationary::none && !flags.im2col)
      study.dataflow = dataflow_text(typed_dataflow(flags.dataflow, workload, study.arch), workload);
    study.work = workload;
    return subject;
  }
  OpenedNetwork opened = network_of(flags);
  subject.study.elements = elements_of(flags);
  subject.study.work = with_typed_elements(opened.network, subject.study.elements);
  subject.title = std::move(opened.title);
  subject.warnings = std::move(opened.warnings);
  return subject;
}

std::vector<SweepAxis> axes_of(const Flags& flags, const Arch& arch) {
  std::vector<SweepAxis> axes;
  std::vector<std::string> names;
  for (const std::string& text : flags.vary) {
    const std::vector<std::string_view> sides = split(text, '=');
    if (sides.size() != 2) {
      fail("vary_needs_values", "--vary takes LEVEL.KNOB=LIST, such as RF.bytes=16,32,64, and \"{text}\" is not that",
           {{"text", excerpt(text)}});
    }
    std::string name(trimmed(sides[0]));
    const auto array = std::ranges::find_if(arch.levels.rbegin(), arch.levels.rend(), &Level::has_array);
    if (lower(name) == "array" && array != arch.levels.rend()) name = array->name + ".shape";
    if (contains(names, name)) {
      fail("vary_repeated", "--vary names {name} twice; give its values in one list", {{"name", name}});
    }
    names.push_back(name);
    SweepAxis& axis = axes.emplace_back(axis_named(name, "vary." + name));
    axis.values = values_of(sides[1], "--vary " + name, axis.knob);
  }
  return read_as("vary", encode(axes), decode_vary);  // for the decoder's checks
}

template <typename CoreJob>
void answer_study(const auto& request, const Subject& subject, const Flags& flags) {
  answer(flags, request, study_heading(request.study, subject.title), subject.warnings,
         [&](const auto& asked) { return solve<CoreJob>(asked, flags.threads); });
}

// The best that Timeloop can express, with a note if there is a better one.
Mapping mapping_to_export(const SearchRequest& request, std::vector<Message>& notes) {
  const Evaluation best = solve<SearchJob>(request).best;
  const std::optional<SearchRequest> again = one_side_search(request, best);
  if (!again) return best.mapping;
  const Evaluation next = solve<SearchJob>(*again).best;
  notes.push_back(one_side_note(next, best));
  return next.mapping;
}

const Layer& chosen_layer(const Network& network, const Flag& choice) {
  const std::vector<Layer>& layers = network.layers();
  if (!choice && layers.size() == 1) return layers.front();
  if (choice) {
    const auto named = [&](const Layer& layer) { return same_name(layer.name, *choice); };
    if (std::ranges::count_if(layers, named) == 1) return *first_where(layers, named);
    const Count place = whole_number(*choice).value_or(0);
    if (place >= 1 && place <= std::ssize(layers)) return layers[static_cast<std::size_t>(place - 1)];
  }
  fail("layer_needed",
       "Choose one layer with --layer: a number from 1 to {layers}, or a name that no other layer has, "
       "as 'loopnest network' shows them",
       {{"layers", static_cast<Count>(layers.size())}});
}

}  // namespace

void network_verb(const Flags& flags) {
  const auto [study, title, warnings] = subject_of(flags);
  const NetworkRequest request{.network = std::get<Network>(study.work),
                               .arch = study.arch,
                               .dataflow = study.dataflow,
                               .options = study.options,
                               .elements = study.elements,
                               .im2col = study.im2col,
                               .fuse = study.fuse};
  NetworkRequest free_request = request;
  free_request.dataflow = "any";
  if (flags.print_request) {
    print_json(encode(request));
    if (flags.compare) print_json(encode(free_request));
    return print_notes(std::cerr, warnings);
  }
  NetworkResult result = solve<NetworkJob>(request, flags.threads);
  put_first(result.warnings, warnings);
  std::optional<NetworkResult> free;
  if (flags.compare) free = solve<NetworkJob>(free_request, flags.threads);
  if (flags.json) {
    std::cout << result_text(result, request) << '\n';
    if (free) std::cout << result_text(*free, free_request) << '\n';
  } else if (flags.csv) {
    print_csv(network_data(result, request, free ? &*free : nullptr));
    print_notes(std::cerr, result.warnings);
  } else {
    const std::vector<Message> later = print_heading(std::cout, study_heading(study, title), result.warnings);
    print_network(std::cout, result, request, free);
    print_notes(std::cout, later);
  }
}

void sweep_verb(const Flags& flags) {
  const Subject subject = subject_of(flags);
  answer_study<SweepJob>(SweepRequest{subject.study, axes_of(flags, subject.study.arch)}, subject, flags);
}

void tune_verb(const Flags& flags) {
  const Subject subject = subject_of(flags);
  TuneRequest request{.study = subject.study,
                      .rf_bytes = list_of(flags.rf_bytes, "--rf-bytes", Knob::bytes),
                      .sram_bytes = list_of(flags.sram_bytes, "--sram-bytes", Knob::bytes)};
  if (flags.max_on_chip_bytes) request.max_on_chip_bytes = parse_bytes(*flags.max_on_chip_bytes, "--max-on-chip-bytes");
  if (flags.rf_levels) request.rf_levels = list_of(flags.rf_levels, "--rf-levels");
  const Json json = encode(request);  // for the decoder's checks
  answer_study<TuneJob>(decode_tune_request(Field(json)), subject, flags);
}

void traffic_verb(const Flags& flags) {
  const Subject subject = subject_of(flags);
  const Json json = encode(TrafficRequest{subject.study, list_of(flags.bytes, "--bytes", Knob::bytes)});
  answer_study<TrafficJob>(decode_traffic_request(Field(json)), subject, flags);
}

void export_verb(const Flags& flags) {
  auto [study, title, warnings] = subject_of(flags);
  Layer layer = flags.sources.empty() ? Layer{flags.example.value_or("layer"), std::get<Workload>(study.work)}
                                      : chosen_layer(std::get<Network>(study.work), flags.layer);
  LayerNames names;
  names.add(layer.workload);
  layer.workload = as_run(layer.workload, study.elements, study.im2col);
  names.add(layer.workload);
  names.check(study.elements);
  validate(study.arch, layer.workload);
  ExportRequest request{.name = layer.name, .workload = layer.workload, .arch = study.arch};
  if (!flags.mapping.empty()) {
    request.mapping = parse_mapping(flags.mapping, layer.workload, study.arch);
  } else if (flags.only != "problem" || paddable(layer.workload, study.options.padding) != 0) {
    // The problem has the sizes that the mapping pads it to, also when the two are asked for apart.
    const Dataflow dataflow = layer_dataflow(study.dataflow, layer.workload, study.arch);
    request.mapping = mapping_to_export({layer.workload, study.arch, dataflow, study.options}, warnings);
  }
  if (flags.print_request) return print_json(encode(request));
  ExportResult result = export_timeloop(request);
  put_first(result.warnings, warnings);
  if (flags.json) return print_json(encode(result));
  if (!flags.only || flags.only == "problem") std::cout << result.problem;
  if (!flags.only || flags.only == "architecture") std::cout << result.architecture;
  if (!flags.only || flags.only == "mapping") std::cout << result.mapping;
  print_notes(std::cerr, result.warnings);
}

}  // namespace loopnest::inline cli
