// A task that is too quick to need slices.
#pragma once

#include <utility>

#include "api/task.hpp"

namespace loopnest::inline api {

class FinishedTask final : public TaskJob {
 public:
  explicit FinishedTask(Json result) : result_(std::move(result)) {}

  bool advance(Count /*work*/) override { return true; }
  [[nodiscard]] double progress() const override { return 1; }
  [[nodiscard]] Json result() const override { return Field(result_).copy(); }

 private:
  Json result_;
};

}  // namespace loopnest::inline api
