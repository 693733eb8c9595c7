#include "ir/analysis/equivalence.h"

#include <algorithm>

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal {
namespace {

// A hash covers this many levels of regions, so hashing all ops takes linear time.
constexpr size_t kHashedDepth = 4;

uint64_t Mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15;
  return hash ^ hash >> 32;
}
uint64_t Mix(uint64_t hash, const void* pointer) {
  return Mix(hash, reinterpret_cast<uintptr_t>(pointer));
}

template <typename Identify>
uint64_t HashAlone(const Operation& op, Identify identify) {
  uint64_t hash =
      Mix(Mix(op.name().id(), op.properties().storage()), op.discardable_attributes().storage());
  for (uint32_t i = 0; i < op.num_results(); ++i) hash = Mix(hash, op.result(i).type().storage());
  const bool commutes = op.HasTrait(Trait::kCommutative);
  for (const Use& use : op.operand_uses()) {
    hash = commutes ? hash + Mix(0, identify(use.value())) : Mix(hash, identify(use.value()));
  }
  return hash;
}

// Values inside the op differ between its equals, so they go by their types.
uint64_t HashRegions(const Operation& op, llvm::SmallVectorImpl<const Region*>& inside) {
  const auto identify = [&](Value value) -> const void* {
    if (llvm::is_contained(inside, value.block()->parent_region())) return value.type().storage();
    return value.storage();
  };
  uint64_t hash = 0;
  for (const Region& region : op.regions()) {
    inside.push_back(&region);
    for (const Block* block : region.blocks()) {
      for (const Operation* nested : block->ops()) {
        hash = Mix(hash, HashAlone(*nested, identify));
        if (inside.size() < kHashedDepth) hash += HashRegions(*nested, inside);
      }
    }
    inside.pop_back();
  }
  return hash;
}

bool AreAlike(const Operation& a, const Operation& b) {
  return a.name() == b.name() && a.properties() == b.properties() &&
         a.discardable_attributes() == b.discardable_attributes() &&
         a.num_operands() == b.num_operands() && a.results().types() == b.results().types() &&
         a.regions().size() == b.regions().size() && a.successors().size() == b.successors().size();
}

template <typename Translate>
bool HaveSameOperands(const Operation& a, const Operation& b, Translate translate) {
  uint32_t first = 0;
  while (first < a.num_operands() && translate(a.operand(first)) == b.operand(first)) ++first;
  if (first == a.num_operands()) return true;
  if (!a.HasTrait(Trait::kCommutative)) return false;
  llvm::SmallVector<const ValueStorage*, 4> ours, theirs;
  for (uint32_t i = first; i < a.num_operands(); ++i) {
    ours.push_back(translate(a.operand(i)).storage());
    theirs.push_back(b.operand(i).storage());
  }
  llvm::sort(ours);
  llvm::sort(theirs);
  return ours == theirs;
}

// Pairs all that two ops define before it compares any use, which may precede its definition.
class Comparison {
 public:
  bool Run(const Operation& a, const Operation& b) {
    const auto translate = [this](Value value) {
      return values_.lookup_or(value.storage(), value);
    };
    const auto corresponds = [this](const Block* x, const Block* y) {
      return blocks_.lookup_or(x, x) == y;
    };
    return Pair(a, b) && llvm::all_of(ops_, [&](const auto& pair) {
             return HaveSameOperands(*pair.first, *pair.second, translate) &&
                    llvm::equal(pair.first->successors(), pair.second->successors(), corresponds);
           });
  }

 private:
  bool Pair(const Operation& a, const Operation& b) {
    if (!AreAlike(a, b)) return false;
    ops_.emplace_back(&a, &b);
    Pair(a.results(), b.results());
    for (const auto [ours, theirs] : llvm::zip(a.regions(), b.regions())) {
      const Block *x = ours.front(), *y = theirs.front();
      for (; x && y; x = x->next(), y = y->next()) {
        if (!Pair(*x, *y)) return false;
      }
      if (x || y) return false;
    }
    return true;
  }

  bool Pair(const Block& a, const Block& b) {
    if (a.arguments().types() != b.arguments().types()) return false;
    blocks_[&a] = &b;
    Pair(a.arguments(), b.arguments());
    const Operation *x = a.front(), *y = b.front();
    for (; x && y; x = x->next(), y = y->next()) {
      if (!Pair(*x, *y)) return false;
    }
    return !x && !y;
  }

  void Pair(ValueRange a, ValueRange b) {
    for (uint32_t i = 0; i < a.size(); ++i) values_[a[i].storage()] = b[i];
  }

  llvm::SmallVector<std::pair<const Operation*, const Operation*>, 16> ops_;
  llvm::SmallDenseMap<const ValueStorage*, Value, 32> values_;
  llvm::SmallDenseMap<const Block*, const Block*, 4> blocks_;
};

}  // namespace

bool AreEquivalent(const Operation& a, const Operation& b) {
  if (!a.regions().empty()) return Comparison().Run(a, b);
  return AreAlike(a, b) && a.successors() == b.successors() &&
         HaveSameOperands(a, b, std::identity());
}

uint64_t EquivalenceHash(const Operation& op) {
  const uint64_t hash = HashAlone(op, [](Value value) { return value.storage(); });
  if (op.regions().empty()) return hash;
  llvm::SmallVector<const Region*, kHashedDepth> inside;
  return hash + HashRegions(op, inside);
}

}  // namespace graft::internal
