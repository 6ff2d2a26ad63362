// The types of a matrix's elements.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace loopnest::inline npu {

enum class Dtype : std::uint8_t { fp32, tf32, fp16, bf16, fp8, int8, fp4 };

inline constexpr std::array all_dtypes{Dtype::fp32, Dtype::tf32, Dtype::fp16, Dtype::bf16,
                                       Dtype::fp8,  Dtype::int8, Dtype::fp4};
inline constexpr std::array<std::string_view, all_dtypes.size()> dtype_names{"fp32", "tf32", "fp16", "bf16",
                                                                             "fp8",  "int8", "fp4"};

inline constexpr auto other_dtype_names = std::to_array<std::pair<std::string_view, Dtype>>({
    {"f32", Dtype::fp32},
    {"float32", Dtype::fp32},
    {"f16", Dtype::fp16},
    {"float16", Dtype::fp16},
    {"bfloat16", Dtype::bf16},
    {"fp8_e4m3", Dtype::fp8},
    {"fp8_e5m2", Dtype::fp8},
    {"fp4_e2m1", Dtype::fp4},
});

constexpr std::size_t dtype_index(Dtype dtype) { return static_cast<std::size_t>(dtype); }
constexpr std::string_view dtype_name(Dtype dtype) { return dtype_names[dtype_index(dtype)]; }

// As stored: tf32 takes 32.
constexpr int dtype_bits(Dtype dtype) { return std::array{32, 32, 16, 16, 8, 8, 4}[dtype_index(dtype)]; }
constexpr double dtype_bytes(Dtype dtype) { return dtype_bits(dtype) / 8.0; }

// Also f32, fp8_e4m3 and other spellings, in any letter case. An unknown name is an Error at `path`.
Dtype dtype_named(std::string_view name, const std::string& path);

}  // namespace loopnest::inline npu
