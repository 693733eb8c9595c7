// The C++ classes and enums that mlir-tblgen would write for the records of a .td file.

#ifndef GRAFT_IR_ODS_RECORD_SCOPE_H_
#define GRAFT_IR_ODS_RECORD_SCOPE_H_

#include <map>
#include <optional>
#include <vector>

#include "ir/definition/cpp_names.h"
#include "ir/definition/node_definition.h"
#include "ir/ods/cpp/expression.h"
#include "ir/ods/snapshot.h"

namespace graft::internal {

// What it returns does not refer to the records.
class RecordScope final : public Scope {
 public:
  RecordScope(Context& context, const Snapshot& records) : context_(context), records_(records) {}

  // Each takes a C++ name, and gives null unless it can mean only one thing.
  // A TypeDef or AttrDef of another dialect than builtin.
  const Record* FindClass(llvm::StringRef name) const;
  // An EnumInfo.
  const Record* FindEnum(llvm::StringRef name) const;
  // An Op.
  const Record* FindOp(llvm::StringRef name) const;

  CppType FindType(llvm::StringRef name) override;
  std::optional<uint64_t> FindCase(const CppType& enumeration, llvm::StringRef name) override;
  Function FindClassTest(const CppType& type) override;
  std::vector<Overload> FindMember(const CppType& owner, llvm::StringRef name) override;
  std::vector<Overload> FindFunction(llvm::StringRef name) override;
  CppType FindOpClass(llvm::StringRef name) override;
  Function FindTraitTest(llvm::StringRef name) override;

 private:
  std::vector<Overload> MembersOfOp(const CppType& owner, llvm::StringRef name);
  // The EnumInfo that has a subclass of IntegerAttr with this name.
  const Record* FindEnumOfClass(llvm::StringRef name) const;
  // Of the dialect whose namespace the name is in. Empty if there is none.
  const CppNames& BuiltInNames(llvm::StringRef name) const;
  // Of a type that no record defines, but a built-in dialect does.
  Mnemonic FindBuiltInClass(llvm::StringRef name) const;

  // Empty unless the record's parameters are those of `node`.
  std::optional<std::vector<CppType>> ParameterTypes(const Record& record,
                                                     const NodeDefinition& node);
  std::vector<Overload> MembersOfClass(const Record& record, const CppType& owner,
                                       llvm::StringRef name);
  // The overloads of `get` that the record lists, with bodies that graft may be able to evaluate.
  const std::vector<Overload>& CustomBuilders(const Record& record, const CppType& owner);
  void AddBuilder(const Record& builder, const CppType& owner, std::vector<Overload>& overloads);

  Context& context_;
  const Snapshot& records_;
  std::map<const Record*, std::vector<Overload>> custom_builders_;
  size_t builder_nesting_ = 0;
};

// Of a TypeDef or AttrDef. Empty for null, or one without a mnemonic.
Mnemonic MnemonicOfClass(const Record* definition);

}  // namespace graft::internal

#endif  // GRAFT_IR_ODS_RECORD_SCOPE_H_
