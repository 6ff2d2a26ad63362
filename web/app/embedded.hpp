// Files that web/CMakeLists.txt compiles into the program, so that the browser and the desktop load them alike.
#pragma once

#include <string_view>

namespace loopnest::inline app::embedded {

std::string_view english();
std::string_view sans_font();
std::string_view bold_font();
std::string_view mono_font();
// The few Chinese characters of the English page, which offer the other language.
std::string_view switch_font();

}  // namespace loopnest::inline app::embedded
