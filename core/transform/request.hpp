// A loop nest in C with the steps to apply to it, and what becomes of it. Plain values: none of this needs isl.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "base/count.hpp"
#include "base/message.hpp"
#include "transform/steps/step.hpp"

namespace loopnest::inline transform {

struct IterationPoint {
  std::size_t statement = 0;
  std::vector<Count> iterators;  // the source's, from the outside in
  std::vector<Count> time;       // the values of the loops around it after the steps
  bool operator==(const IterationPoint&) const = default;
};

// Between positions in IterationSpace::points. It is violated if `to` comes first.
struct IterationArrow {
  std::size_t from = 0;
  std::size_t to = 0;
  std::size_t dependence = 0;
  bool operator==(const IterationArrow&) const = default;
};

// A nest's statement instances at a small size, to be drawn and played.
struct IterationSpace {
  Count side = 1;    // the request's, or less where that gives too many instances
  bool cut = false;  // some long loop stops after `side` iterations
  Named<Count> parameters;
  std::vector<IterationPoint> points;  // in the order in which they run
  std::vector<IterationArrow> arrows;
  bool operator==(const IterationSpace&) const = default;
};

struct TransformRequest {
  std::string source;
  std::vector<TransformStep> steps;
  std::optional<Count> space;  // asks for the iteration space, with about this many values of each loop
  bool operator==(const TransformRequest&) const = default;
};

// Statement n is S_n in isl's text.
struct NestStatement {
  std::string text;                    // as C
  Count line = 1;                      // in the source
  std::vector<std::string> iterators;  // the source's loop variables around it, from the outside in
  bool operator==(const NestStatement&) const = default;
};

inline std::string statement_name(std::size_t statement) { return "S_" + std::to_string(statement); }

enum class Parallelism : std::uint8_t { sequential, parallel, reduction };
inline constexpr std::array<std::string_view, 3> parallelism_names{"sequential", "parallel", "reduction"};

// One member of a band.
struct ScheduleLoop {
  std::string id;        // unique, and a C identifier
  std::string schedule;  // what it counts, for people: "i - i mod 24", or "S_0: i; S_1: i + 1"
  Parallelism parallelism = Parallelism::sequential;
  bool operator==(const ScheduleLoop&) const = default;
};

enum class ScheduleKind : std::uint8_t { domain, band, sequence, filter, mark, leaf };
inline constexpr std::array<std::string_view, 6> schedule_kind_names{"domain", "band", "sequence",
                                                                     "filter", "mark", "leaf"};

struct ScheduleNode {
  ScheduleKind kind = ScheduleKind::leaf;
  std::size_t depth = 0;                // its parent is the nearest earlier node of one less
  std::vector<ScheduleLoop> loops;      // of a band, from the outside in
  std::vector<std::size_t> statements;  // those that reach it
  std::string text;                     // of a mark
  bool operator==(const ScheduleNode&) const = default;
};

// Read after write, write after read, and write after write.
enum class DependenceKind : std::uint8_t { flow, anti, output };
inline constexpr std::array<std::string_view, 3> dependence_kind_names{"flow", "anti", "output"};

struct Dependence {
  DependenceKind kind = DependenceKind::flow;
  std::size_t from = 0;  // statements
  std::size_t to = 0;
  std::string array;
  std::string relation;  // isl's text
  // Over the source's loops around both: a number where it is constant, and otherwise "+", "-", "0+", "0-" or "*".
  std::vector<std::string> distance;
  bool reduction = false;  // it only orders the terms of a sum or product
  bool violated = false;   // after the last step

  // What it has in common with those that differ only in their pairs of instances.
  [[nodiscard]] auto signature() const { return std::tie(kind, from, to, array); }
  bool operator==(const Dependence&) const = default;
};

struct StatementInstance {
  std::size_t statement = 0;
  std::vector<Count> iterators;  // the values of NestStatement::iterators
  bool operator==(const StatementInstance&) const = default;
};

// Two instances that share an element. The source runs `first` before `second`, and the result the other way round.
struct Violation {
  std::size_t step = 0;  // from which on the order has been wrong
  DependenceKind kind = DependenceKind::flow;
  StatementInstance first;
  StatementInstance second;
  std::string array;
  std::vector<Count> index;  // empty for a scalar
  Named<Count> parameters;   // sizes at which it happens
  bool reduction = false;    // the two only add terms to one sum, whose rounding may change
  bool operator==(const Violation&) const = default;
};

// Of the order after a step, against the source's. A later step may mend what an earlier one broke.
struct StepVerdict {
  std::optional<Violation> violation;
  std::vector<std::string> made;  // the ids of its new loops
  bool operator==(const StepVerdict&) const = default;
};

// A step that cannot be applied at all is an Error whose path begins "steps[n]".
struct TransformResult {
  std::string code;     // C that can stand in place of the source's loop nest
  std::string program;  // the whole source, with that code in its place
  std::string tree;     // isl's own text
  std::vector<NestStatement> statements;
  std::vector<ScheduleNode> nodes;  // each before its children
  std::vector<Dependence> dependences;
  std::vector<StepVerdict> steps;
  std::vector<Message> warnings;
  std::optional<IterationSpace> space;

  [[nodiscard]] bool legal() const { return steps.empty() || !steps.back().violation; }
  bool operator==(const TransformResult&) const = default;
};

// Those of every band, in the order of the nodes.
std::vector<ScheduleLoop> schedule_loops(const TransformResult& result);

// "S_0(t = 1, i = 2)"
std::string instance_text(const StatementInstance& instance, const TransformResult& result);
// "a[1][2]"
std::string element_text(const Violation& violation);
// The whole of it as a sentence.
Message violation_message(const Violation& violation, const TransformResult& result);

// "tile i j 32 32", "skew t i 1", "mark i simd"
std::string step_text(const TransformStep& step);

}  // namespace loopnest::inline transform
