// Files that web/CMakeLists.txt compiles into the program, so that the browser and the desktop load them alike.
#pragma once

#include <string_view>

namespace loopnest::embedded {

std::string_view english();
std::string_view chinese();
std::string_view sans_font();
std::string_view bold_font();
std::string_view mono_font();
std::string_view chinese_font();

}  // namespace loopnest::embedded
