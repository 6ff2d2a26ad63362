#include "app/files.hpp"

#include <algorithm>
#include <array>

#include "api/codec.hpp"
#include "api/codec/chip.hpp"
#include "app/app.hpp"
#include "app/explore/edits.hpp"
#include "app/host.hpp"
#include "app/navigation.hpp"
#include "app/network/files.hpp"
#include "app/saved/saved_state.hpp"
#include "app/saved/storage.hpp"
#include "base/names.hpp"
#include "formats/csv.hpp"

namespace loopnest::inline app {
namespace {

constexpr std::array<std::string_view, 5> own_fields{"version", "page", "request", "view", "task"};

void require_text(const File& file) {
  if (file.bytes.size() > max_json_bytes) {
    fail("file_too_large", "This file is larger than {limit} MB, which is the limit",
         {{"limit", Count{max_json_bytes >> 20}}});
  }
  // UTF-16 without its mark is valid UTF-8, but for its NUL bytes.
  if (file.bytes.find('\0') != std::string::npos || !is_utf8(file.bytes)) {
    fail("file_not_utf8", "{file} is not UTF-8 text; save it as UTF-8 (\"CSV UTF-8\" in a spreadsheet)",
         {{"file", file.name}});
  }
}

enum class FileKind : std::uint8_t { stray, state, link, chip, machine, source, network };

// None unless the text is one of the explorer's own JSON files.
std::optional<FileKind> json_kind(std::string_view text) {
  if (!text.starts_with('{')) return std::nullopt;
  try {
    const Json json = parse_json(text);
    const Field root(json);
    if (root.find("model_type") || root.find("problem")) return std::nullopt;
    if (is_chip_file(root)) return FileKind::chip;
    if (root.find("levels")) return FileKind::machine;
    const auto has = [&](std::string_view name) { return root.find(name).has_value(); };
    if (std::ranges::any_of(own_fields, has)) return FileKind::state;
  } catch (const Error&) {
    // A damaged file is refused as what it was.
    const auto has = [&](std::string_view key) { return text.find(key) != std::string_view::npos; };
    if (has("\"request\"") || has("\"view\"")) return FileKind::state;
    if (has("\"aic_num\"")) return FileKind::chip;
  }
  return std::nullopt;
}

void open_chip(State& state, std::string_view text) {
  const Json json = parse_json(text);
  turn_unless_in_lesson(state, "npu");
  set_chip(state, decode_chip(Field(json)));
  state.view.npu.vector = false;
}

void open_machine(State& state, std::string_view text) {
  require_unlocked(state.view, true);
  const Json json = parse_json(text);
  if (state.page == "npu" || state.page == "transform") turn_to(state, "explore");
  const Arch arch = decode_arch(Field(json));
  validate(arch, state.request.workload);
  set_arch(state, arch);
}

// The fragment of a link that stands alone, in a sentence or in an embed's snippet; empty if there is none.
std::string_view link_in(std::string_view text) {
  for (std::size_t at = text.find('v'); at != std::string_view::npos; at = text.find('v', at + 1)) {
    if (at > 0 && text[at - 1] != '#' && text[at - 1] != '"') continue;
    const std::string_view rest = text.substr(at);
    const std::size_t dot = rest.find_first_not_of("0123456789", 1);
    // Every state starts with {", which is "eyJ" in a link.
    if (dot == 1 || dot == std::string_view::npos || !rest.substr(dot).starts_with(".eyJ")) continue;
    const auto end = std::ranges::find_if(
        rest, [](char letter) { return letter != '.' && letter != '-' && !is_word_character(letter); });
    const std::string_view link(rest.begin(), end);
    return link.substr(0, link.find_last_not_of('.') + 1);
  }
  return {};
}

bool is_source(const File& file, const State& state) {
  if (file.name.empty()) return state.page == "transform";
  const std::string name = lower(file.name);
  return name.ends_with(".c") || name.ends_with(".h") || name.ends_with(".cpp");
}

// A word or a number that was pasted outside a field is not meant as a file, but a statement of C is.
bool is_stray(const File& file, std::string_view text, const State& state) {
  const bool one_line = text.find_first_of("\r\n") > text.find_last_not_of("\r\n") || text.empty();
  const bool statement = is_source(file, state) && text.find_first_of(";=") != std::string_view::npos;
  return file.name.empty() && one_line && !text.starts_with('{') && !statement;
}

std::string_view content_of(const File& file) {
  const std::string_view text = without_byte_order_mark(file.bytes);
  return text.substr(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
}

FileKind file_kind(const File& file, const State& state) {
  if (file.outlined) return FileKind::network;
  require_text(file);
  const std::string_view text = content_of(file);
  if (const std::optional<FileKind> kind = json_kind(text)) return *kind;
  if (!link_in(text).empty()) return FileKind::link;
  if (is_stray(file, text, state)) return FileKind::stray;
  return is_source(file, state) ? FileKind::source : FileKind::network;
}

void open_together(App& app, const std::vector<File>& files) {
  FileKind kind = FileKind::stray;
  for (const File& file : files) {
    kind = file_kind(file, app.next_state());
    if (kind == FileKind::network || files.size() == 1) continue;
    fail("file_not_alone", "{file} must be opened by itself; only the files of a network open together",
         {{"file", file.name}});
  }
  if (kind == FileKind::stray) return;
  if (kind == FileKind::network) {
    const auto is_machine = [](const File& file) {
      return !file.outlined && machine_file(file.bytes) != MachineFile::none;
    };
    return std::ranges::any_of(files, is_machine) ? offer_machine_files(app, files) : offer_network_files(app, files);
  }
  const File& file = files.front();
  app.edit([&](State& state) {
    if (kind == FileKind::state) state = with_stored_progress(parse_state(file.bytes), app.host());
    if (kind == FileKind::link) state = with_stored_progress(parse_link(link_in(content_of(file))), app.host());
    if (kind == FileKind::chip) open_chip(state, file.bytes);
    if (kind == FileKind::machine) open_machine(state, file.bytes);
    if (kind == FileKind::source) open_nest(state, {file.bytes, {}});
  });
}

}  // namespace

void open_files(App& app, const std::vector<File>& files) {
  if (const auto refusal = refusal_of([&] { open_together(app, files); })) app.show_notice(*refusal);
}

void require_unlocked(const View& view, bool for_machine) {
  if (view.embed.locked || (for_machine && view.practice.homework)) {
    fail("network_locked", "This problem is locked, so no file can replace it");
  }
}

std::string unavailable_file(const std::string& path) {
  return encode_error(
             message("file_unavailable",
                     "Could not read {path}. Check the connection, and that the file lies beside the explorer.",
                     {{"path", path}}))
      .text();
}

}  // namespace loopnest::inline app
