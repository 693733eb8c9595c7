// The built-in types and attributes, as classes with fields. A type goes as a TypeAttr.

#ifndef GRAFT_IR_DEFINITION_BUILT_IN_CLASSES_H_
#define GRAFT_IR_DEFINITION_BUILT_IN_CLASSES_H_

#include <string_view>

#include "ir/definition/node_definition.h"
#include "ir/definition/plain_data.h"

namespace graft::internal {

struct BuiltInClass {
  Family family;
  std::string_view name;
  bool (*has)(Attribute node);
  // Separated by spaces. The hooks take and give one value for each, null where it is absent.
  std::string_view fields;
  AttributeList (*read)(Attribute node) = nullptr;
  // Null if the values make none. Unset for a class that is not built from fields.
  Attribute (*build)(Context& context, llvm::ArrayRef<Attribute> values) = nullptr;
};

llvm::ArrayRef<BuiltInClass> BuiltInClasses();

}  // namespace graft::internal

#endif  // GRAFT_IR_DEFINITION_BUILT_IN_CLASSES_H_
