// The files that become the Network page's layers. A worker reads them, and the State changes only if it can.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/files.hpp"
#include "catalog/network.hpp"
#include "document/field.hpp"
#include "formats/import.hpp"

namespace loopnest::inline app {

// What is known of a network that was read from files, beyond its layers.
struct NetworkOrigin {
  ImportRequest request;
  ImportResult result;
  bool operator==(const NetworkOrigin&) const = default;
};

// Without the layers, which the state's request holds, and with a file's text only if another pass needs it again.
Json encode(const NetworkOrigin& origin);
std::shared_ptr<const NetworkOrigin> decode_origin(const Field& field, const Network& network);

class App;
struct State;

struct NetworkFiles {
  std::shared_ptr<ImportRequest> reading;
  // The file that a Timeloop problem includes, and the files that wait until it comes or another network does.
  std::optional<std::string> missing_base;
  std::shared_ptr<ImportRequest> waiting;
  std::optional<std::string> pasted;  // what the paste box holds, while it is open
};

// Bits or densities, such as those of an ONNX model's types. Once cleared, they stay so for another pass.
bool has_own_elements(const Network& network);
void clear_own_elements(State& state);

// They become one network. Throws Error.
void offer_network_files(App& app, const std::vector<File>& offered);

// Reads the present network's files again, for another pass.
void reread_network(App& app, const Pass& pass);

// Once a frame, on any page: takes up the network that has been read, or shows why it could not be.
void follow_network_files(App& app);

}  // namespace loopnest::inline app
