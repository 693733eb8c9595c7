#include "pdl/dialect/op_views.h"

#include "ir/definition/op_view.h"

namespace graft::internal {

PdlOps::PdlOps(Context& context) {
  constexpr std::pair<std::string_view, PdlOp> kNames[] = {
      {"pdl.attribute", PdlOp::kAttribute}, {"pdl.apply_native_constraint", PdlOp::kConstraint},
      {"pdl.erase", PdlOp::kErase},         {"pdl.apply_native_rewrite", PdlOp::kNativeRewrite},
      {"pdl.operand", PdlOp::kOperand},     {"pdl.operands", PdlOp::kOperands},
      {"pdl.operation", PdlOp::kOperation}, {"pdl.range", PdlOp::kRange},
      {"pdl.replace", PdlOp::kReplace},     {"pdl.result", PdlOp::kResult},
      {"pdl.results", PdlOp::kResults},     {"pdl.type", PdlOp::kType},
      {"pdl.types", PdlOp::kTypes},         {"pdl.match", PdlOp::kMatch},
      {"pdl.return", PdlOp::kReturn},
  };
  for (const auto& [name, kind] : kNames) {
    const uint32_t id = OperationName::Get(context, name).id();
    if (id >= by_id_.size()) by_id_.resize(id + 1);
    by_id_[id] = kind;
  }
}

OperationView::OperationView(const Operation* op) {
  const OpView view(*op);
  operands = view.Operands(0);
  attributes = op->operands().Slice(operands.size(), view.OperandSpan(1).count);
  const uint32_t first_type = operands.size() + attributes.size();
  types = op->operands().Slice(first_type, op->num_operands() - first_type);
  attribute_names = view.GetAttribute(1).As<ArrayAttr>().elements();
  if (const auto text = view.GetAttribute(0).As<StringAttr>()) {
    name = OperationName::Get(op->context(), text.value());
  }
}

std::optional<int64_t> IndexOf(const Operation* op) {
  const auto index = InherentAttribute(*op, 0).As<IntegerAttr>();
  return index ? std::optional(index.ToInt64()) : std::nullopt;
}

StringAttr AsIdentifier(Attribute text) {
  return StringAttr::Get(text.context(), text.As<StringAttr>().value());
}

bool IsNegated(const Operation* constraint) {
  const auto negated = constraint->GetAttribute("isNegated").As<IntegerAttr>();
  return negated && negated.ToInt64();
}

const Operation* ReturnOf(const Operation* function) {
  const Operation* last = function->region(0).front()->back();
  if (last && last->name().str() == "pdl.rewrite" && last->regions().size() == 1 &&
      !last->region(0).empty()) {
    last = last->region(0).front()->back();
  }
  return last && last->name().str() == "pdl.return" ? last : nullptr;
}

}  // namespace graft::internal
