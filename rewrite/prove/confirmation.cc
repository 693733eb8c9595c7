#include "rewrite/prove/confirmation.h"

#include <mutex>
#include <thread>

#include "ir/elements.h"
#include "ir/support/str_cat.h"
#include "ir/verifier.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "rewrite/driver.h"
#include "rewrite/prove/refinement.h"
#include "rewrite/prove/terms.h"

namespace graft::internal::prove {
namespace {

// Step::Value takes no more.
constexpr int64_t kMaxPositions = 256;

Operation* FunctionIn(const OwningOp& module) { return module->region(0).front()->front(); }
Block& BodyOf(const OwningOp& module) { return *FunctionIn(module)->region(0).front(); }

OwningOp MakeFunction(Instance& instance, const Model& model) {
  Context& context = instance.execution().context();
  OwningOp module = CreateModule(context);
  Builder builder(context, InsertionPoint::AtEnd(module->region(0).front()));
  const Operation* root = instance.ops().back();
  const auto inputs = llvm::to_vector(instance.inputs().types());
  const Type type = FunctionType::Get(context, inputs, llvm::to_vector(root->results().types()));
  Operation* function = builder.Create(
      "func.func",
      {.attributes = {builder.Named("sym_name", StringAttr::Get(context, "counterexample")),
                      builder.Named("function_type", TypeAttr::Get(type))}});
  Block* body = builder.CreateBlock(function->region(0), inputs);
  builder.set_insertion_point(InsertionPoint::AtEnd(body));
  ValueMap copies;
  for (const auto [i, input] : llvm::enumerate(instance.inputs()))
    copies[input] = body->argument(i);
  for (const Operation* op : instance.ops()) {
    std::vector<NamedAttribute> attributes;
    for (const auto& [name, symbolic] : instance.execution().AttributesOf(op).known) {
      if (const Attribute value = symbolic.In(model))
        attributes.push_back(builder.Named(name, value));
    }
    llvm::SmallVector<Value> operands;
    for (const Value operand : op->operands()) operands.push_back(copies[operand]);
    const Operation* copy = builder.Create(
        op->name(),
        {.operands = operands, .result_types = op->results().types(), .attributes = attributes});
    for (const auto [i, result] : llvm::enumerate(op->results())) copies[result] = copy->result(i);
  }
  builder.Create("func.return", {.operands = body->back()->results()});
  return module;
}

class OnlyAt final : public RewriteObserver {
 public:
  explicit OnlyAt(const Operation* root) : root_(root) {}
  Verdict OnMatch(const Match& match) override {
    return match.root == root_ ? Verdict::kApply : Verdict::kVeto;
  }

 private:
  const Operation* root_;
};

// Applies the pattern, and no other, to the last op before the return.
bool ApplyRule(const Subject& subject, const OwningOp& module) {
  // The handlers of a context come and go in order.
  static auto& mutex = *new std::mutex;
  const std::lock_guard lock(mutex);
  Context& context = module->context();
  const ScopedDiagnosticHandler silence(context,
                                        [own = std::this_thread::get_id()](const Diagnostic&) {
                                          return std::this_thread::get_id() == own;
                                        });
  PatternSet set(context);
  for (const Rule::Statement* statement :
       llvm::concat<const Rule::Statement* const>(subject.rule.match, subject.rule.rewrite)) {
    const auto* call = statement->As<Rule::Call>();
    const auto native = call ? NativeOf(subject.linked, *call) : nullptr;
    if (native && !native->is_built_in)
      set.natives().Add(native->name, native->is_constraint, native->bound, native->options);
  }
  OwningOp rules = CreateModule(context);
  Builder(context, InsertionPoint::AtEnd(rules->region(0).front())).Clone(subject.pattern);
  if (!set.AddModule(std::move(rules)).ok()) return false;
  const absl::StatusOr<CompiledPatterns> compiled = set.Compile();
  if (!compiled.ok()) return false;
  OnlyAt observer(BodyOf(module).back()->previous());
  const absl::StatusOr<DriverSummary> summary =
      ApplyInWalk(module.get(), *compiled, {.observers = {&observer}});
  return summary.ok() && summary->num_rewrites == 1;
}

// One, unless a constant has elements that differ.
int64_t CountPositions(const Block& body) {
  int64_t count = 1;
  for (const Operation* op : body.ops()) {
    for (const DictionaryAttr attributes :
         {op->properties().As<DictionaryAttr>(), op->discardable_attributes()}) {
      for (const NamedAttribute& entry : attributes.entries()) {
        const auto dense = entry.value.As<DenseElementsAttr>();
        if (dense && !dense.is_splat()) count = std::max(count, dense.type().NumElements());
      }
    }
  }
  return std::min(count, kMaxPositions);
}

// The results for each position follow one another.
std::optional<Outcome> Run(const Block& body, llvm::ArrayRef<Element> arguments,
                           int64_t num_positions, Formula& formula,
                           const Execution::Options& options) {
  Outcome outcome = {Effects(formula)};
  for (int64_t position = 0; position < num_positions; ++position) {
    Execution execution(body.parent_op()->context(), formula, options,
                        formula.Integer(32, position));
    for (const auto [i, argument] : llvm::enumerate(arguments))
      execution.Define(body.argument(i), argument);
    for (Operation* op = body.front(); op != body.back(); op = op->next()) execution.Run(op);
    if (execution.obstacle()) return std::nullopt;
    outcome.AddResults(execution, body.back()->operands());
    outcome.effects.Add(execution.effects(), formula.Truth(true));
  }
  return outcome;
}

std::string Show(Element element, Type type, const Model& model) {
  if (Evaluate(element.is_poison, model).isOne()) return "poison";
  const Type scalar = type.ElementTypeOrSelf();
  const llvm::APInt bits = Evaluate(element.bits, model).sext(scalar.BitWidth());
  if (const Format format = FormatOf(scalar)) {
    const llvm::APFloat number(*format, bits);
    if (!number.isFinite())
      return StrCat(number.isNegative() ? "-" : "", number.isNaN() ? "nan" : "inf", " : ", scalar);
  }
  return StrCat(NumberAttribute(scalar, bits));
}

std::string Show(const Outcome& outcome, int64_t num_positions, const Model& model) {
  if (Evaluate(outcome.effects.is_undefined, model).isOne()) return "undefined behaviour";
  const size_t num_results = outcome.results.size() / num_positions;
  std::vector<std::string> results;
  for (size_t i = 0; i < num_results; ++i) {
    std::vector<std::string> elements;
    for (size_t j = i; j < outcome.results.size(); j += num_results)
      elements.push_back(Show(outcome.results[j], outcome.types[j], model));
    results.push_back(llvm::all_equal(elements) ? elements[0]
                                                : StrCat("[", llvm::join(elements, ", "), "]"));
  }
  return results.size() == 1 ? results[0] : StrCat("(", llvm::join(results, ", "), ")");
}

// In generic form if `mlir-opt` could not read it otherwise.
std::string TextOf(const OwningOp& module) {
  const bool is_foreign = llvm::any_of(BodyOf(module).ops(), [](const Operation* op) {
    return op->name().definition() &&
           !llvm::is_contained({"arith", "func", "index", "llvm", "math", "ub"},
                               op->name().dialect());
  });
  std::string text = ToString(*FunctionIn(module), {.generic = is_foreign, .local_scope = true});
  return llvm::StringRef(text).rtrim().str() + "\n";
}

}  // namespace

absl::StatusOr<Counterexample> Confirm(const Subject& subject, Instance& instance,
                                       const Model& model, const Execution::Options& options,
                                       Solver& solver) {
  const OwningOp original = MakeFunction(instance, model);
  if (const Fault fault = FindFault(original.get()))
    return absl::AbortedError("it is not valid: " + fault->message);
  const OwningOp rewritten = Clone(*original);
  if (!ApplyRule(subject, rewritten)) return absl::AbortedError("the rule does not apply to it");

  Counterexample example = {.ir = TextOf(original), .rewritten_ir = TextOf(rewritten)};
  Formula formula;
  std::vector<Element> arguments;
  for (const Value input : instance.inputs()) {
    const Element open = instance.execution()[input];
    arguments.push_back({formula.Constant(Evaluate(open.bits, model)),
                         formula.Constant(Evaluate(open.is_poison, model))});
    example.arguments.push_back(Show(open, input.type(), model));
  }
  const int64_t num_positions =
      std::max(CountPositions(BodyOf(original)), CountPositions(BodyOf(rewritten)));
  const std::optional<Outcome> before =
      Run(BodyOf(original), arguments, num_positions, formula, options);
  const std::optional<Outcome> after =
      Run(BodyOf(rewritten), arguments, num_positions, formula, options);
  if (!before || !after || before->types != after->types)
    return absl::AbortedError("it cannot be evaluated");
  const Refinement refinement(*before, *after);
  const Answer answer =
      Search(refinement.is_broken & refinement.is_certain, ChoicesOf(*before, *after), solver);
  if (answer.kind == Answer::Kind::kUndecided) return absl::AbortedError(answer.reason);
  if (answer.kind == Answer::Kind::kImpossible)
    return absl::AbortedError("both versions agree on it");
  example.result = Show(*before, num_positions, answer.model);
  example.rewritten_result = Show(*after, num_positions, answer.model);
  return example;
}

}  // namespace graft::internal::prove
