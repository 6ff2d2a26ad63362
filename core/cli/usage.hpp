// Errors in the command line's own terms.
#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "base/message.hpp"

namespace loopnest::inline cli {

// What the parser refused, what was likely meant, and where the help is.
std::string usage_error(const CLI::App* app, const CLI::Error& error);

// The error's text, with the flag that was typed in place of the request's field: --objective for search.objective.
std::string in_flags(const Message& error, const CLI::App& verb);

}  // namespace loopnest::inline cli
