#include "ir/analysis/dominance.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace graft::internal {
namespace {

using Numbers = llvm::SmallVector<uint32_t, 64>;
constexpr uint32_t kNone = UINT32_MAX;

// The reachable blocks, numbered in depth-first pre-order.
struct FlowGraph {
  // Each block's edges form a list, which ends in kNone.
  struct Edge {
    uint32_t from;
    uint32_t next;
  };

  Numbers parent;
  Numbers first_incoming;
  llvm::SmallVector<Edge, 128> edges;
};

// `number_of` gives a block's number, after setting it to the given one if it has none.
FlowGraph NumberBlocks(const Region& region, auto number_of) {
  FlowGraph graph;
  llvm::SmallVector<std::pair<const Block*, uint32_t>, 64> pending = {{region.front(), 0}};
  while (!pending.empty()) {
    const auto [block, from] = pending.pop_back_val();
    const uint32_t number = number_of(block, graph.parent.size());
    if (number == graph.parent.size()) {
      graph.parent.push_back(from);
      graph.first_incoming.push_back(kNone);
      for (const Block* successor : block->successors()) {
        if (successor->parent_region() == &region) pending.emplace_back(successor, number);
      }
    }
    graph.edges.push_back({from, std::exchange(graph.first_incoming[number], graph.edges.size())});
  }
  return graph;
}

// Lengauer and Tarjan's algorithm, with path compression.
Numbers ImmediateDominators(const FlowGraph& graph) {
  const uint32_t size = graph.parent.size();
  Numbers semi(size), idom(size), ancestor = graph.parent, path;
  std::iota(semi.begin(), semi.end(), 0);
  Numbers label = semi;
  // For each block, a list of those that it semidominates.
  Numbers bucket(size, kNone), next_in_bucket(size);

  // The block of least semidominator on the path up from `block` through those above `current`.
  const auto evaluate = [&](uint32_t block, uint32_t current) {
    for (uint32_t v = block; ancestor[v] > current; v = ancestor[v]) path.push_back(v);
    for (const uint32_t v : llvm::reverse(path)) {
      if (semi[label[ancestor[v]]] < semi[label[v]]) label[v] = label[ancestor[v]];
      ancestor[v] = ancestor[ancestor[v]];
    }
    path.clear();
    return label[block];
  };

  for (uint32_t current = size - 1; current > 0; --current) {
    for (uint32_t block = bucket[current]; block != kNone; block = next_in_bucket[block]) {
      const uint32_t least = evaluate(block, current);
      idom[block] = semi[least] < current ? least : current;
    }
    for (uint32_t edge = graph.first_incoming[current]; edge != kNone;
         edge = graph.edges[edge].next) {
      semi[current] = std::min(semi[current], semi[evaluate(graph.edges[edge].from, current)]);
    }
    next_in_bucket[current] = std::exchange(bucket[semi[current]], current);
  }
  for (uint32_t block = 1; block < size; ++block) {
    if (idom[block] != semi[block]) idom[block] = idom[idom[block]];
  }
  return idom;
}

}  // namespace

llvm::SmallPtrSet<const Block*, 8> ReachableBlocks(const Region& region) {
  if (region.empty()) return {};
  llvm::SmallPtrSet<const Block*, 8> reached = {region.front()};
  if (region.HasOneBlock()) return reached;
  reached.reserve(llvm::range_size(region.blocks()));
  llvm::SmallVector<const Block*, 64> pending = {region.front()};
  while (!pending.empty()) {
    for (const Block* successor : pending.pop_back_val()->successors()) {
      if (successor->parent_region() == &region && reached.insert(successor).second) {
        pending.push_back(successor);
      }
    }
  }
  return reached;
}

const Dominance::Tree& Dominance::TreeOf(const Region* region) {
  Tree& tree = trees_[region];
  if (!tree.empty()) return tree;
  tree.reserve(llvm::range_size(region->blocks()));
  // Until the intervals are known, each starts with its block's number.
  const FlowGraph graph = NumberBlocks(*region, [&](const Block* block, uint32_t next) {
    return tree.try_emplace(block, Interval{next, 0}).first->second.first;
  });
  const Numbers idom = ImmediateDominators(graph);

  // A dominator has a lower number than the blocks below it, so two passes lay out the intervals.
  Numbers size(idom.size(), 1), first(idom.size()), next_free(idom.size());
  for (uint32_t block = idom.size() - 1; block > 0; --block) size[idom[block]] += size[block];
  for (uint32_t block = 0; block < idom.size(); ++block) {
    first[block] = next_free[idom[block]];
    next_free[idom[block]] += size[block];
    next_free[block] = first[block] + 1;
  }
  for (Interval& interval : llvm::make_second_range(tree)) {
    const uint32_t block = interval.first;
    interval = {first[block], first[block] + size[block] - 1};
  }
  return tree;
}

bool Dominance::IsReachable(const Block* block) {
  return !block->previous() || TreeOf(block->parent_region()).contains(block);
}

std::vector<Block*> Dominance::InPreOrder(const Region& region) {
  const Tree& tree = TreeOf(&region);
  std::vector<Block*> blocks(tree.size());
  for (const auto& [block, interval] : tree) blocks[interval.first] = const_cast<Block*>(block);
  return blocks;
}

bool Dominance::Dominates(const Block* a, const Block* b) {
  if (a == b || a->is_entry()) return true;
  const Tree& tree = TreeOf(a->parent_region());
  const auto above = tree.find(a), below = tree.find(b);
  if (below == tree.end()) return true;
  return above != tree.end() && above->second.first <= below->second.first &&
         below->second.first <= above->second.last;
}

bool Dominance::DominatesSlow(Value value, const Operation* user) {
  const Block* home = value.block();
  if (!home) return false;
  while (user && user->parent_region() != home->parent_region()) user = user->parent_op();
  if (!user || !user->block()) return false;
  if (user->block() != home) return Dominates(home, user->block());
  const Operation* definition = value.defining_op();
  return !definition || definition->IsBefore(user) || !IsOrdered(home);
}

}  // namespace graft::internal
