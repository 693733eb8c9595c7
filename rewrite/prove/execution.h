// Runs IR on terms. A vector or tensor is taken at one element, the same in all of them.

#ifndef GRAFT_REWRITE_PROVE_EXECUTION_H_
#define GRAFT_REWRITE_PROVE_EXECUTION_H_

#include <functional>
#include <string>
#include <vector>

#include "ir/builder.h"
#include "llvm/ADT/StringMap.h"
#include "rewrite/prove/symbolic_attribute.h"

namespace graft::internal::prove {

struct Element {
  Term bits;
  Term is_poison;
};

// What running some ops does besides giving their results.
struct Effects {
  explicit Effects(Formula& formula);
  // Adds those of ops that run only if `condition` holds.
  void Add(const Effects& more, Term condition);

  Term is_undefined;
  // The op's documentation gives a result, and its lowering undefined behaviour.
  Term is_disputed;
  // No meaning covers the values of the attributes.
  Term is_meaningless;
  // A bit for each of kLicences that some op has.
  Term licences;
  // Variables for what the ops are free to choose.
  std::vector<Term> choices;
  // Of those, the ones that all users of a result must see alike.
  std::vector<Term> lasting_choices;
};

// The fast-math flags that allow another result without saying which.
inline constexpr std::array<std::string_view, 4> kLicences = {"reassoc", "arcp", "contract", "afn"};

struct Attributes {
  llvm::StringMap<SymbolicAttribute> known;
  // Whether the op may have others too.
  bool is_partial = false;
};

// Why an execution has stopped.
struct Obstacle {
  enum class Kind : uint8_t {
    kUnknown,
    // There is no such op with these types.
    kInvalid,
    // The op has meanings, but none for these types.
    kUncovered,
  };

  Kind kind;
  std::string reason;
};

class Execution {
 public:
  // Defines the results of an op that has no built-in meaning. False if it knows no op of that
  // name.
  using Fallback = std::function<bool(Execution&, Operation*)>;
  struct Options {
    uint32_t index_width = 64;
    Fallback fallback;
  };

  // `position` says which element is taken of constants that are no splats.
  Execution(Context& context, Formula& formula, const Options& options, Term position);

  Context& context() const { return context_; }
  Formula& formula() const { return formula_; }
  Term position() const { return position_; }
  // Of its elements.
  uint32_t WidthOf(Type type) const;

  // The block in which Create puts ops.
  Block* block() const { return scratch_->region(0).front(); }
  // Checks the op with samples for its open attributes, but does not run it. Without `types` they
  // are inferred. Null after an obstacle.
  Operation* Create(OperationName name, llvm::ArrayRef<Value> operands, Attributes attributes,
                    std::optional<llvm::ArrayRef<Type>> types);
  // Its operands must be defined.
  void Run(Operation* op);

  void Define(Value value, Element element) { elements_[value.storage()] = element; }
  Element operator[](Value value) const { return elements_.at(value.storage()); }
  SymbolicAttribute AttributeOf(const Operation* op, std::string_view name);
  // Empty unless Create has made the op.
  const Attributes& AttributesOf(const Operation* op) { return attributes_[op]; }

  Effects& effects() { return effects_; }
  Effects TakeEffects() { return std::exchange(effects_, Effects(formula_)); }

  // The first one stays. Nothing is run while there is one.
  void Stop(Obstacle::Kind kind, std::string reason);
  void GiveUp(std::string reason) { Stop(Obstacle::Kind::kUnknown, std::move(reason)); }
  std::optional<Obstacle>& obstacle() { return obstacle_; }

 private:
  Context& context_;
  Formula& formula_;
  const Options& options_;
  const Term position_;
  OwningOp scratch_;
  llvm::DenseMap<const ValueStorage*, Element> elements_;
  std::map<const Operation*, Attributes> attributes_;
  Effects effects_;
  std::optional<Obstacle> obstacle_;
  uint32_t num_runs_ = 0;
};

}  // namespace graft::internal::prove

#endif  // GRAFT_REWRITE_PROVE_EXECUTION_H_
