// The syntax that loops and conditionals of several dialects share.

#ifndef GRAFT_IR_DIALECTS_LOOPS_H_
#define GRAFT_IR_DIALECTS_LOOPS_H_

#include "ir/text/op_syntax.h"

namespace graft::internal {

// `(%i, %j)`, added to `op.arguments` as indices.
bool ParseInductionVariables(OpParser& parser, ParsedOp& op);

// `keyword(%a = %x, ...) -> (types)`, or nothing. Adds arguments, operands and results to `op`.
bool ParseCarriedValues(OpParser& parser, ParsedOp& op, std::string_view keyword);
// `prefix(%a = %x, ...)` for the last arguments of `block`; nothing without `values`.
void PrintAssignments(OpPrinter& printer, std::string_view prefix, const Block& block,
                      ValueRange values);

// The op's next region, whose entry has `op.arguments` and gets the implicit terminator.
bool ParseBody(OpParser& parser, ParsedOp& op);
// Without its arguments, and without a terminator that ParseBody would put back.
void PrintBody(OpPrinter& printer, const Region& region);

// `-> (types) {...} else {...} {attributes}`, of which only the first region is needed.
bool ParseBranches(OpParser& parser, ParsedOp& op);

// The arguments of a block that has `count` or more, from that one on.
inline ValueRange ArgumentsAfter(const Block& block, uint32_t count) {
  return block.arguments().Slice(count, block.arguments().size() - count);
}

}  // namespace graft::internal

#endif  // GRAFT_IR_DIALECTS_LOOPS_H_
