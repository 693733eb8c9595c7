// The C++ in a rule. Each piece becomes the first that fits of: a native registered under its name,
// a constant, a built-in native, a native that evaluates it, and a call of a native yet to come.

#include "ir/enum_definition.h"
#include "ir/str_cat.h"
#include "llvm/ADT/StringExtras.h"
#include "pdl/drr/rule.h"
#include "pdl/front_end/code_natives.h"
#include "pdl/pattern_view.h"

namespace graft::internal::drr {
namespace {

using llvm::StringRef;

// Tests of values themselves, where an Expression sees only their types.
struct ValueTest {
  std::string_view code;
  std::string_view native;
  size_t num_arguments;
  bool is_negated;
};

constexpr ValueTest kValueTests[] = {
    {"$0.use_empty()", "value.is_unused", 1, false},
    {"!$0.use_empty()", "value.is_unused", 1, true},
    {"$0.hasOneUse()", "value.has_one_use", 1, false},
    {"!$0.hasOneUse()", "value.has_one_use", 1, true},
    {"$0.getDefiningOp()", "value.is_argument", 1, true},
    {"!$0.getDefiningOp()", "value.is_argument", 1, false},
    {"$0==$1", "any.is", 2, false},
    {"$0!=$1", "any.is", 2, true},
};

// Each run of white space becomes one space, so that the text can serve as a name.
std::string OnOneLine(StringRef code) {
  llvm::SmallVector<StringRef, 16> words;
  llvm::SplitString(code, words);
  return llvm::join(words, " ");
}

// Without the parentheses that enclose all of it.
StringRef Unwrapped(StringRef code) {
  for (int pairs = 0; pairs < 8 && code.starts_with("(") && code.ends_with(")"); ++pairs) {
    int depth = 0;
    const size_t end =
        code.find_if([&](char c) { return (depth += (c == '(') - (c == ')')) == 0; });
    if (end != code.size() - 1) break;
    code = code.drop_front().drop_back().trim();
  }
  return code;
}

std::string WithoutSpaces(StringRef code) {
  std::string text = code.str();
  llvm::erase_if(text, llvm::isSpace);
  return text;
}

// Whether it is `nullptr`, or the default constructor of an attribute class.
bool IsNull(StringRef code) {
  if (code == "nullptr" || code == "{}") return true;
  if (!code.consume_back("()") && !code.consume_back("{}")) return false;
  const StringRef name = Unqualified(code);
  return llvm::all_of(code, [](char c) { return llvm::isAlnum(c) || c == '_' || c == ':'; }) &&
         (name.ends_with("Attr") || name == "Attribute") && llvm::isUpper(name.front());
}

// What C++ gives, going by the name of the last function that it calls at its top level.
EntityKind GuessKind(StringRef code) {
  StringRef callee;
  int depth = 0;
  for (size_t i = 0; i < code.size(); ++i) {
    if (code[i] == '(' && depth == 0) callee = code.take_front(i);
    depth += (code[i] == '(') - (code[i] == ')');
  }
  callee = callee.substr(callee.find_last_of(".) ") + 1);
  if (callee.contains("create") && callee.contains("Op")) {
    return EntityKind::kValue;
  }
  if (callee.contains("Attr")) return EntityKind::kAttribute;
  return callee.contains("Type") ? EntityKind::kType : EntityKind::kValue;
}

}  // namespace

std::string Rule::Code::NativeName() const {
  return record && !record->isAnonymous() ? record->getName().str() : OnOneLine(text);
}

Rule::Code Rule::PredicateOf(const llvm::Record* constraint) {
  return {constraint, Unwrapped(PredicateCode(Def(constraint, "predicate"))).str()};
}

std::optional<std::variant<Attribute, Rule::Code>> Rule::ConstantOf(Node leaf,
                                                                    const Member* declared) {
  if (leaf.is_dag()) return std::nullopt;
  const llvm::Record* record = leaf.record();
  const AttributeDefinition unknown;
  const AttributeDefinition& target = declared && declared->is_attribute
                                          ? file_.converter.ConvertAttribute(*declared->constraint)
                                          : unknown;
  if (leaf.IsA("EnumCase")) {
    const int64_t value = Number(record, "value");
    if (target.enumeration && target.enumeration->Contains(value)) {
      return EnumAttribute(out_.context(), target, value);
    }
    const int64_t width = std::clamp<int64_t>(Number(record, "width", 32), 1, 64);
    return IntegerAttr::Get(IntegerType::Get(out_.context(), width), value);
  }
  const StringRef value = Text(record, "value");
  if (leaf.IsA("ConstantProp")) {
    const Datum datum = Expression(value, file_.converter).Evaluate(out_.context());
    if (datum.string()) return StringAttr::Get(out_.context(), *datum.string());
    if (datum.integer() && target.value_type.Is<IntegerType>()) {
      return IntegerAttr::Get(target.value_type, *datum.integer());
    }
    return Code{record, value.str()};
  }
  const llvm::Record* attribute = Def(record, "attr");
  if (!leaf.IsA("ConstantAttr") || !attribute) return std::nullopt;
  // A unit attribute that is false is an absent one.
  if (value == "false" && Text(attribute, "storageType").ends_with("UnitAttr")) return Attribute();
  if (const Attribute built = file_.converter.BuildAttribute(*attribute, value)) return built;
  return Code{record, ReplaceAll(Text(attribute, "constBuilderCall"), "$0", value)};
}

bool Rule::IsRegistered(const std::string& native) const {
  return file_.environment.natives.Find(native, !out_.in_rewrite()) != nullptr;
}

std::string Rule::Link(const Code& code) {
  std::string name = code.NativeName();
  if (code.record && !code.record->isAnonymous()) {
    file_.environment.notes.try_emplace(
        name, Diagnostic{Severity::kNote, file_.tablegen.Locate(code.record->getLoc().front()),
                         StrCat("it stands for the C++ '", OnOneLine(code.text), "'")});
  }
  return name;
}

std::optional<Expression> Rule::Understand(const Code& code, llvm::ArrayRef<Value> arguments) {
  const std::string text = WithoutSpaces(code.text);
  for (size_t at = text.find('$'); at != std::string::npos; at = text.find('$', at + 1)) {
    const StringRef before = StringRef(text).take_front(at);
    StringRef after = StringRef(text).drop_front(at + 1);
    if (after.starts_with("_builder") || after.starts_with("_ctxt")) continue;
    uint32_t number = 0;
    const bool is_self = after.consume_front("_self");
    if (!is_self && after.consumeInteger(10, number)) return std::nullopt;
    const size_t index = size_t{number} + (!is_self && code.has_self());
    if (index >= arguments.size()) return std::nullopt;
    // An Expression sees a value as its type, so the code must ask for nothing else of it.
    const EntityKind kind = KindOf(arguments[index]);
    const bool sees_type =
        after.starts_with(".getType()") || after.starts_with(".getTypes()") ||
        (before.ends_with("getElementTypeOrSelf(") && after.starts_with(")")) ||
        (IsRange(kind) && (after.starts_with(".size()") || after.starts_with(".empty()")));
    if (kind == EntityKind::kOperation || (ElementOf(kind) == EntityKind::kValue && !sees_type)) {
      return std::nullopt;
    }
  }
  Expression expression(code.text, file_.converter);
  return expression.is_understood() ? std::optional(expression) : std::nullopt;
}

void Rule::Require(const Code& predicate, Value self, llvm::ArrayRef<Value> arguments) {
  if (predicate.has_self() && !self) {
    Fail(StrCat("'", predicate.NativeName(),
                "' uses $_self, so it needs a symbol: (CONSTRAINT:$x)"));
  }
  if (fault_ || predicate.text == "true") return;
  llvm::SmallVector<Value, 4> handles(arguments);
  if (self && (predicate.has_self() || arguments.empty())) handles.insert(handles.begin(), self);
  if (handles.empty()) handles = {root_};
  if (!handles[0]) return Fail(StrCat("'", predicate.NativeName(), "' is given nothing to test"));
  std::string native = predicate.NativeName();
  if (!IsRegistered(native)) {
    const std::string plain = ReplaceAll(WithoutSpaces(predicate.text), "$_self", "$0");
    const auto* test =
        llvm::find_if(kValueTests, [&](const ValueTest& t) { return t.code == plain; });
    if (test != std::end(kValueTests) && handles.size() == test->num_arguments &&
        (handles.size() == 2 ? !predicate.has_self() : KindOf(handles[0]) == EntityKind::kValue)) {
      out_.Call(test->native, handles, {}, test->is_negated);
      return;
    }
    if (std::optional<Expression> expression = Understand(predicate, handles)) {
      // The prefix keeps it from a use of the same text that graft cannot evaluate.
      native = "c++ " + OnOneLine(predicate.text);
      AddCodeConstraint(file_.environment.natives, native, *std::move(expression),
                        predicate.has_self());
    } else {
      Link(predicate);
    }
  }
  out_.Call(native, handles);
}

Rule::Binding Rule::Invoke(const Code& code, Value self, llvm::ArrayRef<Value> arguments,
                           std::optional<EntityKind> wanted, int64_t num_returns) {
  if (code.has_self() && !self) {
    Fail(StrCat("'", code.NativeName(), "' uses $_self, so it needs a symbol: CALL:$x"));
  }
  if (num_returns < 0 || num_returns > kMaxReturns) {
    Fail(StrCat("the returns of '", code.NativeName(), "' are outside the limits of 0 and ",
                kMaxReturns));
  }
  if (fault_) return {{Dummy()}};
  llvm::SmallVector<Value, 4> handles(arguments);
  if (code.has_self()) handles.insert(handles.begin(), self);
  llvm::SmallVector<EntityKind, 1> kinds(num_returns, EntityKind::kValue);
  if (num_returns == 1) kinds[0] = wanted.value_or(GuessKind(code.text));
  std::string native = code.NativeName();
  if (const auto known = file_.environment.natives.Find(native, /*in_match=*/false)) {
    // One value and a range of them fit the same places, so the native decides.
    const auto& signature = known->bound.signature;
    if (num_returns == 1 && signature && signature->results.size() == 1 && signature->results[0] &&
        (!wanted || ElementOf(*wanted) == ElementOf(*signature->results[0]))) {
      kinds[0] = *signature->results[0];
    }
  } else if (num_returns == 1 && kinds[0] == EntityKind::kAttribute && IsNull(code.text)) {
    return {{out_.Constant(AbsentAttribute(out_.context()))}};
  } else if (num_returns == 1 && handles.size() == 1 &&
             (code.text == "$0" || code.text == "$_self")) {
    return {{handles[0]}};
  } else if (std::optional<Expression> expression = Understand(code, handles);
             expression && num_returns == 1 &&
             (kinds[0] == EntityKind::kType || kinds[0] == EntityKind::kAttribute)) {
    const Datum constant = handles.empty() ? expression->Evaluate(out_.context()) : Datum();
    if (constant.type()) return {{out_.Constant(constant.type())}};
    if (constant.attribute()) return {{out_.Constant(constant.attribute())}};
    if (!handles.empty()) {
      native = "c++ " + OnOneLine(code.text);
      AddCodeRewrite(file_.environment.natives, native, *std::move(expression), code.has_self());
    }
  } else {
    Link(code);
  }
  if (handles.empty() && kinds.empty()) handles = {root_};
  const ValueRange results = out_.Call(native, handles, kinds);
  return {llvm::SmallVector<Value, 1>(results.begin(), results.end())};
}

}  // namespace graft::internal::drr
