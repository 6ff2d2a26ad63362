// Draws, with the browser's own fonts, the characters that the page's fonts lack: those of a teacher's lesson, or of a
// name that someone typed.
#pragma once

struct ImFontLoader;

namespace loopnest::inline platform {

ImFontLoader* system_font_loader();

}  // namespace loopnest::inline platform
