#include "ir/support/defragment.h"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "ir/support/arena.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVector.h"

namespace graft::internal {
namespace {

constexpr size_t kWordSize = 8;
constexpr size_t kFewPieces = 1000;
constexpr size_t kOlderPiecesPerNew = 4;
constexpr size_t kLeastChunkSize = 32 << 10;

// Takes pieces from the top down, since what is given back last is used first.
class Joiner {
 public:
  void Add(std::span<char> piece) {
    if (piece.data() + piece.size() != run_.data()) EndRun();
    run_ = {piece.data(), piece.size() + run_.size()};
    if (run_.size() < kLeastChunkSize) pieces_.push_back(piece);
  }

  void EndRun() {
    if (run_.size() >= kLeastChunkSize) {
      RecycleChunk(run_);
    } else {
      for (const std::span<char> piece : pieces_) PoolFree(piece.data(), piece.size());
    }
    pieces_.clear();
    run_ = {};
  }

 private:
  std::span<char> run_;
  std::vector<std::span<char>> pieces_;
};

}  // namespace

Defragmenter::~Defragmenter() {
  Gather();
  const size_t limit = num_pieces_ < kFewPieces ? 0 : num_pieces_ * (1 + kOlderPiecesPerNew);
  // Older pieces are out of the cache. The lists take turns, so that their misses overlap.
  const auto is_empty = [](size_t list) { return !thread_pool.free[list]; };
  auto lists = llvm::to_vector(llvm::seq(thread_pool.free.size()));
  for (llvm::erase_if(lists, is_empty); !lists.empty() && num_pieces_ < limit;
       llvm::erase_if(lists, is_empty)) {
    for (const size_t list : lists) Take(list);
  }
  GiveBack();
}

void Defragmenter::Gather() {
  const auto& lists = thread_pool.free;
  for (size_t list = 0; list < lists.size(); ++list) {
    while (lists[list] && lists[list] != before_.free[list]) Take(list);
  }
}

void Defragmenter::Take(size_t list) {
  Pool::FreePiece*& head = thread_pool.free[list];
  const uintptr_t word = reinterpret_cast<uintptr_t>(std::exchange(head, head->next)) / kWordSize;
  __builtin_prefetch(head);
  Mark(word, &Window::firsts);
  Mark(word + list - 1, &Window::lasts);
  ++num_pieces_;
}

void Defragmenter::Mark(uintptr_t word, Window::Bits Window::* bits) {
  std::unique_ptr<Window>& window = windows_[word / Window::kWords];
  if (!window) window = std::make_unique<Window>();
  ((*window).*bits)[word % Window::kWords / 64] |= uint64_t{1} << word % 64;
}

void Defragmenter::GiveBack() {
  auto numbers = llvm::to_vector(windows_.keys());
  std::ranges::sort(numbers, std::greater());
  Joiner joiner;
  char* end = nullptr;
  for (const uintptr_t number : numbers) {
    const Window& window = *windows_[number];
    for (size_t row = window.firsts.size(); row-- > 0;) {
      for (uint64_t left = window.firsts[row] | window.lasts[row]; left;) {
        const uint64_t bit = std::bit_floor(left);
        left ^= bit;
        const uintptr_t word = number * Window::kWords + row * 64 + std::countr_zero(bit);
        char* place = reinterpret_cast<char*>(word * kWordSize);
        if (window.lasts[row] & bit) end = place + kWordSize;
        if (window.firsts[row] & bit) joiner.Add({place, end});
      }
    }
  }
  joiner.EndRun();
}

}  // namespace graft::internal
