// Where a line of English or Chinese may end.
#pragma once

#include <cstddef>
#include <string_view>

namespace loopnest::inline ui {

// Whether a line may end before this byte: at a space, or beside a Chinese character, but never so that a line starts
// with closing punctuation or ends with opening punctuation.
bool may_break_at(std::string_view text, std::size_t at);

}  // namespace loopnest::inline ui
