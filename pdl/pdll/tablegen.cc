// What `#include` of a .td file declares, and the C++ that graft evaluates.

#include "ir/ods/tablegen.h"

#include "ir/context.h"
#include "ir/ods/converter.h"
#include "ir/ods/loader.h"
#include "ir/ods/records.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"
#include "pdl/front_end/code_natives.h"
#include "pdl/pdll/parser.h"

namespace graft::internal::pdll {
namespace {

class EmptyScope final : public internal::Scope {
 public:
  CppType FindType(llvm::StringRef /*name*/) override { return {}; }
  std::optional<uint64_t> FindCase(const CppType& /*enumeration*/,
                                   llvm::StringRef /*name*/) override {
    return {};
  }
  Function FindClassTest(const CppType& /*type*/) override { return nullptr; }
  std::vector<Overload> FindMember(const CppType& /*owner*/, llvm::StringRef /*name*/) override {
    return {};
  }
  std::vector<Overload> FindFunction(llvm::StringRef /*name*/) override { return {}; }
};

bool Implements(const Record* op, const Record* interface) {
  std::vector<const Record*> pending = {op};
  llvm::DenseSet<const Record*> seen;
  while (!pending.empty()) {
    const Record* next = pending.back();
    pending.pop_back();
    if (!seen.insert(next).second) continue;
    if (Text(next, "cppInterfaceName") == Text(interface, "cppInterfaceName")) return true;
    llvm::append_range(pending, Defs(next, "traits"));
    llvm::append_range(pending, Defs(next, "baseInterfaces"));
  }
  return false;
}

// An interface is C++, so all that is known is which of the included ops declare it.
bool SupplyInterface(Natives& natives, const Record* interface,
                     llvm::ArrayRef<std::shared_ptr<TableGenFile>> files) {
  llvm::StringSet<> names;
  for (const auto& file : files) {
    for (const Record* op : Derived(file->records(), "Op")) {
      if (Implements(op, interface)) names.insert(OpNameOf(*op));
    }
  }
  if (names.empty()) return false;
  natives.AddConstraint(interface->name.get(),
                        [names](Operation* op) { return names.contains(op->name().str()); },
                        {"An op interface from a TableGen file", /*concurrent=*/true});
  return true;
}

bool SupplyPredicate(Natives& natives, const Record* constraint, OdsConverter& converter) {
  const CppType self = CppType::BuiltinClass(IsA(constraint, "Attr") ? "Attribute" : "Type");
  const Expression predicate = converter.ConvertPredicate(*constraint, self);
  if (!predicate.is_understood()) return false;
  AddCodeConstraint(natives, constraint->name.get(), {predicate, {self}});
  return true;
}

}  // namespace

void Parser::OfferCode(Callable& callable, std::string body) {
  callable.supply = [&callable, body = std::move(body), converter = converter_](Natives& natives) {
    std::vector<Expression::Variable> variables;
    std::vector<CppType> types;
    for (const Variable* parameter : callable.parameters) {
      const EntityKind kind = parameter->type.entity_kind();
      if (ElementOf(kind) > EntityKind::kAttribute) return false;
      types.push_back(CppTypeOf(kind));
      if (kind == EntityKind::kOperation) types.back().name = parameter->type.op_name;
      variables.push_back({std::string(parameter->name), types.back()});
    }
    if (callable.results.size() != (callable.is_constraint ? 0 : 1) ||
        (!callable.is_constraint &&
         ElementOf(callable.results[0]->type.entity_kind()) > EntityKind::kAttribute)) {
      return false;
    }
    const CppType result = callable.is_constraint
                               ? CppType::Bool()
                               : CppTypeOf(callable.results[0]->type.entity_kind());
    EmptyScope none;
    const Expression function("[&] { auto& rewriter = $_builder;" + body + "\n}()",
                              converter ? static_cast<internal::Scope&>(converter->scope()) : none,
                              variables, result);
    if (!function.is_understood()) return false;
    callable.is_constraint ? AddCodeConstraint(natives, callable.native, {function, types})
                           : AddCodeFunction(natives, callable.native, {function, types}, false);
    return true;
  };
}

const OpDefinition* Parser::DefinitionOf(std::string_view op_name) {
  const auto found = ops_.find(op_name);
  if (found == ops_.end()) return nullptr;
  IncludedOp& op = found->second;
  if (!op.definition)
    op.definition = &module_.ops.emplace_back(op.converter->ConvertOp(*op.record));
  return op.definition;
}

Location Parser::WhereDefined(const OpDefinition& definition) const {
  const IncludedOp& op = ops_.at(definition.name);
  return op.file->Locate(*op.record);
}

void Parser::IncludeTableGen(const Source& source) {
  std::shared_ptr<TableGenFile> file;
  {
    const ScopedDiagnosticHandler listener(context_, [&](const Diagnostic& error) {
      Fail(error.location, error.message);
      return true;
    });
    file = ParseTableGen(source, environment_.include_dirs).value_or(nullptr);
  }
  if (!file) return;
  module_.tablegen_files.push_back(file);
  const Snapshot& records = file->records();
  RegisterDialects(context_, file);
  const auto converter = converter_ = std::make_shared<OdsConverter>(context_, records);
  for (const Record* record : Derived(records, "Op")) {
    ops_.try_emplace(OpNameOf(*record), IncludedOp{file.get(), record, converter});
  }

  constexpr std::pair<llvm::StringRef, ExprType::Kind> kClasses[] = {
      {"Attr", ExprType::kAttr}, {"Type", ExprType::kType}, {"OpInterface", ExprType::kOp}};
  for (const auto& [class_name, kind] : kClasses) {
    for (const Record* record : Derived(records, class_name)) {
      const std::string_view name = record->name.get();
      if (record->is_anonymous || Find(name) || IsA(record, "DeclareInterfaceMethods")) continue;
      const Location location = file->Locate(*record);
      Variable* self = NewVariable("self", location);
      self->type = {kind};
      Callable& callable = module_.callables.emplace_back(Callable{.name = name,
                                                                   .location = location,
                                                                   .parameters = {self},
                                                                   .native = name,
                                                                   .has_code = true});
      callable.supply = [record, converter, &files = module_.tablegen_files](Natives& natives) {
        return IsA(record, "OpInterface") ? SupplyInterface(natives, record, files)
                                          : SupplyPredicate(natives, record, *converter);
      };
      Declare(name, {.location = location, .callable = &callable});
    }
  }
}

}  // namespace graft::internal::pdll
