// The built-in meanings of ops. docs/proving.md states them.

#ifndef GRAFT_REWRITE_PROVE_MEANING_H_
#define GRAFT_REWRITE_PROVE_MEANING_H_

#include <string_view>

#include "llvm/ADT/StringSet.h"
#include "rewrite/prove/execution.h"
#include "rewrite/prove/terms.h"

namespace graft::internal::prove {

class Step;

struct Meaning {
  static constexpr uint32_t kOneOrMore = UINT32_MAX;
  enum Kind : uint8_t {
    kPlain,
    // Its operands and results have one type.
    kUniform,
    // It gives its attribute `value`.
    kLiteral,
  };

  // Between spaces.
  std::string_view ops;
  uint32_t num_operands;
  Kind kind;
  void (*give)(Step&);
};

// Null if it has none.
const Meaning* FindMeaning(OperationName name);
// Whether its dialect has poison.
bool KnowsPoison(OperationName name);

llvm::ArrayRef<Meaning> IntegerMeanings();
llvm::ArrayRef<Meaning> FloatMeanings();
llvm::ArrayRef<Meaning> CombMeanings();
llvm::ArrayRef<Meaning> StablehloMeanings();

// One op, as its meaning sees it. After an obstacle, what it reads is arbitrary but of the right
// width.
class Step {
 public:
  Step(Execution& execution, const Operation& op);
  // An op that has an attribute which its meaning does not read is not understood.
  void Take(const Meaning& meaning);

  const Operation& op() const { return op_; }
  Execution& execution() const { return execution_; }
  Formula& formula() const { return execution_.formula(); }
  // Of the first result.
  Type type() const { return op_.result(0).type(); }
  uint32_t width() const { return execution_.WidthOf(type()); }

  Term operator[](size_t operand) const { return execution_[op_.operand(operand)].bits; }
  Term IsPoison(size_t operand) const { return execution_[op_.operand(operand)].is_poison; }
  Term Float(size_t operand) const {
    return FromBits((*this)[operand], FormatOf(op_.operand(operand).type()));
  }

  // Each is false for an attribute that the op's definition lacks.
  Term Has(std::string_view attribute);
  // Whether the enum has that case, or that among its flags.
  Term Has(std::string_view attribute, std::string_view spelling);
  // An integer, or the case of an enum, in `width` bits.
  Term Integer(std::string_view attribute, uint32_t width);
  // The element of the attribute `value`.
  Term Value();
  SymbolicAttribute Read(std::string_view attribute);
  void Ignore(std::string_view attribute) { read_.insert(attribute); }

  // Each adds a result, which is poison if an operand is.
  void Give(Term bits) { results_.push_back(bits); }
  // A NaN may have any sign and payload.
  void GiveFloat(Term number) {
    Give(ToBits(number, NanBits(Choose(number->width), number->format)));
  }
  void PoisonIf(Term condition) { is_poison_ |= condition; }
  // For an op that does not pass on all poison.
  void SetPoison(Term condition) { is_poison_ = condition; }
  // Gives operand 1 or 2, by operand 0.
  void GiveChosen();

  void UndefinedIf(Term condition) { execution_.effects().is_undefined |= condition; }
  void MeaninglessIf(Term condition) { execution_.effects().is_meaningless |= condition; }
  // Any value that the op likes.
  Term Choose(uint32_t width);
  // Returns `holds`. Without it the op's types are invalid, though no definition says so.
  bool Fits(bool holds);

 private:
  Execution& execution_;
  const Operation& op_;
  llvm::SmallVector<Term, 2> results_;
  Term is_poison_;
  llvm::StringSet<> read_;
};

// Applies the op's fast-math flags to its float operands and to `result`, unless that is null.
// Returns the result.
Term ApplyFastMath(Step& step, Term result = {});

}  // namespace graft::internal::prove

#endif  // GRAFT_REWRITE_PROVE_MEANING_H_
