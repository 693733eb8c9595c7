// The C++ expressions that .td files write constraints, builders and type relations in.
//
// An expression is typed when it is read, by C++'s rules, so whether graft can evaluate it is known
// before it meets any IR. A part that graft cannot type is unknown, and so is the value of one that
// C++ leaves undefined. So is all that depends on either: `unknown && false` is false, but
// `unknown && true` is unknown. Nothing is ever guessed.

#ifndef GRAFT_IR_ODS_CPP_EXPRESSION_H_
#define GRAFT_IR_ODS_CPP_EXPRESSION_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ir/ods/cpp/term.h"

namespace graft::internal {

// Gives meaning to the names that a project defines. Each answer is empty for an unknown name.
class Scope {
 public:
  // A class of types or attributes, or an enum.
  virtual CppType FindType(llvm::StringRef name) = 0;
  virtual std::optional<uint64_t> FindCase(const CppType& enumeration, llvm::StringRef name) = 0;
  // `isa<type>(x)`.
  virtual Function FindClassTest(const CppType& type) = 0;
  // `name` is `get` or, with a dot before it, that of a method.
  virtual std::vector<Overload> FindMember(const CppType& owner, llvm::StringRef name) = 0;
  // A function in a namespace of the project's.
  virtual std::vector<Overload> FindFunction(llvm::StringRef name) = 0;
  // An op class.
  virtual CppType FindOpClass(llvm::StringRef /*name*/) { return {}; }
  // `op->hasTrait<name>()`.
  virtual Function FindTraitTest(llvm::StringRef /*name*/) { return nullptr; }

 protected:
  ~Scope() = default;
};

// The type that C++ such as `const ::llvm::ArrayRef<int64_t>&` names, if graft knows it.
CppType ParseCppType(llvm::StringRef text, Scope& scope);
// `isa<type>(x)`. Empty if graft cannot tell.
Function ClassTestOf(const CppType& type, Scope& scope);

// Immutable, and cheap to copy.
class Expression {
 public:
  struct Variable {
    // As it is written, such as `$_self`.
    std::string name;
    CppType type;
  };

  // If `wanted` is given, the result is converted to it, and if that is bool, as a condition is.
  Expression(llvm::StringRef code, Scope& scope, llvm::ArrayRef<Variable> variables = {},
             const CppType& wanted = {});

  const CppType& type() const { return term_.type(); }
  // Whether it has a value wherever C++ defines one, given types and attributes with definitions.
  bool is_understood() const { return obstacle().empty(); }
  // The first name or operator that graft cannot evaluate.
  llvm::StringRef obstacle() const { return term_.obstacle(); }
  // Whether it is unknown or true whatever its variables are.
  bool is_vacuous() const { return term_.IsVacuous(); }
  bool is_constant() const { return !term_.IsVariable(); }

  // `variable` gives the value of the one with that index, which must be unknown or of its type.
  Datum Evaluate(Context& context, llvm::function_ref<Datum(uint32_t)> variable) const {
    return term_.Evaluate(context, variable);
  }
  // For one with at most one variable.
  Datum Evaluate(Context& context, const Datum& only = {}) const {
    return Evaluate(context, [&](uint32_t) { return only; });
  }

 private:
  cpp::Term term_;
};

}  // namespace graft::internal

#endif  // GRAFT_IR_ODS_CPP_EXPRESSION_H_
