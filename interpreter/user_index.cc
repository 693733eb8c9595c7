#include "interpreter/user_index.h"

namespace graft::internal {

void UserIndex::CatchUp(Value value) {
  llvm::SmallVector<Use*, 8> unseen;
  for (Use* use : value.uses()) {
    if (entries_.contains(use)) break;
    unseen.push_back(use);
  }
  for (Use* use : llvm::reverse(unseen)) {
    const Entry entry = {{value.storage(), use->owner()->name().storage()}, next_age_--};
    entries_[use] = entry;
    std::map<uint64_t, Use*>& uses = uses_by_age_[entry.key];
    uses.emplace_hint(uses.begin(), entry.age, use);
  }
}

Use* UserIndex::Find(Value value, Use* from, OperationName name) {
  CatchUp(value);
  const std::map<uint64_t, Use*>& uses = uses_by_age_[{value.storage(), name.storage()}];
  const auto found = uses.lower_bound(entries_[from].age);
  return found == uses.end() ? nullptr : found->second;
}

void UserIndex::Forget(const Use* use) {
  const auto found = entries_.find(use);
  if (found == entries_.end()) return;
  uses_by_age_[found->second.key].erase(found->second.age);
  entries_.erase(found);
}

}  // namespace graft::internal
