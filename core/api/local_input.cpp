#include "api/local_input.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "api/codec.hpp"

namespace loopnest::inline api {

std::string read_to_limit(std::istream& input) {
  std::string text;
  std::array<char, std::size_t{1} << 14> chunk{};
  while (text.size() <= max_file_bytes && input.read(chunk.data(), std::ssize(chunk)).gcount() > 0) {
    text.append(chunk.data(), std::min(static_cast<std::size_t>(input.gcount()), max_file_bytes + 1 - text.size()));
  }
  return text;
}

std::string outline_result(const std::string& name, const ReadBytes& read) {
  try {
    return Json::object().set("name", name).set("onnx", onnx_outline(name, read).onnx).text();
  } catch (const Error& error) {
    return encode_error(error.detail()).text();
  }
}

bool names_link(const std::string& argument) {
  std::error_code too_long_for_a_path;
  return argument.find('#') != std::string::npos && !std::filesystem::exists(argument, too_long_for_a_path);
}

}  // namespace loopnest::inline api
