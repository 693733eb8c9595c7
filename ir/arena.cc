#include "ir/arena.h"

#include <sys/mman.h>

#include <algorithm>
#include <mutex>
#include <utility>

#include "llvm/Support/ErrorHandling.h"

namespace graft::internal {
namespace {

struct Recycled {
  std::mutex mutex;
  std::vector<std::span<char>> chunks;
};

Recycled& GetRecycled() {
  static auto& recycled = *new Recycled;
  return recycled;
}

}  // namespace

void RecycleChunk(std::span<char> chunk) {
  Recycled& recycled = GetRecycled();
  const std::scoped_lock lock(recycled.mutex);
  recycled.chunks.push_back(chunk);
}

std::span<char> TakeRecycledChunk() {
  Recycled& recycled = GetRecycled();
  const std::scoped_lock lock(recycled.mutex);
  if (recycled.chunks.empty()) return {};
  const std::span<char> chunk = recycled.chunks.back();
  recycled.chunks.pop_back();
  return chunk;
}

char* AllocateChunk(size_t size) {
  const bool is_huge = size >= kHugePageSize;
  void* chunk = nullptr;
  if (posix_memalign(&chunk, is_huge ? kHugePageSize : alignof(std::max_align_t), size) != 0) {
    llvm::report_bad_alloc_error("out of memory");
  }
#ifdef MADV_HUGEPAGE
  if (is_huge) madvise(chunk, size / kHugePageSize * kHugePageSize, MADV_HUGEPAGE);
#endif
  return static_cast<char*>(chunk);
}

void* Arena::Allocate(size_t size) {
  size = (size + 7) / 8 * 8;
  if (size > left_) {
    if (size > chunk_size_ / 4) return chunks_.emplace_back(AllocateChunk(size)).get();
    left_ = std::exchange(chunk_size_, std::min(4 * chunk_size_, kHugePageSize));
    next_ = chunks_.emplace_back(AllocateChunk(left_)).get();
  }
  left_ -= size;
  return std::exchange(next_, next_ + size);
}

}  // namespace graft::internal
