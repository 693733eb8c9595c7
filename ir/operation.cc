#include "ir/operation.h"

#include <array>

#include "ir/mutate.h"
#include "ir/support/defragment.h"
#include "ir/walk.h"

namespace graft {
namespace {

// Rewriting scatters ops over memory, but the lists of different functions are independent. So this
// takes turns at stepping through those of a few ops from `first` on, and returns the op after
// them.
const Operation* FetchBodies(const Operation* first) {
  constexpr size_t kLanes = 8, kMostSteps = 2048;
  std::array<const Operation*, kLanes> lanes = {};
  for (size_t count = 0; first && count < kLanes; first = first->next()) {
    if (const Operation* child = internal::FirstChild(first)) lanes[count++] = child;
  }
  for (size_t step = 0; step < kMostSteps && lanes != decltype(lanes){}; ++step) {
    for (const Operation*& lane : lanes) {
      if (lane) lane = lane->next();
      if (lane) internal::Mutate::Prefetch(lane);
    }
  }
  return first;
}

}  // namespace

Region::~Region() { internal::Mutate::DestroyBlocks(*this); }

Attribute Operation::GetAttribute(std::string_view name) const {
  const Attribute inherent = properties_.As<DictionaryAttr>().Find(name);
  return inherent ? inherent : attributes_.Find(name);
}

bool Operation::Contains(const Operation* other) const {
  while (other && other != this) other = other->parent_op();
  return other != nullptr;
}

void OperationDeleter::operator()(Operation* op) const {
  internal::Defragmenter defragmenter;
  if (Block* body = op->regions().empty() ? nullptr : op->region(0).front()) {
    const Operation* unfetched = body->front();
    while (Operation* nested = body->front()) {
      if (nested == unfetched) unfetched = FetchBodies(nested);
      const bool is_large = !nested->regions().empty();
      internal::Mutate::Remove(nested);
      internal::Mutate::Destroy(nested);
      if (is_large) defragmenter.Gather();
    }
  }
  internal::Mutate::Destroy(op);
}

}  // namespace graft
