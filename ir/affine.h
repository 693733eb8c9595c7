// Affine expressions, maps and integer sets.

#ifndef GRAFT_IR_AFFINE_H_
#define GRAFT_IR_AFFINE_H_

#include <cstdint>

#include "ir/attributes.h"

namespace graft {

class AffineExpr : public internal::Handle<AffineExpr> {
 public:
  GRAFT_HANDLE(Handle, AffineExpr);

  enum class Op : uint8_t { kAdd, kMul, kMod, kFloorDiv, kCeilDiv, kConstant, kDimension, kSymbol };

  static AffineExpr GetConstant(Context& context, int64_t value);
  static AffineExpr GetDimension(Context& context, uint32_t position);
  static AffineExpr GetSymbol(Context& context, uint32_t position);
  // Simplifies as upstream MLIR does, so the result may be of another form.
  static AffineExpr GetBinary(Op op, AffineExpr lhs, AffineExpr rhs);

  Op op() const { return static_cast<Op>(payload<int64_t>()[0]); }
  bool is_binary() const { return op() < Op::kConstant; }
  // The value of a constant, or the position of a dimension or symbol.
  int64_t value() const { return payload<int64_t>()[1]; }
  // False if it is made of symbols and constants only.
  bool HasDimension() const;
  AffineExpr lhs() const { return child<AffineExpr>(0); }
  AffineExpr rhs() const { return child<AffineExpr>(1); }
};

// `affine_map<(d0)[s0] -> (d0 + s0)>`.
class AffineMapAttr : public Attribute {
 public:
  GRAFT_HANDLE(Attribute, AffineMapAttr);
  static AffineMapAttr Get(Context& context, uint32_t num_dimensions, uint32_t num_symbols,
                           llvm::ArrayRef<AffineExpr> results);

  uint32_t num_dimensions() const { return payload<uint32_t>()[0]; }
  uint32_t num_symbols() const { return payload<uint32_t>()[1]; }
  llvm::ArrayRef<AffineExpr> results() const { return children<AffineExpr>(); }
  bool IsIdentity() const;
};

// `affine_set<(d0) : (d0 >= 0)>`. Each constraint is compared with zero.
class IntegerSetAttr : public Attribute {
 public:
  GRAFT_HANDLE(Attribute, IntegerSetAttr);
  static IntegerSetAttr Get(Context& context, uint32_t num_dimensions, uint32_t num_symbols,
                            llvm::ArrayRef<AffineExpr> constraints,
                            llvm::ArrayRef<bool> is_equality);

  uint32_t num_dimensions() const { return payload<uint32_t>()[0]; }
  uint32_t num_symbols() const { return payload<uint32_t>()[1]; }
  llvm::ArrayRef<AffineExpr> constraints() const { return children<AffineExpr>(); }
  bool IsEquality(size_t index) const { return payload<uint32_t>()[2 + index] != 0; }
};

}  // namespace graft

#endif  // GRAFT_IR_AFFINE_H_
