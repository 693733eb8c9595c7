#include "pdl/rule/functions.h"

#include "ir/place.h"
#include "ir/support/str_cat.h"
#include "ir/walk.h"
#include "pdl/dialect/handles.h"
#include "pdl/dialect/op_views.h"
#include "pdl/rule/variants.h"

namespace graft::internal {
namespace {

// As when two files include a third.
bool AreOneDefinition(const Operation* a, const Operation* b) {
  const Place first = PlaceOf(a->context(), a->location());
  const Place second = PlaceOf(b->context(), b->location());
  return first.file == second.file && first.line == second.line && first.column == second.column;
}

bool HaveOneSignature(const Operation* a, const Operation* b) {
  const FunctionInfo first = SignatureOf(a), second = SignatureOf(b);
  return first.is_constraint == second.is_constraint && first.parameters == second.parameters &&
         first.results == second.results;
}

}  // namespace

FunctionInfo SignatureOf(const Operation* clause) {
  const Operation* end = ReturnOf(clause);
  FunctionInfo function = {.name = AsIdentifier(clause->GetAttribute("name")),
                           .location = clause->location(),
                           .is_constraint = end->parent_op() == clause};
  for (const Value parameter : clause->region(0).front()->arguments()) {
    function.parameters.push_back(KindOf(parameter));
  }
  for (const Value result : end->operands()) function.results.push_back(KindOf(result));
  return function;
}

Functions FindFunctions(llvm::ArrayRef<Operation*> modules, std::vector<Diagnostic>& errors) {
  Functions all;
  for (Operation* module : modules) {
    Functions own;
    for (const Operation* clause : ClausesIn(module)) {
      own[clause->GetAttribute("name").As<StringAttr>().value()].push_back(clause);
    }
    for (const auto& [name, clauses] : own) {
      std::vector<const Operation*>& known = all[name];
      const auto fail = [&](const Operation* at, std::string_view problem) {
        errors.push_back(Diagnostic::Error(at->location(), StrCat("'", name, "' ", problem))
                             .AddNote(known[0]->location(), "it is first defined here"));
      };
      if (!known.empty() &&
          !llvm::is_contained({kConvertFunction, kLegalityFunction, kCastFunction}, name)) {
        if (!AreOneDefinition(known[0], clauses[0])) fail(clauses[0], "is defined in two files");
        continue;
      }
      for (const Operation* clause : clauses) {
        known.push_back(clause);
        if (!HaveOneSignature(known[0], clause)) fail(clause, "has another signature here");
      }
    }
  }
  return all;
}

Functions FunctionsUsedBy(llvm::ArrayRef<const Operation*> users, const Functions& all) {
  Functions used;
  for (std::vector<const Operation*> pending = users; !all.empty() && !pending.empty();) {
    auto* user = const_cast<Operation*>(pending.back());
    pending.pop_back();
    WalkPreOrder(user, [&](const Operation* op) {
      for (const std::string_view key : {"name", "value"}) {
        const auto name = op->GetAttribute(key).As<StringAttr>();
        const auto found = name ? all.find(name.value()) : all.end();
        if (found != all.end() && used.insert(*found).second) {
          llvm::append_range(pending, found->second);
        }
      }
    });
  }
  return used;
}

}  // namespace graft::internal
