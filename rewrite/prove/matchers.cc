#include "rewrite/prove/matchers.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "rewrite/prove/number_natives.h"
#include "rewrite/prove/terms.h"

namespace graft::internal::prove {
namespace {

// The built-in natives that must hold, or with `!` must not. Each is given the number for all its
// arguments, so `eq` rules out only NaN, and what is no number of that class.
constexpr std::pair<std::string_view, std::string_view> kMatchers[] = {
    {"m_Zero", "int.is_zero"},
    {"m_NonZero", "int.eq !int.is_zero"},
    {"m_One", "int.is_one"},
    {"m_AnyZeroFloat", "float.is_zero"},
    {"m_PosZeroFloat", "float.is_zero !float.is_negative"},
    {"m_NegZeroFloat", "float.is_zero float.is_negative"},
    {"m_OneFloat", "float.is_one"},
    {"m_NaNFloat", "float.is_nan"},
    {"m_PosInfFloat", "float.eq !float.is_finite !float.is_negative"},
    {"m_NegInfFloat", "float.eq !float.is_finite float.is_negative"},
};

}  // namespace

std::optional<ConstantMatcher> ConstantMatcher::Of(const Rule::Call& call) {
  static const llvm::Regex form(
      "^c[+][+] (::)?(mlir::)?matchPattern[(][$](_self|[0-9]), "
      "?(::)?(mlir::)?([_A-Za-z]+)[(][)][)](; [^;]*)?$");
  llvm::SmallVector<llvm::StringRef> parts;
  if (!form.match(call.name.value(), &parts)) return std::nullopt;
  const size_t subject = parts[3] == "_self" ? 0 : parts[3][0] - '0';
  for (const auto& [name, tests] : kMatchers) {
    if (name == std::string_view(parts[6]) && subject < call.arguments.size())
      return ConstantMatcher(subject, tests);
  }
  return std::nullopt;
}

Term ConstantMatcher::Holds(Execution& execution, const Binding& subject) const {
  const Operation* op =
      subject.kind == EntityKind::kValue ? subject.values[0].defining_op() : nullptr;
  if (subject.kind != EntityKind::kAttribute && !(op && op->HasTrait(Trait::kConstantLike)))
    return {};
  const SymbolicAttribute number = op ? execution.AttributeOf(op, "value") : subject.attribute;
  Term holds = execution.formula().Truth(true);
  for (llvm::StringRef native : llvm::split(tests_, ' ')) {
    const bool is_negated = native.consume_front("!");
    if (number.type() && native.starts_with("float.") != !!FormatOf(number.type()))
      return execution.formula().Truth(false);
    const std::optional<NumberResult> result = CallOnNumbers(native, number, {});
    if (!result) return {};
    holds &= is_negated ? ~result->holds : result->holds;
  }
  return holds;
}

}  // namespace graft::internal::prove
