// Reads a Timeloop problem.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "formats/reading.hpp"

namespace loopnest {

// The path in the text's {{include_text('…')}}, which is relative to the file's folder.
std::optional<std::string> timeloop_include(std::string_view text);

// The one among `files` that `file` includes: the nearest by its path or, failing that, the one that defines what
// `file` refers to. Null if it includes none; throws Error if that file is missing.
const SourceFile* timeloop_base(const SourceFile& file, std::span<const SourceFile> files);

// Adds a layer for each problem in the file.
void read_timeloop(const SourceFile& file, const SourceFile* base, Reading& reading);

}  // namespace loopnest
