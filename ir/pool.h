// The memory of operations and blocks.
//
// Each thread cuts pieces from its own chunk and keeps freed ones in lists by size, so neither
// takes a lock. A piece may be freed on another thread. Chunks are reused but never given back.

#ifndef GRAFT_IR_POOL_H_
#define GRAFT_IR_POOL_H_

#include <cstddef>

namespace graft::internal {

// `size` is a multiple of 8, and so is the address.
void* PoolAllocate(size_t size);
void PoolFree(void* piece, size_t size);

}  // namespace graft::internal

#endif  // GRAFT_IR_POOL_H_
