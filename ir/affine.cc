#include "ir/affine.h"

#include "llvm/ADT/SmallVector.h"

namespace graft {
namespace {

using internal::AsBytes;
using internal::AsChildren;
using internal::Unique;

AffineExpr GetLeaf(Context& context, AffineExpr::Op op, int64_t value) {
  return AffineExpr(
      Unique(context, AffineExpr::kFirst, {}, AsBytes<int64_t>({static_cast<int64_t>(op), value})));
}

}  // namespace

AffineExpr AffineExpr::GetConstant(Context& context, int64_t value) {
  return GetLeaf(context, Op::kConstant, value);
}

AffineExpr AffineExpr::GetDimension(Context& context, uint32_t position) {
  return GetLeaf(context, Op::kDimension, position);
}

AffineExpr AffineExpr::GetSymbol(Context& context, uint32_t position) {
  return GetLeaf(context, Op::kSymbol, position);
}

AffineMapAttr AffineMapAttr::Get(Context& context, uint32_t num_dimensions, uint32_t num_symbols,
                                 llvm::ArrayRef<AffineExpr> results) {
  return AffineMapAttr(Unique(context, kFirst, AsChildren(results),
                              AsBytes<uint32_t>({num_dimensions, num_symbols})));
}

bool AffineMapAttr::IsIdentity() const {
  if (results().size() != num_dimensions()) return false;
  int64_t position = 0;
  return llvm::all_of(results(), [&](AffineExpr result) {
    return result.op() == AffineExpr::Op::kDimension && result.value() == position++;
  });
}

IntegerSetAttr IntegerSetAttr::Get(Context& context, uint32_t num_dimensions, uint32_t num_symbols,
                                   llvm::ArrayRef<AffineExpr> constraints,
                                   llvm::ArrayRef<bool> is_equality) {
  llvm::SmallVector<uint32_t, 8> numbers = {num_dimensions, num_symbols};
  llvm::append_range(numbers, is_equality);
  return IntegerSetAttr(
      Unique(context, kFirst, AsChildren(constraints), AsBytes<uint32_t>(numbers)));
}

}  // namespace graft
