#include "formats/onnx/outline.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/stubs/strutil.h>
#include <google/protobuf/wire_format_lite.h>

#include <array>
#include <limits>
#include <optional>

#include "base/names.hpp"
#include "formats/onnx/node.hpp"
#include "formats/reading.hpp"

namespace loopnest::inline formats {
namespace {

using Wire = google::protobuf::internal::WireFormatLite;

constexpr Count max_outline_bytes = Count{11} << 20;  // in base64, it fits a request
constexpr Count max_messages = 500'000;
constexpr int max_nesting = 64;
constexpr std::size_t bytes_per_read = std::size_t{1} << 16;
constexpr std::size_t longest_varint = 10;

// A tensor keeps its elements if they could be sizes, or the few scales of a Resize.
constexpr std::size_t max_size_bytes = (graph::max_numbers + 1) * (longest_varint + 1);
constexpr std::size_t max_scale_bytes = 40;

// A message of onnx.proto, or a field to copy: at once, or only in a small tensor.
enum class Part : std::uint8_t { model, function, graph, node, attribute, declaration, sparse, tensor, copy, elements };

struct KeptField {
  Part message;
  int number;
  Part part = Part::copy;
};

using onnx::AttributeProto;
using onnx::FunctionProto;
using onnx::GraphProto;
using onnx::ModelProto;
using onnx::NodeProto;
using onnx::TensorProto;

constexpr auto kept_fields = std::to_array<KeptField>({
    {Part::model, ModelProto::kIrVersionFieldNumber},
    {Part::model, ModelProto::kOpsetImportFieldNumber},
    {Part::model, ModelProto::kGraphFieldNumber, Part::graph},
    {Part::model, ModelProto::kFunctionsFieldNumber, Part::function},
    {Part::function, FunctionProto::kNameFieldNumber},
    {Part::function, FunctionProto::kDomainFieldNumber},
    {Part::function, FunctionProto::kOverloadFieldNumber},
    {Part::function, FunctionProto::kOpsetImportFieldNumber},
    {Part::function, FunctionProto::kInputFieldNumber},
    {Part::function, FunctionProto::kOutputFieldNumber},
    {Part::function, FunctionProto::kAttributeProtoFieldNumber, Part::attribute},
    {Part::function, FunctionProto::kNodeFieldNumber, Part::node},
    {Part::graph, GraphProto::kNodeFieldNumber, Part::node},
    {Part::graph, GraphProto::kInitializerFieldNumber, Part::tensor},
    {Part::graph, GraphProto::kSparseInitializerFieldNumber, Part::sparse},
    {Part::graph, GraphProto::kInputFieldNumber, Part::declaration},
    {Part::graph, GraphProto::kOutputFieldNumber, Part::declaration},
    {Part::graph, GraphProto::kValueInfoFieldNumber, Part::declaration},
    {Part::node, NodeProto::kInputFieldNumber},
    {Part::node, NodeProto::kOutputFieldNumber},
    {Part::node, NodeProto::kNameFieldNumber},
    {Part::node, NodeProto::kOpTypeFieldNumber},
    {Part::node, NodeProto::kDomainFieldNumber},
    {Part::node, NodeProto::kOverloadFieldNumber},
    {Part::node, NodeProto::kAttributeFieldNumber, Part::attribute},
    {Part::attribute, AttributeProto::kNameFieldNumber},
    {Part::attribute, AttributeProto::kRefAttrNameFieldNumber},
    {Part::attribute, AttributeProto::kTypeFieldNumber},
    {Part::attribute, AttributeProto::kFFieldNumber},
    {Part::attribute, AttributeProto::kIFieldNumber},
    {Part::attribute, AttributeProto::kSFieldNumber},
    {Part::attribute, AttributeProto::kFloatsFieldNumber},
    {Part::attribute, AttributeProto::kIntsFieldNumber},
    {Part::attribute, AttributeProto::kStringsFieldNumber},
    {Part::attribute, AttributeProto::kTFieldNumber, Part::tensor},
    {Part::attribute, AttributeProto::kSparseTensorFieldNumber, Part::sparse},
    {Part::attribute, AttributeProto::kGFieldNumber, Part::graph},
    {Part::declaration, onnx::ValueInfoProto::kNameFieldNumber},
    {Part::declaration, onnx::ValueInfoProto::kTypeFieldNumber},
    {Part::sparse, onnx::SparseTensorProto::kValuesFieldNumber, Part::tensor},
    {Part::sparse, onnx::SparseTensorProto::kDimsFieldNumber},
    {Part::tensor, TensorProto::kNameFieldNumber},
    {Part::tensor, TensorProto::kDimsFieldNumber},
    {Part::tensor, TensorProto::kDataTypeFieldNumber},
    {Part::tensor, TensorProto::kFloatDataFieldNumber, Part::elements},
    {Part::tensor, TensorProto::kDoubleDataFieldNumber, Part::elements},
    {Part::tensor, TensorProto::kInt32DataFieldNumber, Part::elements},
    {Part::tensor, TensorProto::kInt64DataFieldNumber, Part::elements},
    {Part::tensor, TensorProto::kRawDataFieldNumber, Part::elements},
});

std::optional<Part> part_of(Part message, int number) {
  const auto found = std::ranges::find_if(
      kept_fields, [&](const KeptField& field) { return field.message == message && field.number == number; });
  return found == kept_fields.end() ? std::nullopt : std::optional(found->part);
}

void append_field(std::string& bytes, int number, const std::string& message) {
  std::string field(message.size() + (2 * longest_varint), '\0');
  auto* const first = reinterpret_cast<std::uint8_t*>(field.data());
  bytes.append(field, 0, static_cast<std::size_t>(Wire::WriteBytesToArray(number, message, first) - first));
}

// The library's own stream counts bytes in 31 bits, so it is given one field's head at a time.
class Skimmer {
 public:
  Skimmer(const std::string& name, const ReadBytes& read) : name_(name), read_(read) {}

  std::string model() {
    if (ahead(longest_varint * 4).starts_with("version https://git-lfs")) {
      fail("onnx_lfs_pointer", "{file} is only Git LFS's pointer to the model; fetch that with 'git lfs pull'",
           {{"file", name_}});
    }
    if (ahead(1).empty()) refuse_empty(name_);
    return message(Part::model, std::numeric_limits<Count>::max(), 0);
  }

 private:
  struct Head {
    int number = 0;
    bool delimited = false;
    std::uint64_t value = 0;  // a varint's, or else the bytes that follow
    Count bytes = 0;          // of the head itself
    Count total = 0;
  };

  // The next bytes: at least so many, unless the file ends.
  std::string_view ahead(std::size_t wanted) {
    if (at_ + static_cast<Count>(wanted) > start_ + std::ssize(window_)) {
      window_.erase(0, static_cast<std::size_t>(std::min<Count>(at_ - start_, std::ssize(window_))));
      start_ = at_;
      window_ += read_(start_ + std::ssize(window_), std::max(wanted, bytes_per_read));
    }
    return std::string_view(window_).substr(static_cast<std::size_t>(at_ - start_));
  }

  Head head(Count end) {
    const std::string_view bytes = ahead(2 * longest_varint).substr(0, 2 * longest_varint);
    google::protobuf::io::CodedInputStream input(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                                 static_cast<int>(bytes.size()));
    const std::uint32_t tag = input.ReadTag();
    const Wire::WireType type = Wire::GetTagWireType(tag);
    Head field{.number = Wire::GetTagFieldNumber(tag), .delimited = type == Wire::WIRETYPE_LENGTH_DELIMITED};
    const bool fixed = type == Wire::WIRETYPE_FIXED32 || type == Wire::WIRETYPE_FIXED64;
    const bool read = fixed ? Wire::SkipField(&input, tag)
                            : (field.delimited || type == Wire::WIRETYPE_VARINT) && input.ReadVarint64(&field.value);
    if (!read || field.number == 0 || (field.delimited && field.value > max_bytes)) graph::refuse_damaged(name_);
    field.bytes = input.CurrentPosition();
    field.total = field.bytes + (field.delimited ? static_cast<Count>(field.value) : 0);
    if (field.total > end - at_ || at_ > max_bytes) graph::refuse_damaged(name_);
    return field;
  }

  // Looks at the last byte, so that a file that is cut short is noticed.
  void skip(Count bytes) {
    at_ += bytes - 1;
    if (ahead(1).empty()) graph::refuse_damaged(name_);
    ++at_;
  }

  std::string_view take(Count bytes) {
    const auto length = static_cast<std::size_t>(bytes);
    const std::string_view taken = ahead(length).substr(0, length);
    if (taken.size() < length) graph::refuse_damaged(name_);
    at_ += bytes;
    return taken;
  }

  void count(Count bytes, Count messages = 0) {
    kept_bytes_ += bytes;
    messages_ += messages;
    if (kept_bytes_ > max_outline_bytes || messages_ > max_messages) graph::refuse_too_large(name_);
  }

  std::string message(Part kind, Count end, int depth) {
    if (depth > max_nesting) graph::refuse_too_large(name_);
    std::string kept;
    std::string elements;
    Count element_bytes = 0;
    std::size_t room = max_scale_bytes;
    while (kind == Part::model ? !ahead(1).empty() : at_ < end) {
      const Head field = head(end);
      const std::optional<Part> part = part_of(kind, field.number);
      if (part == Part::elements) element_bytes += field.total;
      if (!part || (part == Part::elements && element_bytes > Count{max_size_bytes})) {
        skip(field.total);
      } else if (part == Part::elements) {
        elements += take(field.total);
      } else if (part == Part::copy) {
        count(field.total);
        kept += take(field.total);
        const bool is_type = kind == Part::tensor && field.number == TensorProto::kDataTypeFieldNumber;
        if (is_type && (field.value == TensorProto::INT64 || field.value == TensorProto::INT32)) room = max_size_bytes;
      } else {
        if (!field.delimited) graph::refuse_damaged(name_);
        count(field.bytes, 1);
        const Count inner_end = at_ + field.total;
        at_ += field.bytes;
        append_field(kept, field.number, message(*part, inner_end, depth + 1));
      }
    }
    if (element_bytes > static_cast<Count>(room)) return kept;
    count(element_bytes);
    return kept += elements;
  }

  const std::string& name_;
  const ReadBytes& read_;
  std::string window_;
  Count start_ = 0;  // of the window, in the file
  Count at_ = 0;
  Count kept_bytes_ = 0;
  Count messages_ = 0;
};

}  // namespace

bool is_onnx(std::string_view name, std::istream& input) {
  constexpr auto first_tag =
      GOOGLE_PROTOBUF_WIRE_FORMAT_MAKE_TAG(ModelProto::kIrVersionFieldNumber, Wire::WIRETYPE_VARINT);
  return lower(name).ends_with(".onnx") || input.peek() == first_tag;
}

ReadBytes bytes_of(std::istream& input) {
  return [&input, reached = Count{0}](Count offset, std::size_t length) mutable {
    const Count gap = offset - reached;
    if (gap > 0 && input.rdbuf()->pubseekoff(gap, std::ios::cur, std::ios::in) < 0) input.ignore(gap);
    std::string bytes(length, '\0');
    bytes.resize(static_cast<std::size_t>(input.read(bytes.data(), std::ssize(bytes)).gcount()));
    reached = offset + std::ssize(bytes);
    return bytes;
  };
}

SourceFile onnx_outline(const std::string& name, const ReadBytes& read) {
  SourceFile file{name};
  google::protobuf::Base64Escape(Skimmer(name, read).model(), &file.onnx);
  if (file.onnx.empty()) graph::refuse_damaged(name);
  return file;
}

std::string outline_bytes(const std::string& name, const std::string& base64) {
  std::string bytes;
  if (!google::protobuf::Base64Unescape(base64, &bytes)) {
    fail("onnx_not_base64", "{file}: \"onnx\" is not base64; give it the file's bytes in base64", {{"file", name}},
         "files");
  }
  const ReadBytes read = [&](Count offset, std::size_t length) {
    return offset < std::ssize(bytes) ? bytes.substr(static_cast<std::size_t>(offset), length) : "";
  };
  return Skimmer(name, read).model();
}

}  // namespace loopnest::inline formats
