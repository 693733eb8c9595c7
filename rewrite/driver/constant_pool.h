// Gathers constants at the start of their function, one of each, in the order that upstream does.

#ifndef GRAFT_REWRITE_DRIVER_CONSTANT_POOL_H_
#define GRAFT_REWRITE_DRIVER_CONSTANT_POOL_H_

#include <cstdint>
#include <vector>

#include "ir/op_definition.h"
#include "rewrite/driver/applicator.h"

namespace graft::internal {

// It serves one walk over the IR, during which nothing else changes it.
class ConstantPool {
 public:
  ConstantPool(const CompiledState& compiled, Applicator& applicator)
      : observation_(compiled.observation), applicator_(applicator) {}

  static bool Takes(const Operation* op) {
    return op->HasTrait(Trait::kConstantLike) && op->num_operands() == 0 &&
           op->num_results() == 1 && Mutate::IsFlat(op) && op->name().definition()->parents.empty();
  }
  // Whether no constant leaves the regions of this op.
  static bool IsHome(const Operation* op) {
    return !op->name().definition() ||
           op->HasTrait(Trait::kIsolatedFromAbove | Trait::kSymbolTable);
  }

  void Clear();
  // Moves the op to the start of `home`, or else merges it with an equal one and returns false.
  bool Admit(Operation* op, Block* home);

  bool has_changed() const { return has_changed_; }
  uint64_t num_merged() const { return num_merged_; }

 private:
  // Null if it is free.
  Operation*& SlotFor(const Operation* op, const Block* home);
  void Grow();
  void Hoist(Operation* op, Block* home);
  bool Merge(Operation* op, Operation* kept);

  Observation* const observation_;
  Applicator& applicator_;
  // Open addressing, and at most half full. Each op is in its home.
  std::vector<Operation*> slots_;
  size_t size_ = 0;
  bool has_changed_ = false;
  uint64_t num_merged_ = 0;
};

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_DRIVER_CONSTANT_POOL_H_
