// Holds the prover's terms against the solver, against themselves, and against the real natives.

#include "rewrite/prove/terms.h"

#include <gtest/gtest.h>

#include <random>

#include "interpreter/frame.h"
#include "llvm/ADT/StringExtras.h"
#include "rewrite/pattern_set.h"
#include "rewrite/prove.h"
#include "rewrite/prove/identities.h"
#include "rewrite/prove/number_natives.h"
#include "rewrite/prove/solver.h"

namespace graft::internal::prove {
namespace {

using enum Operator;
using llvm::APFloat;
using llvm::APInt;

const Format kFormats[] = {&APFloat::IEEEhalf(), &APFloat::BFloat(), &APFloat::IEEEsingle(),
                           &APFloat::IEEEdouble()};

class TermsTest : public testing::Test {
 protected:
  // Mostly one at which something changes.
  APInt Edge(uint32_t width, Format format = nullptr) {
    APInt any = APInt(64, random_()).zextOrTrunc(width);
    std::vector<APInt> edges = {APInt(width, 0), APInt::getSignedMinValue(width),
                                APInt(64, width).zextOrTrunc(width),
                                APInt::getOneBitSet(width, random_() % width), any};
    if (format) {
      const APFloat one(*format, 1),
          power = scalbn(one, static_cast<int>(random_() % 70) - 4, Rounding::NearestTiesToEven);
      edges = {APInt(width, 0), any};
      for (const APFloat& number :
           {one, power, power + power + power, APFloat(*format, 5) / (one + one),
            APFloat::getInf(*format), APFloat::getSmallestNormalized(*format),
            one / APFloat::getSmallestNormalized(*format)}) {
        edges.push_back(number.bitcastToAPInt());
      }
    }
    APInt value = edges[random_() % edges.size()];
    if (random_() % 3 == 0) random_() % 2 ? ++value : --value;
    if (format && random_() % 2) value.flipBit(width - 1);
    return value;
  }

  void ExpectSameValues(Term a, Term b, Format format, int num_samples) {
    Evaluator first(a), second(b);
    const std::vector<Term> variables = VariablesOf(a);
    for (int i = 0; i < num_samples; ++i) {
      Model model;
      for (const Term variable : variables)
        model[variable.node()] =
            format ? Edge(variable->width, format) : APInt(64, random_()).trunc(variable->width);
      ASSERT_EQ(first(model), second(model)) << Query(Equal(a, b)).text;
    }
  }

  std::mt19937_64 random_{1};
  Formula formula_;
};

TEST_F(TermsTest, TheSolverComputesWhatGraftDoes) {
  Solver solver(*FindSolver(""), std::chrono::minutes(5));
  // One query for each sort has all operators on several sets of values.
  const auto check = [&](uint32_t width, Format format, const auto& make_terms) {
    Term is_given = formula_.Truth(true), agrees = is_given;
    for (int i = 0; i < 24; ++i) {
      Model model;
      std::vector<Term> inputs;
      for (int j = 0; j < 3; ++j) {
        const Term variable = inputs.emplace_back(formula_.Variable(width));
        is_given &=
            Equal(variable, formula_.Constant(model[variable.node()] = Edge(width, format)));
      }
      for (const Term term : make_terms(inputs[0], inputs[1], inputs[2])) {
        agrees &= Equal(term, formula_.Constant(Evaluate(term, model), term->format));
      }
    }
    EXPECT_EQ(solver.Solve(Query(is_given & ~agrees)).kind, Answer::Kind::kImpossible) << width;
    const Answer answer = solver.Solve(Query(is_given & agrees));
    ASSERT_EQ(answer.kind, Answer::Kind::kFound) << width << answer.reason;
    EXPECT_TRUE(Evaluate(is_given, answer.model).isOne());
  };
  for (const uint32_t width : {1, 2, 7, 32, 65}) {
    check(width, nullptr, [&](Term a, Term b, Term c) {
      std::vector<Term> terms = {~a, If(SignBit(c), a, b), Concat(a, b), Equal(a, b)};
      for (const Operator op : {kAnd, kOr, kXor, kAdd, kSubtract, kMultiply, kShiftLeft})
        terms.push_back(Apply(op, {a, b}));
      for (const Sign sign : {Sign::kSigned, Sign::kUnsigned}) {
        terms.insert(terms.end(), {Quotient(a, b, sign), Remainder(a, b, sign),
                                   ShiftRight(a, b, sign), Less(a, b, sign), Resize(a, 70, sign)});
        for (const Format format : kFormats) terms.push_back(ToFloat(a, format, sign));
      }
      return terms;
    });
  }
  for (const Format format : kFormats) {
    check(APFloat::getSizeInBits(*format), format, [&](Term x, Term y, Term z) {
      const Term a = FromBits(x, format), b = FromBits(y, format), c = FromBits(z, format);
      std::vector<Term> terms = {FloatNegate(a),
                                 FloatAbs(a),
                                 Minimum(a, b),
                                 FloatLess(a, b),
                                 FloatEqual(a, b),
                                 IsInfinite(a),
                                 Apply(kSquareRoot, {a}),
                                 Apply(kFusedMultiplyAdd, {a, b, c}),
                                 ToBits(a, NanBits(y, format))};
      for (const Operator op : {kFloatAdd, kFloatMultiply, kFloatDivide})
        terms.push_back(Apply(op, {a, b}));
      for (const Rounding mode :
           {Rounding::NearestTiesToEven, Rounding::NearestTiesToAway, Rounding::TowardZero,
            Rounding::TowardPositive, Rounding::TowardNegative}) {
        terms.push_back(Round(a, mode));
        for (const Format other : kFormats) terms.push_back(Convert(a, other, mode));
      }
      for (const uint32_t width : {1, 8, 64}) {
        const Term integer = ToInteger(a, width);
        for (const Sign sign : {Sign::kSigned, Sign::kUnsigned})
          terms.push_back(If(FitsInteger(a, width, sign), integer, Like(integer, 0)));
      }
      return terms;
    });
  }
}

TEST_F(TermsTest, IdentitiesKeepTheValues) {
  int num_changed = 0;
  const auto check = [&](Term term, Format format, int num_samples) {
    const Term restated = ApplyIdentities(term);
    if (restated == term) return;
    ++num_changed;
    ExpectSameValues(term, restated, format, num_samples);
  };
  constexpr Operator kOnIntegers[] = {kMultiply,         kDivideSigned,      kDivideUnsigned,
                                      kRemainderSigned,  kRemainderUnsigned, kShiftLeft,
                                      kShiftRightSigned, kShiftRightUnsigned};
  for (const uint32_t width : {1, 2, 3, 4}) {
    const Term a = formula_.Variable(width), b = formula_.Variable(width),
               c = formula_.Variable(width);
    for (const Operator outer : kOnIntegers) {
      for (const Operator inner : kOnIntegers) {
        for (const Term last : {a, b, c, Like(a, 1), Like(a, 4), Like(a, -2)})
          check(Apply(outer, {Apply(inner, {a, b}), last}), nullptr, 500);
      }
    }
  }
  for (const Format format : kFormats) {
    const auto any = [&] {
      return FromBits(formula_.Variable(APFloat::getSizeInBits(*format)), format);
    };
    const Term a = any(), b = any(), inverse = ExactInverse(b);
    for (const Term x : {a, FloatNegate(a)}) {
      for (const Term y :
           {a, b, FloatNegate(a), FloatNegate(b), FloatLike(a, 0), FloatLike(a, -0.0)}) {
        for (const Operator op : {kFloatAdd, kFloatMultiply, kFloatDivide})
          check(Apply(op, {x, y}), format, 500);
        check(Apply(kFusedMultiplyAdd, {x, FloatLike(a, 1), y}), format, 500);
      }
    }
    const Term quotient = Apply(kFloatDivide, {a, b});
    for (const Term factor : {inverse, any()})
      check(Equal(quotient, Apply(kFloatMultiply, {a, factor})), format, 5000);
  }
  EXPECT_GT(num_changed, 300);
}

TEST_F(TermsTest, NativesOnNumbersAgreeWithTheRealOnes) {
  Context context;
  PatternSet set(context);
  std::vector<Type> types = {IndexType::Get(context),
                             IntegerType::Get(context, 8, Signedness::kUnsigned)};
  for (const uint32_t width : {1, 3, 32, 64}) types.push_back(IntegerType::Get(context, width));
  for (const char* name : {"f16", "bf16", "f32", "f64"})
    types.push_back(FloatType::FromKeyword(context, name));
  for (const Type element : std::vector(types)) types.push_back(VectorType::Get({2}, element));
  const auto any_type = [&] { return types[random_() % types.size()]; };

  int num_modelled = 0;
  for (const NativeInfo& info : set.natives().List()) {
    const auto native = set.natives().Find(info.name, /*in_match=*/true);
    if (!native || !native->bound.signature) continue;
    NativeCallSite site = {.is_constraint = true};
    for (const auto kind : native->bound.signature->parameters)
      site.AddArgument(kind.value_or(EntityKind::kValue));
    for (const auto kind : native->bound.signature->results)
      site.results.push_back(kind.value_or(EntityKind::kValue));
    if (site.sees_ir || llvm::any_of(site.arguments, IsRange)) continue;
    const LinkedProgram program = {{.context = &context, .calls = {site}}, {native}};
    Rewriter rewriter(context);
    Frame frame(program, rewriter);
    bool has_held = false;
    for (int i = 0; i < 600; ++i) {
      const Type usual = any_type();
      Type type;
      Formula formula;
      Model model;
      std::vector<SymbolicAttribute> attributes;
      llvm::SmallVector<Register> words, results;
      std::string call = info.name;
      llvm::raw_string_ostream out(call);
      for (const EntityKind kind : site.arguments) {
        if (kind == EntityKind::kType) {
          type = any_type();
          words.push_back({WordOf(type)});
          out << ' ' << type;
          continue;
        }
        const Type own = i % 16 ? usual : any_type();
        const SymbolicAttribute& number =
            attributes.emplace_back(SymbolicAttribute::AnyNumber(formula, own));
        model[number.value.node()] = Edge(number.value->width, FormatOf(own));
        model[number.is_varied.node()] = APInt(1, random_() % 8 == 0);
        words.push_back({WordOf(number.In(model))});
        out << ' ' << number.In(model);
      }
      const std::optional<NumberResult> modelled = CallOnNumbers(info.name, attributes, type);
      if (!modelled) continue;
      const bool holds = frame.CallConstraint(0, words, results) == NativeOutcome::kSucceeded;
      ASSERT_EQ(Evaluate(modelled->holds, model).isOne(), holds) << call;
      has_held |= holds;
      if (results.empty()) continue;
      const auto real = SymbolicAttribute::Of(formula, FromWord<Attribute>(results[0].base));
      ASSERT_TRUE(modelled->number && modelled->number->type() == real.type()) << call;
      const auto read = [&](Term bits) {
        return Evaluate(FormatOf(real.type()) ? FromBits(bits, FormatOf(real.type())) : bits,
                        model);
      };
      ASSERT_EQ(read(modelled->number->value), read(real.value)) << call;
    }
    num_modelled += has_held;
  }
  EXPECT_GE(num_modelled, 78);
}

TEST(ProvePatternsTest, JudgesRulesAndNeverCallsAUsersCode) {
  Context context;
  PatternSet set(context);
  bool is_called = false;
  set.natives().AddConstraint("Mine", [&](Type) { return is_called = true; });
  // One that takes the name of a built-in native has none of its meaning.
  set.natives().AddConstraint("int.is_zero", [&](Attribute) { return is_called = true; });
  set.Add({.name = "InCode", .rewrite = [&](Rewriter&, Operation*) { return is_called = true; }});
  ASSERT_TRUE(set.AddText(R"(
    Constraint Mine(t: Type);
    Constraint IsZero(a: Attr) = "int.is_zero";
    Pattern Right => replace op<arith.ori>(x: Value, x) with x;
    Pattern Wrong => replace op<arith.addi>(x: Value, x) with x;
    Pattern Guarded { let root = op<arith.addi>(x: Value<t: Type>, x); Mine(t); replace root with x; }
    Pattern Hidden {
      let root = op<arith.addi>(x: Value, op<arith.constant> {value = n: Attr});
      IsZero(n);
      replace root with x;
    })",
                          "rules.pdll")
                  .ok());
  const CompiledPatterns patterns = *set.Compile();
  const std::vector<Proof> proofs = *ProvePatterns(patterns, {.widths = {8}, .jobs = 4});
  std::vector<std::string_view> verdicts;
  verdicts.reserve(proofs.size());
  for (const Proof& proof : proofs) verdicts.push_back(NameOf(proof.verdict));
  EXPECT_EQ(llvm::join(verdicts, " "), "proved refuted unknown unknown unknown");
  EXPECT_EQ(llvm::join(proofs[0].types, " "), "i8 vector<2xi8> tensor<2xi8>");
  EXPECT_EQ(proofs[1].counterexample->result, "2 : i8");
  EXPECT_EQ(proofs[1].counterexample->rewritten_result, "1 : i8");
  EXPECT_FALSE(is_called);
  EXPECT_FALSE(ProvePatterns(patterns, {.widths = {0}}).ok());
}

}  // namespace
}  // namespace graft::internal::prove
