#include "rewrite/unlinked.h"

#include <set>

#include "interpreter/linker.h"
#include "ir/mutate.h"
#include "ir/support/str_cat.h"
#include "ir/symbol_table.h"
#include "llvm/ADT/StringExtras.h"
#include "pdl/rule/reader.h"
#include "pdl/rule/variants.h"

namespace graft::internal {
namespace {

// Those of the functions that it calls count too.
std::vector<NativeCallSite> UnlinkedCalls(const Operation* pattern, const Functions& functions,
                                          RuleReader& reader, const Natives& natives) {
  std::vector<const Operation*> rules = {pattern};
  for (const auto& [name, clauses] : FunctionsUsedBy(pattern, functions)) {
    llvm::append_range(rules, clauses);
  }
  std::vector<NativeCallSite> calls;
  for (const Operation* each : rules) {
    reader.Forget();
    const Rule& rule = reader.Read(each);
    for (const auto statements : {rule.match, rule.rewrite}) {
      for (const Rule::Statement* statement : statements) {
        const auto* call = statement->As<Rule::Call>();
        if (call && !natives.Find(call->name.value(), call->in_match) &&
            !functions.contains(call->name.value())) {
          calls.push_back(call->Site(SymbolName(pattern)));
        }
      }
    }
  }
  return calls;
}

}  // namespace

std::vector<Diagnostic> AddStandIns(Operation* module, const Functions& functions,
                                    Natives& natives) {
  RuleReader reader(module->context());
  std::vector<Diagnostic> remarks;
  for (Operation* pattern : PatternsIn(module)) {
    for (const NativeCallSite& call : UnlinkedCalls(pattern, functions, reader, natives)) {
      const std::string_view name = call.name.value();
      if (natives.Find(name, /*in_match=*/true) || natives.Find(name, /*in_match=*/false)) continue;
      // A constraint without a signature serves as a rewrite too.
      natives.Add(name, /*is_constraint=*/true,
                  {.invoke = [](NativeCall&) { return NativeOutcome::kFailed; }}, {});
      remarks.push_back(
          {Severity::kRemark, call.location,
           StrCat("the native '", name, "' is not registered, so nothing is assumed of it")});
    }
  }
  return remarks;
}

std::vector<Diagnostic> EraseUnlinked(Operation* module, const Functions& functions,
                                      const Natives& natives) {
  RuleReader reader(module->context());
  std::vector<Diagnostic> warnings;
  for (Operation* pattern : PatternsIn(module)) {
    const StringAttr name = SymbolName(pattern);
    std::set<std::string> missing;
    for (const NativeCallSite& call : UnlinkedCalls(pattern, functions, reader, natives)) {
      missing.insert(StrCat(call.is_constraint ? "constraint '" : "rewrite '", call.name.value(),
                            "' ", SignatureText(call)));
    }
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
