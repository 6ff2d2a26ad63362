#include "npu/dtype.hpp"

#include "base/message.hpp"
#include "base/names.hpp"

namespace loopnest::inline npu {

Dtype dtype_named(std::string_view name, const std::string& path) {
  const std::string key = lower(trimmed(name));
  if (const std::size_t at = index_of(dtype_names, key); at < all_dtypes.size()) return all_dtypes[at];
  for (const auto& [spelling, dtype] : other_dtype_names) {
    if (key == spelling) return dtype;
  }
  fail("unknown_dtype", "There is no data type \"{name}\"; use one of {known}",
       {{"name", excerpt(name)}, {"known", joined({dtype_names.begin(), dtype_names.end()})}}, path);
}

}  // namespace loopnest::inline npu
