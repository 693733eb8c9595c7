// Converts a record of class Op, with its traits.

#include <set>

#include "ir/definition/dialect_contents.h"
#include "ir/definition/op_view.h"
#include "ir/definition/shapes.h"
#include "ir/dialects/common/functions.h"
#include "ir/dialects/common/op_table.h"
#include "ir/ods/converter.h"
#include "ir/ods/native_traits.h"
#include "ir/ods/records.h"
#include "ir/support/limits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace graft::internal {
namespace {

using llvm::StringRef;
using enum Trait;

Trait TraitNamed(StringRef name) {
  return llvm::StringSwitch<Trait>(name)
      .Case("AttrSizedOperandSegments", kOperandSegments)
      .Case("AttrSizedResultSegments", kResultSegments)
      .Case("ConstantLike", kConstantLike)
      .Case("Elementwise", kElementwise)
      .Case("FirstAttrDerivedResultType", kFirstAttrDerivedResultType)
      .Case("HasRecursiveMemoryEffects", kRecursiveEffects)
      .Case("InferTypeOpInterface", kDeclaresInference)
      .Case("IsCommutative", kCommutative)
      .Case("IsIsolatedFromAbove", kIsolatedFromAbove)
      .Case("IsTerminator", kTerminator)
      .Case("NoRegionArguments", kNoRegionArguments)
      .Case("NoTerminator", kNoTerminator)
      // Which of its regions are graphs may be left to C++, so all count as such.
      .Case("RegionKindInterface", kGraphRegions)
      .Case("SameOperandsAndResultElementType", kSameOperandsAndResultElementType)
      .Case("SameOperandsAndResultShape", kSameOperandsAndResultShape)
      .Case("SameOperandsAndResultType", kSameOperandsAndResultType)
      .Case("SameOperandsElementType", kSameOperandsElementType)
      .Case("SameOperandsShape", kSameOperandsShape)
      .Case("SameTypeOperands", kSameTypeOperands)
      .Case("SameVariadicOperandSize", kSameVariadicOperandSize)
      .Case("SameVariadicResultSize", kSameVariadicResultSize)
      .Case("SingleBlock", kSingleBlock)
      .Case("SymbolOpInterface", kSymbol)
      .Case("SymbolTable", kSymbolTable)
      .Default(kNone);
}

// What `$name` means in a predicate on a whole op.
struct MemberReader {
  // An absent one is unknown.
  Datum Read(const Operation& op) const {
    const OpView view(op);
    if (getter) {
      const Attribute attribute = view.GetAttribute(member.index);
      return attribute ? getter->Evaluate(op.context(), attribute) : Datum();
    }
    const ValueRange values = member.kind == Member::Kind::kOperand ? view.Operands(member.index)
                                                                    : ResultGroup(op, member.index);
    if (ValueOf(view.definition(), member).arity == Arity::kVariadic) return Datum::ListOf(values);
    return values.empty() ? Datum() : values[0];
  }

  Member member;
  // Of an attribute, what its getter makes of it.
  std::optional<Expression> getter;
};

bool AppendTypes(const Datum& datum, llvm::SmallVectorImpl<Type>& types) {
  if (!datum.list()) return static_cast<bool>(types.emplace_back(datum.type()));
  return llvm::all_of(*datum.list(), [&](const Datum& item) { return AppendTypes(item, types); });
}

// For StableHLO's trait CompatibleOperandsAndResultType: the operands' type, with every extent that
// one of them knows.
bool InferMostSpecific(const OperationParts& parts, llvm::SmallVectorImpl<Type>& types) {
  if (parts.operands.empty()) return false;
  Type known = parts.operands[0].type();
  for (const Type type : parts.operands.types()) {
    if (type == known) continue;
    const auto a = known.As<RankedTensorType>(), b = type.As<RankedTensorType>();
    if (!a || !b || a.encoding() || b.encoding() || a.element_type() != b.element_type() ||
        !HaveCompatibleShapes(a, b)) {
      return false;
    }
    llvm::SmallVector<int64_t, 4> shape;
    for (const auto [x, y] : llvm::zip(a.shape(), b.shape()))
      shape.push_back(x == kDynamic ? y : x);
    known = RankedTensorType::Get(shape, a.element_type());
  }
  types.push_back(known);
  return true;
}

bool AllElements(Type type, llvm::SmallVectorImpl<Type>& types) {
  const auto shaped = type.As<ShapedType>();
  if (!shaped || !shaped.HasStaticShape() || shaped.NumElements() > kMaxArity) return false;
  types.append(shaped.NumElements(), shaped.element_type());
  return true;
}

class OpConverter {
 public:
  OpConverter(OdsConverter& converter, const Record& record)
      : converter_(converter), record_(record) {}

  OpDefinition Convert() && {
    op_.name = OpNameOf(record_);
    const auto [prefix, rest] = record_.name.get().split('_');
    if (!record_.is_anonymous) op_.class_name = rest.empty() ? prefix : rest;
    op_.format = Text(&record_, "assemblyFormat");
    op_.uses_properties = Number(Def(&record_, "opDialect"), "usePropertiesForAttributes", 1);
    for (const auto& [argument, name] : Arguments(&record_, "arguments"))
      AddArgument(argument, name, false);
    for (const auto& [result, name] : Arguments(&record_, "results"))
      AddArgument(result, name, true);
    for (const auto& [region, name] : Arguments(&record_, "regions")) AddRegion(region, name);
    for (const auto& [successor, name] : Arguments(&record_, "successors")) {
      op_.successors.push_back(
          {name, IsA(successor, "VariadicSuccessor") ? Arity::kVariadic : Arity::kSingle});
    }
    // Only the last group of regions or successors may be variadic.
    for (size_t i = 0; i + 1 < op_.regions.size(); ++i) op_.regions[i].arity = Arity::kSingle;
    for (size_t i = 0; i + 1 < op_.successors.size(); ++i) op_.successors[i].arity = Arity::kSingle;
    for (const Record* trait : Defs(&record_, "traits")) AddTrait(trait);
    // mlir-tblgen implements the interface from the effects that are listed, and else C++ does.
    has_harmful_effects_ |= implements_effects_ && !has_effects_;
    if (has_declared_effects_ && !has_harmful_effects_)
      Add(has_effects_ ? kReadsOrAllocates : kPure);
    if (has_effects_ && !has_harmful_effects_ && !allocates_) Add(kOnlyReads);
    if (has_effects_ && !writes_ && !HasAny(op_.traits, kRecursiveEffects | kReadsOrAllocates))
      Add(kNeverWrites);
    if (has_harmful_effects_) Remove(kRecursiveEffects);
    AddPredicates();
    AddSyntax();
    return std::move(op_);
  }

 private:
  void Add(Trait trait) { op_.traits = op_.traits | trait; }
  void Remove(Trait trait) {
    op_.traits =
        static_cast<Trait>(static_cast<uint32_t>(op_.traits) & ~static_cast<uint32_t>(trait));
  }

  // `effects` are on one operand or result, or on nothing in particular. What an op does to a
  // result that it allocates is lost with that result.
  void AddEffects(llvm::ArrayRef<const Record*> effects, bool are_on_result) {
    bool allocates = false, does_more_than_read = false;
    for (const Record* effect : effects) {
      if (!Text(effect, "baseEffectName").ends_with("MemoryEffects::Effect")) continue;
      const StringRef kind = Unqualified(Text(effect, "effect"));
      has_declared_effects_ = has_effects_ = true;
      allocates |= kind == "Allocate";
      writes_ |= kind == "Write";
      does_more_than_read |= kind != "Read";
    }
    allocates_ |= allocates;
    has_harmful_effects_ |= does_more_than_read && !(allocates && are_on_result);
  }

  void AddArgument(const Record* argument, const std::string& name, bool is_result) {
    if (const Record* constraint = Def(argument, "constraint"); IsA(argument, "OpVariable")) {
      AddEffects(Defs(argument, "decorators"), is_result);
      if (constraint) argument = constraint;
    }
    if (is_result || IsA(argument, "TypeConstraint")) {
      (is_result ? op_.results : op_.operands)
          .emplace_back(converter_.ConvertType(*argument))
          .name = name;
    } else if (!name.empty() && !op_.FindAttribute(name)) {
      op_.attributes.emplace_back(converter_.ConvertAttribute(*argument)).name = name;
      op_.attributes.back().operands_before = op_.operands.size();
      attribute_records_.push_back(argument);
    }
  }

  void AddRegion(const Record* constraint, const std::string& name) {
    RegionDefinition& region = op_.regions.emplace_back(name);
    if (IsA(constraint, "VariadicRegion")) region.arity = Arity::kVariadic;
    const auto [function, arguments] =
        Text(Def(constraint, "predicate"), "predExpr").split("($_self,");
    uint32_t count = 0;
    if (arguments.trim(" )").getAsInteger(10, count)) return;
    const StringRef test = Unqualified(function);
    if (test == "hasNItems" || test == "hasNItemsOrMore") region.min_blocks = count;
    if (test == "hasNItems" || test == "hasNItemsOrLess") region.max_blocks = count;
  }

  void AddTrait(const Record* trait) {
    if (!seen_traits_.insert(trait).second) return;
    for (const StringRef field : {"traits", "baseInterfaces"}) {
      for (const Record* part : Defs(trait, field)) AddTrait(part);
    }
    if (IsA(trait, "PredTrait")) return AddRelation(trait);
    if (IsA(trait, "SideEffectsTraitBase")) {
      has_declared_effects_ |= Text(trait, "baseEffectName").ends_with("MemoryEffects::Effect");
      return AddEffects(Defs(trait, "effects"), /*are_on_result=*/false);
    }
    const StringRef interface = Text(trait, "cppInterfaceName");
    implements_effects_ |= interface == "MemoryEffectOpInterface";
    is_function_ |= interface == "FunctionOpInterface";
    names_its_results_ |= interface == "OpAsmOpInterface";
    const auto [name, parameters] = Text(trait, "trait").split('<');
    Add(TraitNamed(interface.empty() ? Unqualified(name) : interface));

    if (const TraitVerifier verify = FindTraitVerifier(name)) AddVerifier(op_, verify);
    if (name == "CompatibleOperandsAndResultType") op_.infer_results = InferMostSpecific;
    const StringRef classes = parameters.rsplit('>').first;
    if (name == "SingleBlockImplicitTerminator") {
      op_.implicit_terminator = converter_.FindOpClass(classes, record_);
      if (op_.implicit_terminator.empty()) op_.format.clear();
    } else if (name == "HasParent") {
      for (const StringRef parent : llvm::split(classes, ',')) {
        op_.parents.push_back(converter_.FindOpClass(parent, record_));
      }
      if (llvm::is_contained(op_.parents, "")) op_.parents.clear();
    }
  }

  bool IsVariadic(StringRef name) const {
    const std::optional<Member> member = FindMember(op_, name);
    return member && member->kind < Member::Kind::kAttribute &&
           ValueOf(op_, *member).arity == Arity::kVariadic;
  }

  void AddRelation(const Record* trait) {
    if (IsA(trait, "AllTypesMatch")) return op_.same_types.push_back(Texts(trait, "values"));
    if (IsA(trait, "ShapedTypeMatchesElementCountAndTypes")) {
      return op_.derived_types.push_back(
          {Text(trait, "shaped").str(), Text(trait, "elements").str(), AllElements});
    }
    if (IsA(trait, "TypesMatchWith")) {
      if (Text(trait, "transformer") == "$_self" && IsVariadic(Text(trait, "lhs")) &&
          IsVariadic(Text(trait, "rhs"))) {
        return op_.same_types.push_back({Text(trait, "lhs").str(), Text(trait, "rhs").str()});
      }
      // With a comparator of its own, the derived type need not be the only one that fits.
      const StringRef predicate = Text(Def(trait, "predicate"), "predExpr");
      const Expression transform(Text(trait, "transformer"), converter_.scope(),
                                 {{"$_self", CppType::BuiltinClass("Type")}});
      if (!transform.is_understood() ||
          !(predicate.contains("std::equal_to<>()") || predicate.contains("llvm::equal(")))
        return;
      return op_.derived_types.push_back({Text(trait, "lhs").str(), Text(trait, "rhs").str(),
                                          [transform](Type from, llvm::SmallVectorImpl<Type>& to) {
                                            return AppendTypes(
                                                transform.Evaluate(from.context(), from), to);
                                          }});
    }
    predicate_traits_.push_back(trait);
  }

  // Gives each reader a variable of the same index.
  void DeclareMembers(std::vector<MemberReader>& readers,
                      std::vector<Expression::Variable>& variables) {
    const CppType value = {CppType::Kind::kValue};
    for (const Member::Kind kind : {Member::Kind::kOperand, Member::Kind::kResult}) {
      const auto& groups = kind == Member::Kind::kOperand ? op_.operands : op_.results;
      for (uint32_t i = 0; i < groups.size(); ++i) {
        readers.push_back({{kind, i}});
        variables.push_back({"$" + groups[i].name,
                             groups[i].arity == Arity::kVariadic ? CppType::ListOf(value) : value});
      }
    }
    for (uint32_t i = 0; i < attribute_records_.size(); ++i) {
      const Record* record = attribute_records_[i];
      const CppType returned = ParseCppType(Text(record, "returnType"), converter_.scope());
      const Expression getter(Text(record, "convertFromStorage"), converter_.scope(),
                              {{"$_self", converter_.CppTypeOf(*record)}}, returned);
      if (!returned || !getter.is_understood() || IsA(record, "Property")) continue;
      readers.push_back({{Member::Kind::kAttribute, i}, getter});
      variables.push_back({"$" + op_.attributes[i].name, returned});
    }
  }

  void AddPredicates() {
    if (predicate_traits_.empty()) return;
    std::vector<MemberReader> readers;
    std::vector<Expression::Variable> variables;
    DeclareMembers(readers, variables);
    variables.push_back({"$_op", {CppType::Kind::kOperation}});
    std::vector<std::pair<Expression, std::string>> predicates;
    for (const Record* trait : predicate_traits_) {
      Expression predicate(PredicateCode(Def(trait, "predicate")), converter_.scope(), variables,
                           CppType::Bool());
      if (!predicate.is_vacuous())
        predicates.emplace_back(std::move(predicate), Text(trait, "summary"));
    }
    if (predicates.empty()) return;
    AddVerifier(op_,
                [readers = std::move(readers),
                 predicates = std::move(predicates)](const Operation& op) -> std::string {
                  const auto variable = [&](uint32_t i) {
                    return i < readers.size() ? readers[i].Read(op) : Datum(&op);
                  };
                  for (const auto& [predicate, summary] : predicates) {
                    if (predicate.Evaluate(op.context(), variable).is_false())
                      return "breaks its rule: " + summary;
                  }
                  return {};
                });
  }

  void AddSyntax() {
    if (op_.results.size() > 1 && !names_its_results_) op_.name_results = NameResultsByGroup;
    for (const StringRef field : {"extraClassDeclaration", "extraClassDefinition"}) {
      const StringRef body = Text(&record_, field).split("getDefaultDialect()").second.ltrim();
      if (body.starts_with("{"))
        op_.default_dialect = body.split('}').first.split('"').second.split('"').first;
    }
    for (const AttributeDefinition& attribute : op_.attributes) {
      const bool is_opaque = attribute.is_native_property && !attribute.value_type &&
                             attribute.syntax == AttributeSyntax::kPlain;
      if (is_opaque && StringRef(op_.format).contains("$" + attribute.name)) op_.format.clear();
    }
    // Hand-written syntax for a function is nearly always the standard one. Reading it can only
    // fail where it is not, but printing it could go wrong unnoticed.
    if (is_function_ && op_.format.empty() && op_.operands.empty() && op_.results.empty() &&
        op_.regions.size() == 1 && op_.FindAttribute("function_type")) {
      op_.parse = ParseFunction;
    }
  }

  OdsConverter& converter_;
  const Record& record_;
  OpDefinition op_;
  std::set<const Record*> seen_traits_;
  std::vector<const Record*> attribute_records_;
  std::vector<const Record*> predicate_traits_;
  bool has_declared_effects_ = false;
  bool has_effects_ = false;
  bool allocates_ = false;
  bool writes_ = false;
  bool implements_effects_ = false;
  bool has_harmful_effects_ = false;
  bool is_function_ = false;
  bool names_its_results_ = false;
};

}  // namespace

OpDefinition OdsConverter::ConvertOp(const Record& op) { return OpConverter(*this, op).Convert(); }

}  // namespace graft::internal
