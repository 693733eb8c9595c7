// Changes IR in checked, atomic steps.

#ifndef GRAFT_IR_REWRITER_H_
#define GRAFT_IR_REWRITER_H_

#include <memory>
#include <string_view>

#include "absl/status/status.h"
#include "ir/builder.h"

namespace graft {

namespace internal {
class Transaction;
}  // namespace internal

// Hears of each change as it is made. If a change to an op is undone, it hears of the opposite.
class RewriteListener {
 public:
  virtual ~RewriteListener() = default;

  // Created or moved. For an op created with others in it, parents come first.
  virtual void OnInserted(Operation* /*op*/) {}
  // An operand, attribute, successor, location or result type was set, or the blocks of its
  // regions or their arguments change.
  virtual void OnModified(Operation* /*op*/) {}
  // Called before the uses are redirected.
  virtual void OnReplaced(Operation* /*op*/, ValueRange /*replacements*/) {}
  // Called while the op is still in place. Children come first.
  virtual void OnErased(Operation* /*op*/) {}
};

// A rewrite is all changes up to the next Commit, which checks them at a cost in proportion to
// their size, and undoes them all if the IR would not be valid. A call that makes no sense, such
// as erasing an op that is still used, does nothing and makes Commit fail. Erased ops and blocks
// stay readable until then.
//
// The IR must verify to begin with, and while a Rewriter lives all changes must go through it.
class Rewriter final : public Builder {
 public:
  explicit Rewriter(Context& context, RewriteListener* listener = nullptr);
  // Undoes what was not committed.
  ~Rewriter() override;

  // Redirects the uses of each result, and erases `op`.
  void Replace(Operation* op, ValueRange replacements);
  void Replace(Operation* op, Operation* replacement);
  // Erases the op and all in it. If the insertion point was there, it stays at the op's place.
  void Erase(Operation* op);
  void Erase(Block* block);

  // Redirects every use of `from`, except those by `exception`.
  void ReplaceUses(Value from, Value to, const Operation* exception = nullptr);
  void SetOperand(Operation* op, uint32_t index, Value value);
  void SetSuccessor(Operation* op, uint32_t index, Block* block);
  void SetType(Value value, Type type);
  void SetLocation(Operation* op, Location location);
  // Sets the property of that name if the op has or defines one, else the discardable attribute.
  void SetAttribute(Operation* op, std::string_view name, Attribute value);
  // An attribute that has a default goes back to it.
  void RemoveAttribute(Operation* op, std::string_view name);
  Value AddArgument(Block* block, Type type);
  // The argument must be unused.
  void EraseArgument(Block* block, uint32_t index);

  void Move(Operation* op, InsertionPoint to);
  // Moves all blocks of `from` to the end of `to`.
  void MoveRegion(Region& from, Region& to);
  // Appends a copy of the blocks of `from` to `to`. `map` is as for graft::Clone; a block argument
  // that it already holds is left out of the copy.
  void CloneRegion(const Region& from, Region& to, ValueMap* map = nullptr);

  // Moves `op` and the ops after it to a new block, which follows the old one. Null on a fault.
  Block* SplitBlock(Operation* op);
  // Moves `block` before `next` in `region`, or to its end if that is null.
  void MoveBlock(Block* block, Region& region, Block* next = nullptr);
  // Moves all ops of `block`, its terminator too, and erases it. `arguments` take the place of its
  // own. No op may branch to it by the time of the commit.
  void InlineBlock(Block* block, InsertionPoint to, ValueRange arguments = {});
  // The same, to the end of `into`.
  void MergeBlocks(Block* block, Block* into, ValueRange arguments = {});

  // Moves a new op that has a `sym_name` to the end of the symbol table `table`. If the name is
  // taken, the op gets a suffix such as `_0`. Returns the name that it has, or null on a fault.
  StringAttr InsertSymbol(Operation* symbol, Operation* table);

  // Natives and patterns call neither of these: their driver does.
  absl::Status Commit();
  void Rollback();

  // Internal.
  internal::Transaction& transaction() const { return *transaction_; }

 private:
  void Insert(Operation* op) override;
  void Insert(Block* block, Region& region) override;

  std::unique_ptr<internal::Transaction> transaction_;
};

}  // namespace graft

#endif  // GRAFT_IR_REWRITER_H_
