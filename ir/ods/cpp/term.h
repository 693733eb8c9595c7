// A typed piece of a C++ expression, with every conversion spelled out and every call resolved.

#ifndef GRAFT_IR_ODS_CPP_TERM_H_
#define GRAFT_IR_ODS_CPP_TERM_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "ir/ods/cpp/cpp_type.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/Twine.h"

namespace graft::internal::cpp {

// Immutable, and cheap to copy. A term that is made from an unknown one is that unknown one, except
// for the logical ones, which their other parts may decide.
class Term {
 public:
  // What graft cannot evaluate. `obstacle` is the name or operator that is in the way.
  static Term Opaque(const llvm::Twine& obstacle);
  static Term Constant(CppType type, Datum value);
  // What the caller of Evaluate supplies.
  static Term Variable(CppType type, uint32_t index);
  // The parameter of a lambda. Each in an expression has a slot of its own.
  static Term Local(CppType type, uint32_t slot);
  static Term Call(llvm::StringRef name, CppType type, Function function,
                   std::vector<Term> arguments);
  // The list of `elements`, which have its element type. Any types will do for kBraces.
  static Term List(CppType type, std::vector<Term> elements);
  // Of bools. A disjunction if `is_any`, else a conjunction.
  static Term Logic(bool is_any, std::vector<Term> parts);
  // The same over `body`, with `local` standing for each element of `list`.
  static Term ForEach(bool is_any, const Term& local, const Term& list, const Term& body);
  // How many elements `body` holds for.
  static Term Count(const Term& local, const Term& list, const Term& body);
  // `body`, with `local` standing for `value`.
  static Term Let(const Term& local, const Term& value, const Term& body);
  // The branches have one type.
  static Term Choice(const Term& condition, const Term& if_true, const Term& if_false);

  // Whether its type is known.
  explicit operator bool() const { return static_cast<bool>(type()); }
  const CppType& type() const;
  // Of a list.
  llvm::ArrayRef<Term> elements() const;
  // The same value, as another type that holds it alike.
  Term As(CppType type) const;

  // That of its first unknown part. Empty if it has none.
  llvm::StringRef obstacle() const;
  // Whether it is unknown or true whatever its variables are.
  bool IsVacuous() const;
  // Whether it reads a variable.
  bool IsVariable() const;

  Datum Evaluate(Context& context, llvm::function_ref<Datum(uint32_t)> variable) const;

 private:
  struct Node;
  class Evaluator;

  explicit Term(Node node);

  std::shared_ptr<const Node> node_;
};

}  // namespace graft::internal::cpp

#endif  // GRAFT_IR_ODS_CPP_TERM_H_
