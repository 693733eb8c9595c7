// What the natives that a rule calls give for symbolic arguments.

#ifndef GRAFT_REWRITE_PROVE_CALLS_H_
#define GRAFT_REWRITE_PROVE_CALLS_H_

#include <vector>

#include "interpreter/linker.h"
#include "pdl/rule/rule.h"
#include "rewrite/prove/execution.h"

namespace graft::internal::prove {

// What a handle stands for. Of the members, only that of its kind is set.
struct Binding {
  EntityKind kind;
  Operation* op = nullptr;
  llvm::SmallVector<Value, 2> values;
  llvm::SmallVector<Type, 2> types;
  SymbolicAttribute attribute;
};

// Two values may be one wherever they are equal.
Term AreSame(Execution& execution, const Binding& a, const Binding& b, bool as_numbers = false);

// Null if the program has no such call.
std::shared_ptr<const Native> NativeOf(const LinkedProgram& linked, const Rule::Call& call);

struct CallResult {
  // Before any negation.
  Term holds;
  // They may be missing if it never holds.
  std::vector<Binding> results;
};

// Never runs a user's native. Gives up the execution for one that has no meaning.
CallResult Call(Execution& execution, const LinkedProgram& linked, const Rule::Call& call,
                llvm::ArrayRef<Binding> arguments);

}  // namespace graft::internal::prove

#endif  // GRAFT_REWRITE_PROVE_CALLS_H_
