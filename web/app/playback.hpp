// Where the replay of a mapping stands.
#pragma once

#include "api/codec.hpp"

namespace loopnest {

struct Playback {
  Count cycle = 0;
  bool operator==(const Playback&) const = default;
};

Json encode(const Playback& playback, const SearchRequest& request);
Playback decode_playback(const Field& field, const SearchRequest& request);

}  // namespace loopnest
