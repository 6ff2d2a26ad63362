#include "formats/onnx/onnx.hpp"

#include <google/protobuf/stubs/strutil.h>

#include <utility>

#include "formats/onnx/outline.hpp"
#include "formats/onnx/stages.hpp"

namespace loopnest::inline formats {

ImportResult import_onnx(const ImportRequest& request) {
  validate(request.pass);
  Reading reading;
  graph::LayerList layers;
  std::vector<SourceFile> files = request.files;
  for (SourceFile& file : files) {
    const std::string name = file.name.empty() ? std::string(unnamed_file) : file.name;
    if (file.onnx.empty() || !file.text.empty()) {
      fail("onnx_not_alone", "{file} is text, which cannot be joined to an ONNX model; open them one at a time",
           {{"file", name}});
    }
    onnx::ModelProto model;
    if (!model.ParseFromString(outline_bytes(name, file.onnx)) || !model.has_graph()) graph::refuse_damaged(name);
    const std::size_t before = layers.size();
    const bool declared = graph::walk(name, model, {name, model.graph(), request.pass, reading}, layers);
    if (layers.size() == before) {
      fail("onnx_no_layers", "{file} has no convolution or matrix product, so there is nothing to map",
           {{"file", name}});
    }
    graph::condense(*model.mutable_graph(), declared);
    google::protobuf::Base64Escape(model.SerializeAsString(), &file.onnx);
  }
  std::move(layers).move_to(reading);
  ImportResult result = std::move(reading).result(FileFormat::onnx, request.pass);
  if (result.uses != PassUse{}) result.files = std::move(files);
  return result;
}

}  // namespace loopnest::inline formats
