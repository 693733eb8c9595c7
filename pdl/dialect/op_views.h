// Reads single ops of the `pdl` and `pdl_interp` dialects, which must be verified.

#ifndef GRAFT_PDL_DIALECT_OP_VIEWS_H_
#define GRAFT_PDL_DIALECT_OP_VIEWS_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "ir/operation.h"

namespace graft::internal {

// On a `pdl.apply_native_constraint`: it may give operations, which upstream forbids.
inline constexpr std::string_view kFindsMark = "graft.finds";

enum class PdlOp : uint8_t {
  kOther,
  kAttribute,
  kConstraint,
  kErase,
  kMatch,
  kNativeRewrite,
  kOperand,
  kOperands,
  kOperation,
  kRange,
  kReplace,
  kResult,
  kResults,
  kReturn,
  kType,
  kTypes,
};

// Tells the statements of a pattern apart without comparing strings.
class PdlOps {
 public:
  explicit PdlOps(Context& context);

  PdlOp Of(const Operation* op) const {
    return op->name().id() < by_id_.size() ? by_id_[op->name().id()] : PdlOp::kOther;
  }

 private:
  std::vector<PdlOp> by_id_;
};

// A `pdl.operation`.
struct OperationView {
  explicit OperationView(const Operation* op);

  // Null for any op.
  OperationName name;
  ValueRange operands;
  ValueRange attributes;
  llvm::ArrayRef<Attribute> attribute_names;
  ValueRange types;
};

// Its `index`, if it has one.
std::optional<int64_t> IndexOf(const Operation* op);
// A string without the type that it may have been written with.
StringAttr AsIdentifier(Attribute text);
bool IsNegated(const Operation* constraint);
// The `pdl.return` that ends a `pdl.function` or its rewrite. Null if there is none.
const Operation* ReturnOf(const Operation* function);

}  // namespace graft::internal

#endif  // GRAFT_PDL_DIALECT_OP_VIEWS_H_
