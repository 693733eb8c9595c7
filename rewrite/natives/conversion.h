#ifndef GRAFT_REWRITE_NATIVES_CONVERSION_H_
#define GRAFT_REWRITE_NATIVES_CONVERSION_H_

// What rules and the conversion driver share: how types change, and the casts between old and new.

#include <functional>
#include <string_view>
#include <utility>

#include "ir/builder.h"
#include "llvm/ADT/DenseMap.h"

namespace graft::internal {

class TypeConverter {
 public:
  // `by_rule` gives null where no `Convert` takes the type.
  explicit TypeConverter(std::function<Type(Type)> by_rule) : by_rule_(std::move(by_rule)) {}

  // A type that no rule takes has the types in it converted. Null if it cannot hold those.
  Type Convert(Type type);
  // Of a TypeAttr, also in arrays and dictionaries; any other stays. Null as for Convert.
  Attribute ConvertTypesIn(Attribute attribute);

 private:
  Type ConvertParts(Type type);

  std::function<Type(Type)> by_rule_;
  llvm::DenseMap<const Storage*, Type> known_;
};

inline constexpr std::string_view kCastOp = "builtin.unrealized_conversion_cast";

inline bool IsCast(const Operation* op) {
  return op->num_operands() == 1 && op->num_results() == 1 && op->name().str() == kCastOp;
}

// `value` itself, the value that it was cast from, or a new cast of it.
Value CastTo(Builder& builder, Value value, Type type);

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_NATIVES_CONVERSION_H_
