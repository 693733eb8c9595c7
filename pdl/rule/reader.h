// From the ops of a `pdl.pattern` or `pdl.function` to a Rule.

#ifndef GRAFT_PDL_RULE_READER_H_
#define GRAFT_PDL_RULE_READER_H_

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"
#include "pdl/dialect/op_views.h"
#include "pdl/rule/rule.h"

namespace graft::internal {

class RuleReader {
 public:
  explicit RuleReader(Context& context) : pdl_ops_(context) {}

  // `pattern` is verified, and its variants are written out. The rule lives as long as the reader,
  // or until Forget.
  const Rule& Read(const Operation* pattern);
  // Lets the next rules reuse the memory of those so far, which is then still in the cache.
  void Forget() { memory_.Reset(); }

 private:
  template <typename T>
  llvm::ArrayRef<T> Keep(llvm::ArrayRef<T> items) {
    return items.empty() ? llvm::ArrayRef<T>() : items.copy(memory_);
  }
  // A statement with the op's operands and results.
  template <typename Kind>
  Kind& Add(const Operation* op);
  // Null if no Rule::Op defines the handle.
  Rule::Op* OpOf(const Rule::Handle* handle);

  // The match gets to the op that `handle` is or belongs to, so that is no root.
  void NoteReached(const Rule::Handle* handle);
  Rule::Handles ReadParameters(const Operation* clause);
  void ReadStatement(const Operation* op);
  void ReadLeaf(const Operation* op, Attribute constant);
  void ReadOp(const Operation* op);
  void ReadPick(const Operation* op, bool is_one);
  void ReadCall(const Operation* op);
  void ReadReplace(const Operation* op);

  PdlOps pdl_ops_;
  llvm::BumpPtrAllocator memory_;

  // Of the rule being read.
  bool in_match_ = true;
  llvm::DenseMap<const ValueStorage*, Rule::Handle*> handles_;
  llvm::SmallVector<const Rule::Statement*, 32> statements_;
  // By the id of a handle.
  llvm::SmallVector<Rule::Statement*, 32> definitions_;
};

}  // namespace graft::internal

#endif  // GRAFT_PDL_RULE_READER_H_
