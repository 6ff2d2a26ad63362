#include "app/network/files.hpp"

#include <algorithm>
#include <utility>

#include "api/codec.hpp"
#include "api/codec/file.hpp"
#include "app/app.hpp"
#include "app/navigation.hpp"

namespace loopnest::inline app {
namespace {

// Transformers notes where a model lay on its author's disk under keys such as "_name_or_path".
Json without_private_keys(const Field& value) {
  if (!value.is_object()) return value.copy();
  Json kept = Json::object();
  for (const auto& [key, member] : value.members()) {
    if (!key.starts_with('_')) kept.set(key, without_private_keys(member));
  }
  return kept;
}

std::string text_to_share(const std::string& text, FileFormat format) {
  if (format != FileFormat::huggingface) return text;
  try {
    const Json config = parse_json(text);
    return without_private_keys(Field(config)).text();
  } catch (const Error&) {
    return {};  // only the importer can read it, so it cannot be cleared of those keys
  }
}

// Throws the Error of a model that could not be outlined.
SourceFile source_of(const File& file) {
  if (!file.outlined) return {file.name, file.bytes};
  const Json outline = parse_result(file.bytes);
  return {.name = file.name, .onnx = Field(outline)["onnx"].text()};
}

// A longer outline stays out of links and saved states, which then hold the layers of one pass.
constexpr std::size_t max_shared_outline = std::size_t{512} << 10;

constexpr const char* import_slot = "import";

std::optional<std::string> base_asked_for(const Message& error) {
  if (error.code != "timeloop_base_missing") return std::nullopt;
  const std::string path = fill_in("{base}", error.args);
  return path.substr(path.find_last_of('/') + 1);
}

// The NPU page has a tab for the network. The Hardware page can show it too, so a new pass does not leave it.
void take_up(State& state, std::shared_ptr<const NetworkOrigin> origin) {
  const bool same_files = state.network.origin && state.network.origin->request.files == origin->request.files;
  if (state.page == "npu") {
    state.view.npu.vector = false;
    state.view.tab = "gemms";
  } else if (!same_files || state.page != "hardware") {
    turn_to(state, "network");
  }
  const bool cleared = same_files && !has_own_elements(state.network.network);
  set_network(state, origin->result.network);
  state.network.origin = std::move(origin);
  if (cleared) clear_own_elements(state);
  state.typed.pass.reset();
}

}  // namespace

Json encode(const NetworkOrigin& origin) {
  ImportRequest request = origin.request;
  PassUse uses = origin.result.uses;
  for (SourceFile& file : request.files) {
    file.text = uses == PassUse{} ? "" : text_to_share(file.text, origin.result.format);
    if (uses == PassUse{} || file.onnx.size() > max_shared_outline) file.onnx.clear();
    if (file.text.empty() && file.onnx.empty()) uses = {};
  }
  return Json::object()
      .set("request", encode(request))
      .set("result", encode_reading({origin.result.format, {}, uses, origin.result.warnings}));
}

std::shared_ptr<const NetworkOrigin> decode_origin(const Field& field, const Network& network) {
  field.allow({"request", "result"});
  NetworkOrigin origin{decode_import_request(field["request"]), decode_reading(field["result"])};
  origin.result.network = network;
  return origin.request.files.empty() ? nullptr : std::make_shared<const NetworkOrigin>(std::move(origin));
}

bool has_own_elements(const Network& network) {
  return std::ranges::any_of(network.layers(),
                             [](const Layer& layer) { return layer.workload.elements != Elements{}; });
}

void clear_own_elements(State& state) {
  std::vector<Layer> layers = state.network.network.layers();
  for (Layer& layer : layers) layer.workload.elements = {};
  state.network.network = Network(std::move(layers));
  if (!state.network.origin) return;
  auto origin = std::make_shared<NetworkOrigin>(*state.network.origin);
  origin->result.network = state.network.network;
  state.network.origin = std::move(origin);
}

void offer_network_files(App& app, const std::vector<File>& offered) {
  require_unlocked(app.state().view, false);
  app.network_files().reading = std::make_shared<ImportRequest>(ImportRequest{mapped(offered, source_of)});
  app.dismiss_notice();
}

void reread_network(App& app, const Pass& pass) {
  NetworkFiles& files = app.network_files();
  files.reading = std::make_shared<ImportRequest>(ImportRequest{app.state().network.origin->request.files, pass});
}

void follow_network_files(App& app) {
  NetworkFiles& files = app.network_files();
  if (!files.reading) return;
  const Answer<ImportRequest>& answer = app.answers().ask(import_slot, *files.reading, Priority::headline);
  if (answer.pending) return;

  const std::shared_ptr<ImportRequest> read = std::exchange(files.reading, nullptr);
  if (auto base = answer.error ? base_asked_for(*answer.error) : std::nullopt) {
    files.missing_base = std::move(base);
    files.waiting = read;
  } else if (answer.error && answer.error->code == "timeloop_base_alone" && files.waiting) {
    // Only the core can tell a base from another network, so new files are first read by themselves.
    files.reading = std::make_shared<ImportRequest>(*files.waiting);
    append(files.reading->files, read->files);
  } else if (answer.error) {
    app.show_notice(*answer.error);
  } else if (answer.current) {
    auto origin = std::make_shared<NetworkOrigin>(NetworkOrigin{*read, answer.last->result});
    if (!origin->result.files.empty()) origin->request.files = std::exchange(origin->result.files, {});
    app.edit([&](State& state) { take_up(state, std::move(origin)); });
    files = {};
  }
  // So that the same file is read afresh, should this have been a failed download.
  app.answers().forget(import_slot);
  if (files.reading) app.answers().ask(import_slot, *files.reading, Priority::headline);
}

}  // namespace loopnest::inline app
