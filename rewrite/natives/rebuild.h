#ifndef GRAFT_REWRITE_NATIVES_REBUILD_H_
#define GRAFT_REWRITE_NATIVES_REBUILD_H_

// An op's name, and its numbers of operands, results, successors and regions, are fixed. To change
// one, a native makes a new op.

#include <vector>

#include "ir/rewriter.h"

namespace graft::internal {

inline std::vector<NamedAttribute> AttributesOf(const Operation& op) {
  std::vector<NamedAttribute> attributes = op.discardable_attributes().entries().vec();
  llvm::append_range(attributes, op.properties().As<DictionaryAttr>().entries());
  return attributes;
}

// A new op with the properties and attributes of `model`.
inline Operation* CreateLike(Rewriter& rewriter, OperationName name, const Operation& model,
                             ValueRange operands, TypeRange result_types,
                             llvm::ArrayRef<Block*> successors, size_t num_regions) {
  const bool keeps_properties = !name.definition() && !model.name().definition();
  return rewriter.Create(
      name, {.operands = operands,
             .result_types = result_types,
             .attributes = keeps_properties ? model.discardable_attributes().entries().vec()
                                            : AttributesOf(model),
             .properties = keeps_properties ? model.properties() : Attribute(),
             .successors = successors,
             .num_regions = static_cast<uint32_t>(num_regions)});
}

// Takes out the body that the syntax of a new op implies.
inline void ClearRegion(Rewriter& rewriter, Region& region) {
  if (!region.empty()) rewriter.Erase(region.front());
}

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_NATIVES_REBUILD_H_
