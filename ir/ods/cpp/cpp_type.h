// The C++ types that graft can reason about.

#ifndef GRAFT_IR_ODS_CPP_CPP_TYPE_H_
#define GRAFT_IR_ODS_CPP_CPP_TYPE_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ir/ods/cpp/arithmetic.h"

namespace graft::internal {

struct CppType {
  enum class Kind : uint8_t {
    kUnknown,
    kNumber,
    // An `enum class`.
    kEnum,
    kString,
    kAPInt,
    kAPFloat,
    // A handle of any class below mlir::Type, or below mlir::Attribute.
    kType,
    kAttribute,
    kValue,
    // An Operation*, or an op of a class. Either may be null.
    kOperation,
    // An ArrayRef, a vector or a range.
    kList,
    // `{a, b}`, before it is converted to something.
    kBraces,
    kNullptr,
    kNullopt,
    kContext,
    kBuilder,
    // It can only be passed on.
    kLocation,
  };

  static CppType Number(NumberType number) { return {.kind = Kind::kNumber, .number = number}; }
  static CppType Bool() { return Number(NumberType::Of<bool>()); }
  static CppType ListOf(CppType element) {
    if (!element) return {};
    return {.kind = Kind::kList, .element = std::make_shared<const CppType>(std::move(element))};
  }
  // MLIR's own class of types or attributes with this name, which has no namespace.
  static CppType BuiltinClass(llvm::StringRef name);

  explicit operator bool() const { return kind != Kind::kUnknown; }
  friend bool operator==(const CppType& a, const CppType& b) {
    return a.kind == b.kind && a.number == b.number && a.builtin == b.builtin && a.name == b.name &&
           (!a.element || *a.element == *b.element);
  }

  bool is_number() const { return kind == Kind::kNumber; }
  bool is_integer() const { return is_number() && !number.is_float(); }
  bool is_class() const { return kind == Kind::kType || kind == Kind::kAttribute; }
  bool is_nullable() const { return is_class() || kind == Kind::kOperation; }
  // Whether it is mlir::Type or mlir::Attribute itself.
  bool is_root_class() const {
    return name.empty() && (builtin == "Type" || builtin == "Attribute");
  }
  // Whether both are classes or ops, and it is `base` or derives from it.
  bool DerivesFrom(const CppType& base) const;

  Kind kind = Kind::kUnknown;
  // Of a number, or what underlies an enum.
  NumberType number;
  // Of a class: itself if it is MLIR's own, else its nearest base that is.
  std::string_view builtin;
  // Of an enum, or of a dialect's class, with its namespace. Of an op class, the op's name.
  std::string name;
  // Of an enum of flags, all of them. Otherwise 0.
  uint64_t flags = 0;
  std::shared_ptr<const CppType> element;
};

// As C++ writes it.
llvm::raw_ostream& operator<<(llvm::raw_ostream& out, const CppType& type);

// One function of those that share a name. A method's receiver is its first parameter.
struct Overload {
  CppType result;
  std::vector<CppType> parameters;
  Function function;
};

// `isa<name>(x)` for one of MLIR's own classes. Empty if there is none of that name.
Function FindBuiltinClassTest(llvm::StringRef name);

}  // namespace graft::internal

#endif  // GRAFT_IR_ODS_CPP_CPP_TYPE_H_
