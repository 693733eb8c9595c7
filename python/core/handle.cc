#include "python/core/handle.h"

#include <algorithm>

#include "ir/arena.h"
#include "ir/journal.h"
#include "ir/pool.h"
#include "llvm/ADT/ScopeExit.h"

namespace graft::python {
namespace {

using internal::Pool;

constexpr size_t kFewPieces = 1000;
constexpr size_t kOlderPiecesPerNew = 4;
constexpr size_t kLeastChunkSize = 32 << 10;

// Rewriting scatters a module over memory, and the pool would hand that out to the next one in the
// same disorder, which halves the speed of all later work. So this joins the pieces that were freed
// since `before`, and a bounded number of older ones, into chunks again.
void Defragment(const Pool& before) {
  auto& lists = internal::thread_pool.free;
  std::vector<std::span<char>> pieces;
  const auto take = [&](size_t list) {
    pieces.emplace_back(reinterpret_cast<char*>(lists[list]), list * 8);
    lists[list] = lists[list]->next;
  };
  for (size_t list = 0; list < lists.size(); ++list) {
    while (lists[list] && lists[list] != before.free[list]) take(list);
  }
  const size_t limit = pieces.size() < kFewPieces ? 0 : pieces.size() * (1 + kOlderPiecesPerNew);
  for (size_t list = 0; list < lists.size(); ++list) {
    while (lists[list] && pieces.size() < limit) take(list);
  }
  // From the top down, since what is given back last is used first.
  std::ranges::stable_sort(pieces, std::greater(),
                           [](std::span<char> piece) { return piece.data(); });
  for (size_t first = 0, end = 0; first < pieces.size(); first = end) {
    std::span<char> run = pieces[end++];
    for (; end < pieces.size() && pieces[end].data() + pieces[end].size() == run.data(); ++end) {
      run = {pieces[end].data(), pieces[end].size() + run.size()};
    }
    if (run.size() >= kLeastChunkSize) {
      internal::RecycleChunk(run);
    } else {
      for (size_t i = first; i < end; ++i) internal::PoolFree(pieces[i].data(), pieces[i].size());
    }
  }
}

}  // namespace

Tree::~Tree() {
  const Pool before = internal::thread_pool;
  root.reset();
  Defragment(before);
}

void Tree::CheckAccess() const {
  if (is_lent && guest != std::this_thread::get_id()) {
    Refuse("the module is in use by a driver; only its natives may touch it, on their own thread");
  }
}

void Lend(Tree& tree, llvm::function_ref<void()> work) {
  if (tree.is_lent) Refuse("the module is already in use by a driver");
  tree.is_lent = true;
  const llvm::scope_exit take_back([&] { tree.is_lent = false; });
  tree.session->CallWithoutGil(work);
}

Handle::Handle(TreePtr tree, Operation* op)
    : tree_(std::move(tree)), watch_(op), target_(op), kind_(Kind::kOperation) {}

Handle::Handle(TreePtr tree, Block* block)
    : tree_(std::move(tree)), watch_(block), target_(block), kind_(Kind::kBlock) {}

Handle::Handle(TreePtr tree, Region* region)
    : tree_(std::move(tree)), watch_(region->parent_op()), target_(region), kind_(Kind::kRegion) {}

Handle::Handle(TreePtr tree, Value value)
    : tree_(std::move(tree)),
      watch_(value),
      target_(value.storage()),
      kind_(value.is_block_argument() ? Kind::kArgument : Kind::kResult) {}

bool Handle::IsErased() const {
  tree_->CheckAccess();
  if (watch_.is_freed()) return true;
  const Value value(static_cast<internal::ValueStorage*>(target_));
  switch (kind_) {
    case Kind::kOperation:
      return internal::IsErased(static_cast<Operation*>(target_));
    case Kind::kBlock:
      return !internal::IsAlive(static_cast<Block*>(target_));
    case Kind::kRegion:
      return internal::IsErased(static_cast<Region*>(target_)->parent_op());
    case Kind::kResult:
      return internal::IsErased(value.defining_op());
    case Kind::kArgument:
      return !internal::IsAlive(value.block());
  }
  return true;
}

void* Handle::Target(bool is_of_kind, const char* wanted) const {
  if (!is_of_kind) throw std::invalid_argument(internal::StrCat("this is no ", wanted));
  if (IsErased()) Refuse("the ", wanted, " has been erased");
  return target_;
}

Operation* Handle::op() const {
  return static_cast<Operation*>(Target(kind_ == Kind::kOperation, "operation"));
}

Block* Handle::block() const { return static_cast<Block*>(Target(kind_ == Kind::kBlock, "block")); }

Region* Handle::region() const {
  return static_cast<Region*>(Target(kind_ == Kind::kRegion, "region"));
}

Value Handle::value() const {
  return Value(static_cast<internal::ValueStorage*>(Target(kind_ >= Kind::kResult, "value")));
}

const Handle& Handle::In(const TreePtr& tree) const {
  if (tree_ != tree) {
    Refuse("cannot mix IR of different ", session() == tree->session ? "modules" : "contexts");
  }
  return *this;
}

}  // namespace graft::python
