// A sketch with its types chosen, as ops whose inputs and attributes are variables.

#ifndef GRAFT_REWRITE_PROVE_INSTANCE_H_
#define GRAFT_REWRITE_PROVE_INSTANCE_H_

#include "rewrite/prove/sketch.h"

namespace graft::internal::prove {

// A type for each slot.
using Typing = std::vector<Type>;

class Instance {
 public:
  // `sketch`, `typing` and `options` must outlive it.
  Instance(Context& context, const Sketch& sketch, const Typing& typing,
           const Execution::Options& options);

  // Makes and runs the op. Operands that no op has given become inputs. False after an obstacle.
  bool Add(const Sketch::Op& op);

  Execution& execution() { return execution_; }
  ValueRange inputs() const { return execution_.block()->arguments(); }
  llvm::ArrayRef<Operation*> ops() const { return ops_; }
  // Where the attributes have values that they can have.
  Term is_valid() const { return is_valid_; }
  // The variables for flags that only make an op less defined.
  llvm::ArrayRef<Term> relaxations() const { return relaxations_; }

 private:
  Value AddInput(Type type);
  SymbolicAttribute MakeAttribute(const Sketch::Attribute& attribute);

  const Sketch& sketch_;
  const Typing& typing_;
  Formula formula_;
  Execution execution_;
  Term is_valid_;
  std::vector<Value> values_;
  std::vector<Operation*> ops_;
  std::map<const Rule::Handle*, SymbolicAttribute> shared_;
  std::vector<Term> relaxations_;
};

}  // namespace graft::internal::prove

#endif  // GRAFT_REWRITE_PROVE_INSTANCE_H_
