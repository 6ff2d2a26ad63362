// Reads a Timeloop problem.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "formats/timeloop/yaml.hpp"

namespace loopnest::inline formats {

// The path in the text's {{include_text('…')}}, which is relative to the file's folder.
std::optional<std::string> timeloop_include(std::string_view text);

// Whether a line opens a problem or includes a file.
bool looks_like_timeloop(std::string_view text);

// A file with anchors and no problem of its own is there to be included.
bool looks_like_timeloop_base(std::string_view text);

// The candidate that `file` includes: the one of that name or, as a pasted text has none, the only one. Null if it
// includes nothing; throws Error if that file is missing.
const SourceFile* timeloop_base(const SourceFile& file, std::span<const SourceFile* const> candidates);

// With the base in the place of its include. Throws Error for any other Jinja.
std::vector<Yaml> timeloop_documents(const SourceFile& file, const SourceFile* base, Reading& reading);

// Adds a layer for each problem in the file.
void read_timeloop(const SourceFile& file, const SourceFile* base, Reading& reading);

}  // namespace loopnest::inline formats
