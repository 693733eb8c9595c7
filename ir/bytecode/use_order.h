// The order of a value's uses, which decides the order of rewrites.
//
// A reader finds the uses in their natural order: the last in a pre-order walk comes first. For a
// list in any other order, a file has the place that each of those uses takes in it.

#ifndef GRAFT_IR_BYTECODE_USE_ORDER_H_
#define GRAFT_IR_BYTECODE_USE_ORDER_H_

#include <cstdint>
#include <vector>

#include "ir/bytecode/byte_reader.h"
#include "ir/bytecode/byte_writer.h"
#include "ir/operation.h"
#include "llvm/ADT/DenseMap.h"

namespace graft::internal::bytecode {

// Orders come before the uses, so they are put aside until all ops are read.
class UseOrderReader {
 public:
  // Takes those of an op's results or a block's arguments.
  void Read(ByteReader& in, ValueRange values);
  // Moves past them, where the values do not exist yet.
  static void Skip(ByteReader& in, size_t num_values);
  // Each list must be in its natural order.
  bool Apply();

 private:
  struct Order {
    Value value;
    // At its places.
    ByteReader in;
    uint64_t size;
    // Whether it has only pairs of a use and its place, for those that move.
    bool is_pairs;
  };

  std::vector<Order> orders_;
};

// For the values of one op that is isolated from above, less those in other such ops.
class UseOrderWriter {
 public:
  explicit UseOrderWriter(const Operation& scope) : scope_(scope) {}

  // Whether any of the values needs an order.
  bool AnyIsShuffled(ValueRange values) {
    for (const Value value : values) {
      if (value.has_uses() && !value.HasOneUse() && IsShuffled(value)) return true;
    }
    return false;
  }
  void Write(ByteWriter& out, ValueRange values);

 private:
  bool IsShuffled(Value value);
  bool IsLater(const Use* a, const Use* b);
  void WriteOrder(ByteWriter& out, Value value);

  const Operation& scope_;
  // In pre-order. Made when uses in two blocks are first compared.
  llvm::DenseMap<const Operation*, uint32_t> numbers_;
};

}  // namespace graft::internal::bytecode

#endif  // GRAFT_IR_BYTECODE_USE_ORDER_H_
