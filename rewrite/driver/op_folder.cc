#include "rewrite/driver/op_folder.h"

#include <algorithm>

#include "ir/analysis/op_completion.h"
#include "ir/dialect.h"
#include "ir/support/str_cat.h"
#include "rewrite/driver/observation.h"

namespace graft::internal {
namespace {

// What PlainRewrite::Commit takes.
struct PlainListener {
  void OnInserted(Operation* op) const { listener.OnInserted(op); }
  void OnUseChanged(const Use& use) const { listener.OnModified(use.owner()); }
  void OnErased(Operation* op) const { listener.OnErased(op); }

  RewriteListener& listener;
};

void SwapRegions(Operation* op) {
  Block* first = op->region(0).front();
  Mutate::Remove(first);
  Mutate::MoveBlocks(op->region(1), op->region(0));
  Mutate::Insert(first, op->region(1), nullptr);
}

}  // namespace

OpFolder::Outcome OpFolder::TryNativeFolders(Operation* op) {
  const auto found = compiled_.folders.find(op->name().storage());
  if (found == compiled_.folders.end()) return Outcome::kUnchanged;
  for (const NativeFolder& native : found->second) {
    folding_.Start(*op);
    const Outcome outcome = native.fold(folding_) ? Apply(op, &native) : Outcome::kUnchanged;
    if (outcome != Outcome::kUnchanged) return outcome;
  }
  return Outcome::kUnchanged;
}

OpFolder::Outcome OpFolder::PutConstantsLast(Operation* op) {
  if (op->num_operands() == 2 && op->operand(0).type() == op->operand(1).type() &&
      !op->HasTrait(Trait::kInspectsOperands) && IsUnwatched()) {
    const Value constant = op->operand(0), other = op->operand(1);
    for (Use& use : op->operand_uses()) {
      Mutate::Unlink(&use);
      Mutate::Link(&use, use.operand_index() == 0 ? other : constant);
    }
    applicator_.transaction().listener().OnModified(op);
    ++num_folds_;
    return Outcome::kChangedInPlace;
  }
  llvm::SmallVector<Value, 4> operands(op->operands().begin(), op->operands().end());
  std::ranges::stable_partition(operands, std::not_fn(IsConstant));
  folding_.Start(*op);
  for (const auto [i, operand] : llvm::enumerate(operands)) folding_.SetOperand(i, operand);
  return Apply(op);
}

std::string OpFolder::FindMisfit(const Operation* op) const {
  const llvm::ArrayRef<Folding::Result> results = folding_.results();
  if (!results.empty() && results.size() != op->num_results()) {
    return StrCat("it gives ", Count(results.size(), "result"), ", but the op has ",
                  op->num_results());
  }
  for (const auto [i, result] : llvm::enumerate(results)) {
    if (!result.value || result.value.type() == op->result(i).type()) continue;
    return StrCat("it gives a value of type ", result.value.type(), " for a result of type ",
                  op->result(i).type());
  }
  for (const auto& [index, value] : folding_.operands()) {
    if (index >= op->num_operands()) return StrCat("the op has no operand ", index);
  }
  return {};
}

bool OpFolder::Changes(const Operation* op) const {
  for (const auto [i, result] : llvm::enumerate(folding_.results())) {
    if (result.value != op->result(i) && op->result(i).has_uses()) return true;
  }
  return llvm::any_of(folding_.operands(),
                      [&](const auto& set) { return op->operand(set.first) != set.second; }) ||
         llvm::any_of(folding_.attributes(),
                      [&](const auto& set) { return op->GetAttribute(set.first) != set.second; });
}

// From the bottom up, each link of a chain of identities would take over the uses of all links
// after it, in quadratic time. So once those are many, the earlier links go first.
bool OpFolder::Postpone(Operation* op) {
  constexpr uint32_t kManyUses = 64;
  for (const auto [i, result] : llvm::enumerate(folding_.results())) {
    Operation* producer = result.value ? result.value.defining_op() : nullptr;
    if (!producer || !Worklist::Contains(producer) || producer->HasTrait(Trait::kConstantLike) ||
        (producer->block() == op->block() && op->IsBefore(producer))) {
      continue;
    }
    const Use* use = op->result(i).storage()->first_use;
    for (uint32_t count = 0; use && count < kManyUses; ++count) use = use->next();
    if (!use) continue;
    worklist_.Remove(producer);
    worklist_.Push(op);
    worklist_.Push(producer);
    return true;
  }
  return false;
}

OpFolder::Outcome OpFolder::Apply(Operation* op, const NativeFolder* native) {
  if (const std::optional<std::string>& reason = folding_.failure()) {
    return Fail(op, native ? native->location : op->location(), *reason);
  }
  if (std::string misfit = FindMisfit(op); !misfit.empty()) {
    return Refuse(op, native, Diagnostic::Error(op->location(), std::move(misfit)));
  }
  const bool is_replaced =
      !folding_.results().empty() && llvm::none_of(folding_.results(), [&](const auto& result) {
        return result.value && result.value.defining_op() == op;
      });
  if (!is_replaced && !Changes(op)) return Outcome::kUnchanged;
  if (is_replaced && Postpone(op)) return Outcome::kPostponed;

  worklist_.Save();
  if (compiled_.observation) compiled_.observation->WillCleanUp(CleanUp::kFold, op);
  constexpr uint32_t kMaxPlainResults = 8;
  const bool is_plain = is_replaced && op->num_results() <= kMaxPlainResults && IsUnwatched();
  if (!is_plain) ChangeInJournal(op, is_replaced);
  if (!is_plain || !ReplacePlainly(op)) {
    if (Fault fault = applicator_.Conclude(CleanUp::kFold, op)) {
      worklist_.Restore();
      return Refuse(op, native, *fault);
    }
  }
  worklist_.Keep();
  if (folding_.swaps_regions()) SwapRegions(op);
  ++num_folds_;
  return is_replaced ? Outcome::kReplaced : Outcome::kChangedInPlace;
}

OpFolder::Outcome OpFolder::Refuse(const Operation* op, const NativeFolder* native,
                                   const Diagnostic& cause) {
  return native ? Fail(op, native->location, cause.message) : Outcome::kDropped;
}

OpFolder::Outcome OpFolder::Fail(const Operation* op, Location folder, std::string_view reason) {
  applicator_.error() =
      Diagnostic::Error(folder, StrCat("the folder of '", op->name(), "': ", reason))
          .AddNote(op->location(), "while folding this op");
  return Outcome::kFailed;
}

bool OpFolder::ReplacePlainly(Operation* op) {
  plain_.Begin(op);
  llvm::SmallVector<Value, 2> values;
  for (const auto [i, result] : llvm::enumerate(folding_.results())) {
    Operation* constant = result.value ? nullptr : MakeConstant(op, i);
    if (constant) plain_.Insert(constant, 0);
    values.push_back(constant ? constant->result(0) : result.value);
  }
  plain_.Replace(op, values, 0);
  if (!plain_.IsSound()) {
    plain_.HandOver();
    return false;
  }
  PlainListener listener = {applicator_.transaction().listener()};
  plain_.Commit(listener);
  return true;
}

void OpFolder::ChangeInJournal(Operation* op, bool is_replaced) {
  Rewriter& rewriter = applicator_.rewriter();
  Transaction& transaction = applicator_.transaction();
  transaction.Begin(op);
  llvm::SmallVector<Value, 2> values;
  for (const auto [i, result] : llvm::enumerate(folding_.results())) {
    Operation* constant = result.value ? nullptr : MakeConstant(op, i);
    if (constant) transaction.Insert(constant);
    values.push_back(constant ? constant->result(0) : result.value);
  }
  if (is_replaced) return rewriter.Replace(op, values);
  for (const auto [i, value] : llvm::enumerate(values)) rewriter.ReplaceUses(op->result(i), value);
  for (const auto& [index, value] : folding_.operands()) rewriter.SetOperand(op, index, value);
  for (const auto& [name, value] : folding_.attributes()) rewriter.SetAttribute(op, name, value);
  transaction.listener().OnModified(op);
}

Operation* OpFolder::MakeConstant(const Operation* op, uint32_t result) {
  const Type type = op->result(result).type();
  OperationParts parts = {.name = ConstantNameFor(op, folding_.results()[result]),
                          .location = op->location(),
                          .result_types = llvm::ArrayRef(type)};
  const NamedAttribute value = {value_name_, folding_.results()[result].constant};
  // What does not fit the definition is left for the check of the fold to report.
  if (SortAttributes(parts.name, value, parts)) {
    parts.properties = DictionaryAttr::Get(op->context(), value);
  }
  return Mutate::CreateFlat(parts);
}

OperationName OpFolder::ConstantNameFor(const Operation* op, const Folding::Result& result) {
  Context& context = op->context();
  if (!result.op_name.empty()) return OperationName::Get(context, result.op_name);
  if (IsPoison(result.constant)) return OperationName::Get(context, "ub.poison");
  OperationName& name = constant_names_[op->name().storage()];
  if (name) return name;
  const OpDefinition* definition = op->name().definition();
  const OpDefinition* own =
      definition ? definition->dialect->FindOp(StrCat(op->name().dialect(), ".constant")) : nullptr;
  return name = OperationName::Get(context, own ? own->name : "arith.constant");
}

}  // namespace graft::internal
