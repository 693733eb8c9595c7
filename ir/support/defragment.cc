#include "ir/support/defragment.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "ir/support/arena.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace graft::internal {
namespace {

constexpr size_t kWordSize = 8;
constexpr size_t kFewPieces = 1000;
constexpr size_t kOlderPiecesPerNew = 4;
constexpr size_t kLeastChunkSize = 32 << 10;

// What the last look at the older pieces left over, and how many have been freed since. They
// only pace those looks, so threads may overwrite each other's counts.
std::atomic<size_t> num_unjoined = 0;
std::atomic<size_t> num_freed_since = 0;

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
      num_left_ += pieces_.size();
    }
    pieces_.clear();
    run_ = {};
  }

  size_t num_left() const { return num_left_; }

 private:
  size_t num_left_ = 0;
  std::span<char> run_;
  std::vector<std::span<char>> pieces_;
};

}  // namespace

Defragmenter::~Defragmenter() {
  Gather();
  const bool takes_older =
      (num_freed_since += num_pieces_) >= std::max(kFewPieces, num_unjoined / kOlderPiecesPerNew);
  if (takes_older) TakeOlder();
  const size_t num_left = GiveBack();
  if (!takes_older) return;
  num_unjoined = num_left;
  num_freed_since = 0;
}

void Defragmenter::Gather() {
  auto& lists = thread_pool.free;
  for (size_t list = 0; list < lists.size(); ++list) {
    while (lists[list] && lists[list] != before_.free[list]) Take(lists[list], list);
  }
}

// They are out of the cache. The lists take turns, so that their misses overlap.
void Defragmenter::TakeOlder() {
  AbandonFreePieces();
  std::vector<std::pair<Pool::FreePiece*, size_t>> heads;
  for (const Pool::FreeLists& lists : TakeAbandonedPieces()) {
    for (const auto [num_words, head] : llvm::enumerate(lists)) {
      if (head) heads.emplace_back(head, num_words);
    }
  }
  while (!heads.empty()) {
    for (auto& [head, num_words] : heads) Take(head, num_words);
    std::erase_if(heads, [](const auto& each) { return !each.first; });
  }
}

void Defragmenter::Take(Pool::FreePiece*& head, size_t num_words) {
  const uintptr_t word = reinterpret_cast<uintptr_t>(std::exchange(head, head->next)) / kWordSize;
  __builtin_prefetch(head);
  Mark(word, &Window::firsts);
  Mark(word + num_words - 1, &Window::lasts);
  ++num_pieces_;
}

void Defragmenter::Mark(uintptr_t word, Window::Bits Window::* bits) {
  std::unique_ptr<Window>& window = windows_[word / Window::kWords];
  if (!window) window = std::make_unique<Window>();
  ((*window).*bits)[word % Window::kWords / 64] |= uint64_t{1} << word % 64;
}

size_t Defragmenter::GiveBack() {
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
  return joiner.num_left();
}

}  // namespace graft::internal
