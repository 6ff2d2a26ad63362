// The C for the variables that outlast one statement: temporaries, and loop variables that are read after the nest.
#pragma once

#include "transform/code/expression.hpp"
#include "transform/code/storage.hpp"

namespace loopnest::inline transform::polyhedral {

// The lines that open and close the block in which a variable lives.
struct Lifetime {
  std::vector<std::string> opening;
  std::vector<std::string> closing;
};

std::string declaration_of(const KernelLocal& local);

// An array of copies is on the heap unless it is small, since the source's stack had to hold only one.
Lifetime lifetime_of(const KernelLocal& temporary, const Storage& storage, ExpressionWriter& expressions);

// Adds the subscripts that choose the copy, wherever the statement names the temporary.
void choose_copies(KernelStatement& statement, const std::string& temporary, const Storage& storage,
                   ExpressionWriter& expressions);

// Statements that give the variables of lasting loops the values that the source leaves in them.
std::vector<std::string> final_assignments(const Program& program, ExpressionWriter& expressions);

}  // namespace loopnest::inline transform::polyhedral
