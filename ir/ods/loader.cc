#include "ir/ods/loader.h"

#include <map>
#include <vector>

#include "ir/dialect.h"
#include "ir/dialects/vocabulary.h"
#include "ir/ods/converter.h"
#include "ir/ods/hooks/hooks.h"
#include "ir/ods/records.h"
#include "ir/ods/tablegen.h"
#include "ir/source.h"
#include "ir/status.h"

namespace graft {
namespace internal {
namespace {

struct DialectRecords {
  std::vector<const llvm::Record*> ops;
  std::vector<const llvm::Record*> enum_attributes;
};

// MLIR spreads the ops of these over files that are loaded one by one.
bool HasSeveralFiles(std::string_view dialect) {
  return llvm::is_contained({"arm_sme", "linalg", "llvm", "transform"}, dialect);
}

void Define(Dialect& dialect, const llvm::RecordKeeper& keeper, const DialectRecords& records) {
  OdsConverter converter(dialect.context(), keeper);
  for (const llvm::Record* record : records.enum_attributes) {
    const AttributeDefinition kind = converter.ConvertAttribute(*record);
    if (kind.enumeration && kind.mnemonic) AddEnumAttribute(dialect, kind);
  }
  if (records.ops.empty()) return;
  if (dialect.ops().empty()) {
    AttachHooks(dialect, Text(Def(records.ops[0], "opDialect"), "cppNamespace"));
    dialect.set_complete(!HasSeveralFiles(dialect.name()));
  }
  for (const llvm::Record* record : records.ops) {
    if (!dialect.FindOp(OpNameOf(*record))) dialect.AddOp(converter.ConvertOp(*record));
  }
}

}  // namespace

void RegisterDialects(Context& context, const std::shared_ptr<const llvm::RecordKeeper>& records) {
  std::map<std::string_view, DialectRecords> dialects;
  for (const llvm::Record* op : records->getAllDerivedDefinitionsIfDefined("Op")) {
    dialects[Text(Def(op, "opDialect"), "name")].ops.push_back(op);
  }
  for (const llvm::Record* attribute : records->getAllDerivedDefinitionsIfDefined("EnumAttr")) {
    dialects[Text(Def(attribute, "dialect"), "name")].enum_attributes.push_back(attribute);
  }
  dialects.erase("");
  for (const auto& [name, of_dialect] : dialects) {
    context.RegisterDialect(
        name, [records, of_dialect](Dialect& dialect) { Define(dialect, *records, of_dialect); });
  }
}

}  // namespace internal

absl::Status LoadDialectFile(Context& context, std::string_view path,
                             llvm::ArrayRef<std::string> include_dirs) {
  const absl::StatusOr<const Source*> source = ReadSource(context, path, /*may_change=*/true);
  if (!source.ok()) return source.status();
  const auto file = internal::ParseTableGen(**source, include_dirs);
  if (!file.ok()) return file.status();
  const llvm::RecordKeeper& records = (*file)->records();
  if (records.getAllDerivedDefinitionsIfDefined("Dialect").empty()) {
    return Report(context, Diagnostic::Error(Location::FromSourceOffset((*source)->first_offset()),
                                             "this file defines no dialect"));
  }
  internal::RegisterDialects(context, {*file, &records});
  return absl::OkStatus();
}

}  // namespace graft
