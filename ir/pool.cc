#include "ir/pool.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <new>
#include <utility>
#include <vector>

#include "ir/arena.h"
#include "llvm/Support/Compiler.h"

namespace graft::internal {
namespace {

// AddressSanitizer sees a use after free only in memory that comes straight from the heap.
constexpr size_t kLargestPiece = LLVM_ADDRESS_SANITIZER_BUILD ? 0 : 1024;
constexpr size_t kFirstChunkSize = size_t{256} << 10;

struct FreePiece {
  FreePiece* next;
};

struct Pool {
  char* next = nullptr;
  size_t left = 0;
  std::array<FreePiece*, kLargestPiece / 8 + 1> free = {};
};

constinit thread_local Pool pool;

// The pools of threads that have ended, for new threads to adopt.
struct Orphans {
  std::mutex mutex;
  std::vector<Pool> pools;
};

Orphans& GetOrphans() {
  static auto& orphans = *new Orphans;
  return orphans;
}

// Adopts a pool for its thread, and gives it up when the thread ends.
struct Tenancy {
  Tenancy() {
    Orphans& orphans = GetOrphans();
    const std::scoped_lock lock(orphans.mutex);
    if (orphans.pools.empty()) return;
    pool = orphans.pools.back();
    orphans.pools.pop_back();
  }
  ~Tenancy() {
    Orphans& orphans = GetOrphans();
    const std::scoped_lock lock(orphans.mutex);
    orphans.pools.push_back(std::exchange(pool, {}));
  }
};

// Makes sure that this thread's pool has `size` bytes left.
[[gnu::noinline]] void Refill(size_t size) {
  thread_local const Tenancy tenancy;
  if (pool.left >= size) return;
  pool.left = pool.next ? kHugePageSize : kFirstChunkSize;
  pool.next = AllocateChunk(pool.left);
}

}  // namespace

void* PoolAllocate(size_t size) {
  if (size > kLargestPiece) return ::operator new(size);
  if (FreePiece*& piece = pool.free[size / 8]) return std::exchange(piece, piece->next);
  if (pool.left < size) Refill(size);
  pool.left -= size;
  __builtin_prefetch(pool.next + std::min<size_t>(pool.left, 1024), /*rw=*/1);
  return std::exchange(pool.next, pool.next + size);
}

void PoolFree(void* piece, size_t size) {
  if (size > kLargestPiece) return ::operator delete(piece);
  if (!pool.next) Refill(size);
  pool.free[size / 8] = new (piece) FreePiece{pool.free[size / 8]};
}

}  // namespace graft::internal
