// Changes IR: through the driver's rewriter inside a native, and directly otherwise.
//
// An edit may make the IR invalid, as building it must, but is refused before it changes anything
// if it would break what all code relies on:
//   - every op but a tree's root is in a block, at no more than the limit of nesting;
//   - an operand is a live value of the same tree;
//   - a successor is a block of the op's own region.

#ifndef GRAFT_PYTHON_CORE_EDITS_H_
#define GRAFT_PYTHON_CORE_EDITS_H_

#include <optional>
#include <utility>
#include <vector>

#include "python/core/handle.h"
#include "python/core/node.h"

namespace graft::python {

// Before an op, or at the end of a block. Before a tree's root stands for where the rewrite in
// progress creates its ops.
using Anchor = Handle;

// Without `result_types`, they are inferred if the op has a definition.
Handle Create(const Anchor& anchor, std::string_view name, const std::vector<Handle>& operands,
              const std::optional<std::vector<Node>>& result_types, const Node& attributes,
              const std::vector<Handle>& successors, uint32_t num_regions,
              const std::optional<Node>& location);
// Into another tree only if the op refers to nothing outside it.
Handle Clone(const Handle& op, const Anchor& anchor);
void Move(const Handle& op, const Anchor& anchor);
void Erase(const Handle& op);
void Replace(const Handle& op, const std::vector<Handle>& values);

void ReplaceUses(const Handle& from, const Handle& to);
void SetOperand(const Handle& op, uint32_t index, const Handle& value);
void SetSuccessor(const Handle& op, uint32_t index, const Handle& block);
// An empty `value` removes the attribute.
void SetAttribute(const Handle& op, std::string_view name, const std::optional<Node>& value);
void SetLocation(const Handle& op, const Node& location);
void SetType(const Handle& value, const Node& type);

Handle AppendBlock(const Handle& region, const std::vector<Node>& argument_types);
Handle AddArgument(const Handle& block, const Node& type);

// block_edits.cc. Each is the Rewriter's method of its name.
void EraseArgument(const Handle& block, uint32_t index);
void MoveRegion(const Handle& from, const Handle& to);
// Takes and gives the map as pairs.
using ValuePairs = std::vector<std::pair<Handle, Handle>>;
ValuePairs CloneRegion(const Handle& from, const Handle& to, const ValuePairs& map);
Handle SplitBlock(const Handle& op);
// `place` is the block to go before, or the region to end.
void MoveBlock(const Handle& block, const Handle& place);
void InlineBlock(const Handle& block, const Anchor& anchor, const std::vector<Handle>& arguments);
Node InsertSymbol(const Handle& symbol, const Handle& table);

}  // namespace graft::python

#endif  // GRAFT_PYTHON_CORE_EDITS_H_
