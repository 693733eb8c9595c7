// Rewriting scatters a module over memory. Once it is freed, the pool would hand that memory to the
// next module in the same disorder, which halves the speed of all later work.

#ifndef GRAFT_IR_SUPPORT_DEFRAGMENT_H_
#define GRAFT_IR_SUPPORT_DEFRAGMENT_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "ir/support/pool.h"
#include "llvm/ADT/DenseMap.h"

namespace graft::internal {

// Joins the pieces that this thread frees while it lives into chunks again, and with them, if
// enough has been freed to pay for that, its older and all abandoned ones. The thread must allocate
// none meanwhile.
class Defragmenter {
 public:
  Defragmenter() = default;
  Defragmenter(const Defragmenter&) = delete;
  Defragmenter& operator=(const Defragmenter&) = delete;
  ~Defragmenter();

  // Notes what has been freed so far, which is cheapest while that is still in the cache.
  void Gather();

 private:
  // A bit for each word of an aligned stretch of memory.
  struct Window {
    static constexpr size_t kWords = 8192;
    using Bits = std::array<uint64_t, kWords / 64>;

    // The first and the last word of each piece.
    Bits firsts = {};
    Bits lasts = {};
  };

  void Take(Pool::FreePiece*& head, size_t num_words);
  void TakeOlder();
  void Mark(uintptr_t word, Window::Bits Window::* bits);
  // Returns how many pieces are in no chunk.
  size_t GiveBack();

  const Pool before_ = thread_pool;
  size_t num_pieces_ = 0;
  llvm::DenseMap<uintptr_t, std::unique_ptr<Window>> windows_;
};

}  // namespace graft::internal

#endif  // GRAFT_IR_SUPPORT_DEFRAGMENT_H_
