#include "ui/kit/type.hpp"

#include <doctest/doctest.h>
#include <imgui_internal.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <set>

#include "base/names.hpp"
#include "ui/headless.hpp"

namespace loopnest {
namespace {

std::string broken(std::string_view text, float ems) {
  const std::vector<std::string_view> lines = wrap(text, font::body, ems * font::body.size);
  return joined({lines.begin(), lines.end()}, "/");
}

TEST_CASE("Chinese breaks between characters, and keeps its punctuation and Latin words whole") {
  const Page page;
  CHECK(broken("分块比数据流重要", 4.3F) == "分块比数/据流重要");
  CHECK(broken("分块重要，数据流", 4.3F) == "分块重/要，数据/流");
  CHECK(broken("分块和（数据流）", 4.3F) == "分块和/（数据/流）");
  CHECK(broken("数据在DRAM里", 4.3F) == "数据在/DRAM里");
  CHECK(broken("one tile stays", 4.3F) == "one tile/stays");
}

TEST_CASE("the fonts hold every character of every language and lesson") {
  const Page page;
  std::set<unsigned> characters;
  for (const auto& entry : std::filesystem::recursive_directory_iterator("web/content")) {
    if (!entry.is_regular_file()) continue;
    std::ifstream file(entry.path());
    const std::string text(std::istreambuf_iterator<char>(file), {});
    for (const char* at = text.c_str(); *at != 0;) {
      unsigned character = 0;
      at += ImTextCharFromUtf8(&character, at, nullptr);
      if (character >= ' ') characters.insert(character);
    }
  }
  CHECK(characters.size() > 500);
  for (const unsigned character : characters) {
    INFO("code point ", character);
    CHECK(imgui_font(Face::sans)->IsGlyphInFont(static_cast<ImWchar>(character)));
    CHECK(imgui_font(Face::bold)->IsGlyphInFont(static_cast<ImWchar>(character)));
  }
}

}  // namespace
}  // namespace loopnest
