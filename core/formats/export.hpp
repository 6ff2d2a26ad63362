// A layer, its machine and its mapping as Timeloop's YAML files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/mapping.hpp"

namespace loopnest::inline formats {

struct ExportRequest {
  std::string name;  // the layer's
  Workload workload;
  Arch arch;
  std::optional<Mapping> mapping;
  bool operator==(const ExportRequest&) const = default;
};

struct ExportResult {
  std::string problem;
  std::string architecture;
  std::string mapping;  // empty if none was asked for
  std::vector<Message> warnings;
  bool operator==(const ExportResult&) const = default;
};

// Throws Error for a mapping that Timeloop cannot express, such as one with a dimension on both sides of an array.
ExportResult export_timeloop(const ExportRequest& request);

}  // namespace loopnest::inline formats
