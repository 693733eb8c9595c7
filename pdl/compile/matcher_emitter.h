// Turns the match tree into bytecode.

#ifndef GRAFT_PDL_COMPILE_MATCHER_EMITTER_H_
#define GRAFT_PDL_COMPILE_MATCHER_EMITTER_H_

#include "interpreter/assembler.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "pdl/compile/match_tree.h"
#include "pdl/compile/position_loader.h"

namespace graft::internal {

// Where matching goes on once a part of the tree is done, and the best rank to be found from there.
struct Continuation {
  Label label;
  uint32_t best_rank = MatchTree::kNone;
};

// Sets the program's entries. Pattern i of the tree is `plans[i]` and pattern i of the program, and
// call i of the vocabulary is call i of the program.
void EmitMatcher(const MatchTree& tree, llvm::ArrayRef<MatchPlan> plans, Vocabulary& vocabulary,
                 Continuation after, Assembler& out);

// Emits the conditions of a clause, whose parameters `loader` has, and then what `emit_rest` does.
void EmitClause(const MatchPlan& plan, Vocabulary& vocabulary, PositionLoader& loader,
                Label otherwise, llvm::function_ref<void()> emit_rest, Assembler& out);

}  // namespace graft::internal

#endif  // GRAFT_PDL_COMPILE_MATCHER_EMITTER_H_
