// Numbers, strings and lists as rules write them, whatever form an op stores them in.

#ifndef GRAFT_IR_DEFINITION_PLAIN_DATA_H_
#define GRAFT_IR_DEFINITION_PLAIN_DATA_H_

#include <cstddef>
#include <optional>

#include "ir/elements.h"
#include "ir/op_definition.h"
#include "llvm/ADT/SmallVector.h"

namespace graft::internal {

// The elements of a list that a rule reads or builds. Each stays in the context for good.
inline constexpr size_t kMaxListSize = size_t{1} << 16;

using AttributeList = llvm::SmallVector<Attribute, 8>;
using IntegerList = llvm::SmallVector<int64_t, 8>;

inline Attribute PlainInteger(Context& context, int64_t value) {
  return IntegerAttr::Get(IntegerType::Get(context, 64), value);
}
// Empty unless it is an integer that fits.
std::optional<int64_t> IntegerOf(Attribute number);

// Of an array, a dense array, or dense data in row-major order. Empty for any other attribute.
std::optional<int64_t> ListSize(Attribute list);
Attribute ListElement(Attribute list, size_t index);
// Also empty past kMaxListSize.
std::optional<AttributeList> ListElements(Attribute list);
std::optional<IntegerList> ListIntegers(Attribute list);
// An `array<i64>` if all are of that type, and else an ArrayAttr.
Attribute ListOf(Context& context, llvm::ArrayRef<Attribute> elements);

// A number or dense data with elements of the type `element`. Integers wrap, floats are rounded to
// nearest, and a float becomes an integer towards zero. Null if some value has no counterpart.
Attribute ConvertElements(Attribute data, Type element);
// A number in `type`, which holds it but for the rounding of a float. Null if it does not.
Attribute FitNumber(Attribute number, Type type);
// From one number for each element, each as for FitNumber. Null if they do not fit.
DenseElementsAttr DenseOf(ShapedType type, llvm::ArrayRef<Attribute> elements);

// `value` in the form that `declared` stores: a list in its container, a number in its type, and a
// string as the case or symbol that it names. Null if no form is accepted.
Attribute FitAttribute(const AttributeDefinition& declared, Attribute value);
// Says why FitAttribute gives nothing: "must be ..., not ...".
std::string DescribeMisfit(const AttributeDefinition& declared, Attribute value);
// The name of the case if `value` is an integer that stands for one, and else `value`.
Attribute CaseOrSelf(const AttributeDefinition& declared, Attribute value);

// Whether they are equal but for the differences that FitAttribute bridges.
bool AreAlike(Attribute a, Attribute b);

}  // namespace graft::internal

#endif  // GRAFT_IR_DEFINITION_PLAIN_DATA_H_
