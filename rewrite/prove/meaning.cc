#include "rewrite/prove/meaning.h"

#include "ir/definition/enum_definition.h"
#include "ir/elements.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace graft::internal::prove {
namespace {

constexpr int64_t kMaxListedElements = 256;

const AttributeDefinition* Declared(const Operation& op, std::string_view attribute) {
  const OpDefinition* definition = op.name().definition();
  return definition ? definition->FindAttribute(attribute) : nullptr;
}

bool IsHardware(OperationName name) { return name.dialect() == "comb" || name.dialect() == "hw"; }

// CIRCT's ops may come without definitions, and then nothing has verified them.
bool HasForm(const Operation& op, const Meaning& meaning) {
  llvm::SmallVector<Type> types;
  llvm::append_range(types, op.operands().types());
  llvm::append_range(types, op.results().types());
  if (meaning.num_operands == Meaning::kOneOrMore ? op.num_operands() == 0
                                                  : op.num_operands() != meaning.num_operands) {
    return false;
  }
  if (!IsHardware(op.name())) return op.num_results() > 0 && op.name().definition();
  return op.num_results() == 1 && (meaning.kind != Meaning::kUniform || llvm::all_equal(types)) &&
         llvm::all_of(types, [](Type type) { return type.IsSignlessInteger(); });
}

}  // namespace

const Meaning* FindMeaning(OperationName name) {
  static const auto& by_name = *[] {
    auto* all = new llvm::StringMap<const Meaning*>;
    for (const auto table :
         {IntegerMeanings(), FloatMeanings(), CombMeanings(), StablehloMeanings()}) {
      for (const Meaning& meaning : table) {
        for (const llvm::StringRef op : llvm::split(meaning.ops, ' ')) (*all)[op] = &meaning;
      }
    }
    return all;
  }();
  return name.definition() || IsHardware(name) ? by_name.lookup(name.str()) : nullptr;
}

bool KnowsPoison(OperationName name) { return !IsHardware(name) && name.dialect() != "stablehlo"; }

Step::Step(Execution& execution, const Operation& op)
    : execution_(execution), op_(op), is_poison_(execution.formula().Truth(false)) {}

void Step::Take(const Meaning& meaning) {
  if (!Fits(HasForm(op_, meaning))) return;
  for (size_t i = 0; i < op_.num_operands(); ++i) PoisonIf(IsPoison(i));
  meaning.give(*this);
  // No bit here is unknown.
  Ignore("twoState");
  if (const OpDefinition* definition = op_.name().definition()) {
    for (const AttributeDefinition& declared : definition->attributes) {
      if (read_.contains(declared.name) || !op_.GetAttribute(declared.name)) continue;
      execution_.GiveUp(
          StrCat("the attribute '", declared.name, "' of '", op_.name(), "' has no meaning"));
    }
  }
  const auto is_as_wide = [&](Term bits, graft::Value result) {
    return bits->width == execution_.WidthOf(result.type());
  };
  if (execution_.obstacle() ||
      !Fits(std::ranges::equal(results_, llvm::to_vector(op_.results()), is_as_wide)))
    return;
  for (const auto [i, bits] : llvm::enumerate(results_))
    execution_.Define(op_.result(i), {bits, is_poison_});
}

SymbolicAttribute Step::Read(std::string_view attribute) {
  read_.insert(attribute);
  return execution_.AttributeOf(&op_, attribute);
}

Term Step::Has(std::string_view attribute) {
  return Declared(op_, attribute) ? Read(attribute).is_present : formula().Truth(false);
}

Term Step::Has(std::string_view attribute, std::string_view spelling) {
  const AttributeDefinition* declared = Declared(op_, attribute);
  if (!declared) return formula().Truth(false);
  const SymbolicAttribute given = Read(attribute);
  if (!given.sample) return given.is_present;
  const auto wanted = declared->enumeration ? declared->enumeration->Parse(spelling) : std::nullopt;
  if (!wanted || !given.value) {
    execution_.GiveUp(
        StrCat("the attribute '", attribute, "' of '", op_.name(), "' has no meaning"));
    return given.is_present;
  }
  const Term bits = Like(given.value, static_cast<int64_t>(*wanted));
  return given.is_present &
         Equal(declared->enumeration->separator.empty() ? given.value : given.value & bits, bits);
}

Term Step::Integer(std::string_view attribute, uint32_t width) {
  const SymbolicAttribute given = Read(attribute);
  const bool is_integer = given.sample.Is<IntegerAttr>() || given.sample.Is<OpaqueAttr>();
  if (!Fits(is_integer && given.value && given.value->width == width))
    return formula().Integer(width, 0);
  MeaninglessIf(~given.is_present);
  return given.value;
}

Term Step::Value() {
  const SymbolicAttribute given = Read("value");
  const Term zero = formula().Integer(width(), 0);
  // `llvm` lets an integer have another type than its result.
  const bool is_convertible =
      op_.name().dialect() == "llvm" && given.sample.Is<IntegerAttr>() && type().Is<IntegerType>();
  if (!Fits(given.type() == type() || is_convertible)) return zero;
  MeaninglessIf(~given.is_present);
  if (given.value) {
    const auto integer = given.type().As<IntegerType>();
    const bool is_unsigned =
        integer && (integer.width() == 1 || integer.signedness() == Signedness::kUnsigned);
    return Resize(given.value, width(), is_unsigned ? Sign::kUnsigned : Sign::kSigned);
  }
  const auto dense = given.sample.As<DenseElementsAttr>();
  if (!dense || dense.type().NumElements() > kMaxListedElements) {
    execution_.GiveUp(StrCat("a constant must be a splat, or dense with at most ",
                             kMaxListedElements, " elements"));
    return zero;
  }
  Term element = zero;
  for (int64_t i = 0; i < dense.type().NumElements(); ++i) {
    const Term bits =
        Resize(SymbolicAttribute::Of(formula(), dense.Element(i)).value, width(), Sign::kSigned);
    element = i == 0 ? bits : If(Is(execution_.position(), i), bits, element);
  }
  return element;
}

void Step::GiveChosen() {
  const Step& step = *this;
  SetPoison(IsPoison(0) | If(step[0], IsPoison(1), IsPoison(2)));
  const Term bits = If(step[0], step[1], step[2]);
  Give(FormatOf(type()) ? ToBits(ApplyFastMath(*this, If(step[0], Float(1), Float(2))), bits)
                        : bits);
  Ignore("fastmathFlags");
}

Term Step::Choose(uint32_t width) {
  return execution_.effects().choices.emplace_back(formula().Variable(width));
}

bool Step::Fits(bool holds) {
  if (!holds)
    execution_.Stop(Obstacle::Kind::kInvalid,
                    StrCat("'", op_.name(), "' does not fit its types or attributes"));
  return holds;
}

}  // namespace graft::internal::prove
