#include "rewrite/prove/calls.h"

#include "ir/support/str_cat.h"
#include "llvm/ADT/STLExtras.h"
#include "pdl/front_end/code_natives.h"
#include "rewrite/natives/built_in.h"
#include "rewrite/prove/matchers.h"
#include "rewrite/prove/number_natives.h"
#include "rewrite/prove/real_calls.h"
#include "rewrite/prove/terms.h"

namespace graft::internal::prove {
namespace {

using enum EntityKind;
using MaybeResult = std::optional<CallResult>;

// Each method is empty for the natives that it does not know.
class BuiltInCall {
 public:
  BuiltInCall(Execution& execution, const Rule::Call& call, llvm::ArrayRef<Binding> arguments)
      : execution_(execution),
        formula_(execution.formula()),
        call_(call),
        name_(call.name.value()),
        arguments_(arguments) {}

  MaybeResult Run() const {
    if (arguments_.empty()) return std::nullopt;
    for (const auto method :
         {&BuiltInCall::OnSurroundings, &BuiltInCall::OnOps, &BuiltInCall::OnRanges,
          &BuiltInCall::Comparison, &BuiltInCall::OnNumbers}) {
      if (MaybeResult result = (this->*method)()) return result;
    }
    return std::nullopt;
  }

 private:
  bool IsOneOf(std::initializer_list<std::string_view> names) const {
    return llvm::is_contained(names, name_);
  }
  CallResult Holds(bool holds) const { return {formula_.Truth(holds)}; }
  CallResult Give(Binding result) const { return {formula_.Truth(true), {std::move(result)}}; }
  CallResult Give(Attribute result) const {
    return Give({.kind = kAttribute, .attribute = SymbolicAttribute::Of(formula_, result)});
  }
  // Null unless argument `index` is a constant of that class.
  template <typename T>
  T Constant(size_t index) const {
    const bool is_constant = index < arguments_.size() && arguments_[index].kind == kAttribute &&
                             arguments_[index].attribute.is_constant();
    return is_constant ? arguments_[index].attribute.sample.As<T>() : T();
  }
  std::optional<size_t> IndexInto(size_t size) const {
    return ResolveIndex(Constant<IntegerAttr>(1).ToInt64(), static_cast<int64_t>(size));
  }

  // Uses, order and locations have no bearing on what is computed.
  MaybeResult OnSurroundings() const {
    if (IsOneOf({"value.has_one_use", "value.is_unused", "value.is_argument", "op.is_unused",
                 "op.is_before"})) {
      return Holds(!call_.is_negated);
    }
    if (name_ == "op.set_location") return Holds(true);
    if (!call_.in_match && IsOneOf({"op.location", "value.location"}))
      return Give(UnknownLoc::Get(execution_.context()));
    return std::nullopt;
  }

  MaybeResult OnOps() const {
    const Operation* op = arguments_[0].op;
    if (!op) return std::nullopt;
    if (IsOneOf({"op.operand_group", "op.result_group"}) && op->name().definition() &&
        Constant<IntegerAttr>(1)) {
      const bool of_operands = name_ == "op.operand_group";
      const OpDefinition& definition = *op->name().definition();
      const std::optional<size_t> at =
          IndexInto((of_operands ? definition.operands : definition.results).size());
      if (!at) return Holds(false);
      return Give({.kind = kValueRange,
                   .values = llvm::to_vector<2>(of_operands ? OperandGroup(*op, *at)
                                                            : ResultGroup(*op, *at))});
    }
    const bool is_value = name_ == "op.constant_value";
    if (!is_value &&
        !(IsOneOf({"op.has_attr", "op.get_attr", "op.get_attr_or"}) && Constant<StringAttr>(1)))
      return std::nullopt;
    if (is_value && !op->HasTrait(Trait::kConstantLike)) return Holds(false);
    const SymbolicAttribute found =
        execution_.AttributeOf(op, is_value ? "value" : Constant<StringAttr>(1).value());
    const Binding result = {.kind = kAttribute, .attribute = found};
    if (name_ == "op.has_attr") return CallResult{found.is_present};
    if (name_ != "op.get_attr_or") return CallResult{found.is_present, {result}};
    const SymbolicAttribute& otherwise = arguments_[2].attribute;
    if (found.is_present->is_all_ones() || otherwise.is_present->is_zero()) return Give(result);
    return found.is_present->is_zero() ? MaybeResult(Give(arguments_[2])) : std::nullopt;
  }

  MaybeResult OnRanges() const {
    const Binding& first = arguments_[0];
    if (call_.results.size() != 1) return std::nullopt;
    Binding result = {call_.result()->kind};
    const size_t size = first.values.size() + first.types.size();
    if (IsOneOf({"value.type", "range.types"})) {
      for (const Value value : first.values) result.types.push_back(value.type());
    } else if (name_ == "range.size" && IsRange(first.kind)) {
      return Give(
          IntegerAttr::Get(IntegerType::Get(execution_.context(), 64), static_cast<int64_t>(size)));
    } else if (name_ == "range.get" && first.kind == RangeOf(result.kind) &&
               !IsRange(result.kind) && Constant<IntegerAttr>(1)) {
      const std::optional<size_t> at = IndexInto(size);
      if (!at) return Holds(false);
      first.values.empty() ? result.types.push_back(first.types[*at])
                           : result.values.push_back(first.values[*at]);
    } else if (name_ == "range.of") {
      for (const Binding& piece : arguments_) {
        if (RangeOf(piece.kind) != result.kind) return std::nullopt;
        result.values.append(piece.values);
        result.types.append(piece.types);
      }
    } else {
      return std::nullopt;
    }
    return Give(result);
  }

  MaybeResult Comparison() const {
    if (IsOneOf({"any.is", "any.eq"}))
      return CallResult{AreSame(execution_, arguments_[0], arguments_[1], name_ == "any.eq")};
    const auto list = Constant<ArrayAttr>(0);
    if (name_ != "array.contains" || !list || arguments_[1].kind != kAttribute) return std::nullopt;
    Term any = formula_.Truth(false);
    for (const Attribute element : list.elements()) {
      any |= AreSame(execution_, arguments_[1],
                     {.kind = kAttribute, .attribute = SymbolicAttribute::Of(formula_, element)});
    }
    return CallResult{any};
  }

  MaybeResult OnNumbers() const {
    llvm::SmallVector<SymbolicAttribute, 2> attributes;
    for (const Binding& argument : arguments_) {
      if (argument.kind == kAttribute) attributes.push_back(argument.attribute);
    }
    const Type type = arguments_.back().kind == kType ? arguments_.back().types[0] : Type();
    if (attributes.size() + !!type != arguments_.size() ||
        llvm::all_of(attributes, std::mem_fn(&SymbolicAttribute::is_constant))) {
      return std::nullopt;
    }
    const std::optional<NumberResult> result = CallOnNumbers(name_, attributes, type);
    if (!result) return std::nullopt;
    if (!result->number) return CallResult{result->holds};
    return CallResult{result->holds, {{.kind = kAttribute, .attribute = *result->number}}};
  }

  Execution& execution_;
  Formula& formula_;
  const Rule::Call& call_;
  const std::string_view name_;
  const llvm::ArrayRef<Binding> arguments_;
};

}  // namespace

Term AreSame(Execution& execution, const Binding& a, const Binding& b, bool as_numbers) {
  Formula& formula = execution.formula();
  Term same =
      formula.Truth(a.kind == b.kind && a.types == b.types && a.values.size() == b.values.size());
  if (same->is_zero()) return same;
  if (a.op != b.op) execution.GiveUp("it asks whether two ops are one");
  if (a.kind == kAttribute) {
    if (const Term answer = AreSame(a.attribute, b.attribute, as_numbers)) return answer;
    execution.GiveUp("it compares a constant that is no splat");
  }
  for (const auto [x, y] : llvm::zip(a.values, b.values)) {
    if (x.type() != y.type()) return formula.Truth(false);
    if (x == y) continue;
    same &= formula.Variable(1) & Equal(execution[x].bits, execution[y].bits) &
            Equal(execution[x].is_poison, execution[y].is_poison);
  }
  return same;
}

std::shared_ptr<const Native> NativeOf(const LinkedProgram& linked, const Rule::Call& call) {
  for (const auto [site, native] : llvm::zip(linked.program.calls, linked.natives)) {
    if (site.name == call.name && site.is_constraint == call.in_match) return native;
  }
  return nullptr;
}

CallResult Call(Execution& execution, const LinkedProgram& linked, const Rule::Call& call,
                llvm::ArrayRef<Binding> arguments) {
  const std::shared_ptr<const Native> native = NativeOf(linked, call);
  const bool is_own =
      native && (native->is_built_in || native->options.summary == CodeOptions().summary);
  MaybeResult result =
      is_own && native->is_built_in ? BuiltInCall(execution, call, arguments).Run() : std::nullopt;
  if (const auto matcher = is_own ? ConstantMatcher::Of(call) : std::nullopt) {
    if (const Term holds = matcher->Holds(execution, arguments[matcher->subject()]))
      result = {holds};
  }
  if (!result && is_own) result = CallForAllValues(execution, native, call, arguments);
  if (result && (result->holds->is_zero() || result->results.size() == call.results.size()))
    return *result;
  const std::string_view keyword = KeywordOfFunction(call.name.value());
  execution.GiveUp(keyword.empty() ? StrCat("the native '", call.name.value(), "' has no meaning",
                                            is_own ? " for these arguments" : "")
                                   : StrCat("'", keyword, "' is not modelled"));
  return {execution.formula().Truth(false)};
}

}  // namespace graft::internal::prove
