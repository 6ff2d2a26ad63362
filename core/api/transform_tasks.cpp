#include "api/transform_tasks.hpp"

#include "api/transform_codec.hpp"
#include "transform/transform.hpp"

namespace loopnest {
namespace {

class TransformTask final : public TaskJob {
 public:
  explicit TransformTask(const Field& request) : job_(decode_transform_request(request)) {}

  bool advance(Count work) override { return job_.advance(work); }
  [[nodiscard]] double progress() const override { return job_.progress(); }
  [[nodiscard]] Json result() const override { return encode(job_.result()); }

 private:
  TransformJob job_;
};

std::unique_ptr<TaskJob> start_transform(const Field& request, unsigned /*threads*/) {
  return std::make_unique<TransformTask>(request);
}

}  // namespace

TaskTable transform_tasks() { return {{"transform", start_transform}}; }

}  // namespace loopnest
