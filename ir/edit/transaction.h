// Makes the changes of one rewrite so that they can be checked, and then kept or undone.

#ifndef GRAFT_IR_EDIT_TRANSACTION_H_
#define GRAFT_IR_EDIT_TRANSACTION_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ir/edit/journal.h"
#include "ir/edit/rewrite_checker.h"
#include "ir/rewriter.h"

namespace graft::internal {

// Each change here is journalled and announced to the listener. Whether it makes sense is for the
// Rewriter to check first.
class Transaction {
 public:
  Transaction(Rewriter& rewriter, RewriteListener* listener);

  // Inserts a new op at the rewriter's insertion point.
  void Insert(Operation* op);
  void Insert(Block* block, Region& region);
  void Erase(Operation* op);
  void Erase(Block* block);
  void SetUse(Use* use, Value value) {
    const Value old = use->value();
    Record(change::SetUse{use, old, Mutate::Unlink(use)});
    Mutate::Link(use, value);
    listener_.OnModified(use->owner());
  }
  void SetAttributes(Operation* op, Attribute properties, DictionaryAttr attributes);
  void SetSuccessor(Operation* op, uint32_t index, Block* block);
  void SetLocation(Operation* op, Location location);
  void SetType(Value value, Type type);
  Value AddArgument(Block* block, Type type);
  void EraseArgument(Value argument);
  void Move(Operation* op, InsertionPoint to);
  // Moves `first` and the ops after it. Insertion points before them go along.
  void MoveTail(Operation* first, InsertionPoint to);
  void Move(Block* block, Region& region, Block* next);
  void MoveRegion(Region& from, Region& to);

  // Dooms the rewrite. The first fault is the one reported.
  [[gnu::cold]] void Fail(Diagnostic error);
  [[gnu::cold]] void Fail(const Operation* op, std::string message);
  bool failed() const { return fault_.has_value(); }
  // Notes something legal but suspect.
  [[gnu::cold]] void Warn(Diagnostic warning);

  // Checks the changes and keeps them, or undoes them and says why.
  std::optional<Finding> Commit() {
    std::optional<Finding> fault = Check();
    if (!fault) Keep();
    return fault;
  }
  // Its two halves. Between them the IR is valid, and what was erased is still readable.
  std::optional<Finding> Check();
  void Keep();
  void Rollback();

  // The rest is for drivers.

  // Starts a rewrite whose ops go before `root`.
  void Begin(Operation* root) {
    home_ = InsertionPoint::Before(root);
    outer_homes_.clear();
    rewriter_.set_insertion_point(home_);
    step_ = 0;
  }
  // Puts the insertion point back before the root, or at its former place.
  void ReturnHome() { rewriter_.set_insertion_point(home_); }
  // Makes `point` the place to return to, until the matching LeaveHome.
  void EnterHome(InsertionPoint point) { outer_homes_.push_back(std::exchange(home_, point)); }
  void LeaveHome() {
    if (!outer_homes_.empty()) home_ = outer_homes_.pop_back_val();
  }
  uint32_t step() const { return step_; }
  void set_step(uint32_t step) { step_ = step; }
  // While set, only the driver may commit or roll back, and `scope` may not be erased or moved.
  void set_scope(const Operation* scope) { scope_ = scope; }
  const Operation* scope() const { return scope_; }

  const Journal& journal() const { return journal_; }
  RewriteListener& listener() const { return listener_; }
  // The size of all rewrites so far: roughly, the ops and operands that they touched.
  uint64_t work() const { return work_; }
  void AddWork(uint64_t work) { work_ += work; }
  RewriteChecker& checker() { return checker_; }
  // Those of the last rewrite, at most one. The caller clears them.
  std::vector<Finding>& warnings() { return warnings_; }

 private:
  struct Undo;

  template <typename Change>
  void Record(const Change& change) {
    journal_.push_back({change, step_});
  }
  void EraseContents(Block* block);
  // Marks `op` and all in it as erased, and drops their operands.
  void EraseInPlace(Operation* op);
  // Keeps the insertion points out of an op that is about to leave its place.
  void Vacate(Operation* op);
  template <typename Function>
  void MapInsertionPoints(Function moved);
  void NoteReshaped(const Region& region);
  void Finish();

  Rewriter& rewriter_;
  RewriteListener& listener_;
  RewriteChecker checker_;
  Journal journal_;
  // Where the operands of erased ops were in their use lists.
  llvm::SmallVector<Use**, 16> dropped_places_;
  // Holds, until the rollback, ops that were made with nowhere to go.
  OwningOp limbo_;
  InsertionPoint home_;
  llvm::SmallVector<InsertionPoint, 2> outer_homes_;
  const Operation* scope_ = nullptr;
  uint32_t step_ = 0;
  uint64_t work_ = 0;
  std::optional<Finding> fault_;
  std::vector<Finding> warnings_;
};

}  // namespace graft::internal

#endif  // GRAFT_IR_EDIT_TRANSACTION_H_
