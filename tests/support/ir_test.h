// Conveniences for tests that work on IR.

#ifndef GRAFT_TESTS_SUPPORT_IR_TEST_H_
#define GRAFT_TESTS_SUPPORT_IR_TEST_H_

#include <string>
#include <string_view>
#include <vector>

#include "ir/context.h"
#include "ir/operation.h"

namespace graft::test {

// Ends the process if the text is not valid IR.
OwningOp MustParse(Context& context, std::string_view text);

// All ops nested in `root`, in pre-order.
std::vector<Operation*> OpsIn(Operation* root);
// The first of them with this name, or null.
Operation* FindOp(Operation* root, std::string_view name);
// Their names, with spaces between.
std::string NamesIn(Operation* root);

// The IR with its locations and the order of its use lists: all that a rollback must restore.
std::string Snapshot(Operation* root);

}  // namespace graft::test

#endif  // GRAFT_TESTS_SUPPORT_IR_TEST_H_
