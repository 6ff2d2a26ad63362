// The layers that a config.json's `architectures` puts after the blocks.
#pragma once

#include <vector>

#include "catalog/transformer.hpp"
#include "formats/huggingface/config_section.hpp"
#include "formats/huggingface/model_families.hpp"

namespace loopnest::inline formats {

// `top` is the whole file, and `config` its language model, whose widths `model` has. Throws Error for a class whose
// head is not known.
std::vector<HeadLayer> read_head(ConfigSection& top, ConfigSection& config, const ModelFamily& family,
                                 const Transformer& model);

}  // namespace loopnest::inline formats
