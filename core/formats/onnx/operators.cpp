#include "formats/onnx/operators.hpp"

#include <array>
#include <limits>
#include <map>

#include "base/names.hpp"
#include "formats/onnx/node.hpp"

namespace loopnest::inline formats::graph {
namespace {

constexpr std::size_t no_input = std::numeric_limits<std::size_t>::max();

// Those of com.microsoft are what ONNX Runtime's quantizer and optimizer write.
constexpr auto special_operators = std::to_array<Operator>({
    {"Conv", Role::conv},
    {"com.microsoft.FusedConv", Role::conv},
    {.name = "ConvInteger", .role = Role::conv, .typed_like = no_input, .output_type = onnx::TensorProto::INT32},
    {.name = "QLinearConv", .role = Role::conv, .step = 3, .typed_like = 7},
    {"ConvTranspose", Role::conv_transpose},
    {"Gemm", Role::gemm},
    {"com.microsoft.FusedGemm", Role::gemm},
    {"com.microsoft.QGemm", Role::gemm, {}, 3, 8, onnx::TensorProto::FLOAT},
    {"MatMul", Role::matmul},
    {"com.microsoft.FusedMatMul", Role::matmul},
    {.name = "MatMulInteger", .role = Role::matmul, .typed_like = no_input, .output_type = onnx::TensorProto::INT32},
    {.name = "com.microsoft.MatMulIntegerToFloat", .role = Role::matmul, .typed_like = 2},
    {"com.microsoft.DynamicQuantizeMatMul", Role::matmul},
    {.name = "QLinearMatMul", .role = Role::matmul, .step = 3, .typed_like = 7},
    {"com.microsoft.MatMulNBits", Role::packed_matmul},
    {"Einsum", Role::einsum},
    {"com.microsoft.QuantizeLinear", Role::element_wise, "QuantizeLinear"},
    {"com.microsoft.DequantizeLinear", Role::element_wise, "DequantizeLinear"},
    {"com.microsoft.QLinearAdd", Role::element_wise, "Add", 3},
    {"com.microsoft.QLinearMul", Role::element_wise, "Mul", 3},
    {.name = "com.microsoft.QLinearConcat", .like = "Concat", .step = 3, .first = 2},
    {"com.microsoft.QLinearAveragePool", Role::other, "AveragePool"},
    {"com.microsoft.QLinearGlobalAveragePool", Role::other, "GlobalAveragePool"},
});

struct Family {
  Role role;
  std::string_view names;
  std::string_view like;
};

constexpr auto families = std::to_array<Family>({
    {Role::element_wise,
     "Abs Acos Acosh Add And Asin Asinh Atan Atanh BatchNormalization BitShift BitwiseAnd BitwiseNot BitwiseOr "
     "BitwiseXor Cast CastLike Ceil Celu Clip Cos Cosh DequantizeLinear Div Dropout Elu Equal Erf Exp Floor Gelu "
     "Greater HardSigmoid HardSwish IsInf IsNaN LeakyRelu Less Log LogSoftmax Max Mean Min "
     "Mish Mod Mul Neg Not Or Pow PRelu QuantizeLinear Reciprocal Relu Round Selu Shrink Sigmoid Sign Sin Sinh Softmax "
     "Softplus Softsign Sqrt Sub Sum Tan Tanh ThresholdedRelu Where Xor"},
    {Role::element_wise,
     "Swish com.microsoft.BiasGelu com.microsoft.FastGelu com.microsoft.Gelu com.microsoft.QuickGelu "
     "com.microsoft.QLinearLeakyRelu com.microsoft.QLinearSigmoid com.microsoft.QLinearSoftmax",
     "Identity"},
    {Role::other,
     "CumProd GroupNormalization MeanVarianceNormalization RMSNormalization RotaryEmbedding "
     "SimplifiedLayerNormalization TensorScatter com.microsoft.RotaryEmbedding com.microsoft.SkipLayerNormalization "
     "com.microsoft.SkipSimplifiedLayerNormalization",
     "Identity"},
    {Role::element_wise, "GreaterOrEqual LessOrEqual", "Equal"},
    {Role::reshape, "Flatten Identity Reshape Squeeze Unsqueeze"},
    {Role::move, "Expand Gather Slice Split Tile Transpose"},
    {Role::measure, "Shape Size"},
    {Role::refused, "DeformConv Det DFT GRU LSTM RNN STFT"},
});

std::map<std::string_view, Operator> listed_operators() {
  std::map<std::string_view, Operator> listed;
  for (const Operator& one : special_operators) listed[one.name] = one;
  for (const auto& [role, names, like] : families) {
    for (const std::string_view name : split(names, ' ')) listed[name] = {name, role, like};
  }
  return listed;
}

}  // namespace

Operator operator_named(const std::string& name) {
  static const std::map<std::string_view, Operator> listed = listed_operators();
  if (const auto found = listed.find(name); found != listed.end()) return found->second;
  return {.role = is_standard(name) ? Role::other : Role::refused};
}

}  // namespace loopnest::inline formats::graph
