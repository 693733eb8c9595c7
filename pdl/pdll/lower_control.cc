// Lowers conditions, alternatives, loops and the functions that a file defines.

#include "ir/mutate.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include "pdl/dialect/handles.h"
#include "pdl/pdll/lowerer.h"

namespace graft::internal::pdll {
namespace {

bool Is(const Operation* op, std::initializer_list<std::string_view> names) {
  return op && llvm::is_contained(names, op->name().str());
}

// Whether it is a variable that nothing in the match gives a value yet.
bool IsOpen(Value handle) {
  if (PdlBuilder::ConstantOf(handle) ||
      !Is(handle.defining_op(),
          {"pdl.operand", "pdl.operands", "pdl.type", "pdl.types", "pdl.attribute"})) {
    return false;
  }
  return llvm::all_of(handle.uses(), [](const Use* use) {
    const Operation* user = use->owner();
    return Is(user, {"pdl.apply_native_constraint"}) ||
           (user->num_results() == 1 && IsOpen(user->result(0)));
  });
}

}  // namespace

void Lowerer::ForEachVariant(llvm::function_ref<void(bool)> lower) {
  const llvm::SaveAndRestore outer(choices_, Choices());
  const llvm::SaveAndRestore repetition(is_repeated_);
  const Location location = out_.location();
  for (uint32_t count = 0; !fault_; ++count) {
    if (count == kMaxAlternatives) {
      return Fail(location, StrCat("the alternatives here combine in more than the limit of ",
                                   kMaxAlternatives, " ways"));
    }
    choices_.next = 0;
    lower(count == 0);
    if (!fault_) EraseSpare();
    auto& made = choices_.made;
    while (!made.empty() && ++made.back().taken == made.back().count) made.pop_back();
    if (made.empty()) return;
    is_repeated_ = true;
  }
}

void Lowerer::EraseSpare() {
  for (Operation* op = out_.match()->back(); op && !choices_.spare.empty();) {
    Operation* previous = op->previous();
    if (choices_.spare.contains(op) && !op->HasUses() && !Is(op, {"pdl.apply_native_constraint"})) {
      for (const Value operand : op->operands()) choices_.spare.insert(operand.defining_op());
      Mutate::Remove(op);
      Mutate::Destroy(op);
    }
    op = previous;
  }
  choices_.spare.clear();
}

llvm::SmallVector<Value, 8> Lowerer::HandlesUsedBy(const Expr& expr) {
  llvm::SmallVector<Value, 8> handles;
  Walk(&expr, [&](const Expr& each) {
    Charge(1);
    const auto found = terms_.find(each.variable);
    if (found == terms_.end()) return !fault_;
    if (found->second.handle) handles.push_back(found->second.handle);
    for (const Term& part : found->second.parts) {
      if (part.handle) handles.push_back(part.handle);
    }
    return false;
  });
  return handles;
}

std::string Lowerer::NewFunctionName(std::string_view keyword) {
  return StrCat(keyword, "#", environment_.serial, ".", num_functions_++);
}

void Lowerer::AddClause(PdlBuilder::Closure& closure, std::string_view function,
                        llvm::ArrayRef<const Variable*> parameters,
                        llvm::function_ref<Handles()> body) {
  const auto kinds = llvm::map_to_vector(
      parameters, [](const Variable* each) { return each->type.entity_kind(); });
  const llvm::SaveAndRestore repetition(is_repeated_, true);
  ForEachVariant([&](bool /*is_first*/) {
    const size_t num_bound = bound_.size();
    const auto arguments = closure.BeginClause(function, kinds);
    for (const auto [parameter, handle] : llvm::zip(parameters, arguments)) {
      Bind(parameter, {.handle = handle, .is_loose = true});
    }
    const Handles results = body();
    if (!fault_) closure.Return(results);
    Unbind(num_bound);
  });
}

Lowerer::Handles Lowerer::ResultsOf(const Term& term, const ExprType& type) {
  if (fault_) return {};
  if (type.is_entity()) return {HandleAs(term, type.entity_kind())};
  Handles results;
  for (const auto [part, element] : llvm::zip(term.parts, type.elements())) {
    results.push_back(HandleAs(part, element.type.entity_kind()));
  }
  return results;
}

Term Lowerer::CallClauses(std::string_view keyword, const ExprType& type, size_t num_clauses,
                          llvm::function_ref<Term(size_t)> clause, bool is_negated) {
  const std::string name = NewFunctionName(keyword);
  Handles arguments;
  {
    PdlBuilder::Closure closure(out_);
    for (size_t i = 0; i < num_clauses; ++i) {
      AddClause(closure, name, {}, [&] { return ResultsOf(clause(i), type); });
    }
    if (fault_) return {};
    closure.EnsureCapture();
    llvm::append_range(arguments, closure.captures());
  }
  if (type.is_entity()) return {out_.Compute(name, arguments, type.entity_kind())};
  out_.Call(name, arguments, {}, is_negated);
  return {};
}

void Lowerer::LowerClause(const Clause& clause) {
  out_.set_location(clause.location);
  PdlBuilder::Closure closure(out_);
  AddClause(closure, clause.function, clause.parameters, [&] {
    if (clause.condition) Evaluate(*clause.condition);
    if (!clause.is_constraint) out_.BeginRewrite();
    return ResultsOf(Evaluate(*clause.result), clause.result->type);
  });
}

void Lowerer::Negate(const Expr& condition) {
  CallClauses("not", {}, 1, [&](size_t) { return Evaluate(condition); }, /*is_negated=*/true);
}

// A function cannot bind what is outside it, so where an alternative may, the rule is repeated.
Term Lowerer::Choose(const Expr& expr) {
  if (expr.type.is_nothing() && llvm::none_of(HandlesUsedBy(expr), IsOpen)) {
    return CallClauses("or", {}, expr.operands.size(),
                       [&](size_t i) { return Evaluate(*expr.operands[i]); });
  }
  if (choices_.next == choices_.made.size()) {
    choices_.made.push_back({0, static_cast<uint32_t>(expr.operands.size())});
  }
  const Expr* taken = expr.operands[choices_.made[choices_.next++].taken];
  for (const Expr* other : expr.operands) {
    if (other == taken) continue;
    for (const Value handle : HandlesUsedBy(*other)) choices_.spare.insert(handle.defining_op());
  }
  return Evaluate(*taken);
}

Term Lowerer::Branch(const Expr& expr) {
  const bool is_if = expr.kind == Expr::kIf, in_rewrite = out_.in_rewrite();
  const Expr& first = *expr.operands[0];
  return CallClauses(is_if ? "if" : "else", expr.type, 2, [&](size_t i) {
    const Term tested = i == 0 ? Evaluate(first) : Term();
    // In a match the first branch may fail too, which must not lead to the second.
    if (i == 1 && is_if && !in_rewrite) Negate(first);
    if (in_rewrite) out_.BeginRewrite();
    return is_if || i == 1 ? Evaluate(*expr.operands[i + is_if]) : tested;
  });
}

Term Lowerer::Loop(const Expr& expr) {
  const std::vector<Term> lists = EvaluateAll(llvm::ArrayRef(expr.operands).drop_front(2));
  if (fault_) return {};
  const Expr &body = *expr.operands[0], *filter = expr.operands[1];
  const bool in_rewrite = out_.in_rewrite();
  const std::string name = NewFunctionName("for");
  const std::string filter_name = filter ? NewFunctionName("if") : "";
  Handles arguments = {out_.String(name), out_.String(filter_name),
                       out_.Integer(std::ssize(lists))};
  for (const Term& list : lists) arguments.push_back(HandleOf(list));
  {
    PdlBuilder::Closure closure(out_);
    AddClause(closure, name, expr.variables, [&] {
      if (in_rewrite) out_.BeginRewrite();
      return ResultsOf(Evaluate(body), expr.type.is_entity() ? body.type : ExprType());
    });
    if (filter) {
      AddClause(closure, filter_name, expr.variables,
                [&] { return ResultsOf(Evaluate(*filter), {}); });
    }
    llvm::append_range(arguments, closure.captures());
  }
  if (fault_) return {};
  if (expr.type.is_entity()) return {out_.Compute(expr.native, arguments, expr.type.entity_kind())};
  out_.Call(expr.native, arguments);
  return {};
}

}  // namespace graft::internal::pdll
