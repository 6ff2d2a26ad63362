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

// With one of the bases in the place of its include. Throws Error if that is missing, and for any other Jinja.
std::vector<Yaml> timeloop_documents(const SourceFile& file, std::span<const SourceFile* const> bases,
                                     Reading& reading);

// Adds a layer for each problem in the file.
void read_timeloop(const SourceFile& file, std::span<const SourceFile* const> bases, Reading& reading);

}  // namespace loopnest::inline formats
