// The memory of operations and blocks.
//
// Each thread cuts pieces from its own chunk and keeps freed ones in lists by size, so neither
// takes a lock. A piece may be freed on another thread. Chunks are reused but never given back.

#ifndef GRAFT_IR_SUPPORT_POOL_H_
#define GRAFT_IR_SUPPORT_POOL_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <new>
#include <utility>
#include <vector>

#include "llvm/Support/Compiler.h"

namespace graft::internal {

struct Pool {
  struct FreePiece {
    FreePiece* next;
  };

  // AddressSanitizer sees a use after free only in memory that comes straight from the heap.
  static constexpr size_t kLargestPiece = LLVM_ADDRESS_SANITIZER_BUILD ? 0 : 1024;

  using FreeLists = std::array<FreePiece*, kLargestPiece / 8 + 1>;

  char* next = nullptr;
  size_t left = 0;
  FreeLists free = {};
};

extern constinit thread_local Pool thread_pool;

// Makes sure that this thread's pool has `size` bytes left.
void RefillPool(size_t size);

// Gives up this thread's free pieces, so that what it allocates next lies in order. They are used
// again only once a Defragmenter has joined them.
void AbandonFreePieces();
// The same, if any thread has taken abandoned pieces since this one last called it. Call it after
// work that leaves holes in a module which another thread may free.
void AbandonFreePiecesIfWanted();
// Takes what all threads have abandoned, and the free pieces of those that have ended.
std::vector<Pool::FreeLists> TakeAbandonedPieces();

// `size` is a multiple of 8, and so is the address.
inline void* PoolAllocate(size_t size) {
  Pool& pool = thread_pool;
  if (size > Pool::kLargestPiece) return ::operator new(size);
  if (Pool::FreePiece*& piece = pool.free[size / 8]) return std::exchange(piece, piece->next);
  if (pool.left < size) RefillPool(size);
  pool.left -= size;
  __builtin_prefetch(pool.next + std::min<size_t>(pool.left, 1024), /*rw=*/1);
  return std::exchange(pool.next, pool.next + size);
}

inline void PoolFree(void* piece, size_t size) {
  Pool& pool = thread_pool;
  if (size > Pool::kLargestPiece) return ::operator delete(piece);
  if (!pool.next) RefillPool(size);
  pool.free[size / 8] = new (piece) Pool::FreePiece{pool.free[size / 8]};
}

}  // namespace graft::internal

#endif  // GRAFT_IR_SUPPORT_POOL_H_
