#include "formats/reading.hpp"

#include <algorithm>
#include <utility>

#include "base/names.hpp"

namespace loopnest::inline formats {
namespace {

constexpr std::ptrdiff_t max_warnings_alike = 10;

}  // namespace

MessageArgs FileLine::with(MessageArgs more) const {
  more.insert(more.begin(), {{"file", std::string(file)}, {"line", line}});
  return more;
}

bool has_any_text(std::string_view text, std::string_view words) {
  return std::ranges::any_of(split(words, ' '), [&](std::string_view word) { return has_text(text, word); });
}

bool is_one_of(std::string_view word, std::string_view words) { return contains(split(words, ' '), word); }

std::string_view without_folder(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

void Reading::add(Layer layer) {
  check_layer_count(layers_.size() + 1);
  layers_.push_back(std::move(layer));
}

void Reading::warn(Message warning) {
  if (contains(warnings_, warning)) return;
  if (std::ranges::count(warnings_, warning.code, &Message::code) < max_warnings_alike) {
    warnings_.push_back(std::move(warning));
  } else {
    ++unlisted_;
  }
}

void Reading::use(const PassUse& parts) {
  uses_ = {uses_.batch || parts.batch, uses_.tokens || parts.tokens, uses_.phase || parts.phase};
}

ImportResult Reading::result(FileFormat format, const Pass& pass) && {
  const auto check = [&](const char* field, bool set, bool used) {
    if (!set || used) return;
    warn(message("pass_unused", "\"{field}\" changes nothing here: the file settles it", {{"field", field}}, field));
  };
  check("batch", pass.batch != Pass{}.batch, uses_.batch);
  check("tokens", pass.tokens != Pass{}.tokens, uses_.tokens);
  check("phase", pass.phase != Pass{}.phase, uses_.phase);
  if (unlisted_ > 0) {
    warn(message("warnings_unlisted", "Further warnings like these: {count}", {{"count", unlisted_}}));
  }
  return {format, Network(std::move(layers_)), uses_, std::move(warnings_)};
}

std::string role_or_name(const Workload& workload, TensorId tensor) {
  return workload.tensors.size() == 3 ? tensor_role(workload, tensor) : workload.tensors[tensor].name;
}

void refuse_empty(std::string_view file) { fail("import_empty", "{file} is empty", {{"file", std::string(file)}}); }

void refuse_open_quote(const FileLine& where) {
  fail("file_quote_open", "{file}, line {line}: a quote is never closed; close it", where.with());
}

void refuse_repeated_key(const FileLine& where, std::string_view key) {
  fail("yaml_key_repeated", "{file}, line {line}: {key} is given twice; keep one", where.with({{"key", excerpt(key)}}));
}

Workload workload_at(const FileLine& where, const std::function<Workload()>& make) {
  try {
    return make();
  } catch (const Error& error) {
    if (error.detail().code == "too_many_macs") {
      fail("file_too_many_macs", "{file}, line {line}: the layer has more than 2^50 MACs, which is the limit; split it",
           where.with());
    }
    fail("file_layer_refused", "{file}, line {line}: the model does not cover this layer. {reason}",
         where.with({{"reason", error.detail().text}}));
  }
}

}  // namespace loopnest::inline formats
