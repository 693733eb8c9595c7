// Reads the syntax of an expression. The files beside this one give it meaning.

#include "ir/ods/cpp/expression.h"

#include <utility>

#include "ir/ods/cpp/conversions.h"
#include "ir/ods/cpp/library.h"
#include "ir/ods/cpp/matchers.h"
#include "ir/ods/cpp/names.h"
#include "ir/ods/cpp/operators.h"
#include "ir/operation.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace graft::internal {
namespace cpp {
namespace {

using llvm::StringRef;
using TypeKind = CppType::Kind;

constexpr size_t kMaxExpressionNesting = 512;

struct BinaryOperator {
  StringRef token;
  int precedence;
};

// A token comes before its prefixes.
constexpr BinaryOperator kBinaryOperators[] = {
    {"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4}, {"&", 5}, {"==", 6}, {"!=", 6}, {"<<", 8}, {">>", 8},
    {"<=", 7}, {">=", 7}, {"<", 7}, {">", 7}, {"+", 9}, {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10},
};

// `[&](Type name) -> Result { body }`. Its body is read once its argument's type is known.
struct Lambda {
  StringRef parameter_type;
  StringRef parameter;
  StringRef result_type;
  StringRef body;
};

// After a syntax error, the text up to the end of the enclosing parentheses is unknown.
class ExpressionParser {
 public:
  ExpressionParser(StringRef code, Scope& scope, llvm::ArrayRef<Expression::Variable> variables,
                   const CppType& wanted)
      : rest_(code), scope_(scope), variables_(variables), wanted_(wanted) {}

  Term ParseAll() {
    const Term term = ParseChoice();
    Consume(";");
    if (failed_ || Peek())
      return term.obstacle().empty() ? Malformed() : Term::Opaque(term.obstacle());
    if (wanted_) return wanted_ == CppType::Bool() ? ConvertToBool(term) : Convert(term, wanted_);
    return term.type().kind == TypeKind::kBraces ? Term::Opaque("{}") : term;
  }

 private:
  char Peek() {
    while (true) {
      rest_ = rest_.ltrim();
      if (!rest_.starts_with("/*") && !rest_.starts_with("//")) return rest_.empty() ? 0 : rest_[0];
      rest_ = rest_.split(rest_[1] == '*' ? "*/" : "\n").second;
    }
  }
  bool Consume(StringRef token) { return !failed_ && Peek() && rest_.consume_front(token); }
  void Expect(StringRef token) { failed_ = !Consume(token); }

  Term Malformed() {
    failed_ = true;
    return Term::Opaque(rest_.empty() ? "its end" : rest_.take_front(12));
  }

  template <typename Predicate>
  StringRef TakeWhile(Predicate predicate) {
    const StringRef taken = rest_.take_while(predicate);
    rest_ = rest_.drop_front(taken.size());
    return taken;
  }

  StringRef TakePath() {
    Peek();
    const char* start = rest_.data();
    do {
      TakeWhile([](char c) { return llvm::isAlnum(c) || c == '_' || c == '$'; });
    } while (rest_.consume_front("::"));
    return {start, static_cast<size_t>(rest_.data() - start)};
  }

  // Up to the `close` that matches an `open` just read.
  StringRef TakeBalanced(char open, char close) {
    const StringRef inner = TakeWhile([&, depth = 1](char c) mutable {
      depth += (c == open) - (c == close);
      return depth > 0;
    });
    failed_ = !rest_.consume_front({&close, 1});
    return inner;
  }

  Name TakeName() {
    Name name = {TakePath()};
    if (Consume("<")) name.template_arguments = TakeBalanced('<', '>');
    return name;
  }

  bool ConsumeKeyword(StringRef keyword) {
    const StringRef start = rest_;
    if (!failed_ && TakePath() == keyword) return true;
    rest_ = start;
    return false;
  }

  // Bounds the depth of the tree, and with it all recursion. The caller restores `depth_`.
  bool Descend() { return !(failed_ |= ++depth_ > kMaxExpressionNesting); }

  Term ParseChoice() {
    const llvm::SaveAndRestore nesting(depth_);
    if (!Descend()) return Malformed();
    Term condition = ParseBinary(1);
    if (!Consume("?")) return condition;
    const Term if_true = ParseChoice();
    Expect(":");
    return ApplyChoice(condition, if_true, ParseChoice());
  }

  const BinaryOperator* ConsumeOperator(int least_precedence) {
    if (failed_ || !Peek() || rest_.starts_with("--") || rest_.starts_with("++")) return nullptr;
    const auto* found = llvm::find_if(
        kBinaryOperators, [&](const BinaryOperator& op) { return rest_.starts_with(op.token); });
    if (found == std::end(kBinaryOperators) || found->precedence < least_precedence) return nullptr;
    rest_ = rest_.drop_front(found->token.size());
    return found;
  }

  Term ParseBinary(int least_precedence) {
    const llvm::SaveAndRestore nesting(depth_);
    Term left = ParseUnary();
    while (const BinaryOperator* op = ConsumeOperator(least_precedence)) {
      if (!Descend()) break;
      if (op->token != "&&" && op->token != "||") {
        left = ApplyBinary(op->token, left, ParseBinary(op->precedence + 1));
        continue;
      }
      std::vector<Term> parts = {ConvertToBool(left)};
      do {
        parts.push_back(ConvertToBool(ParseBinary(op->precedence + 1)));
      } while (Consume(op->token));
      left = Term::Logic(op->token == "||", std::move(parts));
    }
    return left;
  }

  // The type of a cast such as `(unsigned)`, if one comes next.
  CppType ConsumeCast() {
    if (Peek() != '(') return {};
    const StringRef inner = rest_.drop_front().take_while(
        [](char c) { return llvm::isAlnum(c) || c == '_' || c == ':' || c == ' '; });
    const StringRef after = rest_.drop_front(1 + inner.size());
    CppType type = after.starts_with(")") ? ParseCppType(inner, scope_) : CppType();
    if (type) rest_ = after.drop_front();
    return type;
  }

  Term ParseUnary() {
    const llvm::SaveAndRestore nesting(depth_);
    const char op = Peek();
    if (failed_ || rest_.starts_with("--") || rest_.starts_with("++")) return Malformed();
    if (op && StringRef("!-+~").contains(op)) {
      rest_ = rest_.drop_front();
      return Descend() ? ApplyUnary(op, ParseUnary()) : Malformed();
    }
    if (const CppType type = ConsumeCast())
      return Descend() ? Cast(ParseUnary(), type) : Malformed();
    if (Consume("*")) return Descend() ? CallLibrary(".front", ParseBegin()) : Malformed();
    return ParsePostfix(/*stops_at_begin=*/false);
  }

  Term ParsePostfix(bool stops_at_begin) {
    Term term = ParsePrimary();
    while (!stops_at_begin || !Peek() ||
           !(rest_.starts_with(".begin()") || rest_.starts_with(".value_begin<"))) {
      if (Consume(".") || Consume("->")) {
        term = Descend() ? ParseMethodCall(term) : Malformed();
      } else if (Consume("[")) {
        term = Descend() ? ApplyBinary("[]", term, ParseChoice()) : Malformed();
        Expect("]");
      } else {
        break;
      }
    }
    return term;
  }

  // The list whose first iterator comes next. No other use of iterators is known.
  Term ParseBegin() {
    const Term object = ParsePostfix(/*stops_at_begin=*/true);
    if (Consume(".begin()")) return AsList(object);
    if (!Consume(".value_begin<")) return object ? Term::Opaque("an iterator") : object;
    const Name name = {"getValues", TakeBalanced('<', '>')};
    return Consume("()") ? CallMethod(name, object, scope_) : Malformed();
  }

  // `x.begin(), x.end()`.
  Term ParseIterators() {
    Peek();
    const StringRef start = rest_;
    const Term list = ParseBegin();
    StringRef object = start.drop_back(rest_.size());
    const bool is_whole =
        object.consume_back(".begin()") && Consume(",") && Consume(object) && Consume(".end()");
    return is_whole ? list : Malformed();
  }

  void ParseArguments(StringRef close, std::vector<Term>& arguments) {
    if (Consume(close)) return;
    do {
      arguments.push_back(ParseChoice());
    } while (Consume(","));
    Expect(close);
  }

  Term ParseMethodCall(const Term& object) {
    Name name = TakeName();
    std::vector<Term> arguments = {object};
    Expect("(");
    if (!failed_) ParseArguments(")", arguments);
    return failed_ || name.path.empty() ? Malformed() : CallMethod(name, arguments, scope_);
  }

  Term ParsePrimary() {
    if (Consume("(")) {
      const StringRef start = rest_;
      Term term = ParseChoice();
      if (Consume(")")) return term;
      term = term.obstacle().empty() ? Malformed() : Term::Opaque(term.obstacle());
      rest_ = start;
      TakeBalanced('(', ')');
      return term;
    }
    if (Consume("{")) {
      std::vector<Term> elements;
      ParseArguments("}", elements);
      return Term::List({TypeKind::kBraces}, std::move(elements));
    }
    if (Peek() == '[') return ParseLambdaCall();
    if (Peek() == '"') return ParseString();
    return llvm::isDigit(Peek()) || Peek() == '.' ? ParseNumber() : ParseName();
  }

  Term ParseString() {
    constexpr StringRef kEscapes = "\"\\'nt", kEscaped = "\"\\'\n\t";
    std::string text;
    while (Consume("\"")) {
      while (true) {
        text += TakeWhile([](char c) { return c != '"' && c != '\\'; });
        if (rest_.consume_front("\"")) break;
        if (rest_.size() < 2 || !kEscapes.contains(rest_[1])) return Malformed();
        text += kEscaped[kEscapes.find(rest_[1])];
        rest_ = rest_.drop_front(2);
      }
    }
    return Term::Constant({TypeKind::kString}, std::move(text));
  }

  Term ParseNumber() {
    const StringRef text = TakeWhile([previous = '0'](char c) mutable {
      const bool follows_exponent = StringRef("eEpP").contains(std::exchange(previous, c));
      return llvm::isAlnum(c) || c == '.' || c == '\'' ||
             (follows_exponent && (c == '-' || c == '+'));
    });
    const auto number = ReadNumber(text);
    return number ? Term::Constant(CppType::Number(number->first), number->second)
                  : Term::Opaque(text);
  }

  Lambda ParseLambda() {
    Lambda lambda;
    const auto take = [&](char open, char close) {
      Expect({&open, 1});
      return failed_ ? "" : TakeBalanced(open, close).trim();
    };
    take('[', ']');
    const StringRef declaration = Peek() == '{' ? "" : take('(', ')');
    lambda.parameter = declaration.substr(declaration.find_last_of(" &*") + 1);
    lambda.parameter_type = declaration.drop_back(lambda.parameter.size());
    if (Consume("->")) lambda.result_type = TakePath();
    lambda.body = take('{', '}');
    return lambda;
  }

  Term NewLocal(const CppType& type) { return Term::Local(type, num_slots_++); }

  // The type of a parameter or variable that is declared so, and starts out as `value`.
  CppType DeclaredType(StringRef text, const Term& value) {
    const bool is_generic = llvm::is_contained(llvm::split(text.rtrim("&* "), ' '), "auto");
    return is_generic ? value.type() : ParseCppType(text, scope_);
  }

  // What `parse` reads, with `name` standing for `value`.
  Term Declare(StringRef type_text, StringRef name, const Term& value,
               llvm::function_ref<Term()> parse) {
    const CppType type = DeclaredType(type_text, value);
    if (!value || !type) return value ? Term::Opaque(name) : value;
    const Term local = NewLocal(type);
    locals_.emplace_back(name, local);
    const Term body = parse();
    locals_.pop_back();
    return Term::Let(local, Convert(value, type), body);
  }

  // Declarations and `if (...) return ...;` in any order, and then a `return`.
  Term ParseStatements(const CppType& result) {
    const llvm::SaveAndRestore nesting(depth_);
    if (!Descend()) return Malformed();
    const auto parse_returned = [&] {
      const Term value = ParseChoice();
      Expect(";");
      return failed_ ? Malformed() : result ? Convert(value, result) : value;
    };
    if (ConsumeKeyword("return")) {
      const Term value = parse_returned();
      return Peek() ? Malformed() : value;
    }
    if (ConsumeKeyword("if")) {
      Expect("(");
      const Term condition = ParseChoice();
      Expect(")");
      const bool has_braces = Consume("{");
      if (!ConsumeKeyword("return")) return Malformed();
      const Term early = parse_returned();
      if (has_braces) Expect("}");
      return ApplyChoice(condition, early, ParseStatements(result));
    }
    const StringRef declaration =
        TakeWhile([](char c) { return !StringRef("=;({").contains(c); }).trim();
    const StringRef name = declaration.substr(declaration.find_last_of(" &*") + 1);
    if (name == declaration || !Consume("=")) return Malformed();
    const Term value = ParseChoice();
    Expect(";");
    return Declare(declaration.drop_back(name.size()), name, value,
                   [&] { return ParseStatements(result); });
  }

  Term ParseBody(const Lambda& lambda) {
    const CppType result = ParseCppType(lambda.result_type, scope_);
    if (!result && !lambda.result_type.empty()) return Term::Opaque(lambda.result_type);
    const llvm::SaveAndRestore outer_text(rest_, lambda.body);
    const llvm::SaveAndRestore outer_state(failed_);
    return ParseStatements(result);
  }

  Term Apply(const Lambda& lambda, const Term& argument) {
    if (failed_) return Malformed();
    return Declare(lambda.parameter_type, lambda.parameter, argument,
                   [&] { return ParseBody(lambda); });
  }

  Term ParseLambdaCall() {
    const Lambda lambda = ParseLambda();
    if (!Consume("(")) return failed_ ? Malformed() : Term::Opaque("a lambda");
    if (lambda.parameter.empty() && Consume(")")) return ParseBody(lambda);
    const Term argument = ParseChoice();
    Expect(")");
    return Apply(lambda, argument);
  }

  // What follows the `(` of `all_of` or one of its kin.
  Term ParseSearch(StringRef name, bool takes_iterators) {
    const Term list = takes_iterators ? ParseIterators() : AsList(ParseChoice());
    const Term element = list ? NewLocal(*list.type().element) : list;
    Expect(",");
    const Term test = name == "is_contained" || name == "count"
                          ? ApplyBinary("==", element, ParseChoice())
                          : ConvertToBool(Apply(ParseLambda(), element));
    Expect(")");
    if (name.starts_with("count")) return Term::Count(element, list, test);
    const Term found = Term::ForEach(/*is_any=*/name != "all_of", element, list, test);
    return name == "none_of" ? ApplyUnary('!', found) : found;
  }

  // The operands' matchers of `m_Op<Class>(...)`, after the `(`.
  Term ParseOpMatcher(StringRef op_class, const Term& op) {
    std::vector<Term> tests = {CallFunction({"isa", op_class}, op, scope_)};
    const auto count = [&] { return Term::Constant(CppType::Number({}), std::ssize(tests) - 1); };
    if (Consume(")")) return tests[0];
    do {
      const Term operand = CallLibrary(".getOperand", {op, count()});
      tests.push_back(ParseMatcher(operand));
    } while (Consume(","));
    Expect(")");
    tests.push_back(ApplyBinary("==", CallLibrary(".getNumOperands", op), count()));
    return Term::Logic(/*is_any=*/false, std::move(tests));
  }

  // The second argument of `matchPattern`, as a test of the first.
  Term ParseMatcher(const Term& subject) {
    const llvm::SaveAndRestore nesting(depth_);
    const Name name = TakeName();
    const StringRef matcher = name.last();
    if (!Descend()) return Malformed();
    const bool is_float = matcher == "constant_float_predicate_matcher";
    if ((is_float || matcher == "constant_int_predicate_matcher") && Consume("{")) {
      const Lambda lambda = ParseLambda();
      Expect("}");
      return MatchNumber(subject, is_float, [&](const Term& x) { return Apply(lambda, x); });
    }
    if (!Consume("(")) return Term::Opaque(name.path);
    if (matcher == "m_Op" && !name.template_arguments.empty()) {
      return MatchOp(subject,
                     [&](const Term& op) { return ParseOpMatcher(name.template_arguments, op); });
    }
    std::vector<Term> arguments;
    ParseArguments(")", arguments);
    if (arguments.empty()) return MatchNamed(subject, matcher);
    if (arguments.size() == 1 && matcher == "m_Val")
      return ApplyBinary("==", subject, arguments[0]);
    if (arguments.size() > 1 || (matcher != "m_Op" && matcher != "m_Attr")) {
      return Term::Opaque(name.path);
    }
    return MatchOp(subject,
                   [&](const Term& op) { return CallLibrary(matcher, {op, arguments[0]}); });
  }

  std::optional<Term> FindVariable(StringRef name) const {
    for (const auto& [local_name, local] : llvm::reverse(locals_)) {
      if (local_name == name) return local;
    }
    for (const auto [index, variable] : llvm::enumerate(variables_)) {
      if (variable.name != name) continue;
      return variable.type ? Term::Variable(variable.type, index) : Term::Opaque(name);
    }
    if (name == "$_builder") return Term::Constant({TypeKind::kBuilder}, int64_t{0});
    if (name == "$_loc") return Term::Constant({TypeKind::kLocation}, int64_t{0});
    if (name == "$_ctxt") return Term::Constant({TypeKind::kContext}, int64_t{0});
    return name.starts_with("$") ? std::optional(Term::Opaque(name)) : std::nullopt;
  }

  Term ParseName() {
    Name name = {TakePath()};
    if (name.path.empty()) return Malformed();
    if (std::optional<Term> variable = FindVariable(name.path)) return *variable;
    if (Peek() != '(') {
      if (std::optional<Term> constant = FindConstant(name, wanted_, scope_)) return *constant;
    }
    if (Consume("<")) name.template_arguments = TakeBalanced('<', '>');
    return ParseCall(name);
  }

  Term ParseCall(const Name& name) {
    const StringRef standard = name.is_standard() ? name.last() : "";
    if (standard == "numeric_limits" && Consume("::")) {
      const StringRef member = TakePath();
      failed_ = !Consume("(") || !Consume(")");
      return NumericLimit(ParseCppType(name.template_arguments, scope_), member);
    }
    if (Peek() == '{') {
      const Term braces = ParsePrimary();
      return CallFunction(name, braces, scope_);
    }
    if (!Consume("(")) return Term::Opaque(name.path);
    if (llvm::is_contained({"all_of", "any_of", "none_of", "is_contained", "count", "count_if"},
                           standard)) {
      return ParseSearch(standard, name.qualifier().ltrim(':') == "std");
    }
    if (standard == "matchPattern") {
      const Term subject = ParseChoice();
      Expect(",");
      const Term match = ParseMatcher(subject);
      Expect(")");
      return subject ? match : subject;
    }
    const bool is_equal_to =
        standard == "equal_to" && name.template_arguments.empty() && Consume(")") && Consume("(");
    std::vector<Term> arguments;
    ParseArguments(")", arguments);
    if (is_equal_to && arguments.size() == 2) return ApplyBinary("==", arguments[0], arguments[1]);
    return CallFunction(name, arguments, scope_);
  }

  StringRef rest_;
  Scope& scope_;
  const llvm::ArrayRef<Expression::Variable> variables_;
  const CppType& wanted_;
  bool failed_ = false;
  size_t depth_ = 0;
  uint32_t num_slots_ = 0;
  std::vector<std::pair<StringRef, Term>> locals_;
};

}  // namespace
}  // namespace cpp

CppType ParseCppType(llvm::StringRef text, Scope& scope) { return cpp::FindType(text, scope); }

Function ClassTestOf(const CppType& type, Scope& scope) {
  if (type.kind == CppType::Kind::kOperation) {
    return [name = type.name](Context&, llvm::ArrayRef<Datum> arguments) {
      const Operation* op = arguments[0].op();
      return op ? Datum::Bool(op->name().str() == name) : Datum();
    };
  }
  if (!type.is_class()) return nullptr;
  return type.name.empty() ? FindBuiltinClassTest(type.builtin) : scope.FindClassTest(type);
}

Expression::Expression(llvm::StringRef code, Scope& scope, llvm::ArrayRef<Variable> variables,
                       const CppType& wanted)
    : term_(cpp::ExpressionParser(code, scope, variables, wanted).ParseAll()) {}

}  // namespace graft::internal
