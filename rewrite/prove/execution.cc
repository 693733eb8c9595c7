#include "rewrite/prove/execution.h"

#include "ir/analysis/op_verifier.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/STLExtras.h"
#include "rewrite/prove/meaning.h"

namespace graft::internal::prove {
namespace {

constexpr uint32_t kMaxRuns = 1024;

}  // namespace

Effects::Effects(Formula& formula)
    : is_undefined(formula.Truth(false)),
      is_disputed(is_undefined),
      is_meaningless(is_undefined),
      licences(formula.Integer(kLicences.size(), 0)) {}

void Effects::Add(const Effects& more, Term condition) {
  is_undefined |= condition & more.is_undefined;
  is_disputed |= condition & more.is_disputed;
  is_meaningless |= condition & more.is_meaningless;
  licences |= If(condition, more.licences, Like(licences, 0));
  llvm::append_range(choices, more.choices);
  llvm::append_range(lasting_choices, more.lasting_choices);
}

Execution::Execution(Context& context, Formula& formula, const Options& options, Term position)
    : context_(context),
      formula_(formula),
      options_(options),
      position_(position),
      scratch_(CreateModule(context)),
      effects_(formula) {}

uint32_t Execution::WidthOf(Type type) const {
  const Type element = type.ElementTypeOrSelf();
  return element.Is<IndexType>() ? options_.index_width : element.BitWidth();
}

void Execution::Stop(Obstacle::Kind kind, std::string reason) {
  if (!obstacle_) obstacle_ = {kind, std::move(reason)};
}

Operation* Execution::Create(OperationName name, llvm::ArrayRef<Value> operands,
                             Attributes attributes, std::optional<llvm::ArrayRef<Type>> types) {
  if (obstacle_) return nullptr;
  if (NumRequiredRegions(name) > 0 ||
      name.HasTrait(Trait::kTerminator | Trait::kOperandSegments | Trait::kResultSegments)) {
    GiveUp(StrCat("the op '", name, "' has no meaning"));
    return nullptr;
  }
  Builder builder(context_, InsertionPoint::AtEnd(block()));
  std::vector<NamedAttribute> samples;
  for (const auto& [key, attribute] : attributes.known) {
    if (attribute.sample) samples.push_back(builder.Named(key, attribute.sample));
  }
  OperationState state = {.operands = operands,
                          .result_types = types.value_or(llvm::ArrayRef<Type>()),
                          .attributes = samples};
  Operation* op = types ? builder.Create(name, state)
                        : builder.CreateInferringTypes(name.str(), state).value_or(nullptr);
  if (const Fault fault =
          op ? VerifyOperation(op)
             : Diagnostic::Error({}, StrCat("'", name, "' does not fit its operands"))) {
    Stop(Obstacle::Kind::kInvalid, fault->message);
    return nullptr;
  }
  attributes_[op] = std::move(attributes);
  return op;
}

SymbolicAttribute Execution::AttributeOf(const Operation* op, std::string_view name) {
  const Attributes& attributes = attributes_[op];
  const auto found = attributes.known.find(name);
  if (found == attributes.known.end() && attributes.is_partial) {
    GiveUp(StrCat("it depends on the attribute '", name, "' of '", op->name(),
                  "', which the pattern must then name"));
  }
  const bool is_given = found != attributes.known.end() && found->second.sample;
  return is_given ? found->second : SymbolicAttribute::Of(formula_, op->GetAttribute(name));
}

void Execution::Run(Operation* op) {
  if (++num_runs_ > kMaxRuns) GiveUp(StrCat("it comes to more than ", kMaxRuns, " ops"));
  const Meaning* meaning = FindMeaning(op->name());
  for (const ValueRange values : {op->operands(), op->results()}) {
    for (const Type type : values.types()) {
      if (!IsModelled(type)) GiveUp(StrCat("the type ", type, " is not modelled"));
    }
  }
  if (obstacle_) return;
  if (meaning) return Step(*this, *op).Take(*meaning);
  if (!options_.fallback || !options_.fallback(*this, op))
    GiveUp(StrCat("the op '", op->name(), "' has no meaning"));
}

}  // namespace graft::internal::prove
