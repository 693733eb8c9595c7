#ifndef GRAFT_REWRITE_DRIVER_CONVERSION_TARGET_H_
#define GRAFT_REWRITE_DRIVER_CONVERSION_TARGET_H_

// What the `Convert`, `Legal`, `Illegal` and `Cast` declarations of the rule files say.

#include <cstdint>
#include <optional>
#include <string>

#include "interpreter/frame.h"
#include "rewrite/natives/conversion.h"

namespace graft::internal {

// A declaration that ends in an error leaves that in the frame, or in its rewriter.
class ConversionTarget {
 public:
  explicit ConversionTarget(Frame& frame);

  // Whether there is anything to convert to.
  bool is_declared() const { return convert_ || legality_; }

  // Empty if no declaration takes the op.
  std::optional<bool> IsLegal(Operation* op);
  // Null if the type cannot hold the converted types of its parts.
  Type Convert(Type type) { return convert_ ? types_.Convert(type) : type; }
  // What an attribute of `op` becomes: types change, and so does the data of a constant. Null if it
  // should change and cannot.
  Attribute Convert(const Operation* op, const NamedAttribute& entry);
  // Whether a type of the op itself, or of the arguments of its blocks, changes.
  bool HasOldTypes(const Operation* op);

  // Creates the ops that a `Cast` gives for the unrealized `cast`. Null if none takes it.
  Value Materialize(Operation* cast);

 private:
  std::optional<Entity> Call(const FunctionInfo* function, Operation* op,
                             llvm::ArrayRef<Entity> arguments);

  Frame& frame_;
  const FunctionInfo* convert_;
  const FunctionInfo* legality_;
  const FunctionInfo* cast_;
  TypeConverter types_;
};

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_DRIVER_CONVERSION_TARGET_H_
