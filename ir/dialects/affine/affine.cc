// The hand-written syntax of the `affine` dialect.

#include "ir/dialects/affine/affine.h"

#include <array>

#include "ir/analysis/affine_values.h"
#include "ir/dialects/built_in.h"
#include "ir/dialects/common/functions.h"
#include "ir/dialects/common/loops.h"
#include "ir/dialects/common/op_table.h"
#include "ir/dialects/memref/memref.h"
#include "ir/elements.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal {
namespace {

template <typename Shape>
std::string VerifyInputs(Shape shape, size_t count) {
  if (shape && NumInputs(shape) == count) return {};
  return StrCat("has ", Count(count, "operand"), " for ", Attribute(shape));
}

template <typename Shape>
std::string VerifyApplication(const Operation& op, Shape shape, ValueRange operands) {
  const std::string problem = VerifyInputs(shape, operands.size());
  return problem.empty() ? VerifyAffineOperands(op, operands, shape.num_dimensions()) : problem;
}

// `#map(%d0, %d1)[%s0]`.
template <typename Shape>
bool ParseApplication(OpParser& parser, ParsedOp& op, std::string_view name) {
  const char* start = parser.position();
  Attribute attribute;
  llvm::SmallVector<UnresolvedOperand, 4> operands;
  if (!parser.ParseAttribute(attribute) || !parser.ParseOperandList('(', ')', operands))
    return false;
  const size_t num_dimensions = operands.size();
  if (parser.At('[') && !parser.ParseOperandList('[', ']', operands)) return false;
  const auto shape = attribute.As<Shape>();
  if (!shape || shape.num_dimensions() != num_dimensions || NumInputs(shape) != operands.size()) {
    return parser.Error(start, StrCat("these dimensions and symbols do not fit ", attribute));
  }
  AddAttribute(op, name, shape);
  return ResolveIndices(parser, op, operands);
}

template <typename Shape>
void PrintApplication(OpPrinter& printer, Shape shape, ValueRange operands) {
  printer << Attribute(shape) << '(' << operands.Slice(0, shape.num_dimensions()) << ')';
  if (shape.num_symbols() == 0) return;
  printer << '[' << operands.Slice(shape.num_dimensions(), shape.num_symbols()) << ']';
}

bool ParseApply(OpParser& parser, ParsedOp& op) {
  op.result_types.push_back(IndexType::Get(parser.context()));
  return ParseApplication<AffineMapAttr>(parser, op, "map") &&
         parser.ParseOptionalAttributeDict(op.attributes);
}

void PrintApply(const Operation& op, OpPrinter& printer) {
  PrintApplication(printer << ' ', MapOf(op), op.operands());
  PrintAttributes(printer, op, {"map"});
}

// `%buffer[%i + 1]`, whose operands are left in `op.unresolved` and the indices' types in
// `op.types`.
bool ParseAccess(OpParser& parser, ParsedOp& op, std::string_view name = "map") {
  AffineMapAttr map;
  llvm::SmallVector<UnresolvedOperand, 4> inputs;
  if (!parser.ParseOperand(op.unresolved.emplace_back()) ||
      !parser.ParseAffineMapOfOperands('[', ']', map, inputs)) {
    return false;
  }
  AddAttribute(op, name, map);
  llvm::append_range(op.unresolved, inputs);
  op.types.resize(op.unresolved.size(), IndexType::Get(parser.context()));
  return true;
}

void PrintAccess(OpPrinter& printer, AffineMapAttr map, ValueRange operands, uint32_t buffer) {
  printer << ' ' << operands[buffer] << '[';
  printer.PrintAffineMapOfOperands(map, operands.Slice(buffer + 1, NumInputs(map)));
  printer << ']';
}

template <bool IsStore, bool IsVector>
bool ParseTransfer(OpParser& parser, ParsedOp& op) {
  if (IsStore && !(parser.ParseOperand(op.unresolved.emplace_back()) && parser.Expect(',')))
    return false;
  if (!ParseAccess(parser, op) || !parser.ParseOptionalAttributeDict(op.attributes) ||
      !parser.ParseColonType(op.types[IsStore])) {
    return false;
  }
  Type& value = IsStore ? op.types[0] : op.result_types.emplace_back();
  value = op.types[IsStore].ElementTypeOrSelf();
  return (!IsVector || (parser.Expect(',') && parser.ParseType(value))) &&
         parser.Resolve(op.unresolved, op.types, op.operands);
}

template <bool IsStore>
Value Transferred(const Operation& op) {
  return IsStore ? op.operand(0) : op.result(0);
}

template <bool IsStore, bool IsVector>
void PrintTransfer(const Operation& op, OpPrinter& printer) {
  if (IsStore) printer << ' ' << op.operand(0) << ',';
  PrintAccess(printer, MapOf(op), op.operands(), IsStore);
  PrintAttributes(printer, op, {"map"});
  printer << " : " << op.operand(IsStore).type();
  if (IsVector) printer << ", " << Transferred<IsStore>(op).type();
}

template <bool IsStore>
std::string VerifyAccess(const Operation& op) {
  const auto buffer = op.operand(IsStore).type().As<MemRefType>();
  if (!buffer || !MapOf(op) || MapOf(op).results().size() != buffer.rank()) {
    return StrCat("needs an index for each dimension of ", op.operand(IsStore).type());
  }
  return VerifyApplication(op, MapOf(op),
                           op.operands().Slice(1 + IsStore, op.num_operands() - 1 - IsStore));
}

template <bool IsStore, bool IsVector>
std::string VerifyTransfer(const Operation& op) {
  if (op.num_results() != !IsStore) return "has the wrong number of results";
  const Type element = op.operand(IsStore).type().ElementTypeOrSelf();
  const Type value = Transferred<IsStore>(op).type();
  if ((IsVector ? value.ElementTypeOrSelf() : value) == element) return VerifyAccess<IsStore>(op);
  return StrCat("cannot move ", value, " to or from ", op.operand(IsStore).type());
}

template <bool IsStore, bool IsVector>
void AmendTransfer(OpTable& table, std::string_view name) {
  table.Amend(name, IsStore ? "11*" : "1*")
      .Syntax(ParseTransfer<IsStore, IsVector>, PrintTransfer<IsStore, IsVector>)
      .Verify(VerifyTransfer<IsStore, IsVector>)
      .AddTraits(Trait::kInspectsOperands);
}

bool ParsePrefetch(OpParser& parser, ParsedOp& op) {
  return ParseAccess(parser, op) && ParsePrefetchHints(parser, op) &&
         parser.ParseColonType(op.types[0]) && parser.Resolve(op.unresolved, op.types, op.operands);
}

void PrintPrefetch(const Operation& op, OpPrinter& printer) {
  PrintAccess(printer, MapOf(op), op.operands(), 0);
  PrintPrefetchHints(op, printer);
  printer << " : " << op.operand(0).type();
}

// The attributes that hold the maps of a `dma_start` or a `dma_wait`, one for each buffer.
llvm::ArrayRef<std::string_view> DmaMaps(OperationName name) {
  static constexpr std::array<std::string_view, 3> kMaps = {"src_map", "dst_map", "tag_map"};
  return llvm::ArrayRef(kMaps).take_back(name.str().ends_with("wait") ? 1 : 3);
}

// An access to each buffer, then indices, then the buffers' types.
bool ParseDma(OpParser& parser, ParsedOp& op) {
  llvm::SmallVector<size_t, 3> buffers;
  for (const std::string_view name : DmaMaps(op.name)) {
    buffers.push_back(op.unresolved.size());
    if (!ParseAccess(parser, op, name) || !parser.Expect(',')) return false;
  }
  if (!parser.ParseOperandList(op.unresolved) || !parser.Expect(':')) return false;
  op.types.resize(op.unresolved.size(), IndexType::Get(parser.context()));
  for (const size_t buffer : buffers) {
    if ((buffer > 0 && !parser.Expect(',')) || !parser.ParseType(op.types[buffer])) return false;
  }
  return parser.Resolve(op.unresolved, op.types, op.operands);
}

void PrintDma(const Operation& op, OpPrinter& printer) {
  llvm::SmallVector<Type, 3> buffers;
  uint32_t next = 0;
  for (const std::string_view name : DmaMaps(op.name())) {
    buffers.push_back(op.operand(next).type());
    PrintAccess(printer, MapOf(op, name), op.operands(), next);
    printer << ',';
    next += 1 + NumInputs(MapOf(op, name));
  }
  printer << ' ' << op.operands().Slice(next, op.num_operands() - next) << " : "
          << TypeRange(buffers);
}

// After the accesses comes the number of elements, and for a `dma_start` perhaps two for a stride.
std::string VerifyDma(const Operation& op) {
  size_t next = 0;
  size_t num_indices = op.num_operands();
  for (const std::string_view name : DmaMaps(op.name())) {
    const AffineMapAttr map = MapOf(op, name);
    if (!map || next >= op.num_operands() || !op.operand(next).type().Is<MemRefType>()) {
      return StrCat("needs the map '", name, "' and a memref for it");
    }
    next += 1 + NumInputs(map);
    --num_indices;
  }
  const bool is_strided = DmaMaps(op.name()).size() > 1 && op.num_operands() == next + 3;
  if (op.num_operands() != next + 1 && !is_strided) return "has the wrong number of operands";
  const size_t count = llvm::count(op.operands().types(), IndexType::Get(op.context()));
  return count == num_indices ? "" : "needs indices as its operands, but for its memrefs";
}

// A constant, a symbol, or a map with its operands that follows `keyword` if it has several
// results.
bool ParseBound(OpParser& parser, ParsedOp& op, std::string_view keyword, std::string_view name) {
  Context& context = parser.context();
  parser.ConsumeKeyword(keyword);
  if (parser.AtOperand()) {
    UnresolvedOperand symbol;
    AddAttribute(op, name, AffineMapAttr::Get(context, 0, 1, AffineExpr::GetSymbol(context, 0)));
    return parser.ParseOperand(symbol) && ResolveIndices(parser, op, symbol);
  }
  if (!parser.AtInteger()) return ParseApplication<AffineMapAttr>(parser, op, name);
  int64_t value = 0;
  if (!parser.ParseInteger(value)) return false;
  AddAttribute(op, name,
               AffineMapAttr::Get(context, 0, 0, AffineExpr::GetConstant(context, value)));
  return true;
}

void PrintBound(OpPrinter& printer, std::string_view keyword, AffineMapAttr map,
                ValueRange operands) {
  if (map.results().size() != 1) {
    printer << keyword << ' ';
  } else if (operands.empty() && map.results()[0].op() == AffineExpr::Op::kConstant) {
    printer << map.results()[0].value();
    return;
  } else if (operands.size() == 1 && map.results()[0].op() == AffineExpr::Op::kSymbol) {
    printer << operands;
    return;
  }
  PrintApplication(printer, map, operands);
}

bool ParseFor(OpParser& parser, ParsedOp& op) {
  const Type index = IndexType::Get(parser.context());
  if (!parser.ParseArgument(op.arguments.emplace_back()) || !parser.Expect('=') ||
      !ParseBound(parser, op, "max", "lowerBoundMap")) {
    return false;
  }
  op.arguments[0].type = index;
  const size_t num_lower = op.operands.size();
  int64_t step = 1;
  if (!parser.ExpectKeyword("to") || !ParseBound(parser, op, "min", "upperBoundMap") ||
      (parser.ConsumeKeyword("step") && !parser.ParseInteger(step))) {
    return false;
  }
  const size_t num_upper = op.operands.size() - num_lower;
  AddAttribute(op, "step", IntegerAttr::Get(index, step));
  if (!ParseCarriedValues(parser, op, "iter_args")) return false;
  AddOperandSegments(op, {num_lower, num_upper, op.result_types.size()});
  return ParseBody(parser, op) && parser.ParseOptionalAttributeDict(op.attributes);
}

void PrintFor(const Operation& op, OpPrinter& printer) {
  const Block& body = *op.region(0).front();
  (printer << ' ').PrintArgument(body.argument(0), {}, /*with_type=*/false);
  PrintBound(printer << " = ", "max", MapOf(op, "lowerBoundMap"), OperandGroup(op, 0));
  PrintBound(printer << " to ", "min", MapOf(op, "upperBoundMap"), OperandGroup(op, 1));
  const int64_t step = op.GetAttribute("step").As<IntegerAttr>().ToInt64();
  if (step != 1) printer << " step " << step;
  PrintAssignments(printer, " iter_args", body, OperandGroup(op, 2));
  if (op.num_results() > 0) printer << " -> (" << op.results().types() << ')';
  PrintBody(printer << ' ', op.region(0));
  PrintAttributes(printer, op, {"lowerBoundMap", "upperBoundMap", "step"});
}

std::string VerifyFor(const Operation& op) {
  const auto step = op.GetAttribute("step").As<IntegerAttr>();
  if (!HasOneBody(op) || !step || step.ToInt64() < 0)
    return "needs a body, and a step that is not negative";
  std::string problem = VerifyApplication(op, MapOf(op, "lowerBoundMap"), OperandGroup(op, 0));
  if (problem.empty())
    problem = VerifyApplication(op, MapOf(op, "upperBoundMap"), OperandGroup(op, 1));
  if (problem.empty() && (MapOf(op, "lowerBoundMap").results().empty() ||
                          MapOf(op, "upperBoundMap").results().empty())) {
    return "needs a lower and an upper bound";
  }
  if (problem.empty()) problem = VerifyCarried(op, OperandGroup(op, 2));
  return problem.empty() ? VerifyLoopBody(op, 1, IndexType::Get(op.context()), OperandGroup(op, 2))
                         : problem;
}

bool ParseIf(OpParser& parser, ParsedOp& op) {
  return ParseApplication<IntegerSetAttr>(parser, op, "condition") && ParseBranches(parser, op);
}

void PrintIf(const Operation& op, OpPrinter& printer) {
  PrintApplication(printer << ' ', op.GetAttribute("condition").As<IntegerSetAttr>(),
                   op.operands());
  PrintOptionalArrowTypes(printer, op.results().types());
  PrintBody(printer << ' ', op.region(0));
  if (!op.region(1).empty()) PrintBody(printer << " else ", op.region(1));
  PrintAttributes(printer, op, {"condition"});
}

std::string VerifyIf(const Operation& op) {
  if (op.regions().size() != 2) return "needs two regions";
  if (op.num_results() > 0 && op.region(1).empty()) return "has results, so it needs an 'else'";
  if (!llvm::all_of(op.operands().types(), std::mem_fn(&Type::Is<IndexType>))) {
    return "needs indices as its operands";
  }
  return VerifyApplication(op, op.GetAttribute("condition").As<IntegerSetAttr>(), op.operands());
}

// The basis has a size for each of the indices that the op splits or joins, but perhaps the first.
template <bool IsSplit>
std::string VerifyBasis(const Operation& op) {
  const auto basis = op.GetAttribute("static_basis").As<DenseArrayAttr>().values<int64_t>();
  const size_t count = IsSplit ? op.num_results() : OperandGroup(op, 0).size();
  if (count != basis.size() && count != basis.size() + 1) {
    return StrCat("has a basis of ", basis.size(), " for ", count, " indices");
  }
  if (IsSplit && llvm::any_of(basis, [](int64_t size) { return size <= 0 && size != kDynamic; })) {
    return "needs a basis of positive sizes";
  }
  const size_t num_dynamic = llvm::count(basis, kDynamic);
  return num_dynamic == OperandGroup(op, 1).size() ? "" : "needs an operand for each dynamic size";
}

std::string VerifyApply(const Operation& op) {
  const size_t count = MapOf(op) ? MapOf(op).results().size() : 0;
  if (op.name().str() == "affine.apply" && count != 1) return "needs a map with one result";
  return count == 0 ? "needs a map with results" : VerifyInputs(MapOf(op), op.num_operands());
}

// It may be given any index, but not the variable of a loop as a symbol.
std::string VerifyAppliedSymbols(const Operation& op) {
  for (uint32_t i = MapOf(op).num_dimensions(); i < op.num_operands(); ++i) {
    if (IsAffineSymbol(op.operand(i), op) || !IsAffineDimension(op.operand(i), op)) continue;
    return StrCat("has a dimension as its symbol #", i - MapOf(op).num_dimensions());
  }
  return {};
}

}  // namespace

std::string VerifyAffineOperands(const Operation& op, ValueRange operands, size_t num_dimensions) {
  for (uint32_t i = 0; i < operands.size(); ++i) {
    if (i >= num_dimensions && !IsAffineSymbol(operands[i], op)) {
      return StrCat("needs a value that is fixed in its scope as symbol #", i - num_dimensions);
    }
    if (i < num_dimensions && !IsAffineDimension(operands[i], op)) {
      return StrCat("needs a symbol, or an affine function of loop variables, as dimension #", i);
    }
  }
  return {};
}

void DefineAffine(Dialect& dialect) {
  OpTable table(dialect);
  table.Amend("apply max min").Syntax(ParseApply, PrintApply).Verify(VerifyApply);
  table.Amend("delinearize_index", "1*").Verify(VerifyBasis<true>);
  table.Amend("linearize_index", "**").Verify(VerifyBasis<false>);
  AmendTransfer<false, false>(table, "load");
  AmendTransfer<true, false>(table, "store");
  AmendTransfer<false, true>(table, "vector_load");
  AmendTransfer<true, true>(table, "vector_store");
  table.Amend("prefetch", "1*").Syntax(ParsePrefetch, PrintPrefetch).Verify(VerifyAccess<false>);
  table.Amend("for", "***").Syntax(ParseFor, PrintFor).Verify(VerifyFor);
  table.Amend("if").Syntax(ParseIf, PrintIf).Verify(VerifyIf);
  DefineAffineParallel(table);
  table.Amend("apply").Verify(VerifyAppliedSymbols);
  table.Amend("apply for if parallel prefetch").AddTraits(Trait::kInspectsOperands);
  table.Amend("for").AddTraits(Trait::kCarriesValues);
  table.Amend("yield").Verify(VerifyYieldToParent);

  // These two are missing from the ODS file.
  table.Op("dma_start dma_wait", "operands:any*")
      .Syntax(ParseDma, PrintDma)
      .Verify(VerifyDma)
      .CanPrint([](const Operation& op) {
        return op.discardable_attributes().entries().size() == DmaMaps(op.name()).size();
      });
}

}  // namespace graft::internal
