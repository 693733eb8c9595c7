// What follows an expression: `.field`, `[index]` and `.with`.

#include "ir/definition/fields.h"

#include "ir/definition/plain_data.h"
#include "ir/definition/spelling.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include "pdl/pdll/parser.h"

namespace graft::internal::pdll {
namespace {

using enum ExprType::Kind;

struct Part {
  ExprType::Kind of;
  std::string_view name;
  ExprType::Kind kind;
};

// A region has those of its only block too.
constexpr Part kParts[] = {
    {kValue, "type", kType},
    {kValue, "op", kOp},
    {kValue, "block", kBlock},
    {kValue, "users", kOpRange},
    {kOp, "name", kAttr},
    {kOp, "dialect", kAttr},
    {kOp, "attributes", kAttr},
    {kOp, "operands", kValueRange},
    {kOp, "results", kValueRange},
    {kOp, "regions", kRegionRange},
    {kOp, "successors", kBlockRange},
    {kOp, "block", kBlock},
    {kOp, "parent", kOp},
    {kBlock, "arguments", kValueRange},
    {kBlock, "ops", kOpRange},
    {kBlock, "terminator", kOp},
    {kBlock, "region", kRegion},
    {kBlock, "parent", kOp},
    {kRegion, "blocks", kBlockRange},
    {kRegion, "entry", kBlock},
};

bool HasField(llvm::ArrayRef<std::string> names, std::string_view name) {
  return llvm::any_of(names, [&](const std::string& each) { return IsSameField(each, name); });
}

Family FamilyOf(const ExprType& type) {
  return type.kind == kAttr ? Family::kAttribute : Family::kType;
}

ExprType TypeOfField(const ExprType& parent, std::string_view name) {
  if (name == "type" || name == "element_type") return {kType};
  const bool lists_types = name == "inputs" || name == "results" || name == "types";
  return {lists_types && parent.kind != kAttr ? kTypeRange : kAttr};
}

}  // namespace

const OpDefinition* Parser::KnownDefinition(const ExprType& op) const {
  if (op.op_name.empty()) return nullptr;
  const OpDefinition* registered = OperationName::Get(context_, op.op_name).definition();
  return registered ? registered : op.definition;
}

ExprType Parser::TypeOfAttribute(const AttributeDefinition* declared) const {
  ExprType type = {.kind = kAttr, .declared = declared};
  const std::string name = StrCat(declared->mnemonic.dialect, ".", declared->mnemonic.name);
  if (declared->mnemonic && FieldsOfClass(context_, Family::kAttribute, name)) {
    type.class_name = Intern(name);
  }
  return type;
}

std::vector<std::string> Parser::FieldNames(const ExprType& type) const {
  auto names = FieldsOfClass(context_, FamilyOf(type), type.class_name);
  if (!names) return BuiltInFields(FamilyOf(type));
  if (type.kind == kType || !llvm::StringRef(type.class_name).contains('.')) {
    names->insert(names->end(), {"rank", "shape", "num_elements", "element_type", "width"});
  }
  if (type.kind == kAttr) names->insert(names->end(), {"type", "name", "splat"});
  return *names;
}

std::string Parser::Suggest(std::string_view field, const ExprType& type) const {
  const auto names = FieldsOfClass(context_, FamilyOf(type), type.class_name);
  if (!names || names->empty()) return "";
  const std::string nearest = DidYouMean(field, *names);
  return nearest.empty() ? "; it has " + llvm::join(*names, ", ") : nearest;
}

void Parser::CheckFields(const ExprType& type, llvm::ArrayRef<AttributeEntry> entries) {
  auto names = FieldsOfClass(context_, FamilyOf(type), type.class_name);
  // An attribute of no known class may be a dictionary, and a type that of any dialect.
  if (!names) return;
  if (type.kind == kAttr) names->emplace_back("type");
  for (const AttributeEntry& entry : entries) {
    if (HasField(*names, entry.name.value())) continue;
    Fail(entry.location, StrCat("'", type.class_name, "' has no field '", entry.name.value(), "'",
                                Suggest(entry.name.value(), type)));
  }
}

const Expr* Parser::DeclaredField(const Expr* op, std::string_view name, Location location,
                                  std::vector<std::string>& names) {
  const OpDefinition* definition = KnownDefinition(op->type);
  if (!definition) return nullptr;
  const auto is_it = [&](const auto& declared) {
    return IsSameField(names.emplace_back(declared.name), name);
  };
  const auto number = [&](int64_t index) {
    return NewLiteral(PlainInteger(context_, index), location);
  };
  for (const AttributeDefinition& declared : definition->attributes) {
    if (!is_it(declared)) continue;
    return NewNative("field.attribute", location, TypeOfAttribute(&declared),
                     {op, NewString(declared.name, location)});
  }
  for (const bool of_operands : {true, false}) {
    for (const auto [i, group] :
         llvm::enumerate(of_operands ? definition->operands : definition->results)) {
      if (!is_it(group)) continue;
      const Expr* values = NewNative(of_operands ? "op.operand_group" : "op.result_group", location,
                                     {kValueRange}, {op, number(static_cast<int64_t>(i))});
      return group.arity == Arity::kVariadic ? values : Coerce(values, kValue, name);
    }
  }
  // Only the last of each may be variadic.
  const auto find = [&](const auto& all, std::string_view part, ExprType::Kind one,
                        ExprType::Kind many) -> const Expr* {
    const int64_t index = llvm::find_if(all, is_it) - all.begin();
    if (index == std::ssize(all)) return nullptr;
    const Expr* list = NewNative("field.part", location, {many}, {op, NewString(part, location)});
    return all[index].arity == Arity::kVariadic
               ? NewNative("list.slice", location, {many}, {list, number(index), number(INT64_MAX)})
               : NewNative("list.get", location, {one}, {list, number(index)});
  };
  const Expr* region = find(definition->regions, "regions", kRegion, kRegionRange);
  return region ? region : find(definition->successors, "successors", kBlock, kBlockRange);
}

const Expr* Parser::FindField(const Expr* parent, std::string_view name, Location location,
                              std::vector<std::string>& names) {
  const ExprType::Kind kind = parent->type.kind;
  if (const Expr* declared = DeclaredField(parent, name, location, names)) return declared;
  for (const Part& part : kParts) {
    if (part.of != kind && (kind != kRegion || part.of != kBlock)) continue;
    if (names.emplace_back(part.name) != name) continue;
    return name == "parent" ? NewNative("field.parent", location, {kOp}, {parent})
                            : NewNative("field.part", location, {part.kind},
                                        {parent, NewString(name, location)});
  }
  if ((kind == kOp || kind == kOpRange || kind == kValueRange) &&
      names.emplace_back("types") == name) {
    const Expr* values = Convert(parent, {kValueRange}, name);
    return NewNative("list.types", location, {kTypeRange}, {values});
  }
  if (kind == kOp && names.emplace_back("type") == name) {
    return Field(NewNative("data.as", location, {kValue}, {parent}), name, location);
  }
  if (kind == kOp || kind == kValue || kind == kType || kind == kAttr) {
    const std::vector<std::string> fields = FieldNames(parent->type);
    if (HasField(fields, name)) {
      return NewNative("field.get", location, TypeOfField(parent->type, name),
                       {parent, NewString(name, location)});
    }
    llvm::append_range(names, fields);
  }
  return nullptr;
}

const Expr* Parser::Field(const Expr* parent, std::string_view name, Location location) {
  const ExprType::Kind kind = parent->type.kind;
  std::vector<std::string> names;
  if (const Expr* field = FindField(parent, name, location, names)) return field;
  std::string hint = DidYouMean(name, names);
  if (hint.empty() && kind == kOp && !KnownDefinition(parent->type)) {
    hint = StrCat("; results have names only if the op's .td is included, and '[\"", name,
                  "\"]' reads any attribute");
  } else if (hint.empty() && (kind == kType || kind == kAttr) && parent->type.class_name.empty()) {
    hint = StrCat("; first test its class with 'is', or write '[\"", name, "\"]'");
  }
  const std::string_view class_name = parent->type.class_name;
  Fail(location,
       class_name.empty()
           ? StrCat(ToString(parent->type), " has no member '", name, "'", hint)
           : StrCat("'", class_name, "' has no field '", name, "'", Suggest(name, parent->type)));
  return parent;
}

const Expr* Parser::ParseMember(const Expr* parent) {
  if (AtCursor()) CompleteMember(parent);
  if (!token_.is_word() && token_.kind != Token::kInteger) Expected("a name or an index after '.'");
  const Location location = Here();
  const std::string_view name = token_.text;
  Advance();
  if (name == "with" && (At("(") || At("{") || At("->"))) return ParseWith(parent, location);
  const Expr* member = Member(parent, name, location);
  if (!fault_) NoteName({Occurrence::Kind::kField, name, {}, member->type});
  return member;
}

const Expr* Parser::ParseSubscript(const Expr* list) {
  const llvm::SaveAndRestore header(in_header_, false), subscript(in_subscript_, true);
  const Location location = Here();
  Advance();
  const auto bound = [&](int64_t otherwise) {
    if (At(":") || At("]"))
      return static_cast<const Expr*>(NewLiteral(PlainInteger(context_, otherwise), location));
    return Coerce(ParseExpr(), kAttr, "an index");
  };
  if (At("]")) Expected("an index");
  const Expr* first = bound(0);
  const Expr* last = Accept(":") ? bound(INT64_MAX) : nullptr;
  Expect("]", "after the index");
  if (!last && first->kind == Expr::kLiteral && first->constant.Is<StringAttr>()) {
    list = AsEntity(list, "what has fields");
    if (list->type.kind > kAttr) Require(list, kAttr, "what has fields");
    return NewNative(list->type.kind == kOp ? "field.attribute" : "field.get", location, {kAttr},
                     {list, first});
  }
  list = AsList(list, "what is indexed");
  const EntityKind kind = list->type.entity_kind();
  return last ? NewNative("list.slice", location, ExprType::Loose(kind), {list, first, last})
              : NewNative("list.get", location, ExprType::Loose(ElementOf(kind)), {list, first});
}

const Expr* Parser::ParseWith(const Expr* parent, Location location) {
  if (parent->type.kind != kOp) {
    if (parent->type.kind != kType) Require(parent, kAttr, "what has fields");
    const std::vector<AttributeEntry> entries = ParseEntries(parent->type);
    CheckFields(parent->type, entries);
    return NewNative("field.with", location, parent->type,
                     {parent, DictionaryOf(entries, location)});
  }
  if (section_ != Section::kRewrite) {
    Fail(location, "only a rewrite can copy an op; for its type write '.type.with'");
  }
  const Expr* op = Share(parent);
  const auto list = [&](ExprType::Kind kind, std::string_view role) {
    std::vector<const Expr*> pieces = ParseList(")", "after the list");
    for (const Expr*& piece : pieces) piece = Convert(piece, {kind}, role);
    return NewNative("list.of", location, {kind}, pieces);
  };
  const auto part = [&](std::string_view name, ExprType::Kind kind) {
    return NewNative("field.part", location, {kind}, {op, NewString(name, location)});
  };
  const Expr* operands =
      Accept("(") ? list(kValueRange, "an operand") : part("operands", kValueRange);
  std::vector<AttributeEntry> entries;
  if (AtEntries()) entries = ParseEntries(parent->type);
  const OpDefinition* definition = KnownDefinition(parent->type);
  for (AttributeEntry& entry : entries) {
    if (definition) CheckFit(definition->FindAttribute(entry.name.value()), entry.value);
    entry.value = NewNative("data.fit", entry.location, {kAttr},
                            {part("name", kAttr), NewLiteral(entry.name, location), entry.value});
  }
  const bool has_types = Accept("->");
  if (has_types) Expect("(", "before the result types");
  const Expr* types = has_types ? list(kTypeRange, "a result type")
                                : NewNative("list.types", location, {kTypeRange}, {op});
  return NewNative("op.with", location, parent->type,
                   {op, DictionaryOf(entries, location), operands, types});
}

}  // namespace graft::internal::pdll
