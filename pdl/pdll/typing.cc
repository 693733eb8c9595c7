// Which types fit where, and the conversions between them.

#include "ir/definition/plain_data.h"
#include "ir/definition/spelling.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/StringExtras.h"
#include "pdl/pdll/parser.h"

namespace graft::internal::pdll {
namespace {

size_t NumSingles(llvm::ArrayRef<ValueDefinition> groups) {
  return std::ranges::count(groups, Arity::kSingle, &ValueDefinition::arity);
}

// The index that `name` spells, or that it has among `names`. Past the end if there is none.
size_t IndexAmong(std::string_view name, llvm::ArrayRef<std::string_view> names) {
  size_t index = 0;
  return llvm::StringRef(name).getAsInteger(10, index) ? llvm::find(names, name) - names.begin()
                                                       : index;
}

// Whether `data.as` may bridge the two kinds.
bool MayConvert(const Expr& from, ExprType::Kind to) {
  using enum ExprType::Kind;
  const ExprType::Kind kind = from.type.kind;
  if (kind == kRegion) return to == kBlock;
  if (!from.type.is_entity() || to >= kTuple || kind == to) return false;
  const EntityKind wanted = static_cast<EntityKind>(to);
  if (kind == kOpRange) return to == kValueRange || to == kOp;
  if (kind == kBlock) return to == kBlockRange;
  if (!from.type.is_loose) return false;
  if (kind != kAttr) return from.type.is_range() && ElementOf(from.type.entity_kind()) == wanted;
  if (from.kind == Expr::kLiteral) return IsRange(wanted) && ListSize(from.constant) == 0;
  return to == kType || to == kTypeRange;
}

}  // namespace

std::optional<ExprType> Parser::Refine(const ExprType& a, const ExprType& b) {
  if (a.kind != b.kind) return std::nullopt;
  if (a.op_name.empty()) return b;
  return b.op_name.empty() || a.op_name == b.op_name ? std::optional(a) : std::nullopt;
}

bool Parser::CanConvert(const ExprType& from, const ExprType& to, std::string& reason) const {
  if (from.kind == ExprType::kTuple) {
    if (to.kind == ExprType::kTuple) {
      return std::ranges::equal(from.elements(), to.elements(), [&](const auto& a, const auto& b) {
        return CanConvert(a.type, b.type, reason);
      });
    }
    if (to.kind != ExprType::kValueRange && to.kind != ExprType::kTypeRange) return false;
    if (from.elements().empty() && section_ != Section::kRewrite) {
      reason = "; in a match, a tuple that stands for a range cannot be empty";
      return false;
    }
    return llvm::all_of(from.elements(), [&](const TupleElement& element) {
      return CanConvert(element.type, to, reason);
    });
  }
  if (!from.is_entity() || !to.is_entity()) return false;
  if (from.kind != ExprType::kOp) {
    return ElementOf(from.entity_kind()) == ElementOf(to.entity_kind());
  }
  if (to.kind == ExprType::kOp) return to.op_name.empty() || to.op_name == from.op_name;
  if (to.kind != ExprType::kValue) return to.kind == ExprType::kValueRange;
  if (!from.definition ||
      (!from.definition->results.empty() && NumSingles(from.definition->results) <= 1)) {
    return true;
  }
  reason = StrCat(", which has ", Count(from.definition->results.size(), "result"));
  return false;
}

const Expr* Parser::Convert(const Expr* expr, const ExprType& wanted, std::string_view role) {
  if (MayConvert(*expr, wanted.kind)) {
    expr = NewNative("data.as", expr->location, {wanted.kind}, {expr});
  }
  if (expr->type.kind == ExprType::kOp && expr->type.is_loose && expr->type.op_name.empty() &&
      !wanted.op_name.empty()) {
    const Location at = expr->location;
    const Expr* op = Share(expr);
    const Expr* check =
        NewNative("data.eq", at, {}, {Field(op, "name", at), NewString(wanted.op_name, at)});
    return NewExpr(Expr::kSequence, at, wanted, {check, op});
  }
  if (std::string reason; !CanConvert(expr->type, wanted, reason)) {
    Fail(expr->location,
         StrCat(role, " must be ", ToString(wanted), ", but is ", ToString(expr->type), reason));
    return expr;
  }
  if (expr->type.kind == ExprType::kTuple) {
    return NewExpr(wanted.kind == ExprType::kTuple ? Expr::kConversion : Expr::kRange,
                   expr->location, wanted, {expr});
  }
  if (expr->type.kind != ExprType::kOp || wanted.kind == ExprType::kOp) return expr;
  return NewExpr(wanted.kind == ExprType::kValue ? Expr::kResult : Expr::kAllResults,
                 expr->location, wanted, {expr});
}

void Parser::Require(const Expr* expr, ExprType::Kind kind, std::string_view role) {
  if (expr->type.kind == kind) return;
  Fail(expr->location,
       StrCat(role, " must be ", ToString({kind}), ", but is ", ToString(expr->type)));
}

const Expr* Parser::Coerce(const Expr* expr, ExprType::Kind kind, std::string_view role) {
  if (MayConvert(*expr, kind)) return NewNative("data.as", expr->location, {kind}, {expr});
  Require(expr, kind, role);
  return expr;
}

const Expr* Parser::AsEntity(const Expr* expr, std::string_view role) {
  if (expr->type.kind == ExprType::kInteger) return NewLiteral(expr->constant, expr->location);
  const llvm::ArrayRef<TupleElement> elements = expr->type.elements();
  if (elements.size() == 1) return Member(expr, "0", expr->location);
  if (!elements.empty()) {
    const bool of_types = ElementOf(elements[0].type.entity_kind()) == EntityKind::kType;
    return Convert(expr, {of_types ? ExprType::kTypeRange : ExprType::kValueRange}, role);
  }
  if (expr->type.is_entity()) return expr;
  if (expr->kind == Expr::kTuple) return NewLiteral(ListOf(context_, {}), expr->location);
  Fail(expr->location, StrCat(role, " must have a value, but is ",
                              expr->type.is_nothing() ? "a condition" : ToString(expr->type)));
  return NewLiteral(UnitAttr::Get(context_), expr->location);
}

const Expr* Parser::AsList(const Expr* expr, std::string_view role) {
  expr = AsEntity(expr, role);
  if (expr->type.kind == ExprType::kOp) return Convert(expr, {ExprType::kValueRange}, role);
  if (expr->kind == Expr::kLiteral && expr->constant && !ListSize(expr->constant)) {
    Fail(expr->location, StrCat(role, " must be a list, but is ", expr->constant));
  } else if (!expr->type.is_range() && expr->type.kind != ExprType::kAttr) {
    Fail(expr->location, StrCat(role, " must be a list, but is ", ToString(expr->type)));
  }
  return expr;
}

const Expr* Parser::AsAttribute(const Expr* expr, std::string_view role) {
  using enum ExprType::Kind;
  if (llvm::is_contained({kType, kTypeRange, kOp}, expr->type.kind)) {
    return NewNative("data.as", expr->location, {kAttr}, {expr});
  }
  Require(expr, kAttr, role);
  return expr;
}

void Parser::CheckFit(const AttributeDefinition* declared, const Expr* value) {
  if (declared && value->kind == Expr::kLiteral && value->type.is_loose && !fault_ &&
      !FitAttribute(*declared, value->constant)) {
    Fail(value->location,
         StrCat("'", declared->name, "' ", DescribeMisfit(*declared, value->constant)));
  }
}

const Expr* Parser::Member(const Expr* parent, std::string_view name, Location location) {
  Expr* member = NewExpr(Expr::kResult, location, {ExprType::kValue}, {parent});
  const ExprType& type = parent->type;
  std::vector<std::string_view> names;
  for (const TupleElement& element : type.elements()) names.push_back(element.label);
  if (type.definition) {
    for (const ValueDefinition& group : type.definition->results) names.emplace_back(group.name);
  }
  const size_t index = IndexAmong(name, names);
  member->index = index;
  const bool is_unknown_op = type.kind == ExprType::kOp && !type.definition;
  if (index < names.size()) {
    member->kind = type.definition ? Expr::kResultGroup : Expr::kElement;
    if (!type.definition) {
      member->type = type.elements()[index].type;
    } else if (type.definition->results[index].arity == Arity::kVariadic) {
      member->type = {ExprType::kValueRange};
    }
  } else if (int32_t number = 0; llvm::StringRef(name).getAsInteger(10, number) &&
                                 type.is_entity() && !llvm::isDigit(name.empty() ? '0' : name[0])) {
    return Field(parent, name, location);
  } else if (!is_unknown_op || llvm::StringRef(name).getAsInteger(10, number)) {
    Fail(location, StrCat(ToString(type), " has no member '", name, "'", DidYouMean(name, names)));
  }
  return member;
}

void Parser::CheckEntries(const Expr& op, std::vector<const Expr*>& entries, bool are_operands) {
  const ExprType single = {are_operands ? ExprType::kValue : ExprType::kType};
  const ExprType range = {are_operands ? ExprType::kValueRange : ExprType::kTypeRange};
  const std::string_view role = are_operands ? "an operand" : "a result type";
  // One entry may always stand for the whole list.
  if (entries.size() == 1 || !op.type.definition) {
    for (const Expr*& entry : entries) entry = Convert(entry, range, role);
    return;
  }
  const std::vector<ValueDefinition>& groups =
      are_operands ? op.type.definition->operands : op.type.definition->results;
  if (entries.empty() && NumSingles(groups) == 0) {
    if (section_ != Section::kRewrite || groups.size() == 1) return;
    entries.assign(groups.size(), Convert(NewExpr(Expr::kTuple, op.location), range, role));
  } else if (entries.size() == groups.size()) {
    for (auto [entry, group] : llvm::zip(entries, groups)) {
      const bool is_range =
          group.arity == Arity::kVariadic ||
          (group.arity == Arity::kOptional && entry->type.kind == ExprType::kTuple);
      entry = Convert(entry, is_range ? range : single, role);
    }
  } else {
    Fail(op.location, StrCat("'", op.type.op_name, "' has ",
                             Count(groups.size(), are_operands ? "operand group" : "result group"),
                             ", but is given ", entries.size()))
        .AddNote(WhereDefined(*op.type.definition), "it is defined here");
  }
}

void Parser::CheckComparable(const Expr& a, const Expr& b, Location location) {
  // Types go as attributes, ops as their results, and regions as their blocks.
  const auto family = [](const ExprType& type) {
    const EntityKind kind = ElementOf(type.entity_kind());
    return kind == EntityKind::kType        ? EntityKind::kAttribute
           : kind == EntityKind::kOperation ? EntityKind::kValue
           : kind == EntityKind::kRegion    ? EntityKind::kBlock
                                            : kind;
  };
  const auto is_empty = [](const Expr& list) {
    return list.kind == Expr::kLiteral && ListSize(list.constant) == 0;
  };
  if ((is_empty(a) && b.type.is_range()) || (is_empty(b) && a.type.is_range())) return;
  if (family(a.type) != family(b.type)) {
    Fail(location, StrCat(ToString(a.type), " is never equal to ", ToString(b.type)));
  }
}

const Expr* Parser::FitCases(const Expr& subject, const Expr* other) {
  const AttributeDefinition* declared = subject.type.declared;
  if (!declared || fault_ || other->kind != Expr::kLiteral) return other;
  const auto array = other->constant.As<ArrayAttr>();
  AttributeList cases(array ? array.elements() : llvm::ArrayRef(other->constant));
  for (Attribute& each : cases) {
    if (!each.Is<StringAttr>() || (!declared->enumeration && !declared->mnemonic)) return other;
    CheckFit(declared, NewLiteral(each, other->location));
    if (fault_) return other;
    each = FitAttribute(*declared, each);
    if (subject.type.is_loose) each = CaseOrSelf(*declared, each);
  }
  return NewLiteral(array ? ArrayAttr::Get(context_, cases) : cases[0], other->location);
}

const Expr* Parser::Operator(std::string_view spelling, std::string_view native, bool is_comparison,
                             Location location, const Expr* left, const Expr* right) {
  Expr* expr = NewExpr(Expr::kOperator, location,
                       {is_comparison ? ExprType::kTuple : ExprType::kAttr}, {left});
  if (right) expr->operands.push_back(right);
  expr->native = native;
  expr->is_negated = spelling == "!=";
  if (is_comparison && section_ == Section::kRewrite) {
    Fail(location, "a comparison is a constraint, which a rewrite cannot hold");
  }
  const std::string role = StrCat("an operand of '", spelling, "'");
  for (const Expr*& operand : expr->operands) {
    if (operand->type.elements().size() == 1) operand = Member(operand, "0", operand->location);
  }
  const auto is_integer = [](const Expr* each) { return each->type.kind == ExprType::kInteger; };
  if (llvm::any_of(expr->operands, [](const Expr* each) { return each->type.is_loose; }) ||
      llvm::all_of(expr->operands, is_integer)) {
    for (const Expr*& operand : expr->operands) {
      operand = AsEntity(operand, role);
      if (native != "any.eq") Require(operand, ExprType::kAttr, role);
    }
    if (native == "any.eq") {
      CheckComparable(*expr->operands[0], *expr->operands[1], location);
      for (const int i : {0, 1})
        expr->operands[i] = FitCases(*expr->operands[1 - i], expr->operands[i]);
    }
    expr->type.is_loose = !is_comparison;
    return expr;
  }
  std::optional<ExprType::Kind> kind;
  for (const Expr* operand : expr->operands) {
    if (operand->type.kind == ExprType::kInteger) continue;
    const bool takes_any = native == "any.eq" && operand->type.is_entity() &&
                           left->type.kind != ExprType::kInteger &&
                           right->type.kind != ExprType::kInteger;
    if (!kind) kind = takes_any ? operand->type.kind : ExprType::kAttr;
    Require(operand, *kind, role);
  }
  return expr;
}

}  // namespace graft::internal::pdll
