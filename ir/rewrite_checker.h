// Decides whether IR that verified before a rewrite still does, from the rewrite's journal.

#ifndef GRAFT_IR_REWRITE_CHECKER_H_
#define GRAFT_IR_REWRITE_CHECKER_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "ir/dominance.h"
#include "ir/journal.h"
#include "ir/symbol_guard.h"

namespace graft::internal {

// It looks only at what changed and at its direct neighbours. The exception is a rewrite that adds
// an edge or a block to a region, or removes a block: that can break dominance anywhere in the
// region, so all of it is checked.
class RewriteChecker {
 public:
  explicit RewriteChecker(Context& context) : symbols_(context) {}

  SymbolGuard& symbols() { return symbols_; }
  const SymbolGuard& symbols() const { return symbols_; }

  void WillErase(Operation* op) {
    symbols_.WillRemove(op);
    for (const Region& region : op->regions()) dominance_.Forget(&region);
  }
  void WillMoveBlocks(Region& from, Region& to);

  // Returns the first fault. Adds a warning if `warnings` is empty, and its effort to `work`.
  std::optional<Finding> Check(const Journal& journal, std::vector<Finding>& warnings,
                               uint64_t& work);

  // Forgets all it has cached about the IR.
  void Reset();

 private:
  class Pass;

  // All that the validity of a plain constant depends on.
  struct Constant {
    friend bool operator==(const Constant&, const Constant&) = default;
    OperationName name;
    Attribute properties;
    Type type;
  };

  // Rules make the same few constants over and over. Indexed by the hash of the properties.
  std::array<Constant, 512> valid_constants_;
  Dominance dominance_;
  SymbolGuard symbols_;
};

}  // namespace graft::internal

#endif  // GRAFT_IR_REWRITE_CHECKER_H_
