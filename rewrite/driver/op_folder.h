// Asks the folders of an op, and does what they say.

#ifndef GRAFT_REWRITE_DRIVER_OP_FOLDER_H_
#define GRAFT_REWRITE_DRIVER_OP_FOLDER_H_

#include <cstdint>

#include "ir/edit/plain_rewrite.h"
#include "ir/folding.h"
#include "ir/op_definition.h"
#include "rewrite/driver/applicator.h"

namespace graft::internal {

class OpFolder {
 public:
  enum class Outcome : uint8_t {
    kUnchanged,
    kReplaced,
    kChangedInPlace,
    // It is on the worklist again, behind the op that gives its replacement.
    kPostponed,
    // It was undone, and the worklist is as it was.
    kDropped,
    // The applicator has the error.
    kFailed,
  };

  OpFolder(const CompiledState& compiled, Applicator& applicator, Worklist& worklist)
      : compiled_(compiled),
        applicator_(applicator),
        worklist_(worklist),
        plain_(applicator.rewriter()),
        value_name_(StringAttr::Get(applicator.rewriter().context(), "value")) {}

  [[gnu::always_inline]] Outcome TryFold(Operation* op) {
    if (op->HasTrait(Trait::kConstantLike)) return Outcome::kUnchanged;
    if (!compiled_.folders.empty()) [[unlikely]] {
      if (const Outcome outcome = TryNativeFolders(op); outcome != Outcome::kUnchanged)
        return outcome;
    }
    const OpDefinition* definition = op->name().definition();
    if (definition && definition->fold) {
      folding_.Start(*op);
      if (definition->fold(folding_)) {
        if (const Outcome outcome = Apply(op); outcome != Outcome::kUnchanged) return outcome;
      }
    }
    return op->HasTrait(Trait::kCommutative) && HasConstantBeforeOther(op) ? PutConstantsLast(op)
                                                                           : Outcome::kUnchanged;
  }

  uint64_t num_folds() const { return num_folds_; }

 private:
  static bool IsConstant(Value value) {
    return value.defining_op() && value.defining_op()->HasTrait(Trait::kConstantLike);
  }
  static bool HasConstantBeforeOther(const Operation* op) {
    for (uint32_t i = 1; i < op->num_operands(); ++i) {
      if (IsConstant(op->operand(i - 1)) && !IsConstant(op->operand(i))) return true;
    }
    return false;
  }

  Outcome TryNativeFolders(Operation* op);
  Outcome PutConstantsLast(Operation* op);
  // Carries out `folding_`. If the IR would be invalid, that is an error only for a `native`.
  Outcome Apply(Operation* op, const NativeFolder* native = nullptr);
  Outcome Refuse(const Operation* op, const NativeFolder* native, const Diagnostic& cause);
  Outcome Fail(const Operation* op, Location folder, std::string_view reason);
  // What is wrong with the answer as such, or an empty string.
  std::string FindMisfit(const Operation* op) const;
  bool Changes(const Operation* op) const;
  bool Postpone(Operation* op);
  // Whether nobody needs to hear of a change but the worklist.
  bool IsUnwatched() { return !compiled_.observation && applicator_.frame().user_index().empty(); }
  // Leaves the transaction with the changes, unless it could make them for good.
  bool ReplacePlainly(Operation* op);
  void ChangeInJournal(Operation* op, bool is_replaced);
  // It is in no block.
  Operation* MakeConstant(const Operation* op, uint32_t result);
  OperationName ConstantNameFor(const Operation* op, const Folding::Result& result);

  const CompiledState& compiled_;
  Applicator& applicator_;
  Worklist& worklist_;
  PlainRewrite plain_;
  const StringAttr value_name_;
  Folding folding_;
  // By the name of the folded op.
  llvm::DenseMap<const OperationNameStorage*, OperationName> constant_names_;
  uint64_t num_folds_ = 0;
};

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_DRIVER_OP_FOLDER_H_
