#include "rewrite/prove/real_calls.h"

#include "interpreter/frame.h"
#include "interpreter/natives.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Regex.h"
#include "rewrite/prove/terms.h"

namespace graft::internal::prove {
namespace {

// Of all open arguments together.
constexpr uint32_t kMaxBits = 10;

// Whether it sees of its arguments only their types and classes. The name of a native for the C++
// in a TableGen rule holds that text, and then the classes of its parameters.
bool SeesOnlyTypes(llvm::StringRef native) {
  static const llvm::Regex named(
      "^(attr[.]type|num[.]like|(Any|S|U)?[IF][0-9]+Attr|(APInt|AnyInteger|Index|Bool)Attr)$");
  static const llvm::Regex harmless(
      "; [^;$]* [$][_a-z0-9]+$|[$]_(builder|ctxt)|"
      "([$][_a-z0-9]+|cast<[:A-Za-z]+>[(][$][_a-z0-9]+[)])[.]getType[(][)]|"
      "(getElementTypeOrSelf|isa<(::)?(mlir::)?(Integer|Float|Bool|Typed|Elements)Attr>)[(][$][_a-"
      "z0-9]+[)]");
  if (!native.starts_with("c++ ")) return named.match(native);
  std::string rest = native.str();
  while (harmless.match(rest)) rest = harmless.sub("", rest);
  return rest.find('$') == rest.npos;
}

// Makes `result` be `given` where `condition` holds. False if no term can say that.
bool Merge(Formula& formula, std::optional<Binding>& result, EntityKind kind, Register given,
           Term condition) {
  Binding added = {kind};
  if (kind == EntityKind::kType) {
    added.types = {FromWord<Type>(given.base)};
  } else {
    added.attribute = SymbolicAttribute::Of(formula, FromWord<Attribute>(given.base));
  }
  if (!result) result = added;
  if (kind == EntityKind::kType) return result->types == added.types;
  SymbolicAttribute& earlier = result->attribute;
  const SymbolicAttribute& later = added.attribute;
  if (!earlier.is_open && earlier.sample == later.sample) return true;
  if (!later.type() || later.type() != earlier.type() || !later.value || !earlier.value)
    return false;
  earlier = SymbolicAttribute::Number(later.type(), If(condition, later.value, earlier.value));
  return true;
}

}  // namespace

std::optional<CallResult> CallForAllValues(Execution& execution,
                                           const std::shared_ptr<const Native>& native,
                                           const Rule::Call& call,
                                           llvm::ArrayRef<Binding> arguments) {
  Formula& formula = execution.formula();
  const auto is_plain = [](const Rule::Handle* handle) {
    return handle->kind == EntityKind::kType || handle->kind == EntityKind::kAttribute;
  };
  const bool may_edit = !native->is_constraint && (native->is_built_in || call.results.empty());
  if (may_edit || !llvm::all_of(call.results, is_plain)) return std::nullopt;
  std::vector<Binding> subjects = arguments;
  const bool sees_only_types = SeesOnlyTypes(native->name);
  std::vector<Term> terms;
  for (const auto [i, subject] : llvm::enumerate(subjects)) {
    if (!is_plain(call.arguments[i]) && !(subject.kind == EntityKind::kValue && sees_only_types))
      return std::nullopt;
    if (subject.kind != EntityKind::kAttribute) continue;
    if (sees_only_types && (native->name != "num.like" || i > 0)) subject.attribute.is_open = false;
    if (subject.attribute.is_open && !subject.attribute.is_varied->is_zero()) return std::nullopt;
    llvm::append_range(terms, subject.attribute.terms());
  }
  const std::vector<Term> variables = VariablesOf(terms);
  uint32_t num_bits = 0;
  for (const Term variable : variables) num_bits += variable->width;
  if (num_bits > kMaxBits) return std::nullopt;

  const LinkedProgram program = {{.context = &execution.context(), .calls = {call.Site({})}},
                                 {native}};
  Rewriter rewriter(execution.context());
  Frame frame(program, rewriter);
  CallResult outcome = {formula.Truth(false)};
  std::vector<std::optional<Binding>> results(call.results.size());
  for (uint64_t all_bits = 0; all_bits >> num_bits == 0; ++all_bits) {
    Model model;
    Term is_this = formula.Truth(true);
    uint64_t rest = all_bits;
    for (const Term variable : variables) {
      const Term value = Like(variable, static_cast<int64_t>(rest));
      model[variable.node()] = value->value;
      is_this &= Equal(variable, value);
      rest >>= variable->width;
    }
    llvm::SmallVector<Register, 4> words, given;
    for (const Binding& subject : subjects) {
      if (subject.kind == EntityKind::kAttribute) {
        const Attribute attribute = subject.attribute.In(model);
        words.push_back({WordOf(attribute ? attribute : AbsentAttribute(execution.context()))});
      } else {
        words.push_back(
            {subject.values.empty() ? WordOf(subject.types[0]) : WordOf(subject.values[0])});
      }
    }
    const NativeOutcome answer = frame.CallConstraint(0, words, given);
    if (answer == NativeOutcome::kFailed && call.in_match) return std::nullopt;
    if (answer != NativeOutcome::kSucceeded) continue;
    outcome.holds |= is_this;
    for (const auto [i, result] : llvm::enumerate(results)) {
      if (!Merge(formula, result, call.results[i]->kind, given[i], is_this)) return std::nullopt;
    }
  }
  for (const std::optional<Binding>& result : results) {
    if (result) outcome.results.push_back(*result);
  }
  return outcome;
}

}  // namespace graft::internal::prove
