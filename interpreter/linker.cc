#include "interpreter/linker.h"

#include <algorithm>
#include <set>

#include "interpreter/frame.h"
#include "interpreter/natives.h"
#include "ir/definition/spelling.h"
#include "ir/support/str_cat.h"

namespace graft::internal {
namespace {

std::string DescribeUnknown(const NativeCallSite& call, const Natives& natives) {
  const std::string_view name = call.name.value();
  if (natives.Find(name, !call.is_constraint)) {
    return StrCat("the native '", name, "' is a ",
                  call.is_constraint ? "rewrite, which a match" : "constraint, which a rewrite",
                  " cannot call");
  }
  std::vector<std::string> names;
  for (NativeInfo& native : natives.List()) {
    if (natives.Find(native.name, call.is_constraint)) names.push_back(std::move(native.name));
  }
  return StrCat("unknown native ", call.is_constraint ? "constraint" : "rewrite", " '", name,
                "', called as ", SignatureText(call), DidYouMean(name, names));
}

// Empty if `given` fits `wanted`.
std::string Mismatch(const KindList& wanted, llvm::ArrayRef<EntityKind> given, bool are_results) {
  const std::string_view noun = are_results ? "result" : "argument";
  const std::string_view verb = are_results ? "gives " : "takes ";
  const std::string_view contrast = are_results ? ", but the call expects " : ", but is given ";
  if (wanted.size() != given.size()) {
    return StrCat(verb, Count(wanted.size(), noun), contrast, given.size());
  }
  for (size_t i = 0; i < given.size(); ++i) {
    if (wanted[i].value_or(given[i]) == given[i]) continue;
    return StrCat(verb, "'", NameOf(*wanted[i]), "' as ", noun, " ", i, contrast, "'",
                  NameOf(given[i]), "'");
  }
  return "";
}

std::string DescribeMisfit(const NativeCallSite& call, const Native& native) {
  if (!native.bound.signature) return "";
  std::string problem = Mismatch(native.bound.signature->parameters, call.arguments, false);
  if (problem.empty()) problem = Mismatch(native.bound.signature->results, call.results, true);
  if (problem.empty()) return "";
  return StrCat("the native '", native.name, "' ", problem, "; its signature is ",
                native.signature);
}

// The natives that the program's functions call have their own say on threads.
Natives WithFunctions(const Program& program, Natives natives, std::vector<Diagnostic>& errors) {
  for (size_t index = 0; index < program.functions.size(); ++index) {
    const FunctionInfo& function = program.functions[index];
    const auto hidden = natives.Find(function.name.value(), function.is_constraint);
    if (hidden && hidden->is_built_in) {
      errors.push_back(Diagnostic::Error(
          function.location, StrCat("'", hidden->name, "' is the name of a built-in native")));
    }
    const auto invoke = [index](NativeCall& call) {
      llvm::SmallVector<Entity, 2> results;
      const NativeOutcome outcome = call.frame().CallFunction(
          call.frame().program().functions[index], call.arguments(), results);
      for (const Entity& result : results) call.AddResult(result);
      return outcome;
    };
    natives.Add(function.name.value(), function.is_constraint,
                {NativeSignature{{function.parameters.begin(), function.parameters.end()},
                                 {function.results.begin(), function.results.end()}},
                 invoke},
                {.concurrent = true});
  }
  return natives;
}

}  // namespace

std::string SignatureText(const NativeCallSite& call) {
  return ToString(NativeSignature{{call.arguments.begin(), call.arguments.end()},
                                  {call.results.begin(), call.results.end()}});
}

std::vector<Diagnostic> Link(LinkedProgram& linked, const Natives& registered,
                             const NativeNotes& notes) {
  std::vector<Diagnostic> errors;
  std::optional<Natives> extended;
  if (!linked.program.functions.empty()) {
    extended = WithFunctions(linked.program, registered, errors);
  }
  const Natives& natives = extended ? *extended : registered;
  std::set<std::pair<std::string_view, std::string>> reported;
  for (const NativeCallSite& call : linked.program.calls) {
    const auto& native =
        linked.natives.emplace_back(natives.Find(call.name.value(), call.is_constraint));
    const std::string misfit = native ? DescribeMisfit(call, *native) : SignatureText(call);
    if (misfit.empty() || !reported.emplace(call.name.value(), misfit).second) continue;
    errors.push_back(
        Diagnostic::Error(call.location, StrCat(Describe(call.pattern_name), ": ",
                                                native ? misfit : DescribeUnknown(call, natives))));
    const auto note = notes.find(call.name.value());
    if (!native && note != notes.end()) errors.back().notes.push_back(note->second);
  }
  std::ranges::stable_sort(errors, {},
                           [](const Diagnostic& e) { return e.location.SourceOffset(); });
  return errors;
}

}  // namespace graft::internal
