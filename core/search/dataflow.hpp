// Which dimensions are unrolled on the rows and columns of each array.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/mapping.hpp"

namespace loopnest::inline search {

// The dataflow of one array: "KM|N", or "any" to let the search choose.
struct Unrolling {
  std::string level;  // the array's level; empty for "the machine's only array"
  bool any = false;
  std::vector<Dim> rows;
  std::vector<Dim> cols;
  bool operator==(const Unrolling&) const = default;
};

// An entry for each array. With none, the search chooses for all of them: dataflow "any".
using Dataflow = std::vector<Unrolling>;

std::vector<Dim> all_dims(const Workload& workload);

// Those on any side of any array, as often as they are there.
std::vector<Dim> spread_dims(const Dataflow& dataflow);

// "KM|N", "K1,M|N", "M|", "any" or a name such as "ws", in any letter case.
Unrolling parse_unrolling(std::string_view text, const Workload& workload, const std::string& path = "dataflow");
std::string unrolling_text(const Unrolling& unrolling, const Workload& workload);

// One unrolling, or one an array: "L2: M|; GB: K|N".
Dataflow parse_dataflow(std::string_view text, const Workload& workload, const std::string& path = "dataflow");
std::string dataflow_text(const Dataflow& dataflow, const Workload& workload);

// That text for people, with a dash for each side that unrolls nothing: "–|N". It parses to the same dataflow.
std::string with_dashes(std::string_view dataflow);

// The unrolling of each level, empty where it has no array. Throws Error if the dataflow does not suit the machine.
std::vector<Unrolling> unrollings_by_level(const Dataflow& dataflow, const Arch& arch);

// The dimensions that a mapping spreads over each array.
Dataflow dataflow_of(const Mapping& mapping, const Arch& arch);

// Whether some dimension is spread over both the rows and the columns of an array.
bool on_both_sides(const Mapping& mapping);

enum class Stationary : std::uint8_t { none, weight, output, input, row };
inline constexpr std::array stationary_kinds{Stationary::weight, Stationary::output, Stationary::input,
                                             Stationary::row};

// The usual name: the tensor of which each PE holds its own part, or `row` for a filter row beside an output row.
Stationary stationary_kind(const Unrolling& unrolling, const Workload& workload);

// "weight stationary" and so on; empty for none.
std::string_view stationary_name(Stationary kind);

// "ws" and so on.
std::string short_name(Stationary kind);

// The kind that "ws", "weight stationary" or "Weight-Stationary" names; none for any other text.
Stationary stationary_named(std::string_view text);

// What the name stands for. A convolution's replicate, as the chips that carry the names do; any other workload takes
// the two dimensions of the same roles. It is of another kind if the workload has none such: a GEMM has no filter rows.
Unrolling usual_unrolling(Stationary kind, const Workload& workload);

// Each side of a systolic array unrolls only dimensions that do not index the tensor shared along it. This has all that
// may be there: K|N for a GEMM whose weights stay. On any other machine that is every dimension.
Unrolling wired_unrolling(const Workload& workload, const Arch& arch);

// Whether the dataflow keeps to that, as "any" does.
bool suits_systolic(const Dataflow& dataflow, const Workload& workload, const Arch& arch);
// Throws Error if not, and says what would. A dimension of size 1 unrolls nothing, and so is let pass.
void check_suits_systolic(const Dataflow& dataflow, const Workload& workload, const Arch& arch);

// Every rows|cols pair of two different dimensions, leaving out those of size 1 where there are more than three.
// A GEMM gives the lecture's six, in its order. On a machine with several arrays a pair goes on the innermost, and the
// search chooses for the others. A systolic array gets only those that suit it.
std::vector<Dataflow> dataflow_pairs(const Workload& workload, const Arch& arch);

// The same idea on another workload or machine: GEMM's K|N is a convolution's C|K. Always suits `to` and `arch`: on
// a systolic array its sides are swapped if that helps, and otherwise it gives way to wired_unrolling().
Dataflow carry_over(const Dataflow& dataflow, const Workload& from, const Workload& to, const Arch& arch);

// What a network's dataflow means for one layer. A layer that has the named dimensions takes them as written, and a
// missing G counts as 1. Any other takes those of the same roles, so C|K is K|N on a GEMM. Throws Error if neither the
// layer, a convolution nor a GEMM has the names, or if the dataflow does not suit a systolic array.
Dataflow layer_dataflow(const std::string& dataflow, const Workload& workload, const Arch& arch);

}  // namespace loopnest::inline search
