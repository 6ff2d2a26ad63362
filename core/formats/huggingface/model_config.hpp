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

// The layers after the blocks. `top` is the whole file, and `config` its language model, whose widths `model` has.
// Throws Error for a class whose head is not known.
std::vector<HeadLayer> read_head(ConfigSection& top, ConfigSection& config, const ModelFamily& family,
                                 const Transformer& model);

// Throws Error for the first unread key that speaks of the blocks' matrices.
void refuse_unread_structure(const ConfigSection& config, const ModelFamily& family);

// Warns of each object that may describe a further part of the model, and of quantization.
void warn_of_unread_sections(const ConfigSection& config);

}  // namespace loopnest::inline formats
