// The name of an operation, and what its definition, if it has one, says in brief.

#ifndef GRAFT_IR_OPERATION_NAME_H_
#define GRAFT_IR_OPERATION_NAME_H_

#include <atomic>
#include <cstdint>
#include <string_view>

#include "ir/attributes.h"

namespace graft {

struct OpDefinition;

enum class Trait : uint32_t {
  kNone = 0,
  // Has no side effects at all.
  kPure = 1 << 0,
  // Has no effects beyond reading memory, and allocating and filling its own results.
  kReadsOrAllocates = 1 << 1,
  // Has the effects of the ops in its regions, and no others.
  kRecursiveEffects = 1 << 2,
  kTerminator = 1 << 3,
  kCommutative = 1 << 4,
  kConstantLike = 1 << 5,
  kIsolatedFromAbove = 1 << 6,
  // Its `sym_name`, when present, names it in the enclosing symbol table.
  kSymbol = 1 << 7,
  kSymbolTable = 1 << 8,
  // Refers to symbols that the verifier looks up.
  kSymbolUser = 1 << 9,
  // Its blocks need no terminator.
  kNoTerminator = 1 << 10,
  kSingleBlock = 1 << 11,
  // In its regions a use may come before its definition.
  kGraphRegions = 1 << 12,
  kOperandSegments = 1 << 13,
  kResultSegments = 1 << 14,
  // Without segment sizes, its variable groups are of one length.
  kSameVariadicOperandSize = 1 << 15,
  kSameVariadicResultSize = 1 << 16,
  kSameTypeOperands = 1 << 17,
  kSameOperandsShape = 1 << 18,
  kSameOperandsElementType = 1 << 19,
  kSameOperandsAndResultType = 1 << 20,
  kSameOperandsAndResultShape = 1 << 21,
  kSameOperandsAndResultElementType = 1 << 22,
  // Its vector or tensor operands and all its results are of one kind and shape.
  kElementwise = 1 << 23,
  // Its first attribute gives its result type. Only rewrite rules in TableGen rely on it.
  kFirstAttrDerivedResultType = 1 << 24,
  // Upstream infers its result types in C++, which graft can do only through a hook.
  kDeclaresInference = 1 << 25,
  kNoRegionArguments = 1 << 26,
  // Its validity depends on the ops that define its operands, as on a step that is a constant. A
  // rewrite that gives it another operand verifies it again, even if the type stays.
  kInspectsOperands = 1 << 27,
  // Its `verify_regions` looks at ops at any depth, so a rewrite anywhere in it calls that again.
  kInspectsNestedOps = 1 << 28,
  // Its last operands, one for each result, start the values that it carries round a loop. They may
  // be many, and kInspectsOperands does not cover them.
  kCarriesValues = 1 << 29,
  // Narrows kReadsOrAllocates: it allocates nothing, so an equal op can stand in for it.
  kOnlyReads = 1 << 30,
  // It writes no memory, though it may free some.
  kNeverWrites = 1U << 31,
};

constexpr Trait operator|(Trait a, Trait b) {
  return static_cast<Trait>(static_cast<uint32_t>(a) | static_cast<uint32_t>(b));
}

constexpr Trait operator&(Trait a, Trait b) {
  return static_cast<Trait>(static_cast<uint32_t>(a) & static_cast<uint32_t>(b));
}
constexpr bool HasAny(Trait traits, Trait wanted) {
  return (static_cast<uint32_t>(traits) & static_cast<uint32_t>(wanted)) != 0;
}

namespace internal {

struct OperationNameStorage {
  StringAttr name;
  uint32_t id = 0;
  // Set when a dialect that defines the op is loaded, which may be after the name's first use.
  std::atomic<Trait> traits = Trait::kNone;
  std::atomic<const OpDefinition*> definition = nullptr;
};

}  // namespace internal

// Uniqued in a context; compares as one word.
class OperationName {
 public:
  OperationName() = default;
  explicit OperationName(const internal::OperationNameStorage* storage) : storage_(storage) {}
  // Loads the name's dialect if the context knows it.
  static OperationName Get(Context& context, std::string_view name);

  explicit operator bool() const { return storage_ != nullptr; }
  friend bool operator==(OperationName, OperationName) = default;

  Context& context() const { return storage_->name.context(); }
  // "arith.addi".
  std::string_view str() const { return storage_->name.value(); }
  // "arith".
  std::string_view dialect() const { return str().substr(0, str().find('.')); }
  // Null for an op that no loaded dialect defines.
  const OpDefinition* definition() const {
    return storage_->definition.load(std::memory_order_acquire);
  }
  // Whether it has any of `traits`. An op without a definition has none.
  bool HasTrait(Trait traits) const {
    return HasAny(storage_->traits.load(std::memory_order_relaxed), traits);
  }

  // Internal. Ids are dense within a context, so they can index tables.
  uint32_t id() const { return storage_->id; }
  const internal::OperationNameStorage* storage() const { return storage_; }

 private:
  const internal::OperationNameStorage* storage_ = nullptr;
};

llvm::raw_ostream& operator<<(llvm::raw_ostream& out, OperationName name);

}  // namespace graft

#endif  // GRAFT_IR_OPERATION_NAME_H_
