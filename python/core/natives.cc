#include "python/core/natives.h"

#include <utility>

namespace graft::python {
namespace {

using internal::NativeOutcome;

constexpr std::string_view kRaised = "it raised an exception";

thread_local NativeHost* current = nullptr;

Entities ToPython(const TreePtr& tree, const Entity& entity) {
  Entities entities;
  const auto add = [&](const Entity& single) {
    if (const auto op = single.As<Operation*>()) {
      entities.emplace_back(Handle(tree, *op));
    } else if (const auto value = single.As<Value>()) {
      entities.emplace_back(Handle(tree, *value));
    } else if (const auto block = single.As<Block*>()) {
      entities.emplace_back(Handle(tree, *block));
    } else if (const auto region = single.As<Region*>()) {
      entities.emplace_back(Handle(tree, *region));
    } else {
      const auto* storage = static_cast<const internal::Storage*>(single.content().base);
      entities.emplace_back(Node{tree->session, storage});
    }
  };
  if (!IsRange(entity.kind())) add(entity);
  for (uint32_t i = 0; IsRange(entity.kind()) && i < entity.size(); ++i) add(entity[i]);
  return entities;
}

template <typename Held, typename Unwrap>
void AddResult(NativeCall& call, EntityKind kind, const Entities& entities, Unwrap unwrap) {
  std::vector<std::invoke_result_t<Unwrap, Held>> items;
  for (const auto& entity : entities) items.push_back(unwrap(std::get<Held>(entity)));
  IsRange(kind) ? call.AddResult(items) : call.AddResult(items.at(0));
}

void FromPython(const TreePtr& tree, NativeCall& call, EntityKind kind, const Entities& entities) {
  const Session& session = *tree->session;
  switch (ElementOf(kind)) {
    case EntityKind::kOperation:
      return AddResult<Handle>(call, kind, entities,
                               [&](const Handle& op) { return op.In(tree).op(); });
    case EntityKind::kValue:
      return AddResult<Handle>(call, kind, entities,
                               [&](const Handle& value) { return value.In(tree).value(); });
    case EntityKind::kBlock:
      return AddResult<Handle>(call, kind, entities,
                               [&](const Handle& block) { return block.In(tree).block(); });
    case EntityKind::kRegion:
      return AddResult<Handle>(call, kind, entities,
                               [&](const Handle& region) { return region.In(tree).region(); });
    case EntityKind::kType:
      return AddResult<Node>(call, kind, entities,
                             [&](const Node& type) { return type.As<Type>(session); });
    default:
      return AddResult<Node>(call, kind, entities,
                             [&](const Node& node) { return node.As<Attribute>(session); });
  }
}

}  // namespace

NativeHost::NativeHost(const TreePtr& tree, const Dispatch& dispatch)
    : tree_(tree), dispatch_(dispatch), outer_(std::exchange(current, this)) {}

NativeHost::~NativeHost() { current = outer_; }

bool NativeHost::Enter(Rewriter* rewriter, llvm::function_ref<void()> work) {
  if (thrown_) return false;
  bool has_returned = false;
  Session::CallBack([&] {
    tree_->guest = std::this_thread::get_id();
    tree_->rewriter = rewriter;
    try {
      work();
      has_returned = true;
    } catch (const NativeFailure& failure) {
      reason_ = failure.reason;
    } catch (...) {
      reason_ = kRaised;
      thrown_ = std::current_exception();
    }
    tree_->guest = {};
    tree_->rewriter = nullptr;
  });
  return has_returned;
}

NativeOutcome NativeHost::CallNative(int64_t function, bool is_constraint, NativeCall& call) {
  NativeHost& host = *current;
  const TreePtr& tree = host.tree_;
  NativeOutcome outcome = NativeOutcome::kDeclined;
  const bool returned = host.Enter(is_constraint ? nullptr : &call.rewriter(), [&] {
    std::vector<Entities> arguments;
    for (const Entity& argument : call.arguments()) arguments.push_back(ToPython(tree, argument));
    const auto results = host.dispatch_(function, {tree, tree->root.get()}, arguments);
    if (!results) return;
    for (size_t i = 0; i < call.result_kinds().size(); ++i) {
      FromPython(tree, call, call.result_kinds()[i], results->at(i));
    }
    outcome = NativeOutcome::kSucceeded;
  });
  if (returned) return outcome;
  call.set_reason(host.reason_);
  return NativeOutcome::kFailed;
}

absl::StatusOr<bool> NativeHost::CallPattern(int64_t function, Rewriter& rewriter,
                                             Operation* root) {
  NativeHost& host = *current;
  const TreePtr& tree = host.tree_;
  bool applies = false;
  const bool returned = host.Enter(&rewriter, [&] {
    applies =
        host.dispatch_(function, {tree, tree->root.get()}, {{Handle(tree, root)}}).has_value();
  });
  if (!returned) return absl::AbortedError(host.reason_);
  return applies;
}

bool NativeHost::CallFolder(int64_t function, Folding& folding) {
  NativeHost& host = *current;
  const TreePtr& tree = host.tree_;
  bool folds = false;
  const bool returned = host.Enter(nullptr, [&] {
    // Without a rewriter, a handle only reads.
    std::vector<Entities> arguments = {{Handle(tree, const_cast<Operation*>(&folding.op()))}};
    for (const Value operand : folding.op().operands()) {
      Entities& entities = arguments.emplace_back();
      if (const Attribute constant = ConstantOf(operand)) {
        entities.emplace_back(Node{tree->session, constant.storage()});
      }
    }
    const auto results = host.dispatch_(function, {tree, tree->root.get()}, arguments);
    if (!results) return;
    for (const auto& result : results->at(0)) {
      const auto* value = std::get_if<Handle>(&result);
      folds = value ? folding.Give(value->In(tree).value())
                    : folding.Give(std::get<Node>(result).As<Attribute>(*tree->session));
    }
  });
  return returned ? folds : folding.Fail(std::string(kRaised));
}

void NativeHost::Rethrow() const {
  if (thrown_) std::rethrow_exception(thrown_);
}

}  // namespace graft::python
