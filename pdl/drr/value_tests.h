// C++ that a built-in native stands for, which the driver and the lint understand.

#ifndef GRAFT_PDL_DRR_VALUE_TESTS_H_
#define GRAFT_PDL_DRR_VALUE_TESTS_H_

#include <optional>
#include <string_view>

#include "ir/value.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace graft::internal::drr {

struct FoundTest {
  std::string_view native;
  llvm::SmallVector<Value, 2> arguments;
  bool is_negated = false;
};

// The test of values that the code is. `handles` are its variables, with `$_self` first.
std::optional<FoundTest> FindValueTest(llvm::StringRef code, bool has_self,
                                       llvm::ArrayRef<Value> handles);

}  // namespace graft::internal::drr

#endif  // GRAFT_PDL_DRR_VALUE_TESTS_H_
