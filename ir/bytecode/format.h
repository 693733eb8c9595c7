// The layout of MLIR bytecode. `n*x` is a number and then that many x; `a|f` is one number, whose
// lowest bit is the flag f. Strings, dialects, op names, types, attributes, properties and
// resources are each listed once, and are named by their places in those lists.
//
//   file        magic, version, producer and NUL, sections in any order
//   section     id (+0x80 if aligned), size, [alignment, padding], data
//   strings     n*size, last string first; then the strings, each with a NUL
//   dialects    n*(name|has_version, [section]), number of op names,
//               groups of: dialect, n*(name|is_registered)
//   entry sizes number of attributes, of types, groups of: dialect, n*(size|is_encoded)
//   entries     each in its dialect's encoding, or as text with a NUL
//   properties  n*(size, data)
//   resource sizes
//               n*group of tools, then groups of dialects: name, n*(key, size, kind)
//   resources   a blob is alignment, size, padding, data
//   IR          a block
//   block       ops|has_arguments, [n*(type|has_location, [location]), has_orders, [orders]], ops
//   op          name, parts, location, [attributes], [properties], [n*result type], [n*operand],
//               [n*successor], [orders], [regions|is_isolated, the regions]
//   region      number of blocks, [number of values, blocks]
//   orders      [n*](index, size|is_pairs, places); without count and index for a single value
//
// The values of a region are numbered after all those of the regions around it, up to the nearest
// isolated op. Such an op has its regions in a section.

#ifndef GRAFT_IR_BYTECODE_FORMAT_H_
#define GRAFT_IR_BYTECODE_FORMAT_H_

#include <cstdint>

namespace graft::internal::bytecode {

// The first version that has each.
enum Version : uint8_t {
  kDialectVersions = 1,
  kRegionSections = 2,
  kUseOrders = 3,
  // And the number of op names.
  kOptionalArgumentLocations = 4,
  kProperties = 5,
  kCompactSegmentSizes = 6,
};

enum class Section : uint8_t {
  kStrings,
  kDialects,
  kEntries,
  kEntrySizes,
  kIr,
  kResources,
  kResourceSizes,
  kDialectVersion,
  kProperties,
};
inline constexpr uint8_t kNumSections = 9;
inline constexpr uint8_t kIsAligned = 0x80;
inline constexpr char kPadding = '\xCB';

enum OpPart : uint8_t {
  kHasAttributes = 1 << 0,
  kHasResults = 1 << 1,
  kHasOperands = 1 << 2,
  kHasSuccessors = 1 << 3,
  kHasRegions = 1 << 4,
  kHasUseOrders = 1 << 5,
  kHasProperties = 1 << 6,
  kAllParts = (1 << 7) - 1,
};

// The builtin dialect's code for a file, a line and a column. Nearly every op has such a location
// of its own, so those pass through as a Location::Point and are never made.
inline constexpr uint8_t kFilePointCode = 11;

enum class ResourceKind : uint8_t { kBlob, kBool, kString };

}  // namespace graft::internal::bytecode

#endif  // GRAFT_IR_BYTECODE_FORMAT_H_
