// Location::Fuse for a caller that makes many fusions.

#ifndef GRAFT_IR_LOCATION_FUSER_H_
#define GRAFT_IR_LOCATION_FUSER_H_

#include <cstddef>

#include "ir/location.h"

namespace graft::internal {

// A fusion is a count followed by that many locations, in the context's memory.
class LocationFuser {
 public:
  explicit LocationFuser(Context& context) : context_(context) {}

  // `location_at` takes each index below `count`.
  template <typename LocationAt>
  [[gnu::always_inline]] Location Fuse(size_t count, LocationAt location_at) {
    if (count == 0) return {};
    if (count >= left_) Refill(count + 1);
    Location* const record = next_;
    const Location first = record[1] = location_at(0);
    bool differ = false;
    for (size_t i = 1; i < count; ++i) differ |= (record[1 + i] = location_at(i)) != first;
    if (!differ) return first;
    record[0] = Location(count);
    next_ += count + 1;
    left_ -= count + 1;
    return Location(reinterpret_cast<uintptr_t>(record) | Location::kFusion);
  }

 private:
  void Refill(size_t size);

  Context& context_;
  Location* next_ = nullptr;
  size_t left_ = 0;
  size_t chunk_size_ = 0;
};

}  // namespace graft::internal

#endif  // GRAFT_IR_LOCATION_FUSER_H_
