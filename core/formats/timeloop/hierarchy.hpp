// A Timeloop architecture of any version, as a row of memories with the meshes between them.
#pragma once

#include <string>
#include <vector>

#include "formats/timeloop/attributes.hpp"

namespace loopnest::inline formats {

struct Component {
  std::string name;
  FileLine where;
  std::string classes;  // its class and subclass, in lower case
  Attributes attributes;
  bool parallel = false;  // it holds only what it is told to keep
};

struct Mesh {
  std::string name;       // its container's, or before version 0.4 that of the memory that feeds it
  std::size_t after = 0;  // that memory
  Count x = 1;
  Count y = 1;
};

// A constraint, or an entry of a mapping.
struct Directive {
  std::string target;
  std::string type;
  const Yaml* body = nullptr;
};

struct Components {
  std::vector<Component> memories;  // from the outside in
  std::vector<Mesh> meshes;
  Component compute;
  bool networks = false;
  std::vector<std::string> names;      // of every node
  std::vector<Directive> constraints;  // those written in the nodes
};

// Throws Error for what is no such row, such as two branches side by side.
Components read_components(const Yaml& architecture, const Attributes& variables);

// Names something of Timeloop's that would change the result, and that the model lacks.
[[noreturn]] void refuse_feature(const FileLine& where, std::string_view feature);
// Unless the sparse_optimizations are null or empty.
void refuse_sparse(const Yaml* optimizations);

}  // namespace loopnest::inline formats
