// Reads a Hugging Face config.json.
#pragma once

#include <vector>

#include "catalog/transformer.hpp"
#include "formats/huggingface/config_section.hpp"
#include "formats/huggingface/model_families.hpp"
#include "formats/reading.hpp"

namespace loopnest::inline formats {

// Adds the matrix multiplies of one forward pass. Refuses by name a model, a head or a key of the blocks that it
// does not know.
void read_model_config(const SourceFile& file, const Pass& pass, Reading& reading);

// Each adds its part to a model that has its blocks, heads and widths.
void read_attention(ConfigSection& config, const ModelFamily& family, Transformer& model);
void read_experts(ConfigSection& config, const ModelFamily& family, Transformer& model);

// The layers after the blocks, and what the class does with an encoder and a decoder. `top` is the whole file, and
// `config` its language model. Throws Error for a class whose head is not known.
void read_head(ConfigSection& top, ConfigSection& config, const ModelFamily& family, Transformer& model);

// The model's layers, with the bits that either section gives. Throws Error for a scheme that is not known.
std::vector<Layer> quantized_layers(ConfigSection& top, ConfigSection& config, const Transformer& model,
                                    const Pass& pass);

// Throws Error for the first unread key that speaks of the blocks' matrices.
void refuse_unread_structure(ConfigSection& config, const ModelFamily& family, bool gated);

// Warns of each object that may describe a further part of the model.
void warn_of_unread_sections(const ConfigSection& config);

}  // namespace loopnest::inline formats
