#include "transform/transform.hpp"

#include <isl/options.h>
#include <isl/printer.h>
#include <isl/schedule.h>
#include <isl/val.h>

#include <utility>

#include "transform/c/parser.hpp"
#include "transform/c/stages.hpp"
#include "transform/code/code.hpp"
#include "transform/dependences.hpp"
#include "transform/steps/steps.hpp"

namespace loopnest::inline transform {
namespace {

std::string block_text(const isl::schedule& tree) {
  isl_printer* printer = isl_printer_set_yaml_style(isl_printer_to_str(tree.ctx().get()), ISL_YAML_STYLE_BLOCK);
  printer = isl_printer_print_schedule(printer, tree.get());
  char* text = isl_printer_get_str(printer);
  isl_printer_free(printer);
  return polyhedral::owned_text(text);
}

}  // namespace

class TransformJob::Stages {
 public:
  Stages(TransformRequest request, Count operations)
      : request_(std::move(request)), operations_(operations), kernel_(parse_kernel(request_.source)) {
    isl_options_set_on_error(ctx_.get(), ISL_ON_ERROR_CONTINUE);
    isl_ctx_set_max_operations(ctx_.get(), static_cast<unsigned long>(operations));
  }

  bool advance() {
    if (stage_ == stages()) return true;
    try {
      run_stage();
    } catch (const isl::exception& error) {
      check_limit();
      fail("isl_failed", "isl could not handle this nest: {reason}", {{"reason", error.what()}}, path());
    } catch (const Error& error) {
      check_limit();
      if (!at_step()) throw;
      Message detail = error.detail();
      detail.path = path() + (detail.path.empty() ? "" : ".") + detail.path;
      throw Error(std::move(detail));
    }
    check_limit();
    return ++stage_ == stages();
  }

  [[nodiscard]] double progress() const { return static_cast<double>(stage_) / static_cast<double>(stages()); }
  [[nodiscard]] const TransformResult& result() const { return result_; }

 private:
  [[nodiscard]] std::size_t stages() const { return request_.steps.size() + 2; }
  [[nodiscard]] bool at_step() const { return stage_ > 0 && stage_ <= request_.steps.size(); }

  [[nodiscard]] std::string path() const {
    if (at_step()) return item_path("steps", stage_ - 1);
    return stage_ == 0 || request_.steps.empty() ? "source" : "steps";
  }

  // Past the limit every allocation fails, whichever way the stage took that.
  void check_limit() const {
    isl_val* probe = isl_val_zero(ctx_.get());
    const bool spent = probe == nullptr;
    isl_val_free(probe);
    if (!spent) return;
    if (path() == "source") {
      fail("isl_limit_source",
           "This nest is too hard: isl stopped at its limit of {limit} operations. Use fewer % and / in its subscripts "
           "and bounds, or fewer statements that write one element, or put #pragma scop around a part of it",
           {{"limit", operations_}}, path());
    }
    fail("isl_limit",
         "This is too hard: isl stopped at its limit of {limit} operations. Use fewer steps or a smaller nest",
         {{"limit", operations_}}, path());
  }

  void run_stage() {
    if (stage_ == 0) {
      program_ = polyhedral::model_kernel(ctx_.get(), kernel_);
      dependences_.emplace(program_);
      schedule_ = program_.source_order;
    } else if (at_step()) {
      take_step(stage_ - 1);
    } else {
      conclude();
    }
  }

  void take_step(std::size_t index) {
    const TransformStep& step = request_.steps[index];
    const std::optional<Violation> before = verdicts_.empty() ? std::nullopt : verdicts_.back().violation;
    StepVerdict verdict{before, polyhedral::apply_step(step, program_, schedule_)};
    if (polyhedral::can_reorder(step)) verdict.violation = dependences_->violation(schedule_);
    if (verdict.violation) {
      verdict.violation->step = before && before->reduction == verdict.violation->reduction ? before->step : index;
    }
    verdicts_.push_back(std::move(verdict));
  }

  void conclude() {
    const isl::schedule tree = polyhedral::to_isl(schedule_, program_.domains);
    const polyhedral::Carriers carriers = dependences_->carriers(schedule_);
    TransformResult result{.tree = block_text(tree),
                           .statements = program_.statements,
                           .nodes = polyhedral::to_nodes(schedule_, carriers),
                           .dependences = dependences_->judged(schedule_),
                           .steps = verdicts_,
                           .warnings = kernel_.warnings};
    result.code = polyhedral::c_code(kernel_, program_, schedule_, tree, carriers);
    result.program = c_source::framed(kernel_.frame, result.code);
    if (request_.space)
      result.space = polyhedral::iteration_space(kernel_, schedule_, dependences_->direct(), *request_.space);
    result_ = std::move(result);
  }

  TransformRequest request_;
  Count operations_;
  Kernel kernel_;
  std::unique_ptr<isl_ctx, decltype(&isl_ctx_free)> ctx_{isl_ctx_alloc(), &isl_ctx_free};  // outlives what follows
  polyhedral::Program program_;
  std::optional<polyhedral::Dependences> dependences_;
  polyhedral::Schedule schedule_;
  std::vector<StepVerdict> verdicts_;
  std::size_t stage_ = 0;
  TransformResult result_;
};

TransformJob::TransformJob(TransformRequest request, Count operations)
    : stages_(std::make_unique<Stages>(std::move(request), operations)) {}
TransformJob::~TransformJob() = default;

bool TransformJob::advance(Count /*work*/) { return stages_->advance(); }
double TransformJob::progress() const { return stages_->progress(); }
const TransformResult& TransformJob::result() const { return stages_->result(); }

}  // namespace loopnest::inline transform
