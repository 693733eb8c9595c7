#include "pdl/drr/code_reader.h"

#include <utility>

#include "ir/ods/records.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include "pdl/dialect/handles.h"
#include "pdl/drr/value_tests.h"

namespace graft::internal::drr {
namespace {

using llvm::StringRef;
using TypeKind = CppType::Kind;

// Of calls that graft does not evaluate. Each level reads the text within it again.
constexpr uint32_t kMaxCallNesting = 32;

bool Serves(const NativeSignature& known, llvm::ArrayRef<std::optional<EntityKind>> arguments) {
  return llvm::equal(known.parameters, arguments,
                     [](auto parameter, auto given) { return !parameter || parameter == given; });
}

}  // namespace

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

CodeReader::CodeReader(RuleFile& file, PdlBuilder& out, bool has_self,
                       llvm::ArrayRef<Value> handles, std::vector<CppType> types)
    : file_(file), out_(out), has_self_(has_self), handles_(handles), types_(std::move(types)) {
  for (const auto [i, type] : llvm::enumerate(types_)) {
    variables_.push_back({has_self && i == 0 ? "$_self" : StrCat("$", i - has_self), type});
  }
}

llvm::SmallVector<Value, 4> CodeReader::EmitAll(const Steps& steps) {
  llvm::SmallVector<Value, 4> handles;
  for (const Step& step : steps) handles.push_back(step.emit());
  return handles;
}

EvaluatedCode CodeReader::Type(StringRef code, const CppType& wanted) {
  const Expression expression(code, file_.converter.scope(), variables_, wanted);
  if (obstacle_.empty()) obstacle_ = expression.obstacle();
  return {expression, types_};
}

// The prefix keeps it from a use of the same text that graft cannot evaluate. The types of the
// variables decide what the text means; only the usual ones go without saying.
std::string CodeReader::NameOfEvaluation(StringRef code) const {
  std::string name =
      (has_self_ && !code.contains("$_self") ? "c++ after self " : "c++ ") + OnOneLine(code);
  for (const auto& [variable, type] : variables_) {
    const CppType usual = CppTypeOf(variable == "$_self" ? EntityKind::kType : EntityKind::kValue);
    if (code.contains(variable) && type != usual) name += StrCat("; ", type, " ", variable);
  }
  return name;
}

std::optional<CodeReader::Step> CodeReader::Condition(StringRef code) {
  const llvm::SaveAndRestore nesting(depth_, depth_ + 1);
  if (depth_ > kMaxCallNesting) return std::nullopt;
  if (const std::optional<FoundTest> test = FindValueTest(code, has_self_, handles_)) {
    return Step{[this, test = *test] {
      out_.Call(test.native, test.arguments, {}, test.is_negated);
      return Value();
    }};
  }
  const auto conjuncts = Conjuncts(code);
  const bool has_value_test = llvm::any_of(
      conjuncts, [&](StringRef part) { return FindValueTest(part, has_self_, handles_); });
  if (const EvaluatedCode typed = Type(code, CppType::Bool());
      typed.expression.is_understood() && !has_value_test) {
    return Step{[this, typed, name = NameOfEvaluation(code)] {
      AddCodeConstraint(file_.environment.natives, name, typed);
      out_.Call(name, handles_);
      return Value();
    }};
  }
  if (conjuncts.size() > 1) {
    Steps parts;
    for (const StringRef conjunct : conjuncts) {
      const std::optional<Step> part = Condition(conjunct);
      if (!part) return std::nullopt;
      parts.push_back(*part);
    }
    return Step{[parts] { return EmitAll(parts).back(); }};
  }
  const bool is_negated = code.consume_front("!");
  const std::optional<CallText> call = AsCall(Unwrapped(code));
  return call ? Helper(*call, Use::kCondition, {}, is_negated) : std::nullopt;
}

std::optional<CodeReader::Step> CodeReader::Result(StringRef code, const Place& place) {
  const llvm::SaveAndRestore nesting(depth_, depth_ + 1);
  if (depth_ > kMaxCallNesting) return std::nullopt;
  std::optional<Step> step = Evaluation(code, place);
  if (const std::optional<CallText> call = step ? std::nullopt : AsCall(code)) {
    if (call->function == "getResult" && call->arguments.empty() && !call->object.empty()) {
      step = Result(call->object, {});
      return step && step->kind == EntityKind::kValue ? step : std::nullopt;
    }
    const Record* op = CreatedClass(*call);
    step = op ? Creation(op, llvm::ArrayRef(call->arguments).drop_front(call->object.empty()))
              : Helper(*call, Use::kResult, place.kind.value_or(GuessKind(code)));
  }
  if (!step || step->kind != EntityKind::kOperation || !place.kind ||
      ElementOf(*place.kind) != EntityKind::kValue) {
    return step;
  }
  return Step{[this, op = step->emit, is_range = IsRange(*place.kind)] {
                return is_range ? out_.AllResults(op()) : out_.Result(op(), 0);
              },
              place.kind};
}

std::optional<CodeReader::Step> CodeReader::Evaluation(StringRef code, const Place& place) {
  for (const auto [variable, handle] : llvm::zip(variables_, handles_)) {
    if (variable.name == code)
      return Step{[handle] { return handle; }, KindOf(handle), variable.type};
  }
  const Member* property =
      place.member && IsA(place.member->constraint, "Property") ? place.member : nullptr;
  CppType wanted = property ? file_.converter.CppTypeOf(*property->constraint) : CppType();
  if (code == "{}" && !property) {
    wanted = CppTypeOf(place.kind.value_or(EntityKind::kAttribute));
  }
  EvaluatedCode typed = Type(code, wanted);
  if (property) typed.stored_as = *property->attribute;
  const CppType& type = typed.expression.type();
  std::optional<EntityKind> kind = KindOfHandle(type);
  if (!kind && (property || place.takes_data) && IsData(type)) kind = EntityKind::kAttribute;
  if (!typed.expression.is_understood() || !kind) return std::nullopt;

  const CppType seen = type.kind == TypeKind::kNullptr ? CppTypeOf(*kind) : type;
  if (typed.expression.is_constant() &&
      (kind == EntityKind::kType || kind == EntityKind::kAttribute)) {
    const Datum constant = typed.expression.Evaluate(out_.context());
    const Attribute attribute = ToAttribute(out_.context(), typed, constant);
    if (kind == EntityKind::kType ? !constant.type() : !attribute) return std::nullopt;
    return Step{[this, constant, attribute, kind] {
                  return kind == EntityKind::kType ? out_.Constant(constant.type())
                                                   : out_.Constant(attribute);
                },
                kind, seen};
  }
  std::string name = NameOfEvaluation(code);
  if (wanted) name += StrCat("; gives ", wanted);
  if (!out_.in_rewrite()) name += "; as an argument";
  return Step{[this, typed, name, kind = *kind] {
                AddCodeFunction(file_.environment.natives, name, typed, !out_.in_rewrite());
                return out_.Compute(name, handles_, kind);
              },
              kind, seen};
}

std::optional<CodeReader::Step> CodeReader::Effects(StringRef code) {
  Steps steps;
  for (const StringRef statement : Statements(code)) {
    const std::optional<Step> step = Effect(statement);
    if (!step) return std::nullopt;
    steps.push_back(*step);
  }
  if (steps.empty()) return std::nullopt;
  return Step{[steps] { return EmitAll(steps).back(); }};
}

std::optional<CodeReader::Step> CodeReader::Effect(StringRef code) {
  if (std::optional<Step> step = Evaluation(code, {})) return step;
  const std::optional<CallText> call = AsCall(code);
  if (!call) return std::nullopt;
  if (CreatedClass(*call)) return Result(code, {});
  return call->object.empty() ? Helper(*call, Use::kEffect) : Change(*call);
}

std::optional<CodeReader::Step> CodeReader::Helper(const CallText& call, Use use, EntityKind result,
                                                   bool is_negated) {
  // A template's arguments and a class could tell apart what one name cannot.
  const StringRef name = Unqualified(call.function);
  const StringRef owner = Unqualified(call.function.drop_back(name.size()).rtrim(':'));
  if (!call.object.empty() || !call.template_arguments.empty() || name.empty() ||
      llvm::isUpper(owner.empty() ? ' ' : owner[0]) || owner == "std" || owner == "llvm") {
    return std::nullopt;
  }
  Steps arguments;
  NativeSignature signature;
  for (const StringRef argument : call.arguments) {
    const TypeKind kind = Type(argument).expression.type().kind;
    if (llvm::is_contained({TypeKind::kBuilder, TypeKind::kContext, TypeKind::kLocation}, kind)) {
      continue;
    }
    const std::optional<Step> step = Result(argument, {.takes_data = true});
    if (!step) return std::nullopt;
    arguments.push_back(*step);
    signature.parameters.push_back(step->kind);
  }
  // A constraint of PDL must be given something, and a rewrite must take or give something.
  if (arguments.empty() && (use != Use::kResult || !out_.in_rewrite())) return std::nullopt;
  if (use == Use::kResult) signature.results = {result};

  const auto known = file_.environment.natives.Find(name, !out_.in_rewrite());
  bool is_supplied = known != nullptr;
  if (known && known->bound.signature) {
    const KindList& results = known->bound.signature->results;
    const bool gives_one = results.size() == 1 && results[0];
    is_supplied =
        Serves(*known->bound.signature, signature.parameters) &&
        (use == Use::kResult ? gives_one : results.empty() || (use == Use::kEffect && gives_one));
    if (is_supplied) signature.results = results;
  }
  if (!is_supplied) {
    missing_.push_back({{name.str(), !out_.in_rewrite(), ToString(signature)}, {signature}});
  }
  llvm::SmallVector<EntityKind, 1> kinds;
  for (const std::optional<EntityKind> kind : signature.results) kinds.push_back(*kind);
  return Step{[this, name, arguments, kinds, is_negated] {
                const ValueRange results = out_.Call(name, EmitAll(arguments), kinds, is_negated);
                return results.empty() ? Value() : results.front();
              },
              kinds.empty() ? std::nullopt : std::optional(kinds[0])};
}

}  // namespace graft::internal::drr
