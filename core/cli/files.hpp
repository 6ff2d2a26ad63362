// What the command line reads from files.
#pragma once

#include <functional>
#include <istream>
#include <string>
#include <vector>

#include "api/saved_state.hpp"
#include "base/lists.hpp"
#include "base/message.hpp"
#include "catalog/network.hpp"
#include "document/json.hpp"
#include "formats/import.hpp"

namespace loopnest::inline cli {

// Whether an argument is a file's path, or "-". A bare word that is no file is taken for the name of something built
// in, so that its error lists the known ones.
bool names_file(const std::string& argument);

// "the standard input" for "-".
std::string file_name(const std::string& path);

// Hands `read` the file, or the standard input for "-". Throws Error if it cannot be opened, or reading it fails.
void read_input(const std::string& path, const std::function<void(std::istream&)>& read);

// The whole file, or the standard input for "-". Throws Error unless it is UTF-8 and within the limit.
std::string read_text(const std::string& path);

// The first JSON document in a file's text or, if that is a saved state, the request that it stands for.
Json first_request(const std::string& text, StateReader read_state);

// The files, and after them the base files that Timeloop problems include. The importer reports a missing base.
std::vector<SourceFile> read_sources(const std::vector<std::string>& paths);

// Gives what `read` gives. An Error from it names the file, if it did not already.
auto naming_source(const std::string& path, auto read) {
  return amending_errors(read, [&](Message& error) {
    if (!contains(error.args, "file", &MessageArgs::value_type::first)) error.text.insert(0, file_name(path) + ": ");
  });
}

struct OpenedNetwork {
  std::string title;  // "Llama 3 8B, batch 1, prefill of 512 tokens"
  Network network;
  std::vector<Message> warnings;  // what the files' reader assumed or left out, and flags that changed nothing
};

// The sources are the name of one built-in network, or files whose layers join in order. `typed` has the parts of
// the pass that a flag gave. Throws Error.
OpenedNetwork open_network(const std::vector<std::string>& sources, const Pass& pass, const PassUse& typed);

}  // namespace loopnest::inline cli
