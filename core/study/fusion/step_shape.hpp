// All that is known of one workload as a step of fused groups: its prices, and every search of a slice of it so far.
// Groups that have the same step share this.
#pragma once

#include <deque>
#include <map>
#include <memory>

#include "search/mapper.hpp"
#include "search/problem.hpp"
#include "study/fusion/chain.hpp"
#include "study/fusion/front.hpp"

namespace loopnest::inline study {

struct FoundMapping {
  Cost cost;
  Mapping mapping;
  double own_bytes = 0;  // in the buffer, beside what is held there
};

// A search's mappings. Every other costs at least as much as one of them, or as `beyond`.
struct StepAnswer {
  std::vector<FoundMapping> found;
  std::optional<Cost> beyond;
  bool cut_short = false;  // by the budget
  Slicing slicing;

  // Each figure apart.
  [[nodiscard]] Cost least() const;
};

// What moving tensors to and from the buffer costs.
struct SliceTraffic {
  double energy = 0;
  double cycles = 0;  // of the outermost level alone or, if they are more, of the MACs with the slices' padding

  // With a relaxed step of this cost, and the static energy that it leaves out.
  [[nodiscard]] Cost beside(const Cost& relaxed, const Arch& arch) const;
};

class StepShape {
 public:
  // Throws Error if the machine, the dataflow or the options do not suit the workload.
  StepShape(const Workload& workload, const Arch& arch, const std::string& dataflow, const SearchOptions& options);

  [[nodiscard]] const Space& space() const { return whole_.space; }
  [[nodiscard]] TensorSet buffered() const { return buffered_; }
  [[nodiscard]] double words(TensorId tensor, const Extents& slice) const { return whole_.tiles.words(tensor, slice); }
  [[nodiscard]] double bytes_a_word(TensorId tensor) const { return bytes_a_word_[tensor]; }

  [[nodiscard]] double cycles_a_mac() const { return cycles_a_mac_; }

  // Adds the least that so many loads of a slice cost, beyond what the relaxed step does.
  void add_traffic(SliceTraffic& traffic, TensorId tensor, double words, double loads, double distinct) const;

  // The step is _relaxed_ if all that the buffer keeps is there for nothing, and there is no static power. That costs
  // no more than any fusion of the same slice, nor than any of a slice that divides it: such a slice's loops can all
  // be the buffer's, in an order that lets each tile stay as long.
  //
  // That argument needs a space that is the same for every slice, and in which no load saves anything. Where it does
  // not hold, the bound is the MACs' own cost.
  [[nodiscard]] bool relaxes() const { return relaxes_; }
  [[nodiscard]] SearchRequest relaxed_request(Workload slice) const;
  [[nodiscard]] SearchRequest request(Workload slice) const;

  // The highest bound among the searches of the slice that these bounds leave, and of those that it divides. None if
  // there has been none.
  [[nodiscard]] const StepAnswer* relaxed_answer(unsigned intermediates, const Extents& bounds) const;
  // The search of this slice with the least room that is no less than its own.
  [[nodiscard]] const StepAnswer* answer(const Slicing& slicing) const;

  void remember(StepAnswer answer, bool relaxed);

 private:
  [[nodiscard]] std::vector<Count> key_of(const Slicing& slicing) const;

  Problem whole_;
  TensorSet buffered_ = 0;
  bool relaxes_ = false;
  Arch relaxed_arch_;
  PerTensor<double> bytes_a_word_{};
  double cycles_a_mac_ = 0;
  PerTensor<Price> energy_{};
  PerTensor<Price> cycles_{};
  StepAnswer macs_alone_;
  std::deque<StepAnswer> relaxed_;
  std::map<std::vector<Count>, std::deque<StepAnswer>> answers_;
};

class StepShapes {
 public:
  StepShapes(Arch machine, std::string dataflow, SearchOptions settings)
      : arch(std::move(machine)), options(std::move(settings)), dataflow_(std::move(dataflow)) {}

  // Throws as StepShape does.
  StepShape& of(const Workload& workload);

  const Arch arch;
  const SearchOptions options;

 private:
  std::string dataflow_;
  std::map<std::string, StepShape> shapes_;
};

}  // namespace loopnest::inline study
