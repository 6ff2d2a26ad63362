// The numbers that a lesson can quote, by their paths in a JSON result, such as "counts.DRAM.A.reads".
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "document/field.hpp"
#include "search/request.hpp"

namespace loopnest::inline app {

using Figures = std::map<std::string, double, std::less<>>;

// With the sizes of the problem and the machine.
Figures figures_of(const SearchRequest& request, const SearchResult& result);

// A request for any task, whose result is read as figures alone. Those of the request itself are under "request".
struct FiguresRequest {
  std::string json;
  bool operator==(const FiguresRequest&) const = default;
};

Json encode(const FiguresRequest& request);
Figures read_result(std::string_view json, const FiguresRequest& request);

// Suggests the nearest figure.
Message unknown_figure(const std::string& case_name, const std::string& figure, const Figures& figures);

// Whether two requests differ anywhere but at or under the `free` paths.
bool differ_outside(const Json& first, const Json& second, const std::vector<std::string>& free);

}  // namespace loopnest::inline app
