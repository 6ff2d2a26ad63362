// Cuts the loop nest out of its source, and puts other code in its place.
#include <algorithm>

#include "base/names.hpp"
#include "transform/c/stages.hpp"

namespace loopnest::inline transform::c_source {
namespace {

struct Directive {
  SourceSpan span;
  bool about_code = false;  // such as #pragma omp for, which need not hold of other loops
};

std::vector<Directive> directives_in(Tokens written, SourceSpan within) {
  std::vector<Directive> directives;
  for (auto at = written.begin(); at->span.begin < within.end; ++at) {
    if (!at->opens_directive() || at->span.begin < within.begin) continue;
    const std::span line(at, std::ranges::find_if(at + 1, written.end(), &CToken::starts_line));
    const auto about_file = [](const CToken& word) { return word.among({"STDC", "diagnostic", "once", "pack"}); };
    const bool pragma = line.size() > 1 && line[1].text == "pragma";
    directives.push_back({{at->span.begin, line.back().span.end}, pragma && std::ranges::none_of(line, about_file)});
  }
  return directives;
}

void check_apart(const CToken& first, const CToken& second) {
  if (first.span.end <= second.span.begin) return;
  second.fail("c_macro_edge",
              "Line {line}, column {column}: the loop nest begins or ends inside a macro, so it cannot be replaced; "
              "write that macro out");
}

std::string_view without_last_blanks(std::string_view text) { return text.substr(0, text.find_last_not_of(" \t") + 1); }

// From the next line on, if this one has nothing more.
std::string_view without_blank_rest(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return text;
}

}  // namespace

KernelFrame frame_around(std::string_view source, Tokens written, Tokens expanded, Tokens nest) {
  const CToken* const previous = nest.data() == expanded.data() ? nullptr : nest.data() - 1;
  const CToken& last = nest[nest.size() - 2];
  if (previous != nullptr) check_apart(*previous, nest.front());
  check_apart(last, nest.back());

  const std::size_t begin = nest.front().span.begin;
  const std::string_view line = source.substr(source.substr(0, begin).find_last_of("\r\n") + 1);
  KernelFrame frame{.indent = std::string(line.substr(0, line.find_first_not_of(" \t")))};
  std::string inside;  // later lines may need a #define, or the #if of their #endif
  std::size_t copied = 0;
  for (const auto& [span, about_code] :
       directives_in(written, {previous == nullptr ? 0 : previous->span.end, last.span.end})) {
    if (span.begin > begin && !about_code) inside.append(source, span.begin, span.end - span.begin).append("\n");
    if (span.begin > begin || !about_code) continue;
    frame.before += without_last_blanks(source.substr(copied, span.begin - copied));
    copied = source.size() - without_blank_rest(source.substr(span.end)).size();
  }
  frame.before += without_last_blanks(source.substr(copied, begin - copied));
  if (!frame.before.empty() && frame.before.back() != '\n' && frame.before.back() != '\r') frame.before += '\n';
  frame.before += inside;
  frame.after = without_blank_rest(source.substr(last.span.end));
  return frame;
}

std::string framed(const KernelFrame& frame, std::string_view code) {
  std::string text = frame.before;
  for (const std::string_view line : split(code, '\n')) {
    if (!line.empty()) text.append(line.starts_with('#') ? "" : frame.indent).append(line).append("\n");
  }
  return text + frame.after;
}

}  // namespace loopnest::inline transform::c_source
