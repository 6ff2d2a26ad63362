// Files on their way to becoming the Network page's layers. A worker reads them, and the State changes only if it can.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "model/network.hpp"

namespace loopnest {

class App;
struct ImportRequest;

struct NetworkFiles {
  std::shared_ptr<ImportRequest> reading;
  bool gathering = false;  // more files of the same drop may follow
  // The file that a Timeloop problem includes. Until that comes, `reading` waits.
  std::optional<std::string> missing_base;
  std::optional<std::string> pasted;  // what the paste box holds, while it is open
};

// Files offered in one frame become one network. The name is empty for pasted text.
void offer_network_file(App& app, const std::string& name, const std::string& text);

// Reads the present network's config.json again, for another pass.
void reread_network(App& app, const Pass& pass);

// Once a frame, on any page: takes up the network that has been read, or shows why it could not be.
void follow_network_files(App& app);

}  // namespace loopnest
