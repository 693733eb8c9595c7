#include "ir/support/uniquer.h"

#include <algorithm>
#include <cstring>
#include <memory>

#include "ir/support/bulk_data.h"
#include "ir/support/effort.h"
#include "llvm/Support/xxhash.h"

namespace graft::internal {
namespace {

constexpr size_t kInitialSlots = 1024;
// From here on the memory of the table matters more than the time that growing takes.
constexpr size_t kManySlots = size_t{1} << 19;

// The bits that no address in the arena has.
constexpr uintptr_t kTagMask = uintptr_t{0xFFFF} << 48;
constexpr uint32_t kSizeOfAlias = 16;
// The limits are for what sharing inflates, and should not refuse one large tensor.
constexpr uint64_t kMostCountedBulk = uint64_t{1} << 24;

uintptr_t TagOf(uint32_t hash) { return uintptr_t{hash >> 16} << 48; }

const Storage* NodeIn(uintptr_t entry) {
  return reinterpret_cast<const Storage*>(entry & ~kTagMask);
}

uint64_t WordAt(const char* bytes) {
  uint64_t word;
  std::memcpy(&word, bytes, sizeof(word));
  return word;
}

uint64_t Mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15;
  return hash ^ (hash >> 32);
}

uint64_t MixBytes(uint64_t hash, std::string_view bytes) {
  if (bytes.empty()) return hash;
  if (bytes.size() < sizeof(uint64_t) || bytes.size() > 2 * sizeof(uint64_t)) {
    return Mix(hash, llvm::xxh3_64bits(bytes));
  }
  return Mix(Mix(hash, WordAt(bytes.data())),
             WordAt(bytes.data() + bytes.size() - sizeof(uint64_t)));
}

}  // namespace

struct Uniquer::Key {
  Kind kind;
  llvm::ArrayRef<const Storage*> children;
  std::string_view bytes;
  uint32_t hash;

  // Most nodes are a few words, for which calls of memcmp would cost more than the comparison.
  [[gnu::always_inline]] bool Describes(const Storage& node) const {
    if (node.hash != hash || node.kind != kind || node.num_children != children.size() ||
        node.num_bytes != bytes.size()) {
      return false;
    }
    for (size_t i = 0; i < children.size(); ++i) {
      if (node.children()[i] != children[i]) return false;
    }
    if (bytes.size() != sizeof(uint64_t)) return node.bytes() == bytes;
    return WordAt(node.bytes().data()) == WordAt(bytes.data());
  }

  // The slot that holds this key's node, or the empty one where it belongs, and its content.
  [[gnu::always_inline]] std::pair<size_t, const Storage*> Probe(const Table& table) const {
    const size_t mask = table.size() - 1;
    for (size_t slot = hash & mask;; slot = (slot + 1) & mask) {
      const uintptr_t entry = table[slot].load(std::memory_order_acquire);
      if (!entry || ((entry & kTagMask) == TagOf(hash) && Describes(*NodeIn(entry)))) {
        return {slot, NodeIn(entry)};
      }
    }
  }
};

Uniquer::Uniquer(Context& context) : context_(context) { table_ = NewTable(kInitialSlots); }

const Uniquer::Table* Uniquer::NewTable(size_t num_slots) {
  auto* slots =
      static_cast<Table::value_type*>(arena_.Allocate(num_slots * sizeof(Table::value_type)));
  std::uninitialized_value_construct_n(slots, num_slots);
  return new (arena_.Allocate(sizeof(Table))) Table(slots, num_slots);
}

const Storage* Uniquer::Get(Kind kind, llvm::ArrayRef<const Storage*> children,
                            std::string_view bytes) {
  // Counted whether or not the node is new, which depends on other threads.
  SpendEffort(7 * kEffortPerChange + 4 * children.size() + bytes.size() / 2);
  uint64_t hash = Mix(0, static_cast<uint64_t>(kind) + 1);
  for (const Storage* child : children) hash = Mix(hash, reinterpret_cast<uintptr_t>(child));
  const Key key{kind, children, bytes, static_cast<uint32_t>(MixBytes(hash, bytes))};
  const Storage* node = key.Probe(*table_.load(std::memory_order_acquire)).second;
  return node ? node : Add(key);
}

[[gnu::noinline]] const Storage* Uniquer::Add(const Key& key) {
  const std::scoped_lock lock(mutex_);
  if (2 * size_ >= table_.load()->size()) Grow();
  const Table& table = *table_;
  const auto [slot, raced] = key.Probe(table);
  if (raced) return raced;

  uint64_t kinds_within = uint64_t{1} << static_cast<int>(key.kind);
  uint64_t expanded_size = 1 + key.bytes.size();
  if (HoldsBulkData(key.kind, key.children.size())) {
    expanded_size = std::min(WordAt(key.bytes.data()), kMostCountedBulk);
  }
  uint64_t unaliased_size = expanded_size;
  uint32_t depth = 1;
  for (const Storage* child : key.children) {
    if (!child) continue;
    kinds_within |= child->kinds_within;
    expanded_size += child->is_aliased ? kSizeOfAlias : child->expanded_size;
    unaliased_size += child->unaliased_size;
    depth = std::max<uint32_t>(depth, child->depth + 1);
  }
  const size_t size = sizeof(Storage) + key.children.size() * sizeof(void*) + key.bytes.size();
  auto* node = new (arena_.Allocate(size)) Storage{
      .context = &context_,
      .kinds_within = kinds_within,
      .num_bytes = key.bytes.size(),
      .unaliased_size = std::min<uint64_t>(unaliased_size, (1 << 24) - 1),
      .num_children = static_cast<uint32_t>(key.children.size()),
      .hash = key.hash,
      .expanded_size = static_cast<uint32_t>(std::min<uint64_t>(expanded_size, UINT32_MAX)),
      .serial = static_cast<uint32_t>(size_),
      .depth = static_cast<uint16_t>(std::min<uint32_t>(depth, UINT16_MAX)),
      .kind = key.kind,
      .is_aliased = key.kind == Kind::kAliasedPart ||
                    (IsDefined(key.kind) && key.children[1]->kind == Kind::kAliasedClass),
  };
  auto* end = std::ranges::copy(key.children, reinterpret_cast<const Storage**>(node + 1)).out;
  std::ranges::copy(key.bytes, reinterpret_cast<char*>(end));
  ++size_;
  const bool is_location = key.kind >= Kind::kUnknownLoc && key.kind <= Kind::kFusedLoc;
  if (!is_location && (kinds_within & ~kinds_in_use_)) kinds_in_use_ |= kinds_within;
  table[slot].store(reinterpret_cast<uintptr_t>(node) | TagOf(key.hash), std::memory_order_release);
  return node;
}

void Uniquer::Grow() {
  const size_t size = table_.load()->size();
  const Table* grown = NewTable(size * (size < kManySlots ? 8 : 2));
  const size_t mask = grown->size() - 1;
  for (const auto& old : *table_) {
    const uintptr_t entry = old.load(std::memory_order_relaxed);
    if (!entry) continue;
    size_t slot = NodeIn(entry)->hash & mask;
    while ((*grown)[slot].load(std::memory_order_relaxed)) slot = (slot + 1) & mask;
    (*grown)[slot].store(entry, std::memory_order_relaxed);
  }
  table_.store(grown, std::memory_order_release);
}

}  // namespace graft::internal
