// Turns the records of an ODS file into graft's definitions.

#ifndef GRAFT_IR_ODS_CONVERTER_H_
#define GRAFT_IR_ODS_CONVERTER_H_

#include <map>
#include <string>

#include "ir/definition/node_definition.h"
#include "ir/ods/cpp/expression.h"
#include "ir/ods/record_scope.h"
#include "ir/ods/snapshot.h"
#include "ir/op_definition.h"

namespace graft::internal {

// What it returns does not refer to the records. What is arbitrary C++ is left unchecked.
class OdsConverter {
 public:
  OdsConverter(Context& context, const Snapshot& records)
      : context_(context), records_(records), scope_(context, records) {}

  Context& context() const { return context_; }
  RecordScope& scope() { return scope_; }

  // Of a record of class Op.
  OpDefinition ConvertOp(const Record& op);
  // Of a TypeDef or AttrDef.
  NodeDefinition ConvertClass(const Record& definition);
  // Of a TypeConstraint, and of an AttrConstraint or Property. Both lack a name.
  const ValueDefinition& ConvertType(const Record& constraint);
  const AttributeDefinition& ConvertAttribute(const Record& constraint);
  // The attribute of an Attr or Property that C++ such as `3` or `Mode::kFast` stands for, or null.
  Attribute BuildAttribute(const Record& constraint, llvm::StringRef value);
  // What C++ sees of one: an attribute's class, or a property's own type.
  CppType CppTypeOf(const Record& constraint);
  // Of any Constraint, with a `$_self` of that type.
  Expression ConvertPredicate(const Record& constraint, const CppType& self);

  // The op that a C++ class name in a trait of `user` means, or empty.
  std::string FindOpClass(llvm::StringRef name, const Record& user) const;

 private:
  template <typename T>
  Constraint<T> ConvertConstraint(const Record& constraint);
  AttributeDefinition DescribeAttribute(const Record& attribute);
  AttributeDefinition DescribeProperty(const Record& property);
  // class_converter.cc. `record` is null for a parameter that is given by its C++ type alone.
  ParameterDefinition DescribeParameter(const Record* record, llvm::StringRef cpp_type);
  // Returns the EnumInfo, if that is what the type is.
  const Record* DescribeValue(llvm::StringRef cpp_type, ParameterDefinition& parameter);
  // Of `DenseI32ArrayAttr` and its like. Null for another class.
  Type ElementOfDenseArray(llvm::StringRef class_name);

  Context& context_;
  const Snapshot& records_;
  RecordScope scope_;
  std::map<const Record*, ValueDefinition> types_;
  std::map<const Record*, AttributeDefinition> attributes_;
  // By predicate, which many records share.
  std::map<const Record*, TypeConstraint> type_constraints_;
  std::map<const Record*, AttributeConstraint> attribute_constraints_;
};

}  // namespace graft::internal

#endif  // GRAFT_IR_ODS_CONVERTER_H_
