#include "ir/pool.h"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <new>
#include <utility>
#include <vector>

#include "llvm/Support/Compiler.h"

namespace graft::internal {
namespace {

// AddressSanitizer sees a use after free only in memory that comes straight from the heap.
constexpr size_t kLargestPiece = LLVM_ADDRESS_SANITIZER_BUILD ? 0 : 1024;
constexpr size_t kFirstChunkSize = size_t{256} << 10;
constexpr size_t kHugePageSize = size_t{2} << 20;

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
  // A small job touches a few pages. A large one is spared 512 page faults by each huge page.
  if (!pool.next) {
    pool.left = kFirstChunkSize;
    pool.next = static_cast<char*>(::operator new(kFirstChunkSize));
    return;
  }
  pool.left = kHugePageSize;
  pool.next = static_cast<char*>(::operator new(kHugePageSize, std::align_val_t{kHugePageSize}));
#ifdef MADV_HUGEPAGE
  madvise(pool.next, kHugePageSize, MADV_HUGEPAGE);
#endif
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
