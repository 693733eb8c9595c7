// The functions that need no declaration. docs/rule-language.md says what each does.

#include "ir/support/str_cat.h"
#include "llvm/ADT/StringExtras.h"
#include "pdl/pdll/parser.h"

namespace graft::internal::pdll {
namespace {

using enum ExprType::Kind;

// The result is a list of the kind that the arguments have.
constexpr ExprType::Kind kLikeLists = kInteger;

struct BuiltIn {
  std::string_view name;
  std::string_view native;
  // A letter for each: Attribute, Code (a region or a block), List, Op, Region, Shape (a type or a
  // list), Type, a type or types (U), Values, any entity (X), tYpes. Before `*` it may repeat.
  std::string_view parameters;
  ExprType::Kind result;
  bool changes_ir = false;
  std::string_view op_name;
};

// Those of one name differ in their number of parameters.
constexpr BuiltIn kBuiltIns[] = {
    {"len", "list.size", "L", kAttr},
    {"range", "list.range", "A", kAttr},
    {"range", "list.range", "AA", kAttr},
    {"concat", "list.concat", "L*", kLikeLists},
    {"index_of", "list.index_of", "LX", kAttr},
    {"reversed", "list.reversed", "L", kLikeLists},
    {"sorted", "list.sorted", "A", kAttr},
    {"sum", "list.sum", "A", kAttr},
    {"product", "list.product", "A", kAttr},
    {"min", "list.min", "A", kAttr},
    {"max", "list.max", "A", kAttr},
    {"inverse", "list.inverse", "A", kAttr},
    {"compose", "list.compose", "LA", kLikeLists},
    {"data", "data.as", "A", kAttr},
    {"int", "data.int", "A", kAttr},
    {"array", "data.array", "L", kAttr},
    {"dense", "data.dense", "TA", kAttr},
    {"reshape", "data.reshape", "AS", kAttr},
    {"transpose", "data.transpose", "AA", kAttr},
    {"convert", "data.convert", "AT", kAttr},
    {"lookup", "symbol.lookup", "OA", kOp},
    {"converted", "conversion.type", "U", kType},
    {"cast", "conversion.cast", "VY", kValueRange, true},
    {"split", "block.split", "O", kBlock, true},
    {"split", "block.split", "OY", kBlock, true},
    {"block", "block.create", "C", kBlock, true},
    {"block", "block.create", "CY", kBlock, true},
    {"move", "region.move", "RC", kBlock, true},
    {"clone", "region.clone", "RC", kBlock, true},
    {"inline", "region.inline", "CV", kValueRange, true},
    {"add_symbol", "symbol.add", "O", kOp, true},
    {"declare", "symbol.declare", "O", kOp, true},
    {"declare", "symbol.declare_function", "AYY", kOp, true, "func.func"},
    {"outline", "symbol.outline", "AVV", kOp, true, "func.func"},
};

bool Takes(const BuiltIn& function, size_t count) {
  return function.parameters.ends_with('*') ? count + 1 >= function.parameters.size()
                                            : count == function.parameters.size();
}

}  // namespace

std::vector<std::string> SignaturesOfBuiltIn(std::string_view name) {
  constexpr llvm::StringRef kCodes = "ACLORSTUVXY*";
  constexpr std::string_view kNames[] = {
      "Attr", "Region or Block", "List",       "Op",  "Region",    "Shape",
      "Type", "Type or Value",   "ValueRange", "Any", "TypeRange", "..."};
  std::vector<std::string> signatures;
  for (const BuiltIn& each : kBuiltIns) {
    if (each.name != name) continue;
    const auto parameters = llvm::map_range(
        each.parameters, [&](char code) { return llvm::StringRef(kNames[kCodes.find(code)]); });
    signatures.push_back(
        StrCat(name, "(", llvm::join(parameters, ", "), ") -> ",
               each.result == kLikeLists ? "List" : ToString({each.result, each.op_name})));
  }
  return signatures;
}

std::vector<std::string_view> Parser::BuiltInNames() {
  std::vector<std::string_view> names;
  for (const BuiltIn& each : kBuiltIns) names.push_back(each.name);
  return names;
}

void Parser::OfferBuiltIns() {
  for (const BuiltIn& each : kBuiltIns) {
    if (Find(each.name) || (each.changes_ir && section_ != Section::kRewrite)) continue;
    Offer(Candidate::Kind::kFunction, std::string(each.name),
          SignaturesOfBuiltIn(each.name).back());
  }
}

const Expr* Parser::BuiltInArgument(const Expr* argument, char code, std::string_view role) {
  if (code == 'L') return AsList(argument, role);
  argument = AsEntity(argument, role);
  const ExprType::Kind kind = argument->type.kind;
  switch (code) {
    case 'A':
      return AsAttribute(argument, role);
    case 'C':
      return kind == kRegion ? argument : Coerce(argument, kBlock, role);
    case 'O':
      return Coerce(argument, kOp, role);
    case 'R':
      return Coerce(argument, kRegion, role);
    case 'S':
      return kind == kType ? argument : AsList(argument, role);
    case 'T':
      return Coerce(argument, kType, role);
    case 'U':
      return kind == kTypeRange ? argument : Coerce(argument, kType, role);
    case 'V':
      return Convert(argument, {kValueRange}, role);
    case 'Y':
      return Convert(argument, {kTypeRange}, role);
    default:
      return argument;
  }
}

const Expr* Parser::ConvertedValues(const Expr* given, Location location) {
  if (section_ != Section::kRewrite) Fail(location, "only a rewrite can convert a value");
  const Expr* values = Share(Convert(given, {kValueRange}, "the argument"));
  const Expr* types = NewNative("list.types", location, {kTypeRange}, {values});
  return NewNative("conversion.cast", location, {given->type.kind == kValue ? kValue : kValueRange},
                   {values, NewNative("conversion.type", location, {kTypeRange}, {types})});
}

const Expr* Parser::ParseTest() {
  const Location location = Here();
  const std::string_view name = token_.text;
  if (section_ == Section::kRewrite) {
    Fail(location, StrCat("a rewrite can hold '", name, "' only in the condition of an 'if'"));
  }
  Advance();
  Advance();
  Expr* test = nullptr;
  if (name == "exists") {
    test = NewExpr(Expr::kSequence, location, {}, {ParseExpr()});
  } else if (const std::optional<Token> keyword = FindFor()) {
    test = ParseComprehension(*keyword, /*is_test=*/true);
    if (name == "any") test->native = "list.any";
  } else {
    Fail(location, StrCat("expected '", name, "(CONDITION for NAME in LIST)'"));
    return NewExpr(Expr::kTuple, location);
  }
  Expect(")", "after the argument");
  return test;
}

const Expr* Parser::ParseBuiltIn() {
  const std::string_view name = token_.text;
  if (token_.kind != Token::kIdentifier || Find(name) || Peek().text != "(") return nullptr;
  if (At("all") || At("any") || At("exists")) return ParseTest();
  const BuiltIn* first = std::ranges::find(kBuiltIns, name, &BuiltIn::name);
  if (first == std::end(kBuiltIns)) return nullptr;
  NoteName({Occurrence::Kind::kBuiltIn, name});
  const Location location = Here();
  Advance();
  Advance();
  std::vector<const Expr*> arguments;
  if (const std::optional<Token> keyword = FindFor()) {
    arguments = {ParseComprehension(*keyword, /*is_test=*/false)};
    Expect(")", "after the argument");
  } else {
    arguments = ParseList(")", "after the arguments");
  }
  if ((name == "min" || name == "max") && arguments.size() > 1) {
    for (const Expr* argument : arguments) Require(argument, kAttr, "each argument");
    arguments = {NewNative("list.of", location, {kAttr}, arguments)};
  }
  const BuiltIn* function = std::find_if(first, std::end(kBuiltIns), [&](const BuiltIn& each) {
    return each.name == name && Takes(each, arguments.size());
  });
  if (function == std::end(kBuiltIns)) {
    const size_t least = llvm::StringRef(first->parameters).rtrim('*').size();
    const bool has_another = first + 1 != std::end(kBuiltIns) && first[1].name == name;
    Fail(location, StrCat("'", name, "' takes ", has_another ? StrCat(least, " or ") : "",
                          Count(has_another ? first[1].parameters.size() : least, "argument"),
                          ", but is given ", arguments.size()));
    return NewExpr(Expr::kTuple, location);
  }
  if (function->changes_ir && section_ != Section::kRewrite) {
    Fail(location, StrCat("'", name, "' changes the IR, which only a rewrite may"));
  }
  if (name == "converted" && ElementOf(arguments[0]->type.entity_kind()) <= EntityKind::kValue) {
    return ConvertedValues(arguments[0], location);
  }
  const llvm::StringRef codes = llvm::StringRef(function->parameters).rtrim('*');
  for (auto [i, argument] : llvm::enumerate(arguments)) {
    argument = BuiltInArgument(argument, codes[std::min(i, codes.size() - 1)],
                               StrCat("argument ", i + 1, " of '", name, "'"));
  }
  ExprType result = {function->result, function->op_name};
  if (function->changes_ir && codes == "O" && result.kind == kOp) result = arguments[0]->type;
  if (name == "converted") result = {arguments[0]->type.kind};
  if (result.kind == kLikeLists) {
    const auto lists =
        llvm::ArrayRef(arguments).take_front(name == "concat" ? arguments.size() : 1);
    const auto* range =
        llvm::find_if(lists, [](const Expr* each) { return each->type.is_range(); });
    result = {range == lists.end() ? kAttr : (*range)->type.kind};
  }
  return NewNative(function->native, location, result, std::move(arguments));
}

}  // namespace graft::internal::pdll
