#include "pdl/pdll/prelude.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"
#include "pdl/pdll/ast.h"

namespace graft::internal::pdll {
namespace {

std::string NameOfType(EntityKind kind) { return ToString({static_cast<ExprType::Kind>(kind)}); }

// `any` is the kind of the parameters that take any.
void Declare(const Native& native, std::optional<EntityKind> any, llvm::raw_ostream& out) {
  std::string words =
      any ? NameOfType(*any) + native.name.substr(native.name.find('.')) : native.name;
  std::ranges::replace(words, '.', '_');
  out << (native.is_constraint ? "Constraint " : "Rewrite ")
      << llvm::convertToCamelFromSnakeCase(words, /*capitalizeFirst=*/true) << "(";
  // The names that summaries use, made unlike any that a file declares before it includes this.
  char name = 'a';
  llvm::interleaveComma(native.bound.signature->parameters, out, [&](const auto& kind) {
    out << "__" << name++ << ": " << NameOfType(kind ? *kind : *any);
  });
  out << ")";
  if (const KindList& results = native.bound.signature->results; !results.empty()) {
    out << " -> (";
    llvm::interleaveComma(
        results, out, [&](const auto& kind) { out << NameOfType(kind ? *kind : ElementOf(*any)); });
    out << ")";
  }
  out << " = \"" << native.name << "\";  // " << native.options.summary << "\n";
}

}  // namespace

std::string WritePrelude(void (*add_built_ins)(Natives&)) {
  using enum EntityKind;
  Natives natives;
  add_built_ins(natives);
  std::string text;
  llvm::raw_string_ostream out(text);
  for (const NativeInfo& info : natives.List()) {
    const auto native = natives.Find(info.name, info.is_constraint);
    // PDLL cannot declare a list of any length. The one such native is what a tuple stands for.
    if (!native->bound.signature) continue;
    if (!llvm::is_contained(native->bound.signature->parameters, std::nullopt)) {
      Declare(*native, std::nullopt, out);
    } else if (info.name.starts_with("range.")) {
      for (const EntityKind kind : {kValueRange, kTypeRange}) Declare(*native, kind, out);
    } else {
      for (const EntityKind kind :
           {kOperation, kValue, kType, kAttribute, kValueRange, kTypeRange}) {
        Declare(*native, kind, out);
      }
    }
  }
  return text;
}

}  // namespace graft::internal::pdll
