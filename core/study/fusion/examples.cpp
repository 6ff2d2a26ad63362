#include "study/fusion/examples.hpp"

#include "base/names.hpp"

namespace loopnest::inline study {

const std::vector<ChainExample>& chain_examples() {
  const auto attention = [](Count queries, Count keys, Count head) -> ChainRecipe {
    return {{"S[m,n] += Q[m,d] * K[n,d]", "O[m,e] += S[m,n] * V[n,e]"},
            {{"M", queries}, {"N", keys}, {"D", head}, {"E", head}},
            {"K", "V"}};
  };
  static const std::vector<ChainExample> all{
      {"attention",
       attention(4096, 4096, 64),
       message("chain_attention", "Attention: one head in prefill"),
       {"M", "N"}},
      {"attention-decode",
       attention(1, 4096, 64),
       message("chain_attention_decode", "Attention: one head in decode"),
       {"N"}},
      {"mlp",
       {{"H[m,n] += X[m,d] * U[d,n]", "Y[m,e] += H[m,n] * W[n,e]"}, {{"M", 512}, {"N", 3072}, {"D", 768}, {"E", 768}}},
       message("chain_mlp", "BERT-base MLP"),
       {"M"}},
      {"separable",
       {{"D[c,p,q] += X[c,p+r,q+s] * F[c,r,s]", "Y[k,p,q] += D[c,p,q] * W[k,c]"},
        {{"C", 144}, {"P", 56}, {"Q", 56}, {"R", 3}, {"S", 3}, {"K", 24}}},
       message("chain_separable", "MobileNetV2 depthwise-separable pair"),
       {"P", "Q"}},
  };
  return all;
}

const ChainExample& chain_example(std::string_view name) {
  if (const ChainExample* const found = item_with(chain_examples(), lower(name), &ChainExample::name)) return *found;
  fail("unknown_chain", "There is no chain \"{name}\"; use one of {known}",
       {{"name", excerpt(name)}, {"known", name_list(chain_examples())}}, "chain");
}

ChainRecipe with_sizes(ChainRecipe recipe, const std::vector<std::string>& dims, Count size) {
  for (Dimension& dim : recipe.dims) {
    if (contains(dims, dim.name)) dim.size = size;
  }
  return recipe;
}

}  // namespace loopnest::inline study
