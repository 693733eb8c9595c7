// Holds the evaluator of C++ against Clang, and its library against MLIR's.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>
#include <random>
#include <string>
#include <vector>

#include "ir/context.h"
#include "ir/ods/cpp/expression.h"
#include "ir/ods/records.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/StringExtras.h"
#include "tests/support/ir_test.h"
#include "tests/support/shell.h"

namespace graft::test {
namespace {

using internal::CppType;
using internal::Datum;
using internal::Expression;
using internal::StrCat;
using llvm::StringRef;

class EmptyScope final : public internal::Scope {
 public:
  CppType FindType(StringRef /*name*/) override { return {}; }
  std::optional<uint64_t> FindCase(const CppType& /*enumeration*/, StringRef /*name*/) override {
    return std::nullopt;
  }
  std::vector<internal::Overload> FindFunction(StringRef /*name*/) override { return {}; }
  internal::Function FindClassTest(const CppType& /*type*/) override { return nullptr; }
  std::vector<internal::Overload> FindMember(const CppType& /*owner*/,
                                             StringRef /*name*/) override {
    return {};
  }
};

// Writes well-formed arithmetic, with no more parentheses than chance puts in.
class ArithmeticGenerator {
 public:
  explicit ArithmeticGenerator(uint32_t seed) : random_(seed) {}

  std::string Any(int depth) { return Below(3) == 0 ? Real(depth) : Integer(depth); }

 private:
  size_t Below(size_t count) { return random_() % count; }
  std::string OneOf(std::initializer_list<const char*> choices) {
    return choices.begin()[Below(choices.size())];
  }

  std::string IntegerLiteral() {
    if (Below(12) == 0) {
      return OneOf({"true", "false", "INT64_MIN", "INT32_MIN", "UINT32_MAX", "INT8_MAX",
                    "UINT16_MAX", "std::numeric_limits<int16_t>::min()",
                    "std::numeric_limits<uint64_t>::max()"});
    }
    const std::string digits =
        Below(2)
            ? std::to_string(Below(34))
            : OneOf({"63", "64", "127", "255", "017", "0b101", "32'768", "16777217", "2147483647",
                     "2147483648", "0x80000000", "0xFFFFFFFF", "4294967296", "9007199254740993",
                     "9223372036854775807", "0x8000000000000000", "0xffffffffffffffff"});
    return digits + OneOf({"", "", "", "u", "l", "UL", "ll", "ull"});
  }

  std::string Convert(const std::string& type, const std::string& operand) {
    if (Below(3) == 0) return StrCat("(", type, ")(", operand, ")");
    const bool is_functional = Below(2) == 0 && !StringRef(type).contains(' ');
    return StrCat(is_functional ? type : "static_cast<" + type + ">", "(", operand, ")");
  }

  // The elements of braces are evaluated in order, so a seed gives one text with every compiler.
  static std::string Join(std::initializer_list<std::string> parts) {
    return llvm::join(parts, "");
  }

  std::string Integer(int depth) {
    if (depth-- == 0) return IntegerLiteral();
    switch (Below(10)) {
      case 0:
      case 1: {
        const std::string type =
            OneOf({"bool", "int8_t", "uint8_t", "short", "uint16_t", "int", "unsigned", "uint32_t",
                   "int64_t", "uint64_t", "size_t", "unsigned long"});
        return Convert(type, Any(depth));
      }
      case 2:
        return Join({OneOf({"- ", "+ ", "~", "!"}), Integer(depth)});
      case 3:
        return Join({"((", Any(depth), ")", OneOf({"<", "<=", ">", ">=", "==", "!=", "&&", "||"}),
                     "(", Any(depth), "))"});
      case 4:
        return Join({"((", Any(depth), ") ? ", Integer(depth), " : ", Integer(depth), ")"});
      case 5:
        return Join({"(", Integer(depth), OneOf({" << ", " >> "}), std::to_string(Below(40)), ")"});
      default:
        return Join(
            {Integer(depth),
             OneOf({" + ", " - ", " * ", " / ", " % ", " & ", " | ", " ^ ", " >> ", " == "}),
             Integer(depth)});
    }
  }

  std::string RealLiteral() {
    return Join({OneOf({"0.1", "1.5", "3.", ".25", "1e-3", "255.9", "16777217.0", "2147483648.0",
                        "1e10", "0x1.8p3"}),
                 OneOf({"", "f"})});
  }

  // A divisor is a literal, since dividing by zero is not a constant expression.
  std::string Real(int depth) {
    if (depth-- == 0) return RealLiteral();
    switch (Below(6)) {
      case 0: {
        const std::string type = OneOf({"float", "double"});
        return Convert(type, Any(depth));
      }
      case 1:
        return Join({"- (", Real(depth), ")"});
      case 2:
        return Join({"(", Any(depth), ") / ", RealLiteral()});
      case 3:
        return Join({"((", Any(depth), ") ? ", Any(depth), " : ", Real(depth), ")"});
      default:
        return Join({"(", Any(depth), ")", OneOf({" + ", " - ", " * "}), Real(depth)});
    }
  }

  std::mt19937 random_;
};

// C++ that holds if `v` has this value, bit for bit.
std::string HasValue(const Datum& value, const CppType& type) {
  const double* real = value.Get<double>();
  if (!real) return StrCat("v == ", type, "(", static_cast<uint64_t>(*value.integer()), "ull)");
  return StrCat("__builtin_bit_cast(uint64_t, double(v)) == ", std::bit_cast<uint64_t>(*real),
                "ull");
}

// What C++ leaves undefined is not a constant expression, so Clang need only check the file.
constexpr std::string_view kArithmeticPrologue = R"(
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
using std::size_t;
template <class F> concept Defined = requires { typename std::bool_constant<(F{}(), true)>; };
template <class A, class B> concept Alike = sizeof(A) == sizeof(B) &&
    std::is_signed_v<A> == std::is_signed_v<B> && std::is_integral_v<A> == std::is_integral_v<B> &&
    std::is_same_v<A, bool> == std::is_same_v<B, bool>;
template <class T, class F, class Check> constexpr bool Gives(F f, Check check, bool if_undefined) {
  if constexpr (!Alike<T, decltype(f())>) return false;
  else if constexpr (Defined<F>) return check(f());
  else return if_undefined;
}
)";

TEST(CppExpressionTest, RandomArithmeticHasClangsTypesAndValues) {
  constexpr int kCount = 1500;
  Context context;
  EmptyScope scope;
  ArithmeticGenerator generator(14);
  std::string program(kArithmeticPrologue);
  int num_defined = 0;
  for (int i = 0; i < kCount; ++i) {
    const std::string code = generator.Any(1 + i % 4);
    const Expression expression(code, scope);
    ASSERT_TRUE(expression.is_understood()) << code << ": " << expression.obstacle().str();
    const Datum value = expression.Evaluate(context);
    num_defined += value.is_known();
    // `undefined && false` is false for graft.
    const bool may_be_undefined =
        !value.is_known() || StringRef(code).contains("&&") || StringRef(code).contains("||");
    program += StrCat("static_assert(Gives<", expression.type(), ">([] { return ", code,
                      "; }, [](auto v) { return ",
                      value.is_known() ? HasValue(value, expression.type()) : "false", "; }, ",
                      may_be_undefined ? "true" : "false", "));\n");
  }
  EXPECT_GT(num_defined, kCount * 3 / 4);
  EXPECT_LT(num_defined, kCount);
  WriteFile(testing::TempDir() + "arithmetic.cc", program);
  const ShellResult result =
      RunShell("clang++-22 -std=c++20 -fsyntax-only -w arithmetic.cc", testing::TempDir());
  EXPECT_EQ(result.exit_code, 0) << result.output;
}

struct Operand {
  const char* name;
  const char* cpp_class;
  const char* text;
};

constexpr Operand kOperands[] = {
    {"$byte", "IntegerAttr", "-128 : i8"},
    {"$one", "IntegerAttr", "true"},
    {"$truth", "BoolAttr", "true"},
    {"$natural", "IntegerAttr", "200 : ui8"},
    {"$real", "FloatAttr", "-1.5 : f32"},
    {"$text", "StringAttr", "\"same\""},
    {"$array", "ArrayAttr", "[1, 2, 3]"},
    {"$longs", "DenseI64ArrayAttr", "array<i64: -1, 0, 4>"},
    {"$splat", "DenseIntElementsAttr", "dense<7> : tensor<2x3xi32>"},
    {"$ints", "DenseIntElementsAttr", "dense<[[1, -2], [3, 0]]> : tensor<2x2xi32>"},
    {"$bits", "DenseElementsAttr", "dense<[true, false, true]> : vector<3xi1>"},
    {"$zeros", "DenseElementsAttr", "dense<-0.0> : tensor<4xf32>"},
    {"$nan", "FloatAttr", "0x7FC00000 : f32"},
    {"$order", "DenseI64ArrayAttr", "array<i64: 2, 0, 1>"},
    {"$tensor", "RankedTensorType", "tensor<2x?xf16>"},
    {"$vector", "VectorType", "vector<2x[4]xsi8>"},
    {"$memref", "MemRefType", "memref<4xf32, affine_map<(i) -> (i floordiv 2)>>"},
    {"$any", "Type", "index"},
};

// NOLINTBEGIN(bugprone-suspicious-missing-comma): a long call takes two lines.
constexpr const char* kLibraryCalls[] = {
    "$byte.getInt()",
    "$one.getInt()",
    "$truth.getValue()",
    "$natural.getUInt() - 201",
    "$byte.getValue().getZExtValue()",
    "$byte.getValue() == 128",
    "$byte.getValue() == -128",
    "$byte.getValue().slt(-127) && $byte.getValue().ugt(127) && $byte.getValue().isPowerOf2()",
    "$byte.getValue().sge($natural.getValue()) || $byte.getValue().uge($natural.getValue())",
    "($byte.getValue() * 3 + $natural.getValue() - 1).getSExtValue()",
    "(~$byte.getValue()).logBase2()",
    "APInt(16, -3, true).getZExtValue()",
    "$real.getValueAsDouble()",
    "($real.getValue() / APFloat(7.0f)).convertToFloat()",
    "$real.getValue().isExactlyValue(-1.5) && $real.getValue() < -$real.getValue()",
    "$text == \"same\" && $text.getValue().starts_with(\"sa\" \"m\")",
    "$text.size() - 5",
    "$array.size() > -1",
    "$longs.size() > -1",
    "$longs.asArrayRef().size() > -1",
    "cast<IntegerAttr>($array[2]).getInt() + $longs[0]",
    "llvm::all_of($array, [](Attribute a) { return isa<FloatAttr, IntegerAttr>(a); })",
    "llvm::any_of($longs.asArrayRef(), [](unsigned n) { return n > 100; })",
    "llvm::none_of($longs.asArrayRef().drop_front(), [&](auto n) { return n < 0; })",
    "llvm::is_contained({1, 4}, $longs.asArrayRef().back())",
    "llvm::is_sorted($longs.asArrayRef())",
    "[](int8_t n) -> unsigned { return n; }(200)",
    "std::max<int64_t>($byte.getInt(), 3u) + std::abs(-2) + std::min(1.5, 2.5)",
    "$splat.getNumElements() + $splat.size() + $splat.isSplat()",
    "$splat.getSplatValue<APInt>().getSExtValue()",
    "$splat.getType().hasStaticShape({2, 3}) && !$splat.getType().hasStaticShape({3, 2})",
    "$splat.getType().getShape() == ArrayRef<int64_t>({2, 3})",
    "$tensor.getRank() - 3",
    "$tensor.getElementTypeBitWidth() - 17",
    "$tensor.getNumDynamicDims() - 2",
    "$tensor.getDimSize(1) == ShapedType::kDynamic && $tensor.isDynamicDim(1)",
    "$tensor.getElementType().getIntOrFloatBitWidth() - 17",
    "cast<IntegerType>($vector.getElementType()).getWidth() - 9",
    "$vector.getScalableDims().back() && !$vector.allDimsScalable()",
    "$memref.isStrided()",
    "!dyn_cast<ShapedType>($any) && !isa_and_present<IndexType>(Type()) && $any.isIntOrIndex()",
    "getElementTypeOrSelf($splat)",
    "$vector.cloneWith(std::nullopt, $_builder.getI1Type())",
    "RankedTensorType::get($vector.getShape(), $_builder.getType<Float8E5M2Type>())",
    "IntegerType::get($any.getContext(), 7, IntegerType::Unsigned)",
    "$_builder.getBoolAttr(256)",
    "$_builder.getI8IntegerAttr($natural.getUInt())",
    "$_builder.getI64IntegerAttr(-1u)",
    "$_builder.getI32IntegerAttr(2.9)",
    "$_builder.getIntegerAttr($_builder.getIntegerType(128), -1)",
    "$_builder.getIntegerAttr($_builder.getIntegerType(128, true), -1)",
    "$_builder.getF32FloatAttr(1 / 2)",
    "$_builder.getF64FloatAttr(0.1f)",
    "$_builder.getF16FloatAttr(0.1)",
    "FloatAttr::get($real.getType(), $real.getValue() * $real.getValue())",
    "$_builder.getI64ArrayAttr($longs)",
    "$_builder.getF32ArrayAttr({1, 2.5f})",
    "$_builder.getStrArrayAttr({\"a\\\"\", $text})",
    "$_builder.getDenseI32ArrayAttr({})",
    "$_builder.getDenseBoolArrayAttr($vector.getScalableDims())",
    "DenseElementsAttr::get(RankedTensorType::get({2}, $_builder.getF32Type()), {1.5f, 2.0f})",
    "$truth.getValue() ? $_builder.getUnitAttr() : nullptr",
    "std::all_of($array.begin(), $array.end(), [](Attribute a) { return isa<IntegerAttr>(a); })",
    "std::count($longs.asArrayRef().begin(), $longs.asArrayRef().end(), 4)",
    "(*$ints.begin()).getSExtValue() * *$splat.value_begin<int32_t>() + "
    "*$ints.getValues<int32_t>().begin()",
    "llvm::APIntOps::smin($byte.getValue(), APInt(8, 3)).getSExtValue() + "
    "llvm::APIntOps::umin($byte.getValue(), APInt(8, 3)).getSExtValue()",
    "std::sqrt(2.0f)",
    "llvm::isIntN(8, -128) + 2 * llvm::isUIntN(7, 128) + 4 * "
    "$text.getValue().equals_insensitive(\"SAME\")",
    "succeeded(success()) + 2 * failed(failure(false)) + 4 * succeeded(success($truth.getValue()))",
    "matchPattern($byte, m_Zero()) + 2 * matchPattern($byte, m_NonZero()) + 4 * matchPattern($one, "
    "m_One())",
    "matchPattern($splat, m_NonZero()) + 2 * matchPattern($ints, m_NonZero()) + 4 * "
    "matchPattern($text, m_Zero())",
    "matchPattern($zeros, m_Zero()) + 2 * matchPattern($zeros, m_AnyZeroFloat()) + 4 * "
    "matchPattern($zeros, m_PosZeroFloat())",
    "matchPattern($zeros, m_NegZeroFloat()) + 2 * matchPattern($nan, m_NaNFloat()) + 4 * "
    "matchPattern($real, m_OneFloat())",
    "matchPattern($nan, m_PosInfFloat()) || matchPattern($byte, m_NegInfFloat())",
    "matchPattern($splat, detail::constant_int_predicate_matcher{[](const APInt& n) { return n == "
    "7; }})",
    "llvm::all_equal({1, 1, 1}) + 2 * llvm::all_equal($longs.asArrayRef()) + 4 * "
    "llvm::all_equal(ArrayRef<int>())",
    "llvm::all_equal({$splat.getElementType(), $ints.getElementType()})",
    "llvm::count($longs.asArrayRef(), 0) + llvm::count_if($ints, [](APInt n) { return "
    "n.isNegative(); })",
    "llvm::hasSingleElement($longs.asArrayRef().slice(1, 1)) && $longs.asArrayRef().slice(2)[0] == "
    "4",
    "llvm::equal($order.asArrayRef().drop_front(), llvm::seq<int64_t>(0, 2))",
    "$_builder.getDenseI64ArrayAttr(llvm::to_vector(llvm::reverse($longs.asArrayRef())))",
    "$_builder.getDenseI64ArrayAttr(llvm::to_vector<4>(llvm::drop_begin($longs.asArrayRef())))",
    "$_builder.getDenseI64ArrayAttr(applyPermutation($longs.asArrayRef(), $order.asArrayRef()))",
    "$_builder.getDenseI64ArrayAttr(invertPermutationVector($order))",
    "isPermutationVector($order) + 2 * isPermutationVector($longs) + 4 * "
    "isIdentityPermutation($order)",
    "[&] { auto n = $byte.getInt(); if (n > 0) return n; unsigned char m = n - 1; return m + n; "
    "}()",
    "$byte.getValue().sext(16).getZExtValue() + $byte.getValue().zext(16).getSExtValue()",
    "$natural.getValue().trunc(4).getSExtValue() + "
    "$natural.getValue().sextOrTrunc(3).getZExtValue()",
    "$byte.getValue().ashr(8).getSExtValue() * 1000 + $byte.getValue().lshr(3).getSExtValue()",
    "$natural.getValue().shl($natural.getValue()).isZero() && ($natural.getValue() << 1) == 144",
    "$byte.getValue().sdiv($natural.getValue()).getSExtValue() + "
    "$byte.getValue().urem($natural.getValue()).getSExtValue()",
    "$natural.getValue().popcount() + 10 * $natural.getValue().countr_zero() + 100 * "
    "$natural.getValue().countl_zero()",
    "$natural.getValue().exactLogBase2()",
    "$natural.getValue().ceilLogBase2() - $natural.getValue().getSignificantBits() - "
    "$natural.getValue().getActiveBits()",
    "$byte.getValue().isMinSignedValue() && $byte.getValue().isSignMask() && "
    "$byte.getValue().isNegatedPowerOf2()",
    "$byte.getValue().isIntN(7) + 2 * $byte.getValue().isSignedIntN(8) + 4 * "
    "APInt::getAllOnes(5).isMask()",
    "APInt::isSameValue(APInt::getSignedMaxValue(8), APInt(32, 127))",
    "$real.getValue().bitcastToAPInt().getZExtValue() + $real.getValue().isInteger()",
    "M_PI_2 + M_SQRT1_2 + M_LOG2E",
    "INFINITY",
    "$ints.getValues<int32_t>()[1] + $splat.getSplatValue<int32_t>() + "
    "$zeros.getSplatValue<float>()",
    "$bits.getValues<bool>()[2] && !$bits.getValues<bool>()[1]",
    "$ints.getValues<IntegerAttr>()[2]",
    "$zeros.getSplatValue<Attribute>()",
    "$ints.reshape(RankedTensorType::get({4}, $ints.getElementType()))",
    "$splat.resizeSplat($ints.getType())",
    "$tensor.clone({3, 4})",
    "$tensor.clone($order.asArrayRef(), $any)",
    "DenseElementsAttr::get($zeros.getType(), $real.getValue())",
    "DenseElementsAttr::get($zeros.getType(), $real)",
    "DenseElementsAttr::get($bits.getType(), true)",
    "DenseElementsAttr::get($bits.getType(), $one.getValue())",
    "DenseElementsAttr::get($ints.getType(), APInt(32, 5))",
    "DenseIntElementsAttr::get($ints.getType(), -3)",
    "$_builder.getI64TensorAttr($longs)",
    "$_builder.getIndexTensorAttr({1, 2})",
    "$_builder.getIndexArrayAttr($longs)",
    "$_builder.getSI32IntegerAttr(-1)",
    "$_builder.getUI32IntegerAttr(-1)",
    "$_builder.getZeroAttr($zeros.getType())",
    "$_builder.getOneAttr($bits.getType())",
    "$_builder.getOneAttr($any)",
    "!$_builder.getZeroAttr($memref)",
    "llvm::all_of($array.getAsValueRange<IntegerAttr>(), [](APInt n) { return n.ult(4); })",
    "$_builder.getStringAttr(\",\" + $text.getValue().str())",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

constexpr std::string_view kLibraryPrologue = R"(
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
using namespace mlir;
template <class T> void Show(T value) {
  if constexpr (std::is_same_v<T, bool>) llvm::outs() << "bool " << int(value);
  else if constexpr (std::is_integral_v<T>)
    llvm::outs() << (std::is_signed_v<T> ? "int" : "uint") << 8 * sizeof(T) << "_t " << int64_t(value);
  else if constexpr (std::is_floating_point_v<T>)
    llvm::outs() << (sizeof(T) == 4 ? "float " : "double ") << llvm::bit_cast<uint64_t>(double(value));
  else llvm::outs() << value;
  llvm::outs() << "\n";
}
int main() {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  Builder $_builder(&context);
)";

class CppLibraryTest : public testing::Test {
 protected:
  CppLibraryTest() {
    for (const Operand& operand : kOperands) {
      const CppType type = CppType::BuiltinClass(operand.cpp_class);
      const OwningOp module =
          MustParse(context_, StrCat("\"t.op\"() {a = ", operand.text, "} : () -> ()"));
      const Attribute value = FindOp(module.get(), "t.op")->GetAttribute("a");
      variables_.push_back({operand.name, type});
      values_.push_back(value.Is<TypeAttr>() ? Datum(value.As<TypeAttr>().value()) : Datum(value));
    }
  }

  // Its type and value, or else what is in the way.
  std::string Show(StringRef code) {
    const Expression expression(code, scope_, variables_);
    if (!expression.is_understood()) return "cannot evaluate " + expression.obstacle().str();
    const Datum value = expression.Evaluate(context_, [&](uint32_t i) { return values_[i]; });
    if (const auto* unknown = value.Get<internal::Unknown>())
      return StrCat("undefined at ", unknown->step);
    if (value.integer()) return StrCat(expression.type(), " ", *value.integer());
    if (const double* real = value.Get<double>()) {
      return StrCat(expression.type(), " ", std::bit_cast<uint64_t>(*real));
    }
    return value.type() ? StrCat(value.type()) : StrCat(value.attribute());
  }

  Context context_;
  EmptyScope scope_;
  std::vector<Expression::Variable> variables_;
  std::vector<Datum> values_;
};

TEST_F(CppLibraryTest, CallsGiveWhatMlirGives) {
  std::string program(kLibraryPrologue), shown;
  for (const Operand& operand : kOperands) {
    program +=
        StrCat("auto ", operand.name, " = cast<", operand.cpp_class, ">(",
               StringRef(operand.cpp_class).ends_with("Type") ? "parseType" : "parseAttribute",
               "(R\"*(", operand.text, ")*\", &context));\n");
  }
  for (const StringRef code : kLibraryCalls) {
    program += StrCat("llvm::outs() << R\"*(", code, ": )*\"; Show(", code, ");\n");
    shown += StrCat(code, ": ", Show(code), "\n");
  }
  WriteFile(testing::TempDir() + "library.cc", program + "}\n");
  const ShellResult result = RunShell(
      "L=$(llvm-config-22 --libdir); clang++-22 -std=c++17 -w -DNDEBUG -fuse-ld=lld "
      "-I$(llvm-config-22 --includedir) library.cc -o library -L$L -Wl,-rpath,$L -lMLIR -lLLVM && "
      "./library",
      testing::TempDir());
  EXPECT_EQ(shown, result.output);
}

TEST_F(CppLibraryTest, WhatCannotBeTypedIsKnownBeforeAnyValueIs) {
  EXPECT_EQ(Show("DefaultAxisAttr()"), "cannot evaluate DefaultAxisAttr");
  EXPECT_EQ(Show("mine::isa<IntegerAttr>($byte)"), "cannot evaluate mine::isa");
  EXPECT_EQ(Show("$text.getValue().isZero()"), "cannot evaluate isZero");
  EXPECT_EQ(Show("$tensor.hasRank(1)"), "cannot evaluate hasRank");
  EXPECT_EQ(Show("$_builder.getF64FloatAttr($byte.getValue())"), "cannot evaluate getF64FloatAttr");
  EXPECT_EQ(Show("false && $tensor.isFancy()"), "cannot evaluate isFancy");
  EXPECT_EQ(Show("1.5 % 2"), "cannot evaluate %");
  EXPECT_EQ(Show("1.0L"), "cannot evaluate 1.0L");
  EXPECT_EQ(Show("std::max(1, 2u)"), "cannot evaluate max");
  EXPECT_EQ(Show("SmallVector<int64_t>(3).size()"), "cannot evaluate SmallVector");
  EXPECT_THAT(Show(std::string(100'000, '(')), testing::StartsWith("cannot evaluate"));
  EXPECT_THAT(Show(internal::ReplaceAll(std::string(100'000, '+'), "+", "1+") + "1"),
              testing::StartsWith("cannot evaluate"));
}

TEST_F(CppLibraryTest, ABrokenPreconditionGivesNoValue) {
  EXPECT_EQ(Show("cast<ShapedType>($any).hasRank()"), "undefined at cast");
  EXPECT_EQ(Show("$tensor.getNumElements()"), "undefined at getNumElements");
  EXPECT_EQ(Show("$tensor.getDimSize(-1)"), "undefined at getDimSize");
  EXPECT_EQ(Show("$array[3]"), "undefined at []");
  EXPECT_EQ(Show("IntegerAttr().getInt()"), "undefined at getInt");
  EXPECT_EQ(Show("APInt(8, 256).isZero()"), "undefined at APInt");
  EXPECT_EQ(Show("VectorType::get({0}, $any)"), "undefined at VectorType::get");
  EXPECT_EQ(Show("$ints.reshape($splat.getType())"), "undefined at reshape");
  EXPECT_EQ(Show("$ints.getSplatValue<APInt>().isZero()"), "undefined at getSplatValue<APInt>");
  EXPECT_EQ(Show("$ints.getValues<int64_t>()[0]"), "undefined at getValues<int64_t>");
  EXPECT_EQ(Show("$byte.getValue().zext(4).isZero()"), "undefined at zext");
  EXPECT_EQ(Show("$byte.getValue().udiv(APInt(8, 0)).isZero()"), "undefined at udiv");
  EXPECT_EQ(Show("invertPermutationVector($longs).size()"), "undefined at invertPermutationVector");
}

}  // namespace
}  // namespace graft::test
