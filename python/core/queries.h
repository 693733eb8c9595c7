// Parses, reads, verifies and prints IR.

#ifndef GRAFT_PYTHON_CORE_QUERIES_H_
#define GRAFT_PYTHON_CORE_QUERIES_H_

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ir/text/printer.h"
#include "llvm/ADT/SmallVector.h"
#include "python/core/handle.h"
#include "python/core/node.h"

namespace graft::python {

// Each gives the module op of a new tree.
Handle ParseFile(const SessionPtr& session, std::string_view path, uint32_t jobs);
Handle Parse(const SessionPtr& session, const Source& source, uint32_t jobs);
Handle NewModule(const Node& location);

// `list` is "operands", "results", "successors" or "regions" of an op, "blocks" of a region, or
// "arguments" or "operations" of a block. A negative index counts from the end.
size_t Count(const Handle& owner, std::string_view list);
Handle Item(const Handle& owner, std::string_view list, int64_t index);
std::vector<Handle> Items(const Handle& owner, std::string_view list);
// The ops directly in the regions of `op`.
std::vector<Handle> Children(const Handle& op);

// The block of an op or argument, the region of a block, or the op of a region or result.
std::optional<Handle> Parent(const Handle& handle);
std::optional<Handle> Neighbour(const Handle& op, bool is_next);
// The op that ends the block, if it is a terminator.
std::optional<Handle> Terminator(const Handle& block);
// Each user, with the index of its operand.
std::vector<std::pair<Handle, uint32_t>> Uses(const Handle& value);
bool IsBefore(const Handle& op, const Handle& other);

Node TypeOf(const Handle& value);
// Of an op or value.
Node LocationOf(const Handle& handle);
std::optional<Node> GetAttribute(const Handle& op, std::string_view name);
std::vector<Node> AttributeNames(const Handle& op);

void Verify(const Handle& op);
// IR that is not valid is printed in generic form. `is_private` promises that no other thread has
// the tree, so that they can run meanwhile.
llvm::SmallVector<char, 0> Print(const Handle& op, PrintOptions options, bool is_private);

}  // namespace graft::python

#endif  // GRAFT_PYTHON_CORE_QUERIES_H_
