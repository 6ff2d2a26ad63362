// Reads the CSV of what students handed in.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace loopnest::inline cli {

struct Submission {
  std::string name;
  std::string mapping;
};

// The header row is the first that has a column "mapping" (or answer, 映射, 答案). Throws Error if there is none,
// and at the first answer past the limit.
std::vector<Submission> read_submissions(std::string_view csv, const std::string& file);

}  // namespace loopnest::inline cli
