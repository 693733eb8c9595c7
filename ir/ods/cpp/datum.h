// What a C++ expression gives at run time. Its C++ type is known beforehand, and is kept apart.

#ifndef GRAFT_IR_ODS_CPP_DATUM_H_
#define GRAFT_IR_ODS_CPP_DATUM_H_

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "ir/attributes.h"
#include "ir/value.h"
#include "llvm/ADT/APFloat.h"

namespace graft::internal {

// No value: C++ leaves the result undefined, or it depends on what graft cannot see.
struct Unknown {
  // The operator or function that gave none. It lives as long as the expression.
  std::string_view step;
};

// It starts out unknown. A bool, an enum and any integer is an int64_t, which for a uint64_t holds
// its bits. A float is the double of equal value.
struct Datum : std::variant<Unknown, int64_t, double, std::string, Type, Attribute, Value,
                            const Operation*, llvm::APInt, llvm::APFloat, std::vector<Datum>> {
  using List = std::vector<Datum>;
  using variant::variant;

  static Datum Bool(bool value) { return int64_t{value}; }
  template <typename Items>
  static Datum ListOf(const Items& items) {
    return List(items.begin(), items.end());
  }

  bool is_known() const { return index() != 0; }
  bool is_true() const { return integer() && *integer() != 0; }
  bool is_false() const { return integer() && *integer() == 0; }

  // Each is null unless that is what it holds.
  template <typename T>
  const T* Get() const {
    return std::get_if<T>(this);
  }
  const int64_t* integer() const { return Get<int64_t>(); }
  const std::string* string() const { return Get<std::string>(); }
  const List* list() const { return Get<List>(); }
  Type type() const { return Get<Type>() ? *Get<Type>() : Type(); }
  Attribute attribute() const { return Get<Attribute>() ? *Get<Attribute>() : Attribute(); }
  const Operation* op() const {
    return Get<const Operation*>() ? *Get<const Operation*>() : nullptr;
  }
  // Whether it is a type, attribute or op, and not null.
  bool is_present() const { return type() || attribute() || op(); }
};

// It is given only known arguments. A method's receiver comes first.
using Function = std::function<Datum(Context&, llvm::ArrayRef<Datum>)>;

}  // namespace graft::internal

#endif  // GRAFT_IR_ODS_CPP_DATUM_H_
