#include "formats/timeloop/yaml.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>
#include <utility>

#include "base/names.hpp"

namespace loopnest::inline formats {
namespace {

constexpr std::size_t max_depth = 64;
// Aliases can make a few lines stand for billions of values.
constexpr Count max_values = 200'000;

[[noreturn]] void refuse_size(const FileLine& where) {
  fail("yaml_too_large",
       "{file}, line {line}: the YAML passes {limit} values, which is the limit; keep only the problem",
       where.with({{"limit", max_values}}));
}

// The map's own values win.
void merge(Yaml& map, Yaml from, bool recursive) {
  if (from.kind == Yaml::Kind::list) {
    for (Yaml& item : from.items) merge(map, std::move(item), recursive);
    return;
  }
  std::map<std::string, std::size_t> own;
  for (std::size_t at = 0; at < map.items.size(); ++at) own.emplace(yaml_key(map.items[at].key), at);
  for (Yaml& item : from.items) {
    const auto found = own.find(yaml_key(item.key));
    if (found == own.end()) {
      map.items.push_back(std::move(item));
      continue;
    }
    Yaml& held = map.items[found->second];
    if (recursive && item.kind == Yaml::Kind::map && (held.kind == item.kind || held.kind == Yaml::Kind::null)) {
      held.kind = item.kind;
      merge(held, std::move(item), true);
    }
  }
}

// The library's own tree has no limits and no merges, and costs several times the memory.
class Builder final : public YAML::EventHandler {
 public:
  explicit Builder(const std::function<FileLine(Count)>& locate) : locate_(locate) {}

  std::vector<Yaml> take() { return std::move(documents_); }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // At a token that starts no value, such as a stray comma, the parser gives empty documents without end.
    if (std::exchange(document_start_, mark.pos) == mark.pos) throw YAML::ParserException(mark, "unexpected character");
    anchors_.clear();
  }

  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add(start(Yaml::Kind::null, mark), anchor); }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    Yaml scalar = start(Yaml::Kind::scalar, mark);
    scalar.tag = tag.substr(0, max_name_bytes);
    scalar.text = text.substr(0, longest_text);
    add(std::move(scalar), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Yaml alias = start(Yaml::Kind::null, mark);
    // An anchor that is still open stands for nothing, which keeps the tree finite.
    if (const auto found = anchors_.find(anchor); found != anchors_.end()) {
      weigh(found->second, alias.where, open_.size());
      alias = found->second;
    }
    add(std::move(alias), YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({start(Yaml::Kind::list, mark), anchor});
  }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({start(Yaml::Kind::map, mark), anchor});
    open_.back().value.tag = tag.substr(0, max_name_bytes);
  }

  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  static constexpr std::size_t longest_text = 256;  // only names and numbers are read, and aliases copy text

  struct Open {
    Yaml value;
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::optional<Yaml> key;  // that awaits its value
    std::vector<Yaml> merges;
  };

  void weigh(const Yaml& value, const FileLine& where, std::size_t depth) {
    if (++values_ > max_values) refuse_size(where);
    if (depth > max_depth) {
      fail("yaml_too_deep", "{file}, line {line}: the YAML nests more than {limit} deep, which is the limit",
           where.with({{"limit", Count{max_depth}}}));
    }
    for (const Yaml& item : value.items) weigh(item, where, depth + 1);
  }

  Yaml start(Yaml::Kind kind, const YAML::Mark& mark) {
    Yaml value{.kind = kind, .where = locate_(mark.line + 1)};
    weigh(value, value.where, open_.size());
    return value;
  }

  void close() {
    Open closed = std::move(open_.back());
    open_.pop_back();
    for (Yaml& from : closed.merges) {
      const bool recursive = from.key == "<<<";
      weigh(closed.value, from.where, open_.size());
      merge(closed.value, std::move(from), recursive);
    }
    add(std::move(closed.value), closed.anchor);
  }

  void add(Yaml value, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      weigh(value, value.where, 0);
      anchors_[anchor] = value;
    }
    if (open_.empty()) return documents_.push_back(std::move(value));
    Open& parent = open_.back();
    if (parent.value.kind == Yaml::Kind::list) return parent.value.items.push_back(std::move(value));
    if (!parent.key) {
      parent.key = std::move(value);
      return;
    }
    value.key = std::move(parent.key->text);
    value.where = parent.key->where;
    parent.key.reset();
    (value.key == "<<" || value.key == "<<<" ? parent.merges : parent.value.items).push_back(std::move(value));
  }

  const std::function<FileLine(Count)>& locate_;
  std::vector<Yaml> documents_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Yaml> anchors_;
  Count values_ = 0;
  int document_start_ = -1;
};

// The parser holds every token of a list in brackets before it reports the first.
void check_brackets(std::string_view text, const std::function<FileLine(Count)>& locate) {
  Count line = 1;
  Count marks = 0;
  bool comment = false;
  char last = '\n';
  for (const char c : text) {
    if (c == '\n') ++line;
    comment = c != '\n' && (comment || (c == '#' && last == '\n'));
    last = c;
    if (!comment && (c == ',' || c == '[' || c == '{') && ++marks > max_values) refuse_size(locate(line));
  }
}

bool indented_by_tab(std::string_view text, std::size_t lines_before) {
  for (; lines_before > 0; --lines_before) text.remove_prefix(text.find('\n') + 1);
  return text.substr(0, text.find_first_not_of(" \t")).find('\t') != std::string_view::npos;
}

}  // namespace

std::string yaml_key(std::string_view key) {
  std::string plain = lower(key);
  std::ranges::replace(plain, '-', '_');
  return plain;
}

const Yaml* Yaml::find(std::string_view name) const {
  if (kind != Kind::map) return nullptr;
  const std::string wanted = yaml_key(name);
  const Yaml* found = nullptr;
  for (const Yaml& item : items) {
    if (yaml_key(item.key) != wanted) continue;
    if (found != nullptr) refuse_repeated_key(item.where, item.key);
    found = &item;
  }
  return found != nullptr && found->kind != Kind::null ? found : nullptr;
}

const std::vector<Yaml>& list_in(const Yaml& map, const std::string& key) {
  const Yaml* list = map.find(key);
  if (list != nullptr && list->kind == Yaml::Kind::list) return list->items;
  fail("timeloop_list_missing", "{file}, line {line}: the list {key} is missing; add it, and check the indentation",
       (list != nullptr ? list : &map)->where.with({{"key", key}}));
}

std::string text_in(const Yaml& map, std::string_view key) {
  const Yaml* value = map.find(key);
  return value != nullptr ? value->text : "";
}

bool is_true(std::string_view text) { return is_one_of(lower(text), "true yes on 1"); }

bool is_empty(const Yaml& value) { return value.text.empty() && std::ranges::all_of(value.items, is_empty); }

void refuse_length(const FileLine& where, const std::string& key, std::size_t most) {
  fail("timeloop_list_long", "{file}, line {line}: {key} has more than {limit} entries, which is the limit",
       where.with({{"key", excerpt(key)}, {"limit", static_cast<Count>(most)}}));
}

void check_length(const Yaml& value, std::size_t most) {
  if (value.items.size() > most) refuse_length(value.where, value.key, most);
}

std::vector<Yaml> parse_yaml(const std::string& text, const std::function<FileLine(Count)>& locate) {
  check_brackets(text, locate);
  Builder builder(locate);
  try {
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    const auto line = static_cast<std::size_t>(std::max(error.mark.line, 0));
    const FileLine where = locate(static_cast<Count>(line) + 1);
    if (indented_by_tab(text, line)) {
      fail("yaml_tab", "{file}, line {line}: YAML cannot be indented with tabs; use spaces", where.with());
    }
    fail("broken_yaml", "{file}, line {line}: this is not valid YAML: {reason}",
         where.with({{"reason", excerpt(error.msg)}}));
  }
  return builder.take();
}

}  // namespace loopnest::inline formats
