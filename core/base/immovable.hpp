// A base for whatever is pointed into, or owns something outside itself, and so can be neither copied nor moved.
#pragma once

namespace loopnest::inline base {

class Immovable {
 public:
  Immovable(const Immovable&) = delete;
  Immovable(Immovable&&) = delete;
  Immovable& operator=(const Immovable&) = delete;
  Immovable& operator=(Immovable&&) = delete;

 protected:
  Immovable() = default;
  ~Immovable() = default;
};

}  // namespace loopnest::inline base
