// The ops of the `memref` dialect that allocate and access memory.

#include "ir/dialects/memref/memref.h"

#include "ir/affine.h"
#include "ir/analysis/dead_ops.h"
#include "ir/analysis/op_verifier.h"
#include "ir/definition/layouts.h"
#include "ir/definition/shapes.h"
#include "ir/dialects/built_in.h"
#include "ir/dialects/common/functions.h"
#include "ir/dialects/common/loops.h"
#include "ir/dialects/common/slices.h"
#include "ir/dialects/common/vocabulary.h"
#include "ir/elements.h"
#include "ir/mutate.h"
#include "ir/support/str_cat.h"
#include "ir/symbol_table.h"
#include "ir/text/directive.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal {
namespace {

using enum Trait;

bool IsNumber(Type type) { return type.IsSignlessInteger() || type.Is<FloatType>(); }

std::string VerifyAlloc(const Operation& op) {
  const Attribute layout = op.result(0).type().As<MemRefType>().layout();
  size_t num_symbols = layout.Is<AffineMapAttr>() ? layout.As<AffineMapAttr>().num_symbols() : 0;
  if (const auto strided = layout.As<StridedLayoutAttr>()) {
    num_symbols = llvm::count(strided.strides(), kDynamic) + (strided.offset() == kDynamic);
  }
  if (!layout.Is<OpaqueAttr>() && OperandGroup(op, 1).size() != num_symbols) {
    return StrCat("needs ", Count(num_symbols, "symbol"), " for the layout of ",
                  op.result(0).type());
  }
  return VerifyDynamicSizes(op.result(0), OperandGroup(op, 0));
}

std::string VerifyRealloc(const Operation& op) {
  const auto from = op.operand(0).type().As<MemRefType>();
  const auto to = op.result(0).type().As<MemRefType>();
  if (!HasIdentityLayout(from) || !HasIdentityLayout(to) ||
      from.memory_space() != to.memory_space() || from.element_type() != to.element_type()) {
    return StrCat("may change only the size of a memref without a layout, but has ", from, " and ",
                  to);
  }
  return VerifyDynamicSizes(op.result(0), OperandGroup(op, 1));
}

bool ParseAllocaScope(OpParser& parser, ParsedOp& op) {
  return ParseOptionalArrowTypes(parser, op.result_types) && ParseBody(parser, op) &&
         parser.ParseOptionalAttributeDict(op.attributes);
}

void PrintAllocaScope(const Operation& op, OpPrinter& printer) {
  printer << ' ';
  if (op.num_results() > 0) printer << " -> (" << op.results().types() << ')';
  PrintBody(printer << ' ', op.region(0));
  PrintAttributes(printer, op);
}

Type TensorLike(ShapedType type) {
  return RankedTensorType::Get(type.shape(), type.element_type());
}

// `memref<2xf32>`, then `= uninitialized` or `= dense<...>` unless it is only declared.
bool ParseGlobalValue(OpParser& parser, llvm::MutableArrayRef<ParsedArgument> arguments) {
  const char* start = parser.position();
  Type type;
  if (!parser.ParseType(type)) return false;
  if (!type.Is<MemRefType>() || !type.As<MemRefType>().HasStaticShape()) {
    return parser.Error(start, "a global must be a memref of static shape");
  }
  arguments[0].attribute = TypeAttr::Get(type);
  if (!parser.Consume('=')) return true;
  if (!parser.ConsumeKeyword("uninitialized")) {
    return parser.ParseAttribute(arguments[1].attribute, TensorLike(type.As<ShapedType>()));
  }
  arguments[1].attribute = UnitAttr::Get(parser.context());
  return true;
}

void PrintGlobalValue(OpPrinter& printer, llvm::ArrayRef<PrintedArgument> arguments) {
  printer << arguments[0].attribute;
  const Attribute value = arguments[1].attribute;
  if (value.Is<UnitAttr>()) {
    printer << " = uninitialized";
  } else if (value) {
    printer << " = ";
    printer.PrintAttributeWithoutType(value);
  }
}

std::string VerifyGlobal(const Operation& op) {
  const auto type = InherentAttribute(op, 2).As<TypeAttr>().value().As<MemRefType>();
  if (!type || !type.HasStaticShape()) return "must be a memref of static shape";
  const Attribute value = InherentAttribute(op, 3);
  if (!value || value.Is<UnitAttr>()) return {};
  const auto elements = value.As<ElementsAttr>();
  if (elements && TensorLike(elements.type()) == TensorLike(type)) return {};
  return StrCat("needs an initial value of type ", TensorLike(type));
}

std::string VerifyGetGlobal(const Operation& op, SymbolTables& symbols) {
  if (!EnclosingSymbolTable(&op)) return {};
  const auto symbol = InherentAttribute(op, 0).As<SymbolRefAttr>();
  const Operation* global = symbols.Lookup(&op, symbol);
  if (!global || global->name().str() != "memref.global") {
    return StrCat("refers to ", symbol, ", but there is no such global");
  }
  const auto type = InherentAttribute(*global, 2).As<TypeAttr>();
  return type ? CompareTypes(op.results().types(), "result", {type.value()}, "the global has") : "";
}

template <size_t Buffer>
std::string VerifyAccess(const Operation& op) {
  return VerifyIndices(op.operand(Buffer), OperandGroup(op, Buffer + 1));
}

std::string VerifyAtomic(const Operation& op) {
  const std::string kind = op.name().definition()->attributes[0].enumeration->Spell(
      InherentAttribute(op, 0).As<IntegerAttr>().ToInt64());
  if (kind != "assign" && kind.ends_with('f') != op.operand(0).type().Is<FloatType>()) {
    return StrCat("cannot apply '", kind, "' to ", op.operand(0).type());
  }
  return VerifyAccess<1>(op);
}

// `%buffer[%i, %j]`, left in `op.unresolved`. Its indices are given their type in `op.types`, and
// `slot` tells where the buffer's own belongs.
bool ParseAccess(OpParser& parser, ParsedOp& op, size_t& slot) {
  slot = op.unresolved.size();
  if (!parser.ParseOperand(op.unresolved.emplace_back()) ||
      !parser.ParseOperandList('[', ']', op.unresolved)) {
    return false;
  }
  op.types.resize(op.unresolved.size(), IndexType::Get(parser.context()));
  return true;
}

bool ParseGenericAtomic(OpParser& parser, ParsedOp& op) {
  size_t slot = 0;
  if (!ParseAccess(parser, op, slot) || !parser.ParseColonType(op.types[slot])) return false;
  op.result_types.push_back(op.types[slot].ElementTypeOrSelf());
  return parser.Resolve(op.unresolved, op.types, op.operands) &&
         parser.ParseRegion(op.AddRegion()) && parser.ParseOptionalAttributeDict(op.attributes);
}

void PrintGenericAtomic(const Operation& op, OpPrinter& printer) {
  printer << ' ' << op.operand(0) << '[' << OperandGroup(op, 1) << "] : " << op.operand(0).type()
          << ' ';
  printer.PrintRegion(op.region(0));
  PrintAttributes(printer, op);
}

std::string VerifyGenericAtomic(const Operation& op) {
  return CompareTypes(op.region(0).front()->arguments().types(), "block argument",
                      op.results().types(), "it returns");
}

Fault VerifyAtomicBody(const Operation& op) {
  const Operation* effect = FindMemoryEffectIn(op);
  if (!effect) return std::nullopt;
  return OpError(*effect, StrCat("may have side effects, so it cannot be in a '", op.name(), "'"));
}

bool ParsePrefetch(OpParser& parser, ParsedOp& op) {
  size_t slot = 0;
  return ParseAccess(parser, op, slot) && ParsePrefetchHints(parser, op) &&
         parser.ParseColonType(op.types[slot]) &&
         parser.Resolve(op.unresolved, op.types, op.operands);
}

void PrintPrefetch(const Operation& op, OpPrinter& printer) {
  printer << ' ' << op.operand(0) << '[' << OperandGroup(op, 1) << ']';
  PrintPrefetchHints(op, printer);
  printer << " : " << op.operand(0).type();
}

// `%source[...], %target[...], %count, %tag[...]`, then maybe `, %stride, %count`.
bool ParseDmaStart(OpParser& parser, ParsedOp& op) {
  std::array<size_t, 3> slots = {};
  if (!ParseAccess(parser, op, slots[0]) || !parser.Expect(',') ||
      !ParseAccess(parser, op, slots[1]) || !parser.Expect(',') ||
      !parser.ParseOperand(op.unresolved.emplace_back()) || !parser.Expect(',') ||
      !ParseAccess(parser, op, slots[2]) ||
      (parser.Consume(',') && !parser.ParseOperandList(op.unresolved))) {
    return false;
  }
  op.types.resize(op.unresolved.size(), IndexType::Get(parser.context()));
  return parser.ParseOptionalAttributeDict(op.attributes) &&
         parser.ParseColonType(op.types[slots[0]]) && parser.Expect(',') &&
         parser.ParseType(op.types[slots[1]]) && parser.Expect(',') &&
         parser.ParseType(op.types[slots[2]]) &&
         parser.Resolve(op.unresolved, op.types, op.operands);
}

// The places among the operands of the source, the target, the tag and the strides.
std::optional<std::array<uint32_t, 4>> SplitDmaStart(const Operation& op) {
  std::array<uint32_t, 4> places = {};
  for (size_t i = 0; i < 3; ++i) {
    if (places[i] >= op.num_operands()) return std::nullopt;
    const auto buffer = op.operand(places[i]).type().As<MemRefType>();
    if (!buffer) return std::nullopt;
    places[i + 1] = places[i] + 1 + buffer.rank() + (i == 1);
  }
  if (op.num_operands() != places[3] && op.num_operands() != places[3] + 2) return std::nullopt;
  return places;
}

void PrintDmaStart(const Operation& op, OpPrinter& printer) {
  const std::array<uint32_t, 4> places = SplitDmaStart(op).value_or(std::array<uint32_t, 4>());
  for (size_t i = 0; i < 3; ++i) {
    const Value buffer = op.operand(places[i]);
    if (i == 2) printer << ", " << op.operand(places[i] - 1);
    printer << (i == 0 ? " " : ", ") << buffer << '['
            << op.operands().Slice(places[i] + 1, ShapeOf(buffer).rank()) << ']';
  }
  if (op.num_operands() > places[3]) printer << ", " << op.operands().Slice(places[3], 2);
  PrintAttributes(printer, op);
  printer << " : " << op.operand(0).type() << ", " << op.operand(places[1]).type() << ", "
          << op.operand(places[2]).type();
}

std::string VerifyDmaStart(const Operation& op) {
  const auto is_index = [](Type type) { return type.Is<IndexType>(); };
  if (SplitDmaStart(op) &&
      llvm::count_if(op.operands().types(), is_index) + 3 == op.num_operands()) {
    return {};
  }
  return "needs a source, a target, a count and a tag, with an index for each dimension of each "
         "memref, and then none or two strides";
}

bool InferSameAsOperands(const OperationParts& parts, llvm::SmallVectorImpl<Type>& types) {
  llvm::append_range(types, parts.operands.types());
  return !parts.operands.empty();
}

void DefineWords(OpTable& table) {
  const Type i32 = IntegerType::Get(table.context(), 32);
  const Type i64 = IntegerType::Get(table.context(), 64);
  const auto power_of_two = [](Type type) {
    const auto accepts = [type](Attribute attribute) {
      const auto integer = attribute.As<IntegerAttr>();
      return integer && integer.type() == type && integer.ToInt64() > 0 &&
             integer.value().isPowerOf2();
    };
    return AttributeDefinition{
        .constraint = {StrCat("an i", type.BitWidth(), " power of 2"), accepts},
        .value_type = type};
  };
  table.DefineAttribute("alignment", power_of_two(i64));
  table.DefineAttribute("alignment32", power_of_two(i32));
  table.DefineAttribute("locality", IntegerKind(i32, 0, 3));
  table.DefineAttribute("atomic_kind", EnumKind(i64, AtomicKinds()));
  table.DefineType("number", "a signless integer or float", IsNumber);
  table.DefineType(
      "number_memref", "a ranked memref of signless integers or floats",
      [](Type type) { return type.Is<MemRefType>() && IsNumber(type.ElementTypeOrSelf()); });
  table.DefineType("flat", "a 1-D memref", IsOneDimensionalMemRef);
  table.DefineType("dimensioned", "a memref that is not 0-D",
                   [](Type type) { return IsMemRef(type) && !IsZeroDimensional(type); });
}

void DefineAllocation(OpTable& table) {
  for (const char* name : {"alloc", "alloca"}) {
    table
        .Op(name, "dynamicSizes,symbolOperands:index* alignment:alignment? -> memref:ranked_memref",
            kReadsOrAllocates | kOperandSegments,
            "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)")
        .NameResult(name)
        .Verify(VerifyAlloc);
  }
  table
      .Op("realloc", "source:flat dynamicResultSize:index? alignment:alignment? -> :flat",
          kNeverWrites,
          "$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type(results)")
      .Verify(VerifyRealloc);
  table.Op("dealloc", "memref:memref", kNeverWrites, "$memref attr-dict `:` type($memref)");
  table
      .Op("alloca_scope", "-> results:any* bodyRegion:block",
          kRecursiveEffects | kNoRegionArguments)
      .ImplicitTerminator("memref.alloca_scope.return")
      .Syntax(ParseAllocaScope, PrintAllocaScope);
  table
      .Op("alloca_scope.return", "results:any*", kPure | kTerminator,
          "attr-dict ($results^ `:` type($results))?")
      .Parents("memref.alloca_scope")
      .Verify(VerifyYieldToParent);
  table
      .Op("global",
          "sym_name:symbol_name sym_visibility:string? type:type_attr initial_value:attribute? "
          "constant:unit alignment:alignment?",
          kSymbol,
          "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` "
          "custom<GlobalValue>($type, $initial_value) attr-dict")
      .Verify(VerifyGlobal);
  table
      .Op("get_global", "name:flat_symbol_ref -> result:ranked_memref", kPure,
          "$name `:` type($result) attr-dict")
      .VerifySymbolUses(VerifyGetGlobal);
}

void DefineAccess(OpTable& table) {
  table
      .Op("load",
          "memref:ranked_memref indices:index* nontemporal:false? alignment:alignment? -> "
          "result:any",
          kReadsOrAllocates | kOnlyReads, "$memref `[` $indices `]` attr-dict `:` type($memref)")
      .Derive("memref", "result", ElementTypeOf)
      .Verify(VerifyAccess<0>);
  table
      .Op("store",
          "value:any memref:ranked_memref indices:index* nontemporal:false? alignment:alignment?",
          kNone, "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)")
      .Derive("memref", "value", ElementTypeOf)
      .Verify(VerifyAccess<1>);
  table.Op("copy", "source,target:memref", kSameOperandsElementType | kSameOperandsShape,
           "$source `,` $target attr-dict `:` type($source) `to` type($target)");
  table
      .Op("atomic_rmw",
          "kind:atomic_kind value:number memref:number_memref indices:index* -> result:number",
          kNone,
          "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` "
          "type($memref) `)` `->` type($result)")
      .SameTypes("value result")
      .Derive("memref", "value", ElementTypeOf)
      .Verify(VerifyAtomic);
  table
      .Op("generic_atomic_rmw",
          "memref:number_memref indices:index* -> result:number atomic_body:block",
          kInspectsNestedOps)
      .Derive("memref", "result", ElementTypeOf)
      .ImplicitTerminator("memref.atomic_yield")
      .Syntax(ParseGenericAtomic, PrintGenericAtomic)
      .Verify(VerifyGenericAtomic)
      .VerifyRegions(VerifyAtomicBody);
  table.Op("atomic_yield", "result:any", kPure | kTerminator, "$result attr-dict `:` type($result)")
      .Parents("memref.generic_atomic_rmw")
      .Verify(VerifyYieldToParent);
  table
      .Op("prefetch",
          "memref:ranked_memref indices:index* isWrite:bool localityHint:locality isDataCache:bool")
      .Syntax(ParsePrefetch, PrintPrefetch)
      .Verify(VerifyAccess<0>);
  table.Op("dma_start", "operands:any*")
      .Syntax(ParseDmaStart, PrintDmaStart)
      .Verify(VerifyDmaStart);
  table
      .Op("dma_wait", "tagMemRef:ranked_memref tagIndices:index* numElements:index", kNone,
          "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)")
      .Verify(VerifyAccess<0>);
}

}  // namespace

EnumDefinition AtomicKinds() {
  return Cases(
      "addf addi andi assign maximumf maxnumf maxs maxu minimumf minnumf mins minu mulf muli "
      "ori xori");
}

bool ParsePrefetchHints(OpParser& parser, ParsedOp& op) {
  const auto parse_choice = [&](std::string_view name, std::string_view no, std::string_view yes) {
    const bool value = parser.ConsumeKeyword(yes);
    AddAttribute(op, name, IntegerAttr::GetBool(parser.context(), value));
    return value || parser.ConsumeKeyword(no) ||
           parser.Expected(StrCat("'", no, "' or '", yes, "'"));
  };
  Attribute locality;
  if (!parser.Expect(',') || !parse_choice("isWrite", "read", "write") || !parser.Expect(',') ||
      !parser.ExpectKeyword("locality") || !parser.Expect('<') ||
      !parser.ParseAttribute(locality, IntegerType::Get(parser.context(), 32))) {
    return false;
  }
  AddAttribute(op, "localityHint", locality);
  return parser.Expect('>') && parser.Expect(',') && parse_choice("isDataCache", "instr", "data") &&
         parser.ParseOptionalAttributeDict(op.attributes);
}

void PrintPrefetchHints(const Operation& op, OpPrinter& printer) {
  const auto get = [&](std::string_view name) {
    return op.GetAttribute(name).As<IntegerAttr>().ToInt64();
  };
  printer << (get("isWrite") ? ", write" : ", read") << ", locality<" << get("localityHint")
          << (get("isDataCache") ? ">, data" : ">, instr");
  printer.PrintOptionalAttributeDict(op.discardable_attributes().entries());
}

void DefineMemRef(Dialect& dialect) {
  dialect.AddDirective("GlobalValue", {"aa", ParseGlobalValue, PrintGlobalValue});
  OpTable table(dialect);
  DefineWords(table);
  DefineAllocation(table);
  DefineAccess(table);
  DefineMemRefViews(table);
  DefineMemRefFolds(table);
  table
      .Op("dim", "source:dimensioned index:index -> result:index", kPure,
          "attr-dict $source `,` $index `:` type($source)")
      .NameResult("dim");
  table.Op("rank", "memref:memref -> :index", kPure, "$memref attr-dict `:` type($memref)");
  table
      .Op("assume_alignment", "memref:ranked_memref alignment:alignment32 -> result:ranked_memref",
          kPure | kSameOperandsAndResultType, "$memref `,` $alignment attr-dict `:` type($memref)")
      .NameResult("assume_align");
  table
      .Op("distinct_objects", "operands:ranked_memref* -> results:ranked_memref*", kPure,
          "$operands attr-dict `:` type($operands)")
      .Infer(InferSameAsOperands)
      .Verify(VerifyInferredResults);
}

}  // namespace graft::internal
