#include "pdl/pdll/ast.h"

#include "ir/support/str_cat.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace graft::internal::pdll {

ExprType ExprType::Tuple(std::vector<TupleElement> elements) {
  return {.tuple = std::make_shared<const std::vector<TupleElement>>(std::move(elements))};
}

llvm::ArrayRef<TupleElement> ExprType::elements() const {
  return tuple ? llvm::ArrayRef(*tuple) : llvm::ArrayRef<TupleElement>();
}

void Walk(llvm::ArrayRef<const Expr*> roots, llvm::function_ref<bool(const Expr&)> visit) {
  llvm::SmallPtrSet<const Expr*, 32> seen;
  llvm::SmallVector<const Expr*, 32> pending(roots);
  const auto add_body = [&](const Callable* callable) {
    if (callable && callable->body) llvm::append_range(pending, *callable->body);
  };
  const auto add_variable = [&](const Variable* variable) {
    pending.append({variable->initializer, variable->entity_type});
    for (const Variable::Constraint& each : variable->constraints) add_body(each.callable);
  };
  while (!pending.empty()) {
    const Expr* next = pending.pop_back_val();
    if (!next || !seen.insert(next).second || !visit(*next)) continue;
    for (const auto* list : {&next->operands, &next->result_types, &next->regions}) {
      llvm::append_range(pending, *list);
    }
    if (next->successors) llvm::append_range(pending, *next->successors);
    for (const AttributeEntry& entry : next->attributes) pending.push_back(entry.value);
    llvm::for_each(next->variables, add_variable);
    if (next->variable) add_variable(next->variable);
    add_body(next->callable);
  }
}

std::string ToString(const ExprType& type) {
  constexpr std::string_view kNames[] = {
      "Op", "Value",      "Type",    "Attr",   "OpRange", "ValueRange", "TypeRange",
      "",   "Block",      "Region",  "",       "",        "BlockRange", "RegionRange",
      "",   "Constraint", "Rewrite", "integer"};
  if (!type.op_name.empty()) return StrCat("Op<", type.op_name, ">");
  if (type.kind != ExprType::kTuple) return std::string(kNames[type.kind]);
  std::string text;
  for (const auto& [label, element] : type.elements()) {
    text += StrCat(text.empty() ? "" : ", ", label, label.empty() ? "" : ": ", ToString(element));
  }
  return "(" + text + ")";
}

std::string ToString(const Callable& callable) {
  std::string text =
      StrCat(callable.is_constraint ? "Constraint " : "Rewrite ", callable.name, "(");
  for (const Variable* parameter : callable.parameters) {
    // The prelude hides the names of its parameters.
    text += StrCat(text.back() == '(' ? "" : ", ", llvm::StringRef(parameter->name).ltrim('_'),
                   ": ", ToString(parameter->type));
  }
  return text +
         (callable.result_type.is_nothing() ? ")" : ") -> " + ToString(callable.result_type));
}

}  // namespace graft::internal::pdll
