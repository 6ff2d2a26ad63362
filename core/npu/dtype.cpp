#include "npu/dtype.hpp"

#include <utility>

#include "base/message.hpp"
#include "base/names.hpp"

namespace loopnest::inline npu {
namespace {

constexpr std::array<std::pair<std::string_view, Dtype>, 8> other_spellings{{{"f32", Dtype::fp32},
                                                                             {"float32", Dtype::fp32},
                                                                             {"f16", Dtype::fp16},
                                                                             {"float16", Dtype::fp16},
                                                                             {"bfloat16", Dtype::bf16},
                                                                             {"fp8_e4m3", Dtype::fp8},
                                                                             {"fp8_e5m2", Dtype::fp8},
                                                                             {"fp4_e2m1", Dtype::fp4}}};

}  // namespace

Dtype dtype_named(std::string_view name, const std::string& path) {
  const std::string key = lower(trimmed(name));
  for (const Dtype dtype : all_dtypes) {
    if (key == dtype_name(dtype)) return dtype;
  }
  for (const auto& [spelling, dtype] : other_spellings) {
    if (key == spelling) return dtype;
  }
  fail("unknown_dtype", "There is no data type \"{name}\"; use one of {known}",
       {{"name", excerpt(name)}, {"known", joined({dtype_names.begin(), dtype_names.end()})}}, path);
}

}  // namespace loopnest::inline npu
