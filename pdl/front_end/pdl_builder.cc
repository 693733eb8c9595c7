#include "pdl/front_end/pdl_builder.h"

#include "ir/elements.h"
#include "ir/mutate.h"
#include "ir/op_definition.h"
#include "pdl/dialect/handles.h"
#include "pdl/dialect/op_views.h"
#include "pdl/rule/marks.h"

namespace graft::internal {
namespace {

Type TypeFor(Context& context, EntityKind kind) { return HandleType(context, kind); }

}  // namespace

PdlBuilder::InMatch::InMatch(PdlBuilder& out)
    : builder_(out.builder_), resume_(builder_.insertion_point()) {
  builder_.set_insertion_point({out.match_, out.rewrite_});
}

PdlBuilder::Closure::Closure(PdlBuilder& out)
    : out_(out),
      outer_(std::exchange(out.closure_, this)),
      resume_(out.builder_.insertion_point()),
      match_(out.match_),
      rewrite_(out.rewrite_) {}

PdlBuilder::Closure::~Closure() {
  out_.closure_ = outer_;
  out_.builder_.set_insertion_point(resume_);
  out_.match_ = match_;
  out_.rewrite_ = rewrite_;
}

llvm::SmallVector<Value, 2> PdlBuilder::Closure::BeginClause(
    std::string_view function, llvm::ArrayRef<EntityKind> parameters) {
  Builder& builder = out_.builder_;
  llvm::SmallVector<Type, 4> types;
  for (const EntityKind kind : parameters) types.push_back(TypeFor(out_.context(), kind));
  for (const Value capture : captures_) types.push_back(capture.type());
  builder.set_insertion_point(InsertionPoint::AtEnd(out_.module_->region(0).front()));
  const Operation* clause = builder.Create(
      "pdl.function",
      {.attributes = {builder.Named("name", StringAttr::Get(out_.context(), function))}});
  out_.match_ = clauses_.emplace_back(builder.CreateBlock(clause->region(0), types));
  out_.rewrite_ = nullptr;
  builder.set_insertion_point(InsertionPoint::AtEnd(out_.match_));
  const ValueRange arguments = out_.match_->arguments();
  return {arguments.begin(), arguments.begin() + std::ssize(parameters)};
}

void PdlBuilder::Closure::Return(ValueRange results) {
  out_.Emit("pdl.return", {.operands = results});
}

Value PdlBuilder::Closure::Capture(Value outer) {
  const size_t index = llvm::find(captures_, outer) - captures_.begin();
  if (index == captures_.size()) {
    captures_.push_back(outer);
    for (Block* clause : clauses_) Mutate::AddArgument(clause, outer.type(), out_.location());
  }
  const ValueRange arguments = clauses_.back()->arguments();
  return arguments[arguments.size() - captures_.size() + index];
}

void PdlBuilder::Closure::EnsureCapture() {
  if (!captures_.empty()) return;
  out_.builder_.set_insertion_point(resume_);
  Capture(out_.Integer(0));
}

PdlBuilder::PdlBuilder(Context& context, Location location)
    : module_(CreateModule(context, location)), builder_(context, {}) {}

void PdlBuilder::EraseAfter(const Operation* keep) {
  while (last() != keep) {
    Operation* op = module_->region(0).front()->back();
    Mutate::Remove(op);
    Mutate::Destroy(op);
  }
}

Attribute PdlBuilder::I64(int64_t value) const { return Integer(64, value); }

Attribute PdlBuilder::Integer(uint32_t width, int64_t value) const {
  return IntegerAttr::Get(IntegerType::Get(context(), width), value);
}

NamedAttribute PdlBuilder::Segments(llvm::ArrayRef<size_t> sizes) const {
  const llvm::SmallVector<int32_t, 3> narrow(sizes);
  return builder_.Named("operandSegmentSizes", DenseArrayAttr::GetI32(context(), narrow));
}

Attribute PdlBuilder::ConstantOf(Value handle) {
  const Operation* op = handle.defining_op();
  if (!op) return {};
  const std::string_view name = op->name().str();
  return name == "pdl.attribute" || name == "pdl.type" ? InherentAttribute(*op, 0) : Attribute();
}

Operation* PdlBuilder::Emit(std::string_view name, OperationState state) {
  if (!closure_) return builder_.Create(name, state);
  llvm::SmallVector<Value, 8> operands(state.operands.begin(), state.operands.end());
  for (Value& operand : operands) {
    if (IsInMatch(operand) || (rewrite_ && operand.block()->parent_op() == rewrite_)) continue;
    const Attribute constant = ConstantOf(operand);
    const bool is_type = KindOf(operand) == EntityKind::kType;
    operand = !constant ? closure_->Capture(operand)
              : is_type ? Constant(constant.As<TypeAttr>().value())
                        : Constant(constant);
  }
  state.operands = operands;
  return builder_.Create(name, state);
}

Value PdlBuilder::Create(std::string_view name, EntityKind kind, ValueRange operands,
                         llvm::ArrayRef<NamedAttribute> attributes) {
  return Emit(name, {.operands = operands,
                     .result_types = {TypeFor(context(), kind)},
                     .attributes = attributes})
      ->result(0);
}

Operation* PdlBuilder::BeginPattern(std::string_view name, uint16_t benefit) {
  llvm::SmallVector<NamedAttribute, 2> attributes = {
      builder_.Named("benefit", Integer(16, benefit))};
  if (!name.empty()) {
    attributes.push_back(builder_.Named("sym_name", StringAttr::Get(context(), name)));
  }
  builder_.set_insertion_point(InsertionPoint::AtEnd(module_->region(0).front()));
  Operation* pattern = builder_.Create("pdl.pattern", {.attributes = attributes});
  match_ = builder_.CreateBlock(pattern->region(0));
  rewrite_ = nullptr;
  builder_.set_insertion_point(InsertionPoint::AtEnd(match_));
  return pattern;
}

void PdlBuilder::BeginRewrite(Value root) {
  rewrite_ = builder_.Create("pdl.rewrite", {.operands = llvm::ArrayRef(&root, root ? 1 : 0),
                                             .attributes = {Segments({root ? 1U : 0U, 0})}});
  builder_.set_insertion_point(InsertionPoint::AtEnd(builder_.CreateBlock(rewrite_->region(0))));
}

Value PdlBuilder::Wildcard(EntityKind kind, Value type) {
  constexpr std::string_view kNames[] = {"", "pdl.operand",  "pdl.type", "pdl.attribute",
                                         "", "pdl.operands", "pdl.types"};
  return Create(kNames[static_cast<int>(kind)], kind, llvm::ArrayRef(&type, type ? 1 : 0));
}

Value PdlBuilder::AnyOp(std::string_view name) {
  return Op({.name = name,
             .operands = {Wildcard(EntityKind::kValueRange)},
             .types = {Wildcard(EntityKind::kTypeRange)}});
}

Value PdlBuilder::Constant(Attribute value) {
  return Create("pdl.attribute", EntityKind::kAttribute, {}, builder_.Named("value", value));
}

Value PdlBuilder::Constant(Type type) {
  return Create("pdl.type", EntityKind::kType, {},
                builder_.Named("constantType", TypeAttr::Get(type)));
}

Value PdlBuilder::Op(const OpParts& parts) {
  llvm::SmallVector<Value, 8> handles;
  llvm::append_range(handles, parts.operands);
  llvm::append_range(handles, parts.attributes);
  llvm::append_range(handles, parts.types);
  llvm::SmallVector<NamedAttribute, 4> attributes = {
      Segments({parts.operands.size(), parts.attributes.size(), parts.types.size()}),
      builder_.Named("attributeValueNames", ArrayAttr::Get(context(), parts.attribute_names))};
  if (!parts.name.empty()) {
    attributes.push_back(builder_.Named("opName", StringAttr::Get(context(), parts.name)));
  }
  if (!parts.swaps.empty()) {
    attributes.push_back(
        builder_.Named(kCommutativeMark, DenseArrayAttr::GetI32(context(), parts.swaps)));
  }
  return Create("pdl.operation", EntityKind::kOperation, handles, attributes);
}

Value PdlBuilder::Result(Value op, uint32_t index) {
  return Create("pdl.result", EntityKind::kValue, {op},
                builder_.Named("index", Integer(32, index)));
}

Value PdlBuilder::AllResults(Value op) {
  return Create("pdl.results", EntityKind::kValueRange, {op});
}

Value PdlBuilder::ResultGroup(Value op, uint32_t index, EntityKind kind) {
  return Create("pdl.results", kind, {op}, builder_.Named("index", Integer(32, index)));
}

Value PdlBuilder::Range(EntityKind kind, ValueRange elements) {
  return in_rewrite() ? Create("pdl.range", kind, elements) : Compute("range.of", elements, kind);
}

ValueRange PdlBuilder::Call(std::string_view native, ValueRange arguments,
                            llvm::ArrayRef<EntityKind> results, bool is_negated, bool may_find) {
  llvm::SmallVector<Type, 2> types;
  for (const EntityKind kind : results) types.push_back(TypeFor(context(), kind));
  llvm::SmallVector<NamedAttribute, 2> attributes = {
      builder_.Named("name", StringAttr::Get(context(), native))};
  if (is_negated) attributes.push_back(builder_.Named("isNegated", Integer(1, 1)));
  if (!in_rewrite() && llvm::is_contained(results, EntityKind::kOperation) && may_find) {
    attributes.push_back(builder_.Named(kFindsMark, UnitAttr::Get(context())));
  }
  return Emit(in_rewrite() ? "pdl.apply_native_rewrite" : "pdl.apply_native_constraint",
              {.operands = arguments, .result_types = types, .attributes = attributes})
      ->results();
}

void PdlBuilder::Replace(Value op, ValueRange replacements) {
  const size_t num_ops =
      replacements.size() == 1 && KindOf(replacements.front()) == EntityKind::kOperation;
  llvm::SmallVector<Value, 4> operands = {op};
  llvm::append_range(operands, replacements);
  Emit("pdl.replace", {.operands = operands,
                       .attributes = {Segments({1, num_ops, replacements.size() - num_ops})}});
}

void PdlBuilder::Erase(Value op) { Emit("pdl.erase", {.operands = {op}}); }

void PdlBuilder::Match(Value subject, Value pattern) {
  Emit("pdl.match", {.operands = {subject, pattern}});
}

void PdlBuilder::Mark(Operation* op, std::string_view mark, Attribute value) {
  Mutate::SetDiscardableAttributes(
      op, op->discardable_attributes().With(StringAttr::Get(context(), mark),
                                            value ? value : UnitAttr::Get(context())));
}

}  // namespace graft::internal
