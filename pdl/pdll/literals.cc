// Numbers, strings, lists, dictionaries, types and attributes.

#include <cmath>

#include "ir/definition/fields.h"
#include "ir/definition/plain_data.h"
#include "ir/support/str_cat.h"
#include "ir/text/parser.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include "pdl/pdll/parser.h"

namespace graft::internal::pdll {
namespace {

// With any fraction and exponent. The lexer stops at the digits, since `t.0.1` names members.
std::string_view NumberAt(const char* start) {
  const char* end = start;
  const auto skip_digits = [&] {
    while (llvm::isDigit(*end)) ++end;
  };
  skip_digits();
  if (*end == '.' && llvm::isDigit(end[1])) ++end, skip_digits();
  if (*end == 'e' || *end == 'E') {
    const char* digits = end + (end[1] == '-' || end[1] == '+' ? 2 : 1);
    if (llvm::isDigit(*digits)) end = digits, skip_digits();
  }
  return {start, end};
}

bool IsConstant(const Expr* expr) { return expr->kind == Expr::kLiteral; }

Family FamilyOf(const ExprType& type) {
  return type.kind == ExprType::kType ? Family::kType : Family::kAttribute;
}

}  // namespace

const Expr* Parser::ParseLiteral() {
  const bool is_type = At("type");
  Expr* expr = NewExpr(Expr::kLiteral, Here(), {is_type ? ExprType::kType : ExprType::kAttr});
  Advance();
  Advance();
  if (token_.kind != Token::kString && AtCursor()) CompleteClass(expr->type);
  const Location location = Here();
  const std::string text = ExpectString("the literal, in quotes");
  Expect(">", "after the literal");
  if (fault_) return expr;
  std::string reason;
  const ScopedDiagnosticHandler listener(context_, [&](const Diagnostic& diagnostic) {
    reason = diagnostic.message;
    return true;
  });
  if (!is_type) {
    expr->constant = ParseAttribute(context_, text).value_or(Attribute());
  } else if (const absl::StatusOr<Type> type = ParseType(context_, text); type.ok()) {
    expr->constant = TypeAttr::Get(*type);
  }
  if (!expr->constant) {
    Fail(location, StrCat("cannot parse \"", text, "\" as ", is_type ? "a type" : "an attribute",
                          ": ", reason));
  }
  return expr;
}

const Expr* Parser::ParseScalar(bool is_negative) {
  const Location location = Here();
  const FloatType f64 = FloatType::Get(context_, FloatFormat::kF64);
  if (token_.kind == Token::kString && token_.text[0] == '"') {
    return NewString(ExpectString("a string"), location);
  }
  if (AtWord("true") || AtWord("false")) {
    const bool value = Accept("true") || !Accept("false");
    return NewLiteral(IntegerAttr::Get(IntegerType::Get(context_, 1), value), location);
  }
  if (AcceptWord("dynamic")) return NewLiteral(PlainInteger(context_, INT64_MIN), location);
  if (AcceptWord("inf")) {
    const auto infinity = llvm::APFloat::getInf(f64.semantics(), is_negative);
    return NewLiteral(FloatAttr::Get(f64, infinity), location);
  }
  if (token_.kind != Token::kInteger) return nullptr;
  const std::string_view digits = NumberAt(token_.text.data());
  const std::string text = StrCat(is_negative ? "-" : "", digits);
  Expr* literal = NewLiteral({}, location);
  if (int64_t value = 0; digits == token_.text) {
    if (llvm::StringRef(text).getAsInteger(10, value)) {
      Fail(location, "this integer is past the limit of 64 signed bits");
    }
    literal->type = {ExprType::kInteger};
    literal->constant = PlainInteger(context_, value);
  } else {
    double real = 0;
    if (llvm::StringRef(text).getAsDouble(real) || std::isinf(real))
      Fail(location, "this is outside the range of f64");
    literal->constant = FloatAttr::Get(f64, llvm::APFloat(real));
  }
  token_.text = digits;
  Advance();
  return literal;
}

ExprType Parser::ListType(llvm::ArrayRef<const Expr*> elements, Location location) {
  std::optional<EntityKind> common;
  for (const Expr* element : elements) {
    const EntityKind kind = ElementOf(element->type.entity_kind());
    const auto are = [&](EntityKind a, EntityKind b) {
      return (common == a && kind == b) || (common == b && kind == a);
    };
    if (are(EntityKind::kOperation, EntityKind::kValue)) {
      common = EntityKind::kValue;
    } else if (are(EntityKind::kAttribute, EntityKind::kType)) {
      common = EntityKind::kAttribute;
    } else if (common.value_or(kind) == kind) {
      common = kind;
    } else {
      Fail(location, StrCat("one list cannot hold both ", ToString(ExprType::Loose(*common)),
                            " and ", ToString(element->type)));
    }
  }
  const EntityKind kind = common.value_or(EntityKind::kAttribute);
  return ExprType::Loose(kind == EntityKind::kAttribute ? kind : RangeOf(kind));
}

const Expr* Parser::ParseListLiteral() {
  const Location location = Here();
  Advance();
  if (const std::optional<Token> keyword = FindFor()) {
    const Expr* list = ParseComprehension(*keyword, /*is_test=*/false);
    Expect("]", "to end the list");
    return list;
  }
  std::vector<const Expr*> elements = ParseList("]", "to end the list");
  for (const Expr*& element : elements) element = AsEntity(element, "an element");
  const ExprType type = ListType(elements, location);
  if (fault_ || type.kind != ExprType::kAttr || !llvm::all_of(elements, IsConstant)) {
    return NewNative("list.of", location, type, elements);
  }
  const auto constants = llvm::map_to_vector(elements, std::mem_fn(&Expr::constant));
  return NewLiteral(ListOf(context_, constants), location);
}

bool Parser::AtEntries() const { return At("{") && (!in_header_ || StartsEntries(token_)); }

bool Parser::StartsEntries(const Token& brace) const {
  const Token name = After(brace), next = After(name);
  return (name.is_word() || name.kind == Token::kString) &&
         (AtAssignment(next) || llvm::is_contained({"?", ",", "}"}, next.text));
}

std::vector<AttributeEntry> Parser::ParseEntries(const ExprType& owner) {
  const llvm::SaveAndRestore header(in_header_, false), subscript(in_subscript_, false);
  std::vector<AttributeEntry> entries;
  Expect("{", "before the fields");
  if (!AtCursor() && Accept("}")) return entries;
  const OpDefinition* definition = KnownDefinition(owner);
  do {
    if (AtCursor()) CompleteEntry(owner);
    const Location location = Here();
    if (!token_.is_word() && token_.kind != Token::kString) Expected("a name");
    const auto name = StringAttr::Get(
        context_, token_.kind == Token::kString ? token_.StringValue() : std::string(token_.text));
    if (std::ranges::count(entries, name, &AttributeEntry::name) > 0) {
      Fail(location, StrCat("'", name.value(), "' is given twice"));
    } else if (name.value().empty() || entries.size() == kMaxTupleSize) {
      Fail(location, StrCat("a name cannot be empty, nor pass the limit of ", kMaxTupleSize));
    }
    Advance();
    const llvm::SaveAndRestore expected(
        expected_attribute_, definition ? definition->FindAttribute(name.value()) : nullptr);
    const Expr* value = Accept("=") ? AsAttribute(AsEntity(ParseExpr(), "a field"), "a field")
                                    : NewLiteral(UnitAttr::Get(context_), location);
    entries.push_back({.name = name, .value = value, .location = location});
  } while (Accept(","));
  Expect("}", "after the fields");
  return entries;
}

const Expr* Parser::DictionaryOf(llvm::ArrayRef<AttributeEntry> entries, Location location) {
  std::vector<const Expr*> operands;
  llvm::SmallVector<NamedAttribute, 4> constants;
  for (const AttributeEntry& entry : entries) {
    operands.insert(operands.end(), {NewLiteral(entry.name, location), entry.value});
    if (IsConstant(entry.value) && !fault_)
      constants.push_back({entry.name, entry.value->constant});
  }
  return constants.size() == entries.size()
             ? NewLiteral(DictionaryAttr::Get(context_, constants), location)
             : NewNative("data.dictionary", location, {ExprType::kAttr}, operands);
}

bool Parser::AtClass() const {
  return (At("attr") || At("type")) && Peek().text == "<" && After(Peek()).is_word();
}

// For `type<f32>` and its like, the name is that of no class, but of the type itself.
ExprType Parser::ParseClass() {
  ExprType type = ExprType::Loose(At("type") ? EntityKind::kType : EntityKind::kAttribute);
  Advance();
  Advance();
  std::string name;
  if (AtCursor()) CompleteClass(type);
  do {
    if (!token_.is_word()) Expected("the name of a class");
    name += StrCat(name.empty() ? "" : ".", token_.text);
    Advance();
  } while (Accept("."));
  Expect(">", "after the class");
  type.class_name = Intern(name);
  return type;
}

const Expr* Parser::ParseInstance() {
  const Location location = Here();
  const ExprType type = ParseClass();
  const bool has_fields = AtEntries();
  const std::vector<AttributeEntry> entries =
      has_fields ? ParseEntries(type) : std::vector<AttributeEntry>();
  if (type.kind == ExprType::kType && !has_fields) {
    const ScopedDiagnosticHandler silence(context_, [](const Diagnostic&) { return true; });
    if (const absl::StatusOr<Type> named = ParseType(context_, type.class_name); named.ok()) {
      Expr* literal = NewLiteral(TypeAttr::Get(*named), location);
      literal->type = {ExprType::kType};
      return literal;
    }
  }
  if (!FieldsOfClass(context_, FamilyOf(type), type.class_name)) {
    Fail(location,
         StrCat("there is no class of ", type.kind == ExprType::kType ? "types" : "attributes",
                " called '", type.class_name, "'; a literal goes in quotes"));
  }
  CheckFields(type, entries);
  const Expr* fields = DictionaryOf(entries, location);
  if (fault_ || !IsConstant(fields)) {
    return NewNative("field.build", location, type, {NewString(type.class_name, location), fields});
  }
  const absl::StatusOr<Attribute> built = BuildFromFields(context_, FamilyOf(type), type.class_name,
                                                          fields->constant.As<DictionaryAttr>());
  if (!built.ok()) Fail(location, std::string(built.status().message()));
  Expr* literal = NewLiteral(built.value_or(Attribute()), location);
  literal->type = type;
  return literal;
}

}  // namespace graft::internal::pdll
