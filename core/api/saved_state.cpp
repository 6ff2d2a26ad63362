#include "api/saved_state.hpp"

#include <cstdint>

#include "api/codec.hpp"
#include "base/message.hpp"
#include "base/names.hpp"

namespace loopnest::inline api {
namespace {

constexpr std::string_view version = "v1";
constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

[[noreturn]] void damaged() {
  fail("link_damaged", "This link is damaged, perhaps cut short when it was copied. Ask for the whole link again.");
}

std::string to_base64url(std::string_view bytes) {
  std::string text;
  std::uint32_t held = 0;
  int bits = 0;
  for (const char byte : bytes) {
    held = held << 8 | static_cast<unsigned char>(byte);
    for (bits += 8; bits >= 6; bits -= 6) text += alphabet[held >> (bits - 6) & 63];
  }
  if (bits > 0) text += alphabet[held << (6 - bits) & 63];
  return text;
}

std::string from_base64url(std::string_view text) {
  std::string bytes;
  std::uint32_t held = 0;
  int bits = 0;
  for (const char letter : text) {
    const std::size_t value = alphabet.find(letter);
    if (value == std::string_view::npos) damaged();
    held = held << 6 | static_cast<std::uint32_t>(value);
    for (bits += 6; bits >= 8; bits -= 8) bytes += static_cast<char>(held >> (bits - 8));
  }
  return bytes;
}

// FNV-1a, in letters and digits only: chat programs drop punctuation from the end of an address.
std::string checksum(std::string_view text) {
  std::uint32_t hash = 2166136261U;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 16777619U;
  std::string letters;
  for (; letters.size() < 4; hash /= 62) letters += alphabet[hash % 62];
  return letters;
}

}  // namespace

Json request_as_saved(const Field& state) {
  check_version(state, state_format);
  state.allow({"version", "page", "request", "view"});
  if (const auto format = state.find("version"); format && format->whole() < state_format) {
    fail(
        "older_state",
        "This state is of an older format; answer it with 'loopnest run', or open it in the explorer and save it again",
        {}, format->path());
  }
  return state["request"].copy();
}

Json whole_request(Json document, StateReader read_state) {
  const Field root(document);
  if (root.find("request") || root.find("page") || root.find("view")) return read_state(root);
  check_version(root);
  return document;
}

std::string state_link(std::string_view json) {
  const std::string body = to_base64url(json);
  return std::string(version) + "." + body + "." + checksum(body);
}

std::string link_state(std::string_view link) {
  const std::vector<std::string_view> parts = split(trimmed(link.substr(link.find('#') + 1)), '.');
  if (parts.size() != 3 || parts[2] != checksum(parts[1])) damaged();
  if (parts[0] != version) fail("link_version", "This link was made by a newer loopnest. Open it in that release.");
  return from_base64url(parts[1]);
}

}  // namespace loopnest::inline api
