#include "rewrite/driver/constant_pool.h"

#include <algorithm>
#include <bit>

#include "rewrite/driver/observation.h"

namespace graft::internal {
namespace {

constexpr size_t kMinSlots = 64;

Attribute ContentOf(const Operation* op) {
  return op->name().definition()->uses_properties ? op->properties() : op->discardable_attributes();
}

// A constant that has moved or stands for several has no one location. Its place in the source
// stays, for diagnostics and for preserving the text.
void ForgetLocation(Operation* op) {
  if (op->location().IsUnknown()) return;
  Location::Written* record = nullptr;
  Mutate::SetLocation(op, Location::FromWritten(op->context(), op->location(), record));
  record->attribute = UnknownLoc::Get(op->context());
}

}  // namespace

void ConstantPool::Clear() {
  slots_.assign(std::max(kMinSlots, std::bit_ceil(2 * size_ + 2)), nullptr);
  size_ = 0;
}

Operation*& ConstantPool::SlotFor(const Operation* op, const Block* home) {
  const Attribute content = ContentOf(op);
  const Type type = op->result(0).type();
  const uint64_t key = reinterpret_cast<uintptr_t>(content.storage()) +
                       reinterpret_cast<uintptr_t>(type.storage()) * 3 +
                       reinterpret_cast<uintptr_t>(home) * 5;
  for (size_t index = key * 0x9E3779B97F4A7C15 >> 32;; ++index) {
    Operation*& slot = slots_[index & (slots_.size() - 1)];
    if (!slot || (slot->name() == op->name() && ContentOf(slot) == content &&
                  slot->block() == home && slot->result(0).type() == type)) {
      return slot;
    }
  }
}

void ConstantPool::Grow() {
  for (Operation* op : std::exchange(slots_, std::vector<Operation*>(4 * slots_.size()))) {
    if (op) SlotFor(op, op->block()) = op;
  }
}

bool ConstantPool::Admit(Operation* op, Block* home) {
  Operation*& slot = SlotFor(op, home);
  if (slot) return !Merge(op, slot);
  slot = op;
  // The constants before it have been admitted, and so are at the start.
  if (op->block() != home || (op->previous() && !Takes(op->previous()))) Hoist(op, home);
  if (2 * ++size_ > slots_.size()) Grow();
  return true;
}

void ConstantPool::Hoist(Operation* op, Block* home) {
  if (observation_) observation_->WillCleanUp(CleanUp::kHoist, op);
  Mutate::Remove(op);
  Mutate::Insert(op, home, home->front());
  ForgetLocation(op);
  has_changed_ = true;
  if (observation_) observation_->CleanedUp(CleanUp::kHoist, op, Changes{.modified = op});
}

bool ConstantPool::Merge(Operation* op, Operation* kept) {
  Transaction& transaction = applicator_.transaction();
  if (observation_ || !applicator_.frame().user_index().empty() || !op->next() ||
      !transaction.checker().IsSelfContained(op)) {
    if (observation_) observation_->WillCleanUp(CleanUp::kMerge, op);
    transaction.Begin(op);
    applicator_.rewriter().Replace(op, kept);
    if (applicator_.Conclude(CleanUp::kMerge, op)) return false;
  } else {
    while (Use* use = op->result(0).storage()->first_use) {
      Mutate::Unlink(use);
      Mutate::Link(use, kept->result(0));
      transaction.listener().OnModified(use->owner());
    }
    transaction.listener().OnErased(op);
    Mutate::EraseUnused(op);
  }
  ForgetLocation(kept);
  ++num_merged_;
  return has_changed_ = true;
}

}  // namespace graft::internal
