#include "app/network/files.hpp"

#include <algorithm>
#include <utility>

#include "api/codec/file.hpp"
#include "app/app.hpp"
#include "app/navigation.hpp"
#include "app/network/origin.hpp"

namespace loopnest::inline app {
namespace {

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
  set_network(state, origin->result.network);
  state.network.origin = std::move(origin);
  state.typed.pass.reset();
}

}  // namespace

void offer_network_files(App& app, const std::vector<File>& offered) {
  if (app.state().view.embed.locked) fail("network_locked", "This problem is locked, so no file can replace it");
  NetworkFiles& files = app.network_files();
  files.reading = std::make_shared<ImportRequest>();
  for (const File& file : offered) files.reading->files.push_back({file.name, file.bytes});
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
    files.reading->files.insert(files.reading->files.end(), read->files.begin(), read->files.end());
  } else if (answer.error) {
    app.show_notice(*answer.error);
  } else if (answer.current) {
    auto origin = std::make_shared<const NetworkOrigin>(NetworkOrigin{*read, answer.last->result});
    app.edit([&](State& state) { take_up(state, std::move(origin)); });
    files = {};
  }
  // So that the same file is read afresh, should this have been a failed download.
  app.answers().forget(import_slot);
  if (files.reading) app.answers().ask(import_slot, *files.reading, Priority::headline);
}

}  // namespace loopnest::inline app
