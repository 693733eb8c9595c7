// Spares a pass over a function the cache misses of following its blocks and ops one by one.

#ifndef GRAFT_IR_ANALYSIS_FETCH_BODY_H_
#define GRAFT_IR_ANALYSIS_FETCH_BODY_H_

#include <cstdint>

#include "ir/operation.h"

namespace graft::internal {

// A body that was parsed lies in one piece, from its first block up to the op that holds it. It is
// taken to be that if its last op still lies just before the holder.
inline void FetchBody(const Operation& op) {
  constexpr uintptr_t kCacheLine = 64, kLargestGap = 1024, kMostBytes = 512 << 10;
  if (op.regions().empty() || op.region(0).empty()) return;
  const auto end = reinterpret_cast<uintptr_t>(&op);
  const auto first = reinterpret_cast<uintptr_t>(op.region(0).front());
  const auto last = reinterpret_cast<uintptr_t>(op.region(0).back()->back());
  const uintptr_t size = end - first;
  if (size > kMostBytes || end - last > kLargestGap) return;
  for (uintptr_t offset = 0; offset < size; offset += kCacheLine) {
    __builtin_prefetch(reinterpret_cast<const void*>(first + offset), /*rw=*/0, /*locality=*/2);
  }
}

}  // namespace graft::internal

#endif  // GRAFT_IR_ANALYSIS_FETCH_BODY_H_
