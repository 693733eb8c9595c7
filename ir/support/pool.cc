#include "ir/support/pool.h"

#include <atomic>
#include <mutex>
#include <utility>
#include <vector>

#include "ir/support/arena.h"

namespace graft::internal {
namespace {

constexpr size_t kFirstChunkSize = size_t{256} << 10;

// The pools of threads that have ended, for new threads to adopt.
struct Orphans {
  std::mutex mutex;
  std::vector<Pool> pools;
  std::vector<Pool::FreeLists> abandoned;
  std::atomic<uint64_t> times_taken = 0;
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
    thread_pool = orphans.pools.back();
    orphans.pools.pop_back();
  }
  ~Tenancy() {
    Orphans& orphans = GetOrphans();
    const std::scoped_lock lock(orphans.mutex);
    orphans.pools.push_back(std::exchange(thread_pool, {}));
  }
};

}  // namespace

constinit thread_local Pool thread_pool;

void RefillPool(size_t size) {
  thread_local const Tenancy tenancy;
  Pool& pool = thread_pool;
  if (pool.left >= size) return;
  // If the rest were dropped, the pieces around it could never be joined again.
  if (pool.left > 0) PoolFree(pool.next, pool.left);
  if (const std::span<char> chunk = TakeRecycledChunk(); chunk.size() >= size) {
    pool.next = chunk.data();
    pool.left = chunk.size();
    return;
  }
  pool.left = pool.next ? kHugePageSize : kFirstChunkSize;
  pool.next = AllocateChunk(pool.left);
}

void AbandonFreePieces() {
  Orphans& orphans = GetOrphans();
  const std::scoped_lock lock(orphans.mutex);
  orphans.abandoned.push_back(std::exchange(thread_pool.free, {}));
}

void AbandonFreePiecesIfWanted() {
  thread_local uint64_t times_seen = 0;
  const uint64_t times_taken = GetOrphans().times_taken;
  if (std::exchange(times_seen, times_taken) != times_taken) AbandonFreePieces();
}

std::vector<Pool::FreeLists> TakeAbandonedPieces() {
  Orphans& orphans = GetOrphans();
  const std::scoped_lock lock(orphans.mutex);
  ++orphans.times_taken;
  for (Pool& pool : orphans.pools) orphans.abandoned.push_back(std::exchange(pool.free, {}));
  return std::exchange(orphans.abandoned, {});
}

}  // namespace graft::internal
