#include "formats/import.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/names.hpp"
#include "document/json.hpp"
#include "formats/csv.hpp"
#include "formats/huggingface/model_config.hpp"
#include "formats/scalesim/scalesim.hpp"
#include "formats/timeloop/timeloop.hpp"

namespace loopnest::inline formats {
namespace {

void check_text(const SourceFile& file) {
  const MessageArgs::value_type name{"file", file.name};
  if (file.text.size() > max_file_bytes) {
    fail("import_too_large", "{file} is larger than {limit} MB, which is the limit",
         {name, {"limit", Count{max_file_bytes >> 20}}});
  }
  if (file.text.find('\0') != std::string::npos || !is_utf8(file.text)) {
    fail("import_not_text", "{file} is not UTF-8 text; save it as UTF-8, and a spreadsheet as CSV UTF-8", {name});
  }
  if (trimmed(without_byte_order_mark(file.text)).empty()) refuse_empty(file.name);
}

// Text copied from a chat or a README keeps its ``` lines. They become empty, so that the others keep their numbers.
void drop_fence(std::string& text) {
  const std::string_view body = trimmed(without_byte_order_mark(text));
  const std::size_t opening = body.find('\n');
  if (!body.starts_with("```") || !body.ends_with("\n```")) return;
  const auto lines_before = std::ranges::count(text.substr(0, text.find("```")), '\n');
  text = std::string(static_cast<std::size_t>(lines_before), '\n') +
         std::string(body.substr(opening, body.size() - 3 - opening));
}

bool looks_like_json(std::string_view text) {
  text = trimmed(without_byte_order_mark(text));
  return (text.starts_with('{') && !text.starts_with("{{") && !text.starts_with("{%")) ||
         has_text(text, "\"model_type\":");
}

FileFormat read_file(const SourceFile& file, const std::vector<const SourceFile*>& bases, const Pass& pass,
                     Reading& reading) {
  if (looks_like_timeloop(file.text)) {
    read_timeloop(file, bases, reading);
    return FileFormat::timeloop;
  }
  if (looks_like_json(file.text)) {
    read_model_config(file, pass, reading);
    return FileFormat::huggingface;
  }
  if (read_scalesim(file, pass.batch, reading)) return FileFormat::scalesim;
  fail("import_unknown",
       "{file} is not a SCALE-Sim topology (rows of a name and sizes, with commas, semicolons or tabs between), "
       "an ONNX model, a Hugging Face config.json or a Timeloop file with a problem",
       {{"file", file.name}});
}

}  // namespace

void prepare_text(SourceFile& file) {
  if (file.name.empty()) file.name = unnamed_file;
  drop_fence(file.text);
  check_text(file);
}

ImportResult import_network(const ImportRequest& request) {
  validate(request.pass);
  std::vector<SourceFile> files = request.files;
  std::vector<const SourceFile*> bases;
  for (SourceFile& file : files) {
    prepare_text(file);
    if (!looks_like_json(file.text) && looks_like_timeloop_base(file.text)) bases.push_back(&file);
  }
  Reading reading;
  std::optional<FileFormat> format;
  for (const SourceFile& file : files) {
    if (contains(bases, &file)) continue;
    const FileFormat read = read_file(file, bases, request.pass, reading);
    format = format.value_or(read);
  }
  if (!bases.empty() &&
      std::ranges::none_of(files, [](const SourceFile& file) { return timeloop_include(file.text).has_value(); })) {
    fail("timeloop_base_alone",
         "{file} has no problem of its own; open it together with a layer's file that includes it",
         {{"file", bases.front()->name}});
  }
  return std::move(reading).result(format.value_or(FileFormat::scalesim), request.pass);
}

}  // namespace loopnest::inline formats
