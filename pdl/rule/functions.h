// The functions of a set of rule files.
//
// Each `pdl.function` is a clause. Those of one name make a function, whose first clause to match
// gives its results.

#ifndef GRAFT_PDL_RULE_FUNCTIONS_H_
#define GRAFT_PDL_RULE_FUNCTIONS_H_

#include <map>
#include <string_view>
#include <vector>

#include "interpreter/program.h"

namespace graft::internal {

// By name.
using Functions = std::map<std::string_view, std::vector<const Operation*>>;

// Of the verified modules. Appends an error where two define one name, or clauses disagree.
Functions FindFunctions(llvm::ArrayRef<Operation*> modules, std::vector<Diagnostic>& errors);

// Those that the ops in `users` may lead to: by a call, or by naming one to a native.
Functions FunctionsUsedBy(llvm::ArrayRef<const Operation*> users, const Functions& all);

// All but its place in the code.
FunctionInfo SignatureOf(const Operation* clause);

}  // namespace graft::internal

#endif  // GRAFT_PDL_RULE_FUNCTIONS_H_
