// Text inside HTML and XML.
#pragma once

#include <string>
#include <string_view>

namespace loopnest::inline app {

// Safe as content and in a quoted attribute. A character that XML cannot hold becomes U+FFFD.
std::string escaped(std::string_view text);

}  // namespace loopnest::inline app
