// Long work, done a slice at a time. A browser worker cannot hear "cancel" while it is busy, so it drops a job between
// slices; the desktop and the command line run the same jobs.
#pragma once

#include "base/count.hpp"
#include "base/immovable.hpp"

namespace loopnest::inline base {

// Work is counted in steps of very roughly ten nanoseconds, never in time, so that results are the same everywhere.
inline constexpr Count slice_work = 500'000;

class Job : Immovable {
 public:
  virtual ~Job() = default;

  // Does about this much work, and says whether the job is done. The result does not depend on how it was sliced.
  // May throw Error, after which the job is dead.
  virtual bool advance(Count work) = 0;

  // From 0 to 1; an estimate that never falls.
  [[nodiscard]] virtual double progress() const = 0;
};

inline void finish(Job& job) {
  while (!job.advance(slice_work)) {
  }
}

}  // namespace loopnest::inline base
