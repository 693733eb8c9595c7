#include "pdl/rule/reader.h"

#include "ir/analysis/op_completion.h"
#include "ir/definition/op_view.h"
#include "ir/symbol_table.h"
#include "pdl/dialect/handles.h"
#include "pdl/rule/marks.h"

namespace graft::internal {

using TypeSource = Rule::Op::TypeSource;

const Rule& RuleReader::Read(const Operation* pattern) {
  const Operation* rewrite = pattern->region(0).front()->back();
  const bool is_clause = ReturnOf(pattern) != nullptr;
  const Attribute first = InherentAttribute(*pattern, 0);
  Rule& rule = *new (memory_) Rule{
      .name = is_clause ? AsIdentifier(first) : SymbolName(pattern),
      .location = pattern->location(),
      .benefit = static_cast<uint32_t>(is_clause ? 0 : first.As<IntegerAttr>().ToInt64()),
      .is_in_order = !!FindMark(pattern, kInOrderMark),
      .is_variant = !!FindMark(pattern, kVariantMark),
      .is_clause = is_clause,
      .rewrite_location = rewrite->location()};
  handles_.clear();
  statements_.clear();
  definitions_.clear();
  if (is_clause) rule.parameters = ReadParameters(pattern);

  in_match_ = true;
  for (const Operation* op = rewrite->block()->front(); op != rewrite; op = op->next()) {
    ReadStatement(op);
  }
  rule.match = Keep<const Rule::Statement*>(statements_);
  statements_.clear();

  in_match_ = false;
  if (rewrite->regions().empty()) {
    ReadStatement(rewrite);
  } else if (const Block* body = rewrite->region(0).front()) {
    for (const Operation* op : body->ops()) ReadStatement(op);
  } else {
    ReadCall(rewrite);
  }
  rule.rewrite = Keep<const Rule::Statement*>(statements_);
  rule.num_handles = definitions_.size();
  if (const ValueRange root = OperandGroup(*rewrite, 0); !is_clause && !root.empty()) {
    rule.named_root = handles_.at(root.front().storage());
  }

  llvm::SmallVector<const Rule::Op*, 2> roots;
  llvm::SmallVector<const Rule::Handle*, 16> exports;
  for (const Rule::Statement* statement : rule.match) {
    if (const auto* op = statement->As<Rule::Op>(); op && !op->feeds_match) roots.push_back(op);
    for (const Rule::Handle* handle : statement->results) {
      if (handle->user_in_rewrite) exports.push_back(handle);
    }
  }
  rule.roots = Keep<const Rule::Op*>(roots);
  rule.exports = Keep<const Rule::Handle*>(exports);
  return rule;
}

Rule::Handles RuleReader::ReadParameters(const Operation* clause) {
  const ValueRange arguments = clause->region(0).front()->arguments();
  const auto** list = memory_.Allocate<const Rule::Handle*>(arguments.size());
  for (const auto [id, argument] : llvm::enumerate(arguments)) {
    auto* variable = new (memory_) Rule::Variable{{.kind = Rule::Statement::kVariable,
                                                   .in_match = true,
                                                   .location = clause->location(),
                                                   .results = {list + id, 1}}};
    list[id] = handles_[argument.storage()] =
        new (memory_) Rule::Handle{static_cast<uint32_t>(id), KindOf(argument), variable};
    definitions_.push_back(variable);
    statements_.push_back(variable);
  }
  return {list, arguments.size()};
}

template <typename Kind>
Kind& RuleReader::Add(const Operation* op) {
  static_assert(std::is_trivially_destructible_v<Kind>);
  const uint32_t num_arguments = op->num_operands(), num_results = op->num_results();
  const auto** list = memory_.Allocate<const Rule::Handle*>(num_arguments + num_results);
  Kind* statement = new (memory_) Kind{{.kind = Kind::kKind,
                                        .in_match = in_match_,
                                        .location = op->location(),
                                        .arguments = {list, num_arguments},
                                        .results = {list + num_arguments, num_results}}};
  for (const Value operand : op->operands()) {
    Rule::Handle* handle = handles_.at(operand.storage());
    if (in_match_) {
      ++handle->num_uses_in_match;
    } else {
      handle->user_in_rewrite = statement;
    }
    *list++ = handle;
  }
  for (const Value result : op->results()) {
    const uint32_t id = definitions_.size();
    *list++ = handles_[result.storage()] =
        new (memory_) Rule::Handle{id, KindOf(result), statement};
    definitions_.push_back(statement);
  }
  statements_.push_back(statement);
  return *statement;
}

Rule::Op* RuleReader::OpOf(const Rule::Handle* handle) {
  return handle->DefinedBy<Rule::Op>() ? static_cast<Rule::Op*>(definitions_[handle->id]) : nullptr;
}

void RuleReader::ReadStatement(const Operation* op) {
  switch (const PdlOp kind = pdl_ops_.Of(op)) {
    case PdlOp::kAttribute:
    case PdlOp::kType:
    case PdlOp::kTypes:
      return ReadLeaf(op, InherentAttribute(*op, 0));
    case PdlOp::kOperand:
    case PdlOp::kOperands:
      return ReadLeaf(op, {});
    case PdlOp::kOperation:
      return ReadOp(op);
    case PdlOp::kResult:
    case PdlOp::kResults:
      return ReadPick(op, kind == PdlOp::kResult);
    case PdlOp::kConstraint:
    case PdlOp::kNativeRewrite:
      return ReadCall(op);
    case PdlOp::kReplace:
      return ReadReplace(op);
    case PdlOp::kRange:
      Add<Rule::Range>(op);
      return;
    case PdlOp::kErase:
      Add<Rule::Erase>(op);
      return;
    case PdlOp::kMatch:
      return NoteReached(Add<Rule::Match>(op).pattern());
    case PdlOp::kReturn:
      Add<Rule::Return>(op);
      return;
    case PdlOp::kOther:
      llvm_unreachable("the verifier allows no other op in a pattern");
  }
}

void RuleReader::NoteReached(const Rule::Handle* handle) {
  const auto* pick = handle->DefinedBy<Rule::Pick>();
  if (Rule::Op* op = OpOf(pick ? pick->op() : handle)) op->feeds_match = true;
}

void RuleReader::ReadLeaf(const Operation* op, Attribute constant) {
  if (constant) {
    Add<Rule::Constant>(op).value = constant;
  } else {
    Add<Rule::Variable>(op).is_optional = !!FindMark(op, kOptionalMark);
  }
}

void RuleReader::ReadOp(const Operation* op) {
  const OperationView view(op);
  // A variable of the rewrite has no value before its first use.
  const bool has_open_type = !in_match_ && llvm::any_of(view.types, [&](Value type) {
    const Rule::Handle* handle = handles_.at(type.storage());
    return handle->DefinedBy<Rule::Variable>() && !handle->definition->in_match &&
           !handle->user_in_rewrite;
  });
  llvm::SmallVector<StringAttr, 4> names;
  for (const Attribute name : view.attribute_names) names.push_back(AsIdentifier(name));

  auto& statement = Add<Rule::Op>(op);
  statement.name = view.name;
  statement.operands = Rule::List(statement.arguments.take_front(view.operands.size()));
  statement.attribute_names = Keep<StringAttr>(names);
  statement.attributes = statement.arguments.slice(view.operands.size(), view.attributes.size());
  statement.types = Rule::List(statement.arguments.take_back(view.types.size()));
  if (in_match_) {
    for (const Rule::Handle* operand : statement.operands) NoteReached(operand);
  } else if (view.types.empty() || has_open_type) {
    const OpDefinition* definition = view.name.definition();
    statement.type_source = definition && CanInferResultTypes(*definition) ? TypeSource::kDefinition
                            : has_open_type                                ? TypeSource::kUnknown
                                                                           : TypeSource::kNone;
  }
}

void RuleReader::ReadPick(const Operation* op, bool is_one) {
  auto& pick = Add<Rule::Pick>(op);
  const std::optional<int64_t> index = IndexOf(op);
  if (!index) return;
  pick.extent = is_one ? Rule::Pick::Extent::kOne : Rule::Pick::Extent::kGroup;
  pick.is_any = !!FindMark(op, kAnyResultMark);
  pick.index = *index;
  const Rule::Op* producer = OpOf(pick.op());
  pick.group =
      (producer ? producer->types : Rule::List()).SelectorOf(*index, !pick.result()->is_range());
}

void RuleReader::ReadCall(const Operation* op) {
  auto& call = Add<Rule::Call>(op);
  call.name = op->GetAttribute("name").As<StringAttr>();
  call.is_negated = in_match_ && IsNegated(op);
  for (const Rule::Handle* argument : call.arguments) {
    if (Rule::Op* handed = OpOf(argument); handed && !in_match_) handed->goes_to_native = true;
  }
}

void RuleReader::ReadReplace(const Operation* op) {
  auto& replace = Add<Rule::Replace>(op);
  if (OperandGroup(*op, 1).empty()) {
    replace.values = Rule::List(replace.arguments.drop_front());
    return;
  }
  replace.new_op = replace.arguments.back();
  // A new op without types of its own has those of the one that it replaces, if that exists by
  // then.
  Rule::Op* created = OpOf(replace.new_op);
  if (!created || created->type_source < TypeSource::kReplacedOp ||
      replace.op()->id >= replace.new_op->id) {
    return;
  }
  created->type_source = TypeSource::kReplacedOp;
  created->replaced = replace.op();
}

}  // namespace graft::internal
