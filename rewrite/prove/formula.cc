#include "rewrite/prove/formula.h"

#include <algorithm>

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal::prove {
namespace {

using enum Operator;
using llvm::APFloat;
using llvm::APInt;

// The first two inputs, that is.
bool Commutes(Operator op) {
  return llvm::is_contained({kEqual, kAnd, kOr, kXor, kAdd, kMultiply, kFloatAdd, kFloatMultiply,
                             kFusedMultiplyAdd, kFloatEqual},
                            op);
}

bool AreOpposite(Term a, Term b) {
  return (a->op == kNot && a->inputs[0] == b) || (b->op == kNot && b->inputs[0] == a);
}

// Null unless the node equals something simpler. A constant is the last of commuting inputs.
Term Simplify(Formula& formula, const Node& node) {
  const Term a = node.inputs.front(), b = node.inputs.back();
  switch (node.op) {
    case kIf:
      if (a->is_zero() || node.inputs[1] == b) return b;
      return a->is_constant() ? node.inputs[1] : Term();
    case kEqual:
      if (a == b) return formula.Truth(true);
      if (a->width != 1 || !b->is_constant()) return {};
      return b->is_zero() ? formula.Make({kNot, 1, nullptr, 0, {a}}) : a;
    case kNot:
    case kFloatNegate:
      return a->op == node.op ? a->inputs[0] : Term();
    case kAnd:
      if (AreOpposite(a, b)) return formula.Integer(node.width, 0);
      return a == b || b->is_zero() ? b : b->is_all_ones() ? a : Term();
    case kOr:
      return a == b || b->is_all_ones() ? b : b->is_zero() ? a : Term();
    case kXor:
    case kAdd:
    case kSubtract:
    case kShiftLeft:
    case kShiftRightUnsigned:
    case kShiftRightSigned:
      return b->is_zero() ? a : Term();
    case kExtract:
    case kExtendSigned:
      return a->width == node.width ? a : Term();
    case kFromBits: {
      // Arithmetic on floats thus never passes through their bits.
      if (a->op == kToBits && a->inputs[0]->format == node.format) return a->inputs[0];
      return {};
    }
    default:
      return {};
  }
}

}  // namespace

Term Formula::Keep(Node node) {
  node.id = nodes_.size();
  node.formula = this;
  return Term(&nodes_.emplace_back(std::move(node)));
}

Term Formula::Constant(const APInt& bits, Format format) {
  Term& term = constants_[{bits, format}];
  if (!term)
    term = Keep({.op = kConstant, .width = bits.getBitWidth(), .format = format, .value = bits});
  return term;
}

Term Formula::Constant(const APFloat& number) {
  const Format format = &number.getSemantics();
  return Constant((number.isNaN() ? APFloat::getQNaN(*format) : number).bitcastToAPInt(), format);
}

Term Formula::Integer(uint32_t width, int64_t value) {
  return Constant(APInt(64, value, /*isSigned=*/true).sextOrTrunc(width));
}

Term Formula::Variable(uint32_t width) { return Keep({kVariable, width}); }

Term Formula::Make(Node node) {
  if (llvm::all_of(node.inputs, [](Term input) { return input->is_constant(); })) {
    llvm::SmallVector<const APInt*, 3> values;
    for (const Term input : node.inputs) values.push_back(&input->value);
    return Constant(Compute(node, values), node.format);
  }
  const auto rank = [](Term term) { return std::pair(term->is_constant(), term->id); };
  if (Commutes(node.op) && rank(node.inputs[1]) < rank(node.inputs[0])) {
    std::swap(node.inputs[0], node.inputs[1]);
  }
  if (const Term simpler = Simplify(*this, node)) return simpler;
  std::vector<uint32_t> ids;
  for (const Term input : node.inputs) ids.push_back(input->id);
  Term& term = known_[{node.op, node.width, node.format, node.parameter, std::move(ids)}];
  if (!term) term = Keep(std::move(node));
  return term;
}

std::vector<Term> PartsOf(llvm::ArrayRef<Term> roots) {
  std::vector<Term> parts;
  llvm::DenseSet<const Node*> seen;
  const auto add = [&](llvm::ArrayRef<Term> terms) {
    for (const Term term : terms) {
      if (seen.insert(term.node()).second) parts.push_back(term);
    }
  };
  add(roots);
  for (size_t done = 0; done < parts.size();) add(parts[done++]->inputs);
  std::ranges::sort(parts, {}, [](Term term) { return term->id; });
  return parts;
}

std::vector<Term> VariablesOf(llvm::ArrayRef<Term> roots) {
  std::vector<Term> parts = PartsOf(roots);
  std::erase_if(parts, [](Term term) { return term->op != kVariable; });
  return parts;
}

Term Substitute(Term term, Substitution substitution, llvm::function_ref<Term(Term)> revise) {
  for (const Term part : PartsOf(term)) {
    if (part->inputs.empty()) {
      substitution.try_emplace(part.node(), part);
      continue;
    }
    Node changed = *part.node();
    for (Term& input : changed.inputs) input = substitution.at(input.node());
    const Term made = term->formula->Make(std::move(changed));
    substitution[part.node()] = revise ? revise(made) : made;
  }
  return substitution.at(term.node());
}

APInt Evaluator::operator()(const Model& model) {
  for (const Term part : parts_) {
    APInt& value = values_[part->id];
    if (part->is_constant()) {
      value = part->value;
    } else if (part->op == kVariable) {
      value = model.lookup_or(part.node(), APInt(part->width, 0));
    } else {
      llvm::SmallVector<const APInt*, 3> inputs;
      for (const Term input : part->inputs) inputs.push_back(&values_[input->id]);
      value = Compute(*part.node(), inputs);
    }
  }
  return values_.back();
}

}  // namespace graft::internal::prove
