// The limits on what graft accepts as IR. docs/limits.md lists them for users.

#ifndef GRAFT_IR_LIMITS_H_
#define GRAFT_IR_LIMITS_H_

#include <cstdint>

namespace graft {

// How deep regions may nest, and separately types, attributes, locations and affine expressions.
// Code may recurse to this depth.
inline constexpr uint32_t kMaxNesting = 2048;

// The size in bytes of one type or attribute once its aliases are written out.
inline constexpr uint32_t kMaxExpandedSize = uint32_t{1} << 31;

// Operands, results, regions or successors of one operation.
inline constexpr uint32_t kMaxArity = uint32_t{1} << 24;

inline constexpr uint32_t kMaxIntegerWidth = (uint32_t{1} << 24) - 1;

}  // namespace graft

#endif  // GRAFT_IR_LIMITS_H_
