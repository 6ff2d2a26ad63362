// A loop nest read from C, as plain values. c/parser.hpp makes one; docs/transform.md says from what.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include "base/message.hpp"

namespace loopnest::inline transform {

struct SourcePlace {
  Count line = 1;
  Count column = 1;  // in characters

  // A message's arguments: {line}, {column} and these.
  [[nodiscard]] MessageArgs with(MessageArgs more) const;
  bool operator==(const SourcePlace&) const = default;
};

enum class AffineOp : std::uint8_t {
  // Numbers. Constants are folded, so only `number` is constant.
  number,        // value
  iterator,      // of the enclosing loop at depth `value`; 0 is the outermost
  parameter,     // Kernel::parameters[value]
  add,           // a + b
  times,         // a × value
  divide,        // a / value, rounded towards 0 as in C; value > 1
  remainder,     // a % value, with the sign of a as in C; value > 1
  floor_divide,  // ⌊a / value⌋; value > 1
  min,           // of a and b
  max,
  select,  // a ? b : c, where a is a condition
  // An unsigned number is held as the signed one with the same bits, which + - and × treat alike. Where C looks at more
  // than those bits, these two give a, and say what the nest must ensure for that to be C's value.
  in_signed_range,  // -2^(value - 1) <= a < 2^(value - 1)
  in_both_ranges,   // 0 <= a < 2^(value - 1)
  // Conditions, which never stand where a number should, nor the other way round.
  less_equal,  // a <= b
  equal,       // a == b
  // The same order, but with the negative numbers above all others.
  unsigned_less,
  unsigned_less_equal,
  both,      // a && b
  either,    // a || b
  negation,  // !a
};

// An integer expression or a condition that isl can hold. Its operands are a, b and c above.
struct Affine {
  AffineOp op = AffineOp::number;
  Count value = 0;
  std::vector<Affine> operands;
  bool operator==(const Affine&) const = default;
};

// A condition gives 0 or 1.
Count affine_value(const Affine& affine, std::span<const Count> iterators, std::span<const Count> parameters);

// Whether it, or a part of it, is one of these.
bool has_op(const Affine& affine, std::initializer_list<AffineOp> ops);

// Runs over start, start + step, … while `condition` holds. Unless that compares unsigned numbers, it stays false once
// it is, and the loop always ends.
struct KernelLoop {
  std::string iterator;  // two loops may share a name
  bool lasting = false;  // code after the nest can read the variable
  Affine start;
  Count step = 1;  // negative if it counts down
  Affine condition;
};

struct ArrayAccess {
  std::string array;          // a name stands for one variable throughout a kernel
  std::vector<Affine> index;  // empty for a scalar
  // Each iteration has its own copy of a variable declared in it. The index starts with this many iterators, which
  // say whose.
  std::size_t private_depth = 0;
  bool operator==(const ArrayAccess&) const = default;
};

// Two updates of an element commute, but for rounding, if they are of the same kind.
enum class ReductionKind : std::uint8_t { none, sum, product, min, max };

// Text, and then perhaps an iterator's value.
struct StatementPiece {
  std::string text;
  int iterator = -1;       // its depth
  int binding = 0;         // the value needs parentheses if its own operator binds less tightly than this
  bool int_value = false;  // the statement computes with it as an int, so a wider one is cast
  std::string
      temporary;  // the text ends with this name, which needs more subscripts if its copies are kept in an array
};

struct KernelStatement {
  SourcePlace place;
  std::vector<std::string> iterators;  // of the loops around it, from the outside in
  std::vector<ArrayAccess> reads;      // all happen before the writes; a reduction's first is its accumulator
  std::vector<ArrayAccess> writes;     // more than one in a = b = 0
  ReductionKind reduction = ReductionKind::none;
  std::vector<StatementPiece> pieces;
};

// The statement as C, with its semicolon, and with a C expression in place of each of its iterators.
std::string statement_text(const KernelStatement& statement, std::span<const std::string> values);

// Casts the iterators that it computes with as ints, for loops that count in a wider type.
void keep_ints_narrow(KernelStatement& statement);

enum class KernelNodeKind : std::uint8_t { loop, branch, statement };

// An `else` is a second branch, with the condition negated. Only a lasting loop can be empty.
struct KernelNode {
  KernelNodeKind kind = KernelNodeKind::statement;
  SourcePlace place;
  KernelLoop loop;
  Affine condition;           // of a branch
  std::size_t statement = 0;  // a position in Kernel::statements
  std::vector<KernelNode> body;
};

// A variable declared after the first statement, which code that replaces the nest must declare.
struct KernelLocal {
  std::string type;
  std::string name;
  std::string rest;        // its extents, or " = " and a value that it keeps; any other initializer is a statement
  bool temporary = false;  // it is declared in a loop or a block, so nothing after the nest can see it
};

// The source around the nest.
struct KernelFrame {
  std::string before;  // whole lines
  std::string indent;  // of the nest's first line
  std::string after;
};

struct Kernel {
  std::vector<KernelNode> body;
  std::vector<KernelStatement> statements;       // in the order of the source
  std::vector<std::string> parameters;           // the symbolic sizes, by their names in C
  std::vector<std::string> unsigned_parameters;  // those of them that need a cast before they meet a negative number
  bool long_iterators = false;                   // an iterator, a size or a bound is wider than an int
  std::vector<KernelLocal> locals;
  // What generated code must not declare: every name in the source, sorted, but those that are only ever iterators.
  std::vector<std::string> names;
  KernelFrame frame;
  std::vector<Message> warnings;
};

}  // namespace loopnest::inline transform
