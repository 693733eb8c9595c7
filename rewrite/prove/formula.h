// Terms over bit vectors and IEEE floats. A truth value is a vector of one bit.
//
// Equal terms are one node, and a term whose inputs are constants is a constant. So the code that
// states the meaning of an op for the solver also computes it.

#ifndef GRAFT_REWRITE_PROVE_FORMULA_H_
#define GRAFT_REWRITE_PROVE_FORMULA_H_

#include <cstdint>
#include <deque>
#include <map>
#include <tuple>
#include <vector>

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace graft::internal::prove {

class Formula;
struct Node;

// Null for a bit vector.
using Format = const llvm::fltSemantics*;
using Rounding = llvm::RoundingMode;

// Each is as in SMT-LIB, also for a zero divisor and for a shift by the width or more. So there is
// one NaN, and kEqual tells the zeros apart.
enum class Operator : uint8_t {
  kConstant,
  kVariable,
  kIf,
  kEqual,
  kNot,
  kAnd,
  kOr,
  kXor,
  kAdd,
  kSubtract,
  kMultiply,
  kDivideUnsigned,
  kDivideSigned,
  kRemainderUnsigned,
  kRemainderSigned,
  kShiftLeft,
  kShiftRightUnsigned,
  kShiftRightSigned,
  kLessUnsigned,
  kLessSigned,
  kExtract,
  kConcat,
  kExtendSigned,

  kFromBits,
  // The second input is the result for a NaN, and must be the bits of one.
  kToBits,
  kFromSigned,
  // Towards zero. It has no fixed value out of range.
  kToSigned,
  kConvert,
  kFloatNegate,
  kFloatAbs,
  kFloatAdd,
  kFloatMultiply,
  kFloatDivide,
  // C's fmod. The solver knows of it only that it is a function.
  kFloatRemainder,
  kFusedMultiplyAdd,
  kSquareRoot,
  kRound,
  kFloatLess,
  kFloatEqual,
  kIsNan,
};

// Lives as long as its formula. May be null.
class Term {
 public:
  Term() = default;
  explicit Term(const Node* node) : node_(node) {}

  explicit operator bool() const { return node_ != nullptr; }
  friend bool operator==(Term, Term) = default;
  const Node* operator->() const { return node_; }
  const Node* node() const { return node_; }

 private:
  const Node* node_ = nullptr;
};

struct Node {
  bool is_constant() const { return op == Operator::kConstant; }
  bool is_zero() const { return is_constant() && value.isZero(); }
  bool is_all_ones() const { return is_constant() && value.isAllOnes(); }

  Operator op;
  uint32_t width;
  Format format = nullptr;
  // The lowest bit for kExtract, and else a Rounding.
  uint32_t parameter = 0;
  llvm::SmallVector<Term, 3> inputs;
  llvm::APInt value = llvm::APInt();
  // Above those of its inputs.
  uint32_t id = 0;
  Formula* formula = nullptr;
};

// A variable that it lacks is 0.
using Model = llvm::DenseMap<const Node*, llvm::APInt>;
using Substitution = llvm::DenseMap<const Node*, Term>;

class Formula {
 public:
  Formula() = default;
  Formula(const Formula&) = delete;
  Formula& operator=(const Formula&) = delete;

  Term Constant(const llvm::APInt& bits, Format format = nullptr);
  Term Constant(const llvm::APFloat& number);
  // Truncated to the width.
  Term Integer(uint32_t width, int64_t value);
  Term Truth(bool value) { return Integer(1, value); }
  Term Variable(uint32_t width);
  // Of `node`, only what precedes `value` is read.
  Term Make(Node node);

 private:
  Term Keep(Node node);

  std::deque<Node> nodes_;
  llvm::DenseMap<std::pair<llvm::APInt, Format>, Term> constants_;
  std::map<std::tuple<Operator, uint32_t, Format, uint32_t, std::vector<uint32_t>>, Term> known_;
};

// The terms that `roots` are made of, each after its inputs.
std::vector<Term> PartsOf(llvm::ArrayRef<Term> roots);
std::vector<Term> VariablesOf(llvm::ArrayRef<Term> roots);
// `revise` may give another term for each that is made on the way.
Term Substitute(Term term, Substitution substitution, llvm::function_ref<Term(Term)> revise = {});

// The bits of what the node gives for these inputs.
llvm::APInt Compute(const Node& node, llvm::ArrayRef<const llvm::APInt*> inputs);

// Computes one term under many models.
class Evaluator {
 public:
  explicit Evaluator(Term term) : parts_(PartsOf(term)), values_(term->id + 1) {}
  llvm::APInt operator()(const Model& model);

 private:
  std::vector<Term> parts_;
  std::vector<llvm::APInt> values_;
};

inline llvm::APInt Evaluate(Term term, const Model& model) { return Evaluator(term)(model); }

}  // namespace graft::internal::prove

#endif  // GRAFT_REWRITE_PROVE_FORMULA_H_
