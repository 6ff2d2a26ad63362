#include "cli/flags.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "api/run.hpp"
#include "cli/request_reader.hpp"
#include "model/names.hpp"
#include "model/presets.hpp"

namespace loopnest {
namespace {

// "2" or "2x1".
Json height_width(const std::string& text) {
  const std::vector<std::string> sides = factors(text);
  return sides.size() == 1 ? number(sides[0]) : Json::array(sides, number);
}

std::pair<std::string, Json> name_and_number(std::string_view text, const std::string& flag) {
  const std::vector<std::string_view> sides = split(text, '=');
  if (sides.size() != 2) {
    fail("flag_needs_names", "{flag} takes NAME=NUMBER, and \"{text}\" is not that",
         {{"flag", flag}, {"text", std::string(text)}});
  }
  return {std::string(trimmed(sides[0])), number(sides[1])};
}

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
  if (!flags.conv) fail("workload_needed", "Say what to compute, with --gemm, --conv, --einsum or --example");
  Json conv = Json::object().set("kind", "conv");
  conv.set("dims", sizes(*flags.conv, flags.input ? "NKCRS" : "NKCPQRS", "--conv"));
  if (flags.stride) conv.set("stride", height_width(*flags.stride));
  if (flags.dilation) conv.set("dilation", height_width(*flags.dilation));
  if (flags.input) conv.set("input", height_width(*flags.input));
  if (flags.input_padding) conv.set("padding", height_width(*flags.input_padding));
  return conv;
}

// A preset's name, or a file that holds a machine, a request or a saved state.
Arch named_arch(const std::string& name) {
  const bool preset = std::ranges::count(arch_presets(), lower(name), &ArchPreset::name) > 0;
  if (preset || (name.find_first_of("./") == std::string::npos && !std::ifstream(name))) return arch_preset(name);
  std::ifstream file = open_file(name);
  const RequestText text = RequestReader(file).next().value();
  Json document = parse_json(text.text, text.line);
  const Field request = request_in(Field(document));
  if (const auto arch = request.find("arch")) return decode_arch(*arch);
  if (request.find("workload")) return arch_preset(default_arch);
  const Json wrapped = Json::object().set("arch", std::move(document));
  return decode_arch(Field(wrapped)["arch"]);
}

// The innermost level that suits a flag.
Level& level_for(Arch& arch, const std::string& flag, auto suits) {
  const auto found = std::ranges::find_if(arch.levels.rbegin(), arch.levels.rend(), suits);
  if (found != arch.levels.rend()) return *found;
  fail("flag_has_no_level", "{flag} suits no level of this machine, which has {levels}",
       {{"flag", flag}, {"levels", name_list(arch.levels)}});
}

template <typename Request>
Request problem_of(const Flags& flags) {
  Request request{.workload = workload_of(flags), .arch = arch_of(flags)};
  validate(request.arch, request.workload);
  return request;
}

}  // namespace

std::vector<std::string> factors(std::string text) {
  constexpr std::string_view times_sign = "×";
  for (std::size_t at = 0; (at = text.find(times_sign)) != std::string::npos;) text.replace(at, times_sign.size(), "x");
  std::ranges::replace_if(text, [](char c) { return c == 'X' || c == '*' || c == ','; }, 'x');
  const std::vector<std::string_view> parts = split(text, 'x');
  return {parts.begin(), parts.end()};
}

Json named_sizes(const std::string& text, const std::string& flag) {
  Json sizes = Json::object();
  for (const std::string_view part : split(text, ',')) {
    auto [name, size] = name_and_number(part, flag);
    sizes.set(name, std::move(size));
  }
  return sizes;
}

std::vector<Count> list_of(const Flag& typed, const std::string& flag,
                           Count (*read)(std::string_view, const std::string&)) {
  std::vector<Count> values;
  if (!typed) return values;
  const std::string text = ascii_punctuation(*typed);
  for (const std::string_view item : split(text, ',')) {
    const std::size_t dots = item.find("..");
    const Count first = read(item.substr(0, dots), flag);
    const Count last = dots == std::string_view::npos ? first : read(item.substr(dots + 2), flag);
    if (last < first) {
      fail("range_falls", "{flag}: {range} falls; put the smaller end first",
           {{"flag", flag}, {"range", excerpt(item)}});
    }
    for (Count value = first; value > 0 && value < last; value = saturating_product(value, 2)) values.push_back(value);
    values.push_back(last);
  }
  return values;
}

OpenedNetwork network_of(const Flags& flags) {
  TypedPass typed{
      .batch = flags.batch.has_value(), .tokens = flags.tokens.has_value(), .phase = flags.phase.has_value()};
  if (flags.batch) typed.pass.batch = size_of(*flags.batch, "--batch");
  if (flags.tokens) typed.pass.tokens = size_of(*flags.tokens, "--tokens");
  if (flags.phase) typed.pass.phase = phase_named(*flags.phase, "--phase");
  return open_network(flags.sources, typed);
}

Json number(std::string_view typed) {
  const std::string_view text = trimmed(typed);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return text;
  return value == std::floor(value) && std::abs(value) <= 0x1p53 ? Json(static_cast<Count>(value)) : Json(value);
}

Count size_of(std::string_view typed, const std::string& flag) {
  const Json value = Json::object().set(flag, number(typed));
  return Field(value)[flag].whole(1, max_size);
}

HeightWidth sides_of(const std::string& typed, const std::string& flag) {
  const Json value = Json::object().set(flag, height_width(typed));
  return decode_pair(Field(value)[flag], 1, max_size);
}

Workload workload_of(const Flags& flags) {
  const Json request = Json::object().set("workload", workload_json(flags));
  return decode_workload(Field(request)["workload"]);
}

Arch arch_of(const Flags& flags) {
  Arch arch = named_arch(flags.arch);
  const auto resize = [&](const Flag& size, const std::string& flag, MemoryKind kind) {
    if (!size) return;
    level_for(arch, flag, [&](const Level& level) { return level.kind == kind; }).bytes = parse_bytes(*size, flag);
  };
  resize(flags.rf, "--rf", MemoryKind::rf);
  resize(flags.gb, "--gb", MemoryKind::sram);
  if (flags.array) {
    const HeightWidth sides = sides_of(*flags.array, "--array");
    Level& level = level_for(arch, "--array", &Level::has_array);
    level.rows = sides[0];
    level.cols = sides[1];
  }
  for (const std::string& text : flags.bandwidths) {
    auto [name, rate] = name_and_number(text, "--bandwidth");
    const Json typed = Json::object().set("--bandwidth", std::move(rate));
    const auto named = [&](const Level& level) { return upper(level.name) == upper(name); };
    level_for(arch, "--bandwidth " + text, named).words_per_cycle = Field(typed)["--bandwidth"].number();
  }
  return arch;
}

SearchOptions options_of(const Flags& flags) {
  Json options = Json::object().set("padding", flags.padding).set("distribution", flags.distribution);
  if (flags.objective) options.set("objective", *flags.objective);
  if (flags.fill) options.set("fill", *flags.fill);
  if (flags.max_rf_factor) options.set("max_rf_factor", number(*flags.max_rf_factor));
  if (flags.budget) options.set("budget", number(*flags.budget));
  const Json request = Json::object().set("search", std::move(options));
  return decode_options(Field(request)["search"]);
}

SearchRequest search_request(const Flags& flags) {
  auto request = problem_of<SearchRequest>(flags);
  request.dataflow = parse_dataflow(flags.dataflow, request.workload);
  request.options = options_of(flags);
  return request;
}

CompareRequest compare_request(const Flags& flags) {
  auto request = problem_of<CompareRequest>(flags);
  for (const std::string& text : flags.dataflows) request.dataflows.push_back(parse_dataflow(text, request.workload));
  request.options = options_of(flags);
  return request;
}

EvaluateRequest evaluate_request(const Flags& flags) {
  auto request = problem_of<EvaluateRequest>(flags);
  request.mapping = parse_mapping(flags.mapping, request.workload, request.arch);
  return request;
}

}  // namespace loopnest
