#include "formats/reading.hpp"

#include <algorithm>
#include <utility>

namespace loopnest::inline formats {
namespace {

constexpr std::ptrdiff_t max_warnings_alike = 10;

}  // namespace

MessageArgs FileLine::with(MessageArgs more) const {
  more.insert(more.begin(), {{"file", std::string(file)}, {"line", line}});
  return more;
}

std::string_view without_folder(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

void Reading::add(Layer layer) {
  check_layer_count(layers_.size() + 1);
  layers_.push_back(std::move(layer));
}

void Reading::warn(Message warning) {
  if (std::ranges::count(warnings_, warning) > 0) return;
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

Message sparsity_ignored(std::string_view file) {
  return message("sparsity_ignored", "{file}: sparsity is ignored, so every layer counts as dense",
                 {{"file", std::string(file)}});
}

void refuse_open_quote(const FileLine& where) {
  fail("file_quote_open", "{file}, line {line}: a quote is never closed; close it", where.with());
}

void refuse_layer(const FileLine& where, const Message& reason) {
  if (reason.code == "too_many_macs") {
    fail("file_too_many_macs", "{file}, line {line}: the layer has more than 2^50 MACs, which is the limit; split it",
         where.with());
  }
  fail("file_layer_refused", "{file}, line {line}: the model does not cover this layer. {reason}",
       where.with({{"reason", reason.text}}));
}

}  // namespace loopnest::inline formats
