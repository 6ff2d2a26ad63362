#include "app/app.hpp"

#include <algorithm>

#include "app/link.hpp"

namespace loopnest {
namespace {

constexpr double worthwhile_ratio = 0.9;
// About a second. There are many side questions, and one that cannot be proven runs for its whole budget.
constexpr Count side_budget = 100'000'000;

}  // namespace

std::optional<Message> App::try_edit(const Change& change) {
  State edited = next_;
  try {
    change(edited);
    validate(edited);
  } catch (const Error& error) {
    return error.detail();
  }
  notice_.reset();
  if (edited != next_) {
    next_ = std::move(edited);
    host_.show_link(link_fragment(next_));
  }
  return std::nullopt;
}

void App::edit(const Change& change) { notice_ = try_edit(change); }

void App::begin_frame(double seconds) {
  state_ = next_;
  answers_.begin_frame(seconds);
}

const SearchAnswer& App::best() {
  SearchRequest request = state_.request;
  request.options.distribution = false;
  return answers_.ask("best", request, Priority::headline);
}

const SearchAnswer& App::best_under(const Dataflow& dataflow) {
  return dataflow == state_.request.dataflow ? best() : lane(dataflow, false, Priority::shown);
}

const SearchAnswer& App::spread(const Dataflow& dataflow) {
  return lane(dataflow, true, dataflow == state_.request.dataflow ? Priority::shown : Priority::detail);
}

const SearchAnswer& App::lane(const Dataflow& dataflow, bool distribution, Priority priority) {
  SearchRequest request = state_.request;
  request.dataflow = dataflow;
  request.options.distribution = distribution;
  if (dataflow != state_.request.dataflow) request.options.budget = std::min(request.options.budget, side_budget);
  return answers_.ask((distribution ? "spread " : "best ") + dataflow_text(dataflow, request.workload), request,
                      priority);
}

const SearchResult* App::padding_offer() {
  const SearchAnswer& plain = best();
  if (state_.request.options.padding || plain.pending || !plain.current) return nullptr;
  SearchRequest request = plain.last->request;
  request.options.padding = true;
  request.options.budget = std::min(request.options.budget, side_budget);
  const SearchAnswer& padded = answers_.ask("padded", request, Priority::speculative);
  if (!padded.current) return nullptr;

  const Evaluation& without = plain.last->result.best;
  const Evaluation& with = padded.last->result.best;
  // Padding also frees the fill, and a gain from that alone is not padding's.
  if (with.padded_macs == with.macs) return nullptr;
  const Objective objective = request.options.objective;
  const bool gains = objective_value(with, objective) <= worthwhile_ratio * objective_value(without, objective);
  return gains ? &padded.last->result : nullptr;
}

}  // namespace loopnest
