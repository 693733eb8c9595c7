// The `builtin` dialect.

#include "ir/definition/dialect_contents.h"
#include "ir/dialects/built_in.h"
#include "ir/dialects/builtin/encoding.h"
#include "ir/dialects/common/op_table.h"
#include "ir/folding.h"
#include "ir/support/str_cat.h"

namespace graft::internal {
namespace {

using enum Trait;

std::string VerifyModule(const Operation& op) {
  for (const NamedAttribute& entry : op.discardable_attributes().entries()) {
    if (entry.name.value().find('.') != std::string_view::npos) continue;
    return StrCat("has the attribute '", entry.name.value(),
                  "', whose name needs a dialect prefix");
  }
  return {};
}

// The cast goes if it changes no type, or undoes the one before it.
bool FoldCast(Folding& folding) {
  const Operation& op = folding.op();
  ValueRange sources = op.operands();
  if (sources.types() != op.results().types()) {
    const Operation* first = sources.empty() ? nullptr : sources[0].defining_op();
    if (!first || first->name() != op.name() || first->results() != sources) return false;
    sources = first->operands();
  }
  return sources.types() == op.results().types() &&
         llvm::all_of(sources, [&](Value source) { return folding.Give(source); });
}

constexpr DialectEncoding kEncoding = {
    .read =
        [](bytecode::FieldReader& in, Family family, uint64_t code) {
          return family == Family::kType ? builtin::ReadType(in, code).storage()
                                         : builtin::ReadAttribute(in, code).storage();
        },
    .write =
        [](bytecode::FieldWriter& out, const Storage* node) {
          return Type(node).Is<Type>() ? builtin::WriteType(out, Type(node))
                                       : builtin::WriteAttribute(out, Attribute(node));
        },
};

}  // namespace

void DefineBuiltin(Dialect& dialect) {
  dialect.contents().encoding = &kEncoding;
  OpTable table(dialect);
  table
      .Op("module", "sym_name:symbol_name? sym_visibility:string? bodyRegion:block",
          kIsolatedFromAbove | kNoRegionArguments | kSymbolTable | kSymbol | kNoTerminator |
              kSingleBlock | kGraphRegions,
          "($sym_name^)? attr-dict-with-keyword $bodyRegion")
      .DefaultDialect("builtin")
      .Verify(VerifyModule);
  table
      .Op("unrealized_conversion_cast", "inputs:any* -> outputs:any*", kPure,
          "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict")
      .Fold(FoldCast)
      .Verify([](const Operation& op) -> std::string {
        return op.num_results() > 0 ? "" : "needs at least one result";
      });
}

}  // namespace graft::internal
