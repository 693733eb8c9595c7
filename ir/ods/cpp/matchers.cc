#include "ir/ods/cpp/matchers.h"

#include <optional>

#include "ir/elements.h"
#include "ir/ods/cpp/conversions.h"
#include "ir/ods/cpp/library.h"
#include "ir/operation.h"

namespace graft::internal::cpp {
namespace {

using llvm::APFloat;
using llvm::APInt;
using Args = llvm::ArrayRef<Datum>;
using TypeKind = CppType::Kind;

template <typename Number>
struct NumberMatcher {
  std::string_view name;
  bool (*test)(const Number&);
};

constexpr NumberMatcher<APInt> kIntegerMatchers[] = {
    {"m_Zero", [](const APInt& x) { return x.isZero(); }},
    {"m_NonZero", [](const APInt& x) { return !x.isZero(); }},
    {"m_One", [](const APInt& x) { return x == 1; }},
};

constexpr NumberMatcher<APFloat> kFloatMatchers[] = {
    {"m_AnyZeroFloat", [](const APFloat& x) { return x.isZero(); }},
    {"m_PosZeroFloat", [](const APFloat& x) { return x.isPosZero(); }},
    {"m_NegZeroFloat", [](const APFloat& x) { return x.isNegZero(); }},
    {"m_OneFloat", [](const APFloat& x) { return x.isExactlyValue(1.0); }},
    {"m_NaNFloat", [](const APFloat& x) { return x.isNaN(); }},
    {"m_PosInfFloat", [](const APFloat& x) { return x.isPosInfinity(); }},
    {"m_NegInfFloat", [](const APFloat& x) { return x.isNegInfinity(); }},
};

// What the subject folds to: null if it is no constant, and empty if only its C++ could tell.
std::optional<Attribute> Folded(const Datum& subject) {
  if (const Attribute* attribute = subject.Get<Attribute>()) return *attribute;
  const Value* value = subject.Get<Value>();
  const Operation* op = value ? value->defining_op() : subject.op();
  if (!op || !op->HasTrait(Trait::kConstantLike) || op->num_results() == 0) return Attribute();
  const Type type = op->result(0).type();
  const bool can_hold_number =
      type.BitWidth() > 0 || type.Is<VectorType>() || type.Is<RankedTensorType>();
  if (!can_hold_number) return Attribute();
  const Attribute held = op->GetAttribute("value");
  return held ? std::optional(held) : std::nullopt;
}

// The IntegerAttr or FloatAttr that a subject stands for, or null.
Term ScalarOf(const Term& subject, bool is_float) {
  const auto find = [is_float](Context&, Args x) -> Datum {
    std::optional<Attribute> found = Folded(x[0]);
    if (!found) return {};
    if (const auto dense = found->As<DenseElementsAttr>(); dense && dense.is_splat()) {
      found = dense.Element(0);
    }
    return (is_float ? found->Is<FloatAttr>() : found->Is<IntegerAttr>()) ? *found : Attribute();
  };
  const TypeKind kind = subject.type().kind;
  const bool fits =
      kind == TypeKind::kAttribute || kind == TypeKind::kValue || kind == TypeKind::kOperation;
  return Term::Call("matchPattern", CppType::BuiltinClass(is_float ? "FloatAttr" : "IntegerAttr"),
                    fits ? Function(find) : nullptr, {subject});
}

template <typename Number, size_t N>
std::optional<Term> MatchListed(const Term& subject, std::string_view name,
                                const NumberMatcher<Number> (&matchers)[N]) {
  const auto* found = std::ranges::find(matchers, name, &NumberMatcher<Number>::name);
  if (found == std::end(matchers)) return std::nullopt;
  const auto test = [found](Context&, Args x) {
    return Datum::Bool(found->test(std::get<Number>(x[0])));
  };
  return MatchNumber(subject, std::is_same_v<Number, APFloat>, [&](const Term& number) {
    return Term::Call(name, CppType::Bool(), test, {number});
  });
}

}  // namespace

Term MatchNumber(const Term& subject, bool is_float, llvm::function_ref<Term(const Term&)> test) {
  const Term scalar = ScalarOf(subject, is_float);
  return Term::Logic(/*is_any=*/false, {ConvertToBool(scalar),
                                        ConvertToBool(test(CallLibrary(".getValue", scalar)))});
}

Term MatchOp(const Term& subject, llvm::function_ref<Term(const Term&)> test) {
  const Term op = subject.type().kind == TypeKind::kOperation
                      ? subject
                      : CallLibrary(".getDefiningOp", subject);
  return Term::Logic(/*is_any=*/false, {ConvertToBool(op), test(op)});
}

Term MatchNamed(const Term& subject, llvm::StringRef matcher) {
  if (std::optional<Term> match = MatchListed(subject, matcher, kIntegerMatchers)) return *match;
  if (std::optional<Term> match = MatchListed(subject, matcher, kFloatMatchers)) return *match;
  if (matcher == "m_Any") return Term::Constant(CppType::Bool(), Datum::Bool(true));
  if (matcher != "m_Constant") return Term::Opaque(matcher);
  const auto is_constant = [](Context&, Args x) {
    return Datum::Bool(x[0].op() && x[0].op()->HasTrait(Trait::kConstantLike));
  };
  return MatchOp(subject, [&](const Term& op) {
    return Term::Call(matcher, CppType::Bool(), is_constant, {op});
  });
}

}  // namespace graft::internal::cpp
