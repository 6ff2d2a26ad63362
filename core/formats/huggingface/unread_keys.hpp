// What is left of a config.json once its model is read. Most keys say nothing of matrices, and no list of them is ever
// whole, so a key is judged by the words in its name.
#pragma once

#include "formats/huggingface/config_section.hpp"
#include "formats/huggingface/model_families.hpp"

namespace loopnest::inline formats {

// Throws Error for the first key that speaks of the blocks' matrices.
void refuse_unread_structure(const ConfigSection& config, const ModelFamily& family);

// Warns of each object that may describe a further part of the model, and of quantization.
void warn_of_unread_sections(const ConfigSection& config);

}  // namespace loopnest::inline formats
