#include "ir/watch.h"

#include <mutex>

#include "ir/mutate.h"
#include "llvm/ADT/DenseMap.h"

namespace graft::internal {
namespace {

using Flag = std::shared_ptr<std::atomic<bool>>;

// A driver frees IR on any of its threads.
struct Registry {
  std::mutex mutex;
  llvm::DenseMap<const void*, Flag> flags;
};

Registry& GetRegistry() {
  static auto& registry = *new Registry;
  return registry;
}

Flag FlagOf(const void* object, bool& is_watched) {
  is_watched = true;
  Registry& registry = GetRegistry();
  const std::scoped_lock lock(registry.mutex);
  Flag& flag = registry.flags[object];
  if (!flag) flag = std::make_shared<std::atomic<bool>>(false);
  return flag;
}

}  // namespace

Watch::Watch(Operation* op) : is_freed_(FlagOf(op, Mutate::IsWatched(op))) {}

Watch::Watch(Block* block) : is_freed_(FlagOf(block, Mutate::IsWatched(block))) {}

Watch::Watch(Value value)
    : is_freed_(value.is_block_argument()
                    ? FlagOf(value.storage(), Mutate::IsWatched(value.block()))
                    : FlagOf(value.defining_op(), Mutate::IsWatched(value.defining_op()))) {}

void Watch::WillFree(const void* object) {
  Registry& registry = GetRegistry();
  const std::scoped_lock lock(registry.mutex);
  const auto found = registry.flags.find(object);
  if (found == registry.flags.end()) return;
  *found->second = true;
  registry.flags.erase(found);
}

}  // namespace graft::internal
