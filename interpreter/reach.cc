#include "interpreter/reach.h"

#include <algorithm>

namespace graft::internal {

void Reach::AddPassage(const Step& step) {
  const auto& [user, operand, producer, distance] = step;
  max_distance_ = std::max(max_distance_, distance + 1);
  has_any_name_ |= !producer;
  is_vague_ |= !user || !producer || operand == Step::kAnyOperand;
  if (!is_vague_) passages_.set(Hash(user, operand, producer));
  if (!producer) return;
  if (producer.id() >= names_.size()) names_.resize(producer.id() + 1);
  names_[producer.id()] = true;
}

void Reach::AddTest(const Step& step) {
  is_vague_ |= !step.user || step.operand == Step::kAnyOperand;
  if (!is_vague_) tests_.set(Hash(step.user, step.operand, step.producer));
}

}  // namespace graft::internal
