// Short texts for single ops and values while IR is being rewritten, in the user's own names.

#ifndef GRAFT_REWRITE_OBSERVE_OP_TEXT_H_
#define GRAFT_REWRITE_OBSERVE_OP_TEXT_H_

#include <cstdint>
#include <memory>
#include <string>

#include "interpreter/wording.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/raw_ostream.h"
#include "rewrite/observer.h"

namespace graft {
class OpPrinter;
}  // namespace graft

namespace graft::internal {

// Nothing here costs more than the op that it is asked about.
class OpText {
 public:
  OpText();
  ~OpText();

  // With its `%`.
  std::string NameOf(Value value);
  // The op on one line. It must be valid if it is in a block.
  std::string LineOf(const Operation& op);

  // These keep the names right, and must hear of each rewrite and each op that goes.
  void NameNewValues(const Changes& changes);
  void Forget(Operation* op);

 private:
  std::string NewName();
  std::string CustomText(const Operation& op);
  std::string GenericText(const Operation& op);
  std::string ResultsText(const Operation& op);
  uint32_t NumberOf(const Block* block);

  // Of the values whose names are not in the source.
  llvm::DenseMap<const ValueStorage*, std::string> names_;
  uint64_t num_new_names_ = 0;
  uint64_t num_nameless_ = 0;
  llvm::DenseMap<const Block*, uint32_t> block_numbers_;
  llvm::DenseMap<const Region*, uint32_t> block_counts_;
  llvm::DenseMap<const Storage*, std::string> type_texts_;
  std::string printed_;
  llvm::raw_string_ostream stream_;
  std::unique_ptr<OpPrinter> printer_;
};

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_OBSERVE_OP_TEXT_H_
