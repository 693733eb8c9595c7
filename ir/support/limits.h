// The limits on what graft accepts as IR. docs/limits.md lists them for users.

#ifndef GRAFT_IR_SUPPORT_LIMITS_H_
#define GRAFT_IR_SUPPORT_LIMITS_H_

#include <cstdint>

namespace graft {

// How deep regions may nest, and separately types, attributes, locations and affine expressions.
// Code may recurse to this depth.
inline constexpr uint32_t kMaxNesting = 2048;

// The size in bytes of one type or attribute once its aliases are written out.
inline constexpr uint32_t kMaxExpandedSize = uint32_t{1} << 31;

// The bytes that one file's aliases may add to the types and attributes that are kept as text.
inline constexpr uint32_t kMaxAliasText = uint32_t{1} << 28;

// The size of an attribute that is usually printed by an alias, such as debug information, past
// which it is never written out in place.
inline constexpr uint32_t kMaxInlineSize = uint32_t{1} << 16;

// The size of such an attribute in MLIR bytecode, which has no aliases, if it is stored as text.
inline constexpr uint32_t kMaxTextInBytecode = uint32_t{1} << 23;

// The alignment of a resource that is written as bytecode, where it costs as much padding.
inline constexpr uint32_t kMaxBlobAlignment = uint32_t{1} << 21;

// The digits of one integer literal, leading zeros aside. Converting them takes quadratic time.
inline constexpr uint32_t kMaxIntegerDigits = 4096;

// Operands, results, regions or successors of one operation.
inline constexpr uint32_t kMaxArity = uint32_t{1} << 24;

inline constexpr uint32_t kMaxIntegerWidth = (uint32_t{1} << 24) - 1;

}  // namespace graft

#endif  // GRAFT_IR_SUPPORT_LIMITS_H_
