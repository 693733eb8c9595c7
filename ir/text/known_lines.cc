#include "ir/text/known_lines.h"

#include <algorithm>
#include <charconv>

#include "ir/support/limits.h"

namespace graft::internal {
namespace {

// Past this, lines hardly repeat, and the table would outgrow the cache. It then starts again.
constexpr size_t kMostBytes = size_t{2} << 20;

// Appends where each of `wanted` is among `named`. False unless the two have the same elements,
// once each.
template <typename T>
bool AppendOrder(const auto& wanted, llvm::MutableArrayRef<T> named,
                 llvm::SmallVectorImpl<uint8_t>& order) {
  if (wanted.size() != named.size()) return false;
  for (const T item : wanted) {
    if (!item || llvm::count(named, item) != 1) return false;
    T* place = llvm::find(named, item);
    order.push_back(place - named.begin());
    *place = T();
  }
  return true;
}

}  // namespace

const char* KnownLines::ReadIndex(const char* next, UnresolvedOperand& name) {
  const char* end = SkipAll(next + 1, kDigit);
  const bool is_read = std::from_chars(next + 1, end, name.index).ec == std::errc();
  return is_read && name.index < kMaxArity ? end : nullptr;
}

void KnownLines::Add(const OperationParts& op, Follower follower, ValueTable& values,
                     BlockTable& blocks) {
  llvm::SmallVector<Value, kMostNames> named;
  llvm::SmallVector<Block*, kMostNames> labelled;
  for (uint32_t i = 0; i < num_names_; ++i) named.push_back(values.Find(names_[i]));
  for (uint32_t i = 0; i < num_labels_; ++i) labelled.push_back(blocks.FindUsed(labels_[i]));
  llvm::SmallVector<uint8_t, 2 * kMostNames> order;
  if (op.result_types.size() > kMostNames || !AppendOrder<Value>(op.operands, named, order) ||
      !AppendOrder<Block*>(op.successors, labelled, order)) {
    return;
  }
  if (memory_.getBytesAllocated() > kMostBytes) {
    memory_.Reset();
    std::ranges::fill(slots_, Slot());
    size_ = 0;
  }
  // It is kept sparse, since each collision is a mispredicted branch.
  if (4 * ++size_ > slots_.size()) {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.line) Place(slot);
    }
  }
  const size_t num_types = op.operands.size() + op.result_types.size();
  void* memory = memory_.Allocate(
      sizeof(KnownLine) + text_size_ + num_types * sizeof(Type) + order.size(), alignof(KnownLine));
  auto* line = new (memory) KnownLine{.name = op.name,
                                      .properties = op.properties,
                                      .attributes = op.attributes,
                                      .default_dialect = default_dialect_,
                                      .text_size = static_cast<uint16_t>(text_size_),
                                      .num_operands = static_cast<uint8_t>(num_names_),
                                      .num_results = static_cast<uint8_t>(op.result_types.size()),
                                      .num_successors = static_cast<uint8_t>(num_labels_),
                                      .followers = static_cast<uint8_t>(follower)};
  auto* types = reinterpret_cast<Type*>(
      std::copy_n(text_.data(), text_size_, reinterpret_cast<char*>(line + 1)));
  for (const Value operand : op.operands) *types++ = operand.type();
  for (const Type type : op.result_types) *types++ = type;
  std::ranges::copy(order, reinterpret_cast<uint8_t*>(types));
  Place({hash_, line});
}

void KnownLines::Place(const Slot& slot) {
  size_t index = slot.hash;
  while (slots_[index & (slots_.size() - 1)].line) ++index;
  slots_[index & (slots_.size() - 1)] = slot;
}

}  // namespace graft::internal
