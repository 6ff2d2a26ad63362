// The parts of a step's request that a challenge names by their paths, such as "arch.levels.1.rows".
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "app/pages.hpp"

namespace loopnest::inline app {

// Whether the question's dataflow is the Network page's.
bool asks_of_network(const Question& question, const State& state);

// A preset's name has no paths in it, so the machine and the chip are written out.
Json request_in_full(const Question& question, State state);

std::optional<Field> at_path(const Field& root, std::string_view path);

// Sets one part of the state's request. Throws Error.
void set_at_path(State& state, const Question& question, const std::string& path, const Field& value);

// Throws Error unless the request has this part, or may be given it.
void check_path(const State& state, const Question& question, const std::string& path);

}  // namespace loopnest::inline app
