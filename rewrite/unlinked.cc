#include "rewrite/unlinked.h"

#include <set>

#include "interpreter/linker.h"
#include "ir/mutate.h"
#include "ir/str_cat.h"
#include "ir/symbol_table.h"
#include "ir/walk.h"
#include "llvm/ADT/StringExtras.h"
#include "pdl/pattern_view.h"
#include "pdl/variants.h"

namespace graft::internal {

std::vector<Diagnostic> EraseUnlinked(Operation* module, const Natives& natives) {
  const Statements statements(module->context());
  std::vector<Diagnostic> warnings;
  for (Operation* pattern : PatternsIn(module)) {
    const StringAttr name = SymbolName(pattern);
    std::set<std::string> missing;
    WalkPreOrder(pattern, [&](const Operation* op) {
      const Statement statement = statements.Of(op);
      const bool in_match = statement == Statement::kConstraint;
      const bool may_call =
          in_match || statement == Statement::kNativeRewrite || statement == Statement::kRewrite;
      if (!may_call || !op->GetAttribute("name")) return;
      const NativeCallSite call = CallSiteOf(op, op->operands(), name);
      if (natives.Find(call.name.value(), in_match)) return;
      missing.insert(StrCat(in_match ? "constraint '" : "rewrite '", call.name.value(), "' ",
                            SignatureText(call)));
    });
    if (missing.empty()) continue;
    Diagnostic warning = Diagnostic::Warning(
        pattern->location(),
        StrCat(Describe(name), " is skipped; it needs ", llvm::join(missing, ", ")));
    const bool is_variant = !warnings.empty() && warnings.back().location == warning.location &&
                            warnings.back().message == warning.message;
    if (!is_variant) warnings.push_back(std::move(warning));
    Mutate::Remove(pattern);
    Mutate::Destroy(pattern);
  }
  return warnings;
}

}  // namespace graft::internal
