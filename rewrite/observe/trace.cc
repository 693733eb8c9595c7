#include "rewrite/trace.h"

#include "rewrite/observe/op_text.h"

namespace graft {

Tracer::Tracer(std::function<void(const TraceStep&)> on_step) : on_step_(std::move(on_step)) {}

Tracer::~Tracer() = default;

void Tracer::OnStart(Operation* /*root*/) {
  text_ = std::make_unique<internal::OpText>();
  num_rewrites_ = 0;
  stage_.clear();
}

TracedOp Tracer::Trace(const Operation* op) {
  TracedOp traced = {std::string(op->name().str()), text_->LineOf(*op),
                     PlaceOf(op->context(), op->location())};
  for (const Value result : op->results()) traced.results.push_back(text_->NameOf(result));
  for (const Value operand : op->operands()) traced.operands.push_back(text_->NameOf(operand));
  return traced;
}

Verdict Tracer::OnMatch(const Match& match) {
  matched_.clear();
  for (const Operation* op : match.ops) matched_.push_back(Trace(op));
  return Verdict::kApply;
}

void Tracer::OnRewrite(const Match& match, const Changes& changes) {
  Finish({++num_rewrites_, &match.pattern}, match.ops, changes);
}

void Tracer::OnCleanUp(CleanUp /*kind*/, Operation* op) { matched_ = {Trace(op)}; }

void Tracer::OnCleanedUp(CleanUp kind, Operation* op, const Changes& changes) {
  Finish({.clean_up = kind}, op, changes);
}

void Tracer::Finish(TraceStep step, llvm::ArrayRef<Operation*> matched, const Changes& changes) {
  step.matched = std::exchange(matched_, {});
  step.stage = stage_;
  llvm::SmallDenseMap<const Operation*, const TracedOp*, 8> before;
  for (const auto [op, traced] : llvm::zip(matched, step.matched)) before[op] = &traced;
  text_->NameNewValues(changes);
  for (const Operation* op : changes.erased) {
    step.removed.push_back(before.contains(op) ? *before[op] : Trace(op));
  }
  for (const Operation* op : changes.created) step.added.push_back(Trace(op));
  for (const Operation* op : changes.modified) {
    TracedOp after = Trace(op);
    const bool differs = before.contains(op) && before[op]->text != after.text;
    if (differs) step.removed.push_back(*before[op]);
    (differs ? step.added : step.modified).push_back(std::move(after));
  }
  for (const auto& [from, to] : changes.replaced) {
    std::pair names(text_->NameOf(from), text_->NameOf(to));
    if (names.first != names.second) step.replaced.push_back(std::move(names));
  }
  for (Operation* op : changes.erased) text_->Forget(op);
  on_step_(step);
}

void Tracer::OnDeadOp(Operation* op) {
  TraceStep step = {.matched = {Trace(op)}, .stage = stage_};
  step.removed = step.matched;
  text_->Forget(op);
  on_step_(step);
}

}  // namespace graft
