// Where Timeloop's memories and meshes lie among a machine's levels and their arrays, and so where its loops go.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "formats/timeloop/directives.hpp"
#include "model/mapping.hpp"

namespace loopnest::inline formats {

// Whether each memory needs a level. One that holds nothing and has no loops only stands between two meshes.
std::vector<bool> used_memories(const Components& components, const Rules& constraints, const Problem& problem);

// X is the columns and Y the rows. Two meshes in a row share an array if each needs one side of it; otherwise the
// second gets a level that holds nothing.
class Layout {
 public:
  // `arch` has a level for each memory that is used. The components must outlive this.
  Layout(Arch arch, const Components& components, const std::vector<bool>& used);

  // The machine with the tensors that its levels may keep, and the constraints as its wiring.
  [[nodiscard]] Arch wired(const Rules& constraints, const Rules& mapping, const Problem& problem) const;

  // The constraints settle what the mapping leaves open, as in Timeloop's front end.
  [[nodiscard]] Mapping mapping(const Rules& rules, const Rules& constraints, const Problem& problem,
                                const Arch& arch) const;

 private:
  struct MeshPlace {
    LevelId level = 0;
    std::array<std::optional<LoopKind>, 2> sides;  // of X and of Y; none where the mesh is 1 wide
  };

  void place(const Mesh& mesh);
  void wire_mesh(std::size_t mesh, const LoopRules& rules, const Problem& problem, Arch& arch) const;
  [[noreturn]] void refuse_side(std::size_t mesh, const LoopRules& rules, const std::string& dim) const;

  Arch arch_;
  const Components& components_;
  std::vector<std::optional<LevelId>> memories_;
  std::vector<MeshPlace> meshes_;
};

// Whether they say more than which tensors it keeps.
inline bool limits_loops(const LevelConstraints& wiring) { return wiring != LevelConstraints{.keeps = wiring.keeps}; }

// Whether a level but the outermost may keep a tensor that it need not.
bool leaves_bypass_open(const Arch& arch, const Workload& workload);

// Drops the bandwidths that no mapping can use up, since each slows the search. Throws Error if too many are left.
void drop_ample_ports(Arch& arch, const Workload& workload, std::string_view file);

}  // namespace loopnest::inline formats
