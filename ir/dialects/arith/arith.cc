// The `arith` dialect.

#include "ir/dialects/arith/arith.h"

#include <array>
#include <charconv>

#include "ir/definition/shapes.h"
#include "ir/dialects/built_in.h"
#include "ir/dialects/common/op_table.h"
#include "ir/dialects/common/vocabulary.h"
#include "ir/elements.h"
#include "ir/support/str_cat.h"
#include "ir/text/format/op_syntax.h"

namespace graft::internal {
namespace {

using enum Trait;

constexpr Trait kUniform = kPure | kElementwise | kSameOperandsAndResultType;
constexpr Trait kCast = kPure | kElementwise | kSameOperandsAndResultShape;

std::string VerifyConstant(const Operation& op) {
  const Type type = op.result(0).type();
  const Attribute value = InherentAttribute(op, 0);
  if (type.Is<IntegerType>() && !type.IsSignlessInteger()) {
    return StrCat("makes only signless integers, but has type ", type);
  }
  if (!value.Is<IntegerAttr>() && !value.Is<FloatAttr>() && !value.Is<ElementsAttr>()) {
    return StrCat("needs an integer, a float or elements as its value, but has ", value);
  }
  if (type.Is<VectorType>() && type.As<VectorType>().is_scalable() &&
      !(value.Is<DenseElementsAttr>() && value.As<DenseElementsAttr>().is_splat())) {
    return "makes a scalable vector, so all its elements must be equal";
  }
  return {};
}

void NameConstant(const Operation& op, ValueNamer set_name) {
  const Value result = op.result(0);
  const auto integer = InherentAttribute(op, 0).As<IntegerAttr>();
  if (!integer) return set_name(result, "cst");
  const auto type = result.type().As<IntegerType>();
  if (type && type.width() == 1) return set_name(result, integer.ToInt64() ? "true" : "false");
  if (type && type.width() > 64) return set_name(result, StrCat("c", integer.value(), "_", type));
  std::array<char, 32> name = {'c'};
  char* end = std::to_chars(name.data() + 1, name.data() + 24, integer.ToInt64()).ptr;
  if (type) {
    *end++ = '_';
    *end++ = 'i';
    end = std::to_chars(end, name.data() + name.size(), type.width()).ptr;
  }
  set_name(result, {name.data(), end});
}

void NameMultipleOfVectorScale(const Operation& op, ValueNamer set_name) {
  if (!op.result(0).type().Is<IndexType>()) return;
  for (const int side : {0, 1}) {
    const Operation* constant = op.operand(side).defining_op();
    const Operation* scale = op.operand(1 - side).defining_op();
    if (!constant || !constant->HasTrait(kConstantLike)) continue;
    if (!scale || scale->name().str() != "vector.vscale") continue;
    if (const auto factor = constant->GetAttribute("value").As<IntegerAttr>()) {
      return set_name(op.result(0), StrCat("c", factor.ToInt64(), "_vscale"));
    }
  }
}

bool ParseSelect(OpParser& parser, ParsedOp& op) {
  Type condition;
  Type type;
  if (!parser.ParseOperandList(op.unresolved) ||
      !parser.ParseOptionalAttributeDict(op.attributes) || !parser.ParseColonType(type)) {
    return false;
  }
  if (parser.Consume(',')) {
    condition = type;
    if (!parser.ParseType(type)) return false;
  } else {
    condition = IntegerType::Get(parser.context(), 1);
  }
  op.result_types.push_back(type);
  if (op.attributes.empty()) op.properties = Attribute();
  return parser.Resolve(op.unresolved, {condition, type, type}, op.operands);
}

void PrintSelect(const Operation& op, OpPrinter& printer) {
  printer << ' ' << op.operands();
  if (op.discardable_attributes()) PrintAttributes(printer, op);
  printer << " : ";
  if (op.operand(0).type().Is<ShapedType>()) printer << op.operand(0).type() << ", ";
  printer << op.result(0).type();
}

std::string VerifySelect(const Operation& op) {
  const Type condition = op.operand(0).type();
  const Type type = op.result(0).type();
  if (condition.IsSignlessInteger(1) || condition == BoolOfSameShape(type)) return {};
  return StrCat("has the condition type ", condition, ", which is not of the shape of ", type);
}

// `fits` judges the element types; `rule` says what it wants.
std::string VerifyCast(const Operation& op, bool (*fits)(Type, Type), const char* rule) {
  const Type from = op.operand(0).type();
  const Type to = op.result(0).type();
  if (IsTensor(from) && IsTensor(to) &&
      from.As<ShapedType>().shape() != to.As<ShapedType>().shape()) {
    rule = "the shapes must be equal";
  } else if (fits(from.ElementTypeOrSelf(), to.ElementTypeOrSelf())) {
    return {};
  }
  return StrCat("cannot cast ", from, " to ", to, ": ", rule);
}

std::string VerifyConversion(const Operation& op) {
  return VerifyCast(op, [](Type, Type) { return true; }, "");
}

std::string VerifyExtension(const Operation& op) {
  return VerifyCast(
      op, [](Type from, Type to) { return from.BitWidth() < to.BitWidth(); },
      "the result must be wider");
}

std::string VerifyTruncation(const Operation& op) {
  return VerifyCast(
      op, [](Type from, Type to) { return from.BitWidth() > to.BitWidth(); },
      "the result must be narrower");
}

std::string VerifyBitcast(const Operation& op) {
  return VerifyCast(
      op, [](Type from, Type to) { return from.BitWidth() == to.BitWidth(); },
      "the widths must be equal");
}

std::string VerifyIndexCast(const Operation& op) {
  return VerifyCast(
      op, [](Type from, Type to) { return from.Is<IndexType>() != to.Is<IndexType>(); },
      "one must be of index and the other of integers");
}

void DefineWords(Dialect& dialect, OpTable& table) {
  Context& context = dialect.context();
  table.EnumClass("overflow", [] { return Flags("none nsw nuw", ", "); });
  table.EnumClass("fastmath", [] {
    EnumDefinition flags = Flags("none reassoc nnan ninf nsz arcp contract afn", ",");
    flags.cases.push_back({"fast", 127});
    flags.prefers_groups = true;
    return flags;
  });
  const AttributeDefinition overflow = *CommonAttribute(context, "#arith.overflow");
  table.DefineAttribute("overflow", WithDefault(overflow, EnumAttribute(context, overflow, 0)));

  AttributeDefinition fastmath = *CommonAttribute(context, "fastmath");
  table.DefineAttribute("fastmath", fastmath);
  fastmath.default_value = {};
  table.DefineAttribute("explicit_fastmath", fastmath);

  const Type i64 = IntegerType::Get(context, 64);
  table.DefineAttribute("int_predicate",
                        EnumKind(i64, Cases("eq ne slt sle sgt sge ult ule ugt uge")));
  table.DefineAttribute(
      "float_predicate",
      EnumKind(i64, Cases("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true")));
  table.DefineAttribute(
      "rounding", EnumKind(IntegerType::Get(context, 32),
                           Cases("to_nearest_even downward upward toward_zero to_nearest_away")));
  table.DefineType("bits", "a signless integer or float, or a container of them", [](Type type) {
    const Type element = type.ElementTypeOrSelf();
    return !type.Is<UnrankedMemRefType>() &&
           (element.IsSignlessInteger() || element.Is<FloatType>());
  });
  table.DefineType("integers", "a signless integer or index, or a container of them",
                   [](Type type) {
                     const Type element = type.ElementTypeOrSelf();
                     return !type.Is<UnrankedMemRefType>() &&
                            (element.IsSignlessInteger() || element.Is<IndexType>());
                   });
}

void DefineArithmetic(OpTable& table) {
  constexpr std::string_view kInts = "lhs,rhs:int_like -> result:int_like";
  constexpr std::string_view kPlain = "$lhs `,` $rhs attr-dict `:` type($result)";
  table.Op("andi ori xori maxsi maxui minsi minui", kInts, kUniform | kCommutative, kPlain);
  table.Op("ceildivsi ceildivui floordivsi remsi remui", kInts, kUniform, kPlain);
  table.Op("divsi divui shrsi shrui", "lhs,rhs:int_like isExact:unit -> result:int_like", kUniform,
           "$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)");

  constexpr std::string_view kWrapping =
      "lhs,rhs:int_like overflowFlags:overflow -> result:int_like";
  constexpr std::string_view kWithOverflow =
      "$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)";
  table.Op("addi", kWrapping, kUniform | kCommutative, kWithOverflow);
  table.Op("muli", kWrapping, kUniform | kCommutative, kWithOverflow)
      .NameResults(NameMultipleOfVectorScale);
  table.Op("subi shli", kWrapping, kUniform, kWithOverflow);

  table
      .Op("addui_extended", "lhs,rhs:int_like -> sum:int_like overflow:bool_like",
          kPure | kElementwise | kCommutative,
          "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)")
      .SameTypes("lhs rhs sum");
  table
      .Op("mulsi_extended mului_extended", "lhs,rhs:int_like -> low,high:int_like",
          kPure | kElementwise | kCommutative, "$lhs `,` $rhs attr-dict `:` type($lhs)")
      .SameTypes("lhs rhs low high");

  constexpr std::string_view kFloats = "lhs,rhs:float_like fastmath:fastmath -> result:float_like";
  constexpr std::string_view kWithFastMath =
      "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)";
  table.Op("addf mulf maximumf maxnumf minimumf minnumf", kFloats, kUniform | kCommutative,
           kWithFastMath);
  table.Op("subf divf remf", kFloats, kUniform, kWithFastMath);
  table.Op("negf", "operand:float_like fastmath:fastmath -> result:float_like", kUniform,
           "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)");
}

void DefineCasts(OpTable& table) {
  constexpr std::string_view kPlain = "$in attr-dict `:` type($in) `to` type($out)";
  table.Op("extsi extui", "in:fixed_int_like -> out:fixed_int_like", kCast, kPlain)
      .Verify(VerifyExtension);
  table.Op("sitofp uitofp", "in:fixed_int_like -> out:float_like", kCast, kPlain)
      .Verify(VerifyConversion);
  table.Op("fptosi fptoui", "in:float_like -> out:fixed_int_like", kCast, kPlain)
      .Verify(VerifyConversion);
  table.Op("bitcast", "in:bits -> out:bits", kCast, kPlain).Verify(VerifyBitcast);
  table.Op("index_cast index_castui", "in:integers -> out:integers", kCast, kPlain)
      .Verify(VerifyIndexCast);
  table
      .Op("trunci", "in:fixed_int_like overflowFlags:overflow -> out:fixed_int_like", kCast,
          "$in (`overflow` `` $overflowFlags^)? attr-dict `:` type($in) `to` type($out)")
      .Verify(VerifyTruncation);
  table
      .Op("extf", "in:float_like fastmath:explicit_fastmath -> out:float_like", kCast,
          "$in (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)")
      .Verify(VerifyExtension);
  table
      .Op("truncf",
          "in:float_like roundingmode:rounding? fastmath:explicit_fastmath -> out:float_like",
          kCast,
          "$in ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` "
          "type($out)")
      .Verify(VerifyTruncation);
  table
      .Op("scaling_extf", "in,scale:float_like fastmath:explicit_fastmath -> out:float_like",
          kPure | kElementwise,
          "$in `,` $scale (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `,` type($scale) "
          "`to` type($out)")
      .Verify(VerifyExtension);
  table
      .Op("scaling_truncf",
          "in,scale:float_like roundingmode:rounding? fastmath:explicit_fastmath -> out:float_like",
          kPure | kElementwise,
          "$in `,` $scale ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) "
          "`,` type($scale) `to` type($out)")
      .Verify(VerifyTruncation);
}

}  // namespace

void DefineArith(Dialect& dialect) {
  OpTable table(dialect);
  DefineArithFolds(table);
  DefineWords(dialect, table);
  DefineArithmetic(table);
  DefineCasts(table);
  table.Op("constant", "value:typed_attr -> result:any", kPure | kConstantLike, "attr-dict $value")
      .SameTypes("value result")
      .NameResults(NameConstant)
      .Verify(VerifyConstant);
  table
      .Op("cmpi", "predicate:int_predicate lhs,rhs:int_like -> result:bool_like",
          kPure | kElementwise | kSameTypeOperands,
          "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)")
      .Derive("lhs", "result", BoolOfSameShape);
  table
      .Op("cmpf",
          "predicate:float_predicate lhs,rhs:float_like fastmath:fastmath -> result:bool_like",
          kPure | kElementwise | kSameTypeOperands,
          "$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)")
      .Derive("lhs", "result", BoolOfSameShape);
  table
      .Op("select", "condition:bool_like true_value,false_value:any -> result:any",
          kPure | kElementwise)
      .SameTypes("true_value false_value result")
      .Syntax(ParseSelect, PrintSelect)
      .Verify(VerifySelect);
}

}  // namespace graft::internal
