#include "ir/operation.h"

#include "ir/mutate.h"
#include "ir/support/defragment.h"

namespace graft {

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
    while (Operation* nested = body->front()) {
      const bool is_large = !nested->regions().empty();
      internal::Mutate::Remove(nested);
      internal::Mutate::Destroy(nested);
      if (is_large) defragmenter.Gather();
    }
  }
  internal::Mutate::Destroy(op);
}

}  // namespace graft
