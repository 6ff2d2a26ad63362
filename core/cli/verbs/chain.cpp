// `loopnest chain`: statements that feed each other, unfused and fused.
#include "api/codec/chain.hpp"

#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/tables/report.hpp"
#include "cli/verbs.hpp"
#include "study/fusion/examples.hpp"

namespace loopnest::inline cli {
namespace {

// "2: M=32,N=8,Q,O" is two steps, their shared loops, and their resident tensors.
Json own_group_json(const std::string& typed) {
  const std::string text = ascii_punctuation(typed);
  const std::vector<std::string_view> sides = split(text, ':');
  if (sides.size() > 2 || !whole_number(trimmed(sides[0]))) {
    fail("own_syntax",
         "--own takes a number of steps, then any shared loops and resident tensors, such as '2: M=32,N=8,Q,O'; "
         "\"{text}\" is not that",
         {{"text", excerpt(typed)}});
  }
  Json shared = Json::array();
  Json resident = Json::array();
  for (const std::string_view part : sides.size() == 2 ? split(sides[1], ',') : std::vector<std::string_view>()) {
    if (part.find('=') != std::string_view::npos) {
      auto [dim, bound] = name_and_number(part, "--own");
      shared.push(Json::array().push(dim).push(std::move(bound)));
    } else if (!trimmed(part).empty()) {
      resident.push(trimmed(part));
    }
  }
  return Json::object()
      .set("steps", number(sides[0]))
      .set("shared", std::move(shared))
      .set("resident", std::move(resident));
}

bool is_statement(const std::string& argument) { return argument.find('[') != std::string::npos; }

ChainRecipe recipe_of(const Flags& flags) {
  const bool named = flags.sources.size() == 1 && !is_statement(flags.sources[0]);
  if (!named && !flags.dims) fail("chain_needs_dims", "Give the statements' sizes with --dims, such as M=512,N=64");
  ChainRecipe recipe = named ? chain_example(flags.sources[0]).recipe : ChainRecipe{flags.sources};
  if (!flags.dims) return recipe;
  const Json typed = Json::object().set("--dims", named_sizes(*flags.dims, "--dims"));
  for (const auto& [name, size] : Field(typed)["--dims"].members(max_steps * max_dims)) {
    const std::size_t place = index_of(recipe.dims, upper(name), &Dimension::name);
    recipe.dims.resize(std::max(recipe.dims.size(), place + 1));
    recipe.dims[place] = {upper(name), size.whole(1, max_size)};
  }
  return recipe;
}

ChainRequest setting_of(const Flags& flags) {
  return {
      .elements = elements_of(flags), .arch = arch_of(flags), .dataflow = flags.dataflow, .options = options_of(flags)};
}

ChainRequest chain_request(const Flags& flags) {
  ChainRequest request = setting_of(flags);
  const std::string& source = flags.sources[0];
  if (flags.sources.size() > 1 || is_statement(source) || !names_file(source)) {
    request.recipe = recipe_of(flags);
  } else if (flags.dims || request != setting_of({})) {
    fail("chain_file_with_flags", "{file} settles the sizes, the machine and the search; change them there",
         {{"file", file_name(source)}});
  } else {
    request = naming_source(source, [&] {
      const Json document = first_request(read_text(source), flags.read_state);
      return decode_chain_request(Field(document));
    });
  }
  if (flags.own.empty()) return request;
  request.own.clear();
  const Json json = encode(request).set("own", Json::array(flags.own, own_group_json));
  return decode_chain_request(Field(json));
}

}  // namespace

void chain_verb(const Flags& flags) {
  const ChainRequest request = chain_request(flags);
  answer(flags, request, chain_heading(request), {}, [](const ChainRequest& asked) { return solve<ChainJob>(asked); });
}

}  // namespace loopnest::inline cli
