// Turns the rewrite of one pattern into bytecode.

#ifndef GRAFT_PDL_COMPILE_REWRITE_EMITTER_H_
#define GRAFT_PDL_COMPILE_REWRITE_EMITTER_H_

#include "pdl/compile/match_plan.h"
#include "pdl/compile/position_loader.h"

namespace graft::internal {

// The rule must have passed CheckRule. `loader` has nothing loaded, or for a clause all that its
// match has.
void EmitRewrite(const Rule& rule, const MatchPlan& plan, PositionLoader& loader, Assembler& out,
                 RuleReport& report);

}  // namespace graft::internal

#endif  // GRAFT_PDL_COMPILE_REWRITE_EMITTER_H_
