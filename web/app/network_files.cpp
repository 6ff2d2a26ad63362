#include "app/network_files.hpp"

#include <algorithm>
#include <utility>

#include "api/file_codec.hpp"
#include "app/app.hpp"
#include "app/network_origin.hpp"
#include "app/pages.hpp"
#include "model/names.hpp"

namespace loopnest {
namespace {

constexpr const char* import_slot = "import";

bool is_yaml(const std::string& name) {
  const std::string lowered = lower(name);
  return lowered.ends_with(".yaml") || lowered.ends_with(".yml");
}

std::optional<std::string> base_asked_for(const Message& error) {
  if (error.code != "timeloop_base_missing") return std::nullopt;
  const std::string path = fill_in("{base}", error.args);
  return path.substr(path.find_last_of('/') + 1);
}

// The Hardware page can show the network too, so a new pass does not leave it.
void take_up(State& state, std::shared_ptr<const NetworkOrigin> origin) {
  const bool same_files = state.network.origin && state.network.origin->request.files == origin->request.files;
  if (!same_files || state.page != "hardware") turn_to(state, "network");
  set_network(state, origin->result.network);
  state.network.origin = std::move(origin);
  state.typed.pass.reset();
}

}  // namespace

void offer_network_file(App& app, const std::string& name, const std::string& text) {
  if (app.state().view.embed.locked) fail("network_locked", "This problem is locked, so no file can replace it");
  NetworkFiles& files = app.network_files();
  const bool is_base = files.missing_base && (name.empty() || is_yaml(name));
  if (!is_base && !files.gathering) files.reading = std::make_shared<ImportRequest>();
  files.reading->files.push_back({name, text});
  files.missing_base.reset();
  files.gathering = true;
  app.dismiss_notice();
}

void reread_network(App& app, const Pass& pass) {
  NetworkFiles& files = app.network_files();
  files.reading = std::make_shared<ImportRequest>(ImportRequest{app.state().network.origin->request.files, pass});
  files.missing_base.reset();
}

void follow_network_files(App& app) {
  NetworkFiles& files = app.network_files();
  files.gathering = false;
  if (!files.reading || files.missing_base) return;
  const Answer<ImportRequest>& answer = app.answers().ask(import_slot, *files.reading, Priority::headline);
  if (answer.pending) return;

  files.missing_base = answer.error ? base_asked_for(*answer.error) : std::nullopt;
  if (files.missing_base) {
    app.edit([](State& state) { turn_to(state, "network"); });
  } else if (answer.error) {
    app.show_notice(*answer.error);
  } else if (answer.current) {
    auto origin = std::make_shared<const NetworkOrigin>(NetworkOrigin{*files.reading, answer.last->result});
    app.edit([&](State& state) { take_up(state, std::move(origin)); });
    files.pasted.reset();
  }
  if (!files.missing_base) files.reading.reset();
  // So that the same file is read afresh, should this have been a failed download.
  app.answers().forget(import_slot);
}

}  // namespace loopnest
