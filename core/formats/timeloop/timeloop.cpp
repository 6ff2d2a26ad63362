#include "formats/timeloop/timeloop.hpp"

#include <algorithm>

#include "base/names.hpp"
#include "formats/timeloop/problem.hpp"
#include "formats/typed_text.hpp"

namespace loopnest::inline formats {
namespace {

constexpr std::size_t none = std::string_view::npos;

struct Line {
  std::size_t start = 0;
  std::string_view text;  // without its ending or indentation
  Count number = 1;
};

// The first line outside comments that passes the test.
std::optional<Line> find_line(std::string_view text, bool (*test)(std::string_view)) {
  for (Line line; line.start < text.size(); ++line.number) {
    const std::size_t end = std::min(text.find('\n', line.start), text.size());
    line.text = trimmed(text.substr(line.start, end - line.start));
    if (!line.text.starts_with('#') && test(line.text)) return line;
    line.start = end + 1;
  }
  return std::nullopt;
}

std::string_view included_path(std::string_view line) {
  if (!line.starts_with("{{") || !trimmed(line.substr(2)).starts_with("include_text")) return {};
  const std::size_t open = line.find_first_of("'\"");
  const std::size_t close = open == none ? none : line.find(line[open], open + 1);
  return close == none ? "" : line.substr(open + 1, close - open - 1);
}

bool is_include(std::string_view line) { return !included_path(line).empty(); }

bool is_template(std::string_view line) {
  line = line.substr(0, line.find(" #"));
  return has_text(line, "{{") || has_text(line, "{%");
}

// Not a table's title such as "Problem: AlexNet".
bool opens_problem(std::string_view line) {
  const std::size_t colon = line.find(':');
  if (colon == none) return false;
  const std::string key = lower(trimmed(line.substr(0, colon)));
  const std::string_view value = trimmed(line.substr(colon + 1));
  return (key == "problem" || key == "\"problem\"" || key == "'problem'") &&
         (value.empty() || value.find_first_of("#{&*") == 0);
}

// "key: &name", unlike a table's row with such a name.
bool sets_anchor(std::string_view line) {
  const std::size_t at = line.find(": &");
  return at != none && line.substr(0, line.find(' ', at + 2)).find_first_of(",;\t") == none;
}

// The one of that name or, as a pasted text has none, the only one.
const SourceFile& included_base(const SourceFile& file, std::string_view path, std::span<const SourceFile* const> bases,
                                Reading& reading) {
  for (const SourceFile* base : bases) {
    if (without_folder(base->name) == without_folder(path)) return *base;
  }
  if (bases.size() != 1) {
    fail("timeloop_base_missing", "{file} includes {base}, which is not here; add that file",
         {{"file", file.name}, {"base", excerpt(path)}});
  }
  reading.warn(message("timeloop_base_assumed", "{file} is taken to be {base}",
                       {{"file", bases.front()->name}, {"base", excerpt(path)}}));
  return *bases.front();
}

std::string layer_name(const SourceFile& file, const Yaml& problem) {
  std::string_view name = without_folder(file.name);
  for (const std::string_view ending : {".yaml", ".yml", ".prob"}) {
    if (lower(name).ends_with(ending)) name.remove_suffix(ending.size());
  }
  const Yaml* shape = problem.find("shape");
  const Yaml* shape_name = shape != nullptr ? shape->find("name") : nullptr;
  return file.name == unnamed_file && shape_name != nullptr ? shape_name->text : std::string(name);
}

}  // namespace

// These three are asked of every file, so each first looks for a word without which there is no need to read lines.
std::optional<std::string> timeloop_include(std::string_view text) {
  if (!has_text(text, "include_text")) return std::nullopt;
  const std::string plain = plain_lines(text);
  const std::optional<Line> line = find_line(plain, is_include);
  if (!line) return std::nullopt;
  return std::string(included_path(line->text));
}

bool looks_like_timeloop(std::string_view text) {
  return timeloop_include(text) || (has_text(lower(text), "problem") && find_line(plain_lines(text), opens_problem));
}

bool looks_like_timeloop_base(std::string_view text) {
  return text.find('&') != none && find_line(plain_lines(text), sets_anchor) && !looks_like_timeloop(text);
}

std::vector<Yaml> timeloop_documents(const SourceFile& file, std::span<const SourceFile* const> bases,
                                     Reading& reading) {
  std::string text = plain_lines(file.text);
  const SourceFile* base = nullptr;
  Count base_start = 0;
  Count base_lines = 0;
  if (const std::optional<Line> include = find_line(text, is_include)) {
    base = &included_base(file, included_path(include->text), bases, reading);
    const std::string included = plain_lines(base->text);
    base_start = include->number;
    base_lines = std::ranges::count(included, '\n');
    text.replace(include->start, text.find('\n', include->start) - include->start, included);
  }
  const auto locate = [&](Count line) -> FileLine {
    if (base == nullptr || line < base_start) return {file.name, line};
    if (line < base_start + base_lines) return {base->name, line - base_start + 1};
    return {file.name, line - base_lines};
  };
  if (const std::optional<Line> line = find_line(text, is_template)) {
    fail("timeloop_template", "{file}, line {line}: of Jinja, only one include_text is supported; write the value out",
         locate(line->number).with());
  }
  return parse_yaml(text, locate);
}

void read_timeloop(const SourceFile& file, std::span<const SourceFile* const> bases, Reading& reading) {
  bool found = false;
  for (const Yaml& document : timeloop_documents(file, bases, reading)) {
    const Yaml* problem = document.find("problem");
    if (problem == nullptr) continue;
    reading.add({.name = layer_name(file, *problem), .workload = read_problem(*problem, reading).workload});
    found = true;
  }
  if (!found) {
    fail("timeloop_no_problem",
         "{file} has nothing under a top-level problem; open a layer's file, and check its indentation",
         {{"file", file.name}});
  }
}

}  // namespace loopnest::inline formats
