// What a folder sees, and how it answers. It changes no IR itself.
//
//   bool FoldTwice(Folding& folding) {
//     const auto n = folding.constant(0).As<IntegerAttr>();
//     return n && folding.Give(IntegerAttr::Get(n.type(), n.value() * 2));
//   }

#ifndef GRAFT_IR_FOLDING_H_
#define GRAFT_IR_FOLDING_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "ir/operation.h"
#include "llvm/ADT/SmallVector.h"

namespace graft {

namespace internal {
Attribute ValueOfConstant(const Operation& op);
}  // namespace internal

// The attribute of the constant op that defines `value`, or else null. It is a UnitAttr for a
// constant that no attribute of its type describes.
inline Attribute ConstantOf(Value value) {
  const Operation* op = value.defining_op();
  return op && op->HasTrait(Trait::kConstantLike) ? internal::ValueOfConstant(*op) : Attribute();
}

// A folder either gives something for each result, or changes the op in place, or both if it gives
// some results back as they are. It returns whether it did. So that a folder can end with one of
// these methods, each returns true, unless it is given null, which it ignores.
class Folding {
 public:
  const Operation& op() const { return *op_; }
  Value operand(size_t index) const { return op_->operand(index); }
  Attribute constant(size_t operand) const { return ConstantOf(op_->operand(operand)); }
  // Of the first result.
  Type type() const { return op_->result(0).type(); }

  // The next result is this value, which must be of its type and visible at the op.
  bool Give(Value value) {
    if (value) results_.push_back({.value = value});
    return static_cast<bool>(value);
  }
  // The next result is a new op of that name with this `value` attribute. By default the op is
  // `ub.poison` for poison, else the `constant` of the folded op's dialect, else `arith.constant`.
  bool Give(Attribute value, std::string_view op_name = {}) {
    if (value) results_.push_back({.constant = value, .op_name = op_name});
    return static_cast<bool>(value);
  }

  bool SetOperand(uint32_t index, Value value) {
    if (value) operands_.emplace_back(index, value);
    return static_cast<bool>(value);
  }
  // Both names must outlive the folder's call, as literals do.
  bool SetAttribute(std::string_view name, Attribute value) {
    if (value) attributes_.emplace_back(name, value);
    return static_cast<bool>(value);
  }

  // Ends the run with an error.
  bool Fail(std::string reason) {
    failure_ = std::move(reason);
    return true;
  }

  // The rest is internal.

  struct Result {
    Value value;
    Attribute constant;
    std::string_view op_name;
  };

  // For an op with two regions of one block each, which are alike to all but the op.
  bool SwapRegions() { return swaps_regions_ = true; }

  void Start(const Operation& op) {
    op_ = &op;
    results_.clear();
    operands_.clear();
    attributes_.clear();
    swaps_regions_ = false;
    failure_.reset();
  }
  llvm::ArrayRef<Result> results() const { return results_; }
  llvm::ArrayRef<std::pair<uint32_t, Value>> operands() const { return operands_; }
  llvm::ArrayRef<std::pair<std::string_view, Attribute>> attributes() const { return attributes_; }
  bool swaps_regions() const { return swaps_regions_; }
  const std::optional<std::string>& failure() const { return failure_; }

 private:
  const Operation* op_ = nullptr;
  llvm::SmallVector<Result, 2> results_;
  llvm::SmallVector<std::pair<uint32_t, Value>, 2> operands_;
  llvm::SmallVector<std::pair<std::string_view, Attribute>, 1> attributes_;
  bool swaps_regions_ = false;
  std::optional<std::string> failure_;
};

using Folder = std::function<bool(Folding&)>;

namespace internal {

inline bool IsPoison(Attribute attribute) {
  return attribute.Is<OpaqueAttr>() && attribute.As<OpaqueAttr>().dialect() == "ub";
}

}  // namespace internal
}  // namespace graft

#endif  // GRAFT_IR_FOLDING_H_
