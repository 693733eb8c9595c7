// The hand-written syntax of the `vector` dialect.

#include "ir/dialects/vector/vector.h"

#include "ir/affine.h"
#include "ir/context.h"
#include "ir/definition/shapes.h"
#include "ir/dialects/built_in.h"
#include "ir/dialects/common/iterators.h"
#include "ir/dialects/common/loops.h"
#include "ir/dialects/common/op_table.h"
#include "ir/dialects/common/permutations.h"
#include "ir/dialects/common/slices.h"
#include "ir/mutate.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal {
namespace {

// The map of a transfer that gives none: to the innermost dimensions. Null if there are too few.
AffineMapAttr DefaultPermutation(Type container_type, Type vector_type) {
  const auto container = container_type.As<ShapedType>();
  const auto vector = vector_type.As<VectorType>();
  if (!container || !vector) return {};
  Context& context = vector.context();
  if (container.rank() == 0 && vector.shape().equals({1})) {
    return AffineMapAttr::Get(context, 0, 0, AffineExpr::GetConstant(context, 0));
  }
  const auto element = container.element_type().As<VectorType>();
  const size_t rank = vector.rank() - (element ? element.rank() : 0);
  if (rank > container.rank()) return {};
  llvm::SmallVector<AffineExpr, 4> results;
  for (size_t i = container.rank() - rank; i < container.rank(); ++i) {
    results.push_back(AffineExpr::GetDimension(context, i));
  }
  return AffineMapAttr::Get(context, container.rank(), 0, results);
}

Attribute NoneInBounds(AffineMapAttr map) {
  const llvm::SmallVector<Attribute, 4> flags(map.results().size(),
                                              IntegerAttr::GetBool(map.context(), false));
  return ArrayAttr::Get(map.context(), flags);
}

// `%base[%i], %padding, %mask : container, vector` for a read, and
// `%vector, %base[%i], %mask : vector, container` for a write. The mask is optional.
template <bool IsWrite>
bool ParseTransfer(OpParser& parser, ParsedOp& op) {
  const auto parse_operand = [&] { return parser.ParseOperand(op.unresolved.emplace_back()); };
  if ((IsWrite && !(parse_operand() && parser.Expect(','))) || !parse_operand() ||
      !parser.ParseOperandList('[', ']', op.unresolved)) {
    return false;
  }
  const size_t num_indices = op.unresolved.size() - 1 - IsWrite;
  if (!IsWrite && !(parser.Expect(',') && parse_operand())) return false;
  const bool has_mask = parser.Consume(',');
  Type container;
  Type vector;
  if ((has_mask && !parse_operand()) || !parser.ParseOptionalAttributeDict(op.attributes) ||
      !parser.ParseColonType(IsWrite ? vector : container) || !parser.Expect(',') ||
      !parser.ParseType(IsWrite ? container : vector)) {
    return false;
  }
  const Attribute written = FindAttribute(op, "permutation_map");
  const AffineMapAttr map =
      written ? written.As<AffineMapAttr>() : DefaultPermutation(container, vector);
  if (!map || !vector.Is<VectorType>()) {
    return parser.Error(op.position,
                        StrCat("'", op.name, "' cannot map ", container, " to ", vector));
  }
  AddAttribute(op, "permutation_map", map);
  if (!FindAttribute(op, "in_bounds")) AddAttribute(op, "in_bounds", NoneInBounds(map));

  if (IsWrite) op.types.push_back(vector);
  op.types.push_back(container);
  op.types.append(num_indices, IndexType::Get(parser.context()));
  if (!IsWrite) op.types.push_back(container.ElementTypeOrSelf());
  if (has_mask) op.types.push_back(TransferMaskType(vector.As<VectorType>(), map));
  if (!IsWrite || IsTensor(container)) op.result_types.push_back(IsWrite ? container : vector);
  AddOperandSegments(op, {1, IsWrite ? 1 : num_indices, IsWrite ? num_indices : 1, has_mask});
  return parser.Resolve(op.unresolved, op.types, op.operands);
}

template <bool IsWrite>
Type TransferredType(const Operation& op) {
  return (IsWrite ? op.operand(0) : op.result(0)).type();
}

template <bool IsWrite>
void PrintTransfer(const Operation& op, OpPrinter& printer) {
  const Type container = op.operand(IsWrite).type();
  const Type vector = TransferredType<IsWrite>(op);
  if (IsWrite) printer << ' ' << op.operand(0) << ',';
  printer << ' ' << op.operand(IsWrite) << '[' << OperandGroup(op, 1 + IsWrite) << ']';
  if (!IsWrite) printer << ", " << OperandGroup(op, 2);
  if (!OperandGroup(op, 3).empty()) printer << ", " << OperandGroup(op, 3);
  const auto map = op.GetAttribute("permutation_map").As<AffineMapAttr>();
  llvm::SmallVector<std::string_view, 2> elided;
  if (map == DefaultPermutation(container, vector) && map.results().size() <= map.num_dimensions())
    elided.push_back("permutation_map");
  if (op.GetAttribute("in_bounds") == NoneInBounds(map)) elided.push_back("in_bounds");
  PrintAttributes(printer, op, elided);
  printer << " : " << (IsWrite ? vector : container) << ", " << (IsWrite ? container : vector);
}

// Each dimension of the vector runs along its own one of the container or, in a read, is broadcast.
std::string VerifyPermutation(const Operation& op, ShapedType container, VectorType vector,
                              bool is_write) {
  const auto map = op.GetAttribute("permutation_map").As<AffineMapAttr>();
  const auto element = container.element_type().As<VectorType>();
  const size_t count = map.results().size();
  const auto flags = op.GetAttribute("in_bounds").As<ArrayAttr>();
  if (count + (element ? element.rank() : 0) != vector.rank() || !flags ||
      flags.elements().size() != count) {
    return StrCat("needs a map result and an 'in_bounds' for each dimension of ", Type(vector));
  }
  llvm::SmallVector<int64_t, 4> dimensions;
  for (const AffineExpr result : map.results()) {
    if (!is_write && result.op() == AffineExpr::Op::kConstant && result.value() == 0) continue;
    dimensions.push_back(result.op() == AffineExpr::Op::kDimension ? result.value() : -1);
  }
  return IsPartialPermutation(dimensions, container.rank())
             ? ""
             : "needs a permutation map whose results are distinct dimensions";
}

// The bits in the last dimension of a vector, or in a scalar. 0 if they depend on the target.
int64_t BitsInRow(Type type) {
  const Type element = type.ElementTypeOrSelf();
  const auto vector = type.As<VectorType>();
  const int64_t length = vector && vector.rank() > 0 ? vector.shape().back() : 1;
  return element.Is<IndexType>()
             ? 0
             : std::max<int64_t>(MultiplyExtents(length, element.BitWidth()), 0);
}

template <bool IsWrite>
std::string VerifyTransfer(const Operation& op) {
  const auto container = op.operand(IsWrite).type().As<ShapedType>();
  const auto map = op.GetAttribute("permutation_map").As<AffineMapAttr>();
  if (!container.Is<MemRefType>() && !container.Is<RankedTensorType>()) {
    return StrCat("needs a ranked memref or tensor, but has ", op.operand(IsWrite).type());
  }
  if (!map || map.num_dimensions() != container.rank()) {
    return StrCat("needs a permutation map from the dimensions of ", op.operand(IsWrite).type());
  }
  if (op.num_results() != (!IsWrite || IsTensor(container)))
    return "has the wrong number of results";
  const auto vector = TransferredType<IsWrite>(op).template As<VectorType>();
  const ValueRange mask = OperandGroup(op, 3);
  if (!vector || (!mask.empty() && mask[0].type() != TransferMaskType(vector, map))) {
    return StrCat("has a mask that does not fit ", TransferredType<IsWrite>(op));
  }
  if (IsWrite ? op.num_results() == 1 && op.result(0).type() != container
              : OperandGroup(op, 2)[0].type() != container.element_type()) {
    return StrCat("has a result or padding that does not fit ", container);
  }
  if (const int64_t unit = BitsInRow(container.element_type());
      unit > 0 && BitsInRow(vector) % unit != 0) {
    return StrCat("needs whole elements of ", Type(container), " in each row of ", Type(vector));
  }
  if (std::string problem = VerifyPermutation(op, container, vector, IsWrite); !problem.empty()) {
    return problem;
  }
  return VerifyIndices(op.operand(IsWrite), OperandGroup(op, 1 + IsWrite));
}

bool ParseContract(OpParser& parser, ParsedOp& op) {
  op.types.resize(3);
  if (!ParseIteratorDictionary(parser, op) || !parser.ParseOperandList(op.unresolved) ||
      !parser.ParseOptionalAttributeDict(op.attributes) || !parser.ParseColonType(op.types[0]) ||
      !parser.Expect(',') || !parser.ParseType(op.types[1]) || !parser.ExpectKeyword("into") ||
      !parser.ParseType(op.types[2])) {
    return false;
  }
  op.result_types.push_back(op.types[2]);
  return parser.Resolve(op.unresolved, op.types, op.operands);
}

void PrintContract(const Operation& op, OpPrinter& printer) {
  PrintIteratorDictionary(op, printer);
  printer << ' ' << op.operands();
  printer.PrintOptionalAttributeDict(op.discardable_attributes().entries());
  printer << " : " << op.operand(0).type() << ", " << op.operand(1).type() << " into "
          << op.operand(2).type();
}

// Null unless `left` is a 1-D vector, and `right` one too or a scalar.
Type OuterProductType(Type left, Type right) {
  VectorShape shape;
  for (const auto vector : {left.As<VectorType>(), right.As<VectorType>()}) {
    if (vector) shape.AddFrom(vector, 0);
  }
  const bool fits = left.Is<VectorType>() && shape.extents.size() == 1U + right.Is<VectorType>();
  return fits ? shape.Of(left.ElementTypeOrSelf()) : Type();
}

bool ParseOuterProduct(OpParser& parser, ParsedOp& op) {
  op.types.resize(2);
  if (!parser.ParseOperandList(op.unresolved) ||
      !parser.ParseOptionalAttributeDict(op.attributes) || !parser.ParseColonType(op.types[0]) ||
      !parser.Expect(',') || !parser.ParseType(op.types[1])) {
    return false;
  }
  const Type result = op.result_types.emplace_back(OuterProductType(op.types[0], op.types[1]));
  if (!result) return parser.Error(op.position, "an outer product takes vectors of one dimension");
  if (op.unresolved.size() > 2) op.types.push_back(result);
  return parser.Resolve(op.unresolved, op.types, op.operands);
}

void PrintOuterProduct(const Operation& op, OpPrinter& printer) {
  printer << ' ' << op.operands();
  const AttributeDefinition* kind = op.name().definition()->FindAttribute("kind");
  const bool is_implied =
      op.num_operands() == 2 && kind && op.GetAttribute("kind") == kind->default_value;
  PrintAttributes(printer, op, {is_implied ? "kind" : ""});
  printer << " : " << op.operand(0).type() << ", " << op.operand(1).type();
}

std::string VerifyOuterProduct(const Operation& op) {
  const Type type = OuterProductType(op.operand(0).type(), op.operand(1).type());
  if (op.results().types() == TypeRange{type} &&
      (op.num_operands() == 2 || op.operand(2).type() == type))
    return {};
  return StrCat("has types that do not fit the product of ", op.operand(0).type(), " and ",
                op.operand(1).type());
}

// The region may hold just the masked op, whose results it then yields.
bool ParseMask(OpParser& parser, ParsedOp& op) {
  Region& region = op.AddRegion();
  if (!parser.ParseOperandList(op.unresolved) || !parser.ParseRegion(region) ||
      !parser.ParseOptionalAttributeDict(op.attributes) ||
      !parser.ParseColonType(op.types.emplace_back()) ||
      !ParseOptionalArrowTypes(parser, op.result_types)) {
    return false;
  }
  Block* block = EnsureBlock(region);
  if (block->empty() || !block->back()->HasTrait(Trait::kTerminator)) {
    Mutate::Insert(
        Mutate::Create({.name = OperationName::Get(parser.context(), "vector.yield"),
                        .location = parser.LocationAt(op.position),
                        .operands = block->empty() ? ValueRange() : block->back()->results()}),
        block, nullptr);
  }
  if (op.unresolved.size() > 1 && !op.result_types.empty()) op.types.push_back(op.result_types[0]);
  return parser.Resolve(op.unresolved, op.types, op.operands);
}

// Whether the region is just a `yield`, or one op and the `yield` that ParseMask would add.
bool CanPrintMask(const Operation& op) {
  const Block& block = *op.region(0).front();
  if (block.empty() || !block.arguments().empty()) return false;
  const Operation* last = block.back();
  // A pass-through value is read as of the result's type.
  if (op.num_operands() > 1 && op.results().types() != OperandGroup(op, 1).types()) return false;
  return last == block.front() ||
         (last == block.front()->next() && last->operands() == block.front()->results() &&
          !last->discardable_attributes());
}

void PrintMask(const Operation& op, OpPrinter& printer) {
  printer << ' ' << op.operands() << " { ";
  printer.PrintWithoutResults(*op.region(0).front()->front());
  printer << " }";
  PrintAttributes(printer, op);
  printer << " : " << op.operand(0).type();
  PrintOptionalArrowTypes(printer, op.results().types());
}

}  // namespace

Type TransferMaskType(VectorType vector, AffineMapAttr map) {
  llvm::SmallVector<std::pair<int64_t, size_t>, 4> order;
  for (size_t i = 0; i < std::min(vector.rank(), map.results().size()); ++i) {
    const AffineExpr result = map.results()[i];
    if (result.op() == AffineExpr::Op::kDimension) order.emplace_back(result.value(), i);
  }
  llvm::sort(order);
  VectorShape mask;
  for (const auto& entry : order) mask.Add(vector, entry.second);
  const Type i1 = IntegerType::Get(vector.context(), 1);
  return order.empty() ? VectorType::Get({1}, i1) : mask.Of(i1);
}

void DefineVector(Dialect& dialect) {
  OpTable table(dialect);
  table.Amend("transfer_read", "1*1?")
      .Syntax(ParseTransfer<false>, PrintTransfer<false>)
      .Verify(VerifyTransfer<false>)
      .HasEffectsIf([](const Operation& /*op*/) { return false; });
  table.Amend("transfer_write", "11*?")
      .Syntax(ParseTransfer<true>, PrintTransfer<true>)
      .Verify(VerifyTransfer<true>)
      .HasEffectsIf([](const Operation& op) { return op.num_results() == 0; });
  table.Amend("contract", "111")
      .Syntax(ParseContract, PrintContract)
      .CanPrint([](const Operation& op) {
        return op.results().types() == TypeRange{op.operand(2).type()};
      });
  table.Amend("outerproduct", "11?")
      .Syntax(ParseOuterProduct, PrintOuterProduct)
      .Verify(VerifyOuterProduct);
  table.Amend("mask", "1?").Syntax(ParseMask, PrintMask).CanPrint(CanPrintMask);
  DefineVectorShapes(table);
  DefineVectorMasks(table);
  table.Amend("vscale").NameResult("vscale");
}

}  // namespace graft::internal
