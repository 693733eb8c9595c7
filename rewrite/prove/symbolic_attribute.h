// Attributes whose values are terms, and the types that terms can stand for.

#ifndef GRAFT_REWRITE_PROVE_SYMBOLIC_ATTRIBUTE_H_
#define GRAFT_REWRITE_PROVE_SYMBOLIC_ATTRIBUTE_H_

#include <optional>

#include "ir/op_definition.h"
#include "rewrite/prove/formula.h"

namespace graft::internal::prove {

inline constexpr uint32_t kMaxWidth = 512;

// An integer, index, f16, bf16, f32 or f64, or a vector or ranked tensor of those.
bool IsModelled(Type type);
// Of the elements. Null unless they are floats.
Format FormatOf(Type type);
// A constant of the type, which must have a static shape if any, with these bits in each element.
Attribute NumberAttribute(Type type, const llvm::APInt& bits);

struct SymbolicAttribute {
  // Null and `#graft.absent` make one that is absent.
  static SymbolicAttribute Of(Formula& formula, Attribute attribute);
  // Each makes one that is present.
  static SymbolicAttribute Number(Type type, Term bits);
  static SymbolicAttribute AnyNumber(Formula& formula, Type type);
  // A case of the declared enum, where `is_valid` comes to hold.
  static SymbolicAttribute AnyCase(Formula& formula, Context& context,
                                   const AttributeDefinition& declared, Term& is_valid);

  bool is_constant() const {
    return is_present->is_constant() && (!is_open || is_present->is_zero());
  }
  // Null unless it is a number or a shaped constant.
  Type type() const;
  // Null if it is absent. Dense data that is no splat gets a last element that differs.
  Attribute In(const Model& model) const;
  // All that In looks at.
  std::vector<Term> terms() const;

  // The attribute, or if it is open, one of its class and type. Null if it is never present.
  Attribute sample;
  Term is_present;
  // The number, the element in question, or the case of an enum. Null if it has none that is
  // modelled.
  Term value;
  // Whether it is shaped, and has elements that differ.
  Term is_varied;
  bool is_open = false;
  // Of an open enum.
  const AttributeDefinition* declared = nullptr;
};

// Whether they are one attribute. Null if terms cannot say so. With `as_numbers`, NaN differs from
// itself, and the zeros are equal.
Term AreSame(const SymbolicAttribute& a, const SymbolicAttribute& b, bool as_numbers = false);

}  // namespace graft::internal::prove

#endif  // GRAFT_REWRITE_PROVE_SYMBOLIC_ATTRIBUTE_H_
