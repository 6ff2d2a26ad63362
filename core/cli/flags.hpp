// The command line's flags, as typed, and the requests that they stand for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/codec.hpp"

namespace loopnest {

using Flag = std::optional<std::string>;

struct Flags {
  Flag gemm, conv, einsum, example;
  Flag dims, stride, dilation, input, input_padding;
  bool im2col = false;

  std::string arch{default_arch};
  Flag array, rf, gb;
  std::vector<std::string> bandwidths;

  std::string dataflow = "any";
  std::vector<std::string> dataflows;
  std::string mapping;

  Flag objective, fill, max_rf_factor, budget;
  bool padding = false;
  bool distribution = false;

  std::string problem, answers;

  bool json = false;
  bool csv = false;
  bool print_request = false;
  unsigned threads = 1;
};

// These go through the JSON decoders, so a flag is checked exactly as its field is. They throw Error.
SearchRequest search_request(const Flags& flags);
CompareRequest compare_request(const Flags& flags);
EvaluateRequest evaluate_request(const Flags& flags);

}  // namespace loopnest
