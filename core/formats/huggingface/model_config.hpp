// Reads a Hugging Face config.json. It is here rather than in core/formats because it is JSON.
#pragma once

#include "formats/reading.hpp"

namespace loopnest::inline formats {

// Adds the matrix multiplies of one forward pass. Refuses by name a model, a head or a key of the blocks that it
// does not know.
void read_model_config(const SourceFile& file, const Pass& pass, Reading& reading);

}  // namespace loopnest::inline formats
