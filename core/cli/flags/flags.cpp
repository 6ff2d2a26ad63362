#include "cli/flags/flags.hpp"

#include "study/layers.hpp"

namespace loopnest::inline cli {
namespace {

// Named sizes, or "256x512x512" in the order of `letters`, with G before them if there is one more.
Json sizes(const std::string& text, std::string letters, const std::string& flag) {
  if (text.find('=') != std::string::npos) return named_sizes(text, flag);
  const std::vector<std::string> parts = factors(text);
  if (parts.size() == letters.size() + 1) letters.insert(0, "G");
  if (parts.size() != letters.size()) {
    std::string form(1, letters[0]);
    for (const char letter : letters.substr(1)) form += {'x', letter};
    fail("flag_needs_sizes", "{flag} takes {form}, or sizes by name such as K=64,N=8; \"{text}\" is neither",
         {{"flag", flag}, {"form", form}, {"text", text}});
  }
  Json named = Json::object();
  for (std::size_t i = 0; i < parts.size(); ++i) named.set(letters.substr(i, 1), number(parts[i]));
  return named;
}

Json workload_json(const Flags& flags) {
  if (flags.example) return *flags.example;
  if (flags.gemm) return Json::object().set("kind", "gemm").set("dims", sizes(*flags.gemm, "MNK", "--gemm"));
  if (flags.einsum) {
    return Json::object()
        .set("kind", "einsum")
        .set("statement", *flags.einsum)
        .set("dims", named_sizes(*flags.dims, "--dims"));
  }
  if (!flags.conv) fail("workload_needed", "Say what to compute, with a file, --gemm, --conv, --einsum or --example");
  Json conv = Json::object().set("kind", "conv");
  conv.set("dims", sizes(*flags.conv, flags.input ? "NKCRS" : "NKCPQRS", "--conv"));
  if (flags.stride) conv.set("stride", height_width(*flags.stride));
  if (flags.dilation) conv.set("dilation", height_width(*flags.dilation));
  if (flags.input) conv.set("input", height_width(*flags.input));
  if (flags.input_padding) conv.set("padding", height_width(*flags.input_padding));
  return conv;
}

template <typename Request>
Request problem_of(const Flags& flags) {
  Request request{.workload = as_run(workload_of(flags), {}, flags.im2col && !flags.beside_im2col),
                  .arch = arch_of(flags)};
  validate(request.arch, request.workload);
  return request;
}

}  // namespace

OpenedNetwork network_of(const Flags& flags) {
  Pass pass;
  if (flags.batch) pass.batch = size_of(*flags.batch, "--batch");
  if (flags.tokens) pass.tokens = size_of(*flags.tokens, "--tokens");
  if (flags.phase) pass.phase = phase_named(*flags.phase, "--phase");
  return open_network(flags.sources, pass,
                      {flags.batch.has_value(), flags.tokens.has_value(), flags.phase.has_value()});
}

Dataflow typed_dataflow(const std::string& typed, const Workload& workload, const Arch& arch) {
  const Dataflow dataflow = parse_dataflow(typed, workload);
  return stationary_named(typed) == Stationary::none ? dataflow : layer_dataflow(typed, workload, arch);
}

Workload workload_of(const Flags& flags) {
  const Elements typed = elements_of(flags);
  Workload workload =
      flags.opened_layer ? *flags.opened_layer : read_as("workload", workload_json(flags), decode_workload);
  workload.elements = typed;
  if (!flags.opened_layer) return workload;
  check_elements(workload);  // or an unknown name would be passed over
  return overridden(*flags.opened_layer, typed);
}

SearchOptions options_of(const Flags& flags) {
  Json options = Json::object().set("distribution", flags.distribution).set("bypass", flags.bypass);
  if (flags.padding || flags.no_padding) options.set("padding", flags.padding);
  if (flags.slack) options.set("slack", fraction(*flags.slack));
  if (flags.objective) options.set("objective", *flags.objective);
  if (flags.fill) options.set("fill", *flags.fill);
  if (flags.max_rf_factor) options.set("max_rf_factor", number(*flags.max_rf_factor));
  if (flags.budget) options.set("budget", number(*flags.budget));
  SearchOptions decoded = read_as("search", std::move(options), decode_options);
  decoded.constraints = constraints_of(flags);
  const SearchOptions& own = flags.machine.options;
  if (!flags.objective) decoded.objective = own.objective;
  if (!flags.slack) decoded.slack = own.slack;
  if (!flags.padding && !flags.no_padding) decoded.padding = own.padding;
  decoded.bypass = decoded.bypass || own.bypass;
  return decoded;
}

SearchRequest search_request(const Flags& flags) {
  auto request = problem_of<SearchRequest>(flags);
  request.dataflow = typed_dataflow(flags.dataflow, request.workload, request.arch);
  request.options = options_of(flags);
  return request;
}

CompareRequest compare_request(const Flags& flags) {
  auto request = problem_of<CompareRequest>(flags);
  for (const std::string& text : flags.dataflows)
    request.dataflows.push_back(typed_dataflow(text, request.workload, request.arch));
  request.options = options_of(flags);
  return request;
}

EvaluateRequest evaluate_request(const Flags& flags) {
  auto request = problem_of<EvaluateRequest>(flags);
  if (!flags.mapping.empty()) {
    request.mapping = parse_mapping(flags.mapping, request.workload, request.arch);
  } else if (flags.machine.mapping && flags.opened_layer) {
    request.mapping = *flags.machine.mapping;
  } else {
    fail("mapping_needed", "Give a mapping, with --mapping or as Timeloop's file beside its architecture");
  }
  return request;
}

}  // namespace loopnest::inline cli
