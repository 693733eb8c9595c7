// The built-in natives on numbers, for arguments that are open.

#ifndef GRAFT_REWRITE_PROVE_NUMBER_NATIVES_H_
#define GRAFT_REWRITE_PROVE_NUMBER_NATIVES_H_

#include <optional>
#include <string_view>

#include "rewrite/prove/symbolic_attribute.h"

namespace graft::internal::prove {

struct NumberResult {
  Term holds;
  // Empty for a test, and where it never holds.
  std::optional<SymbolicAttribute> number;
};

// `type` is the last argument, if that is a type. Empty for any other native, and for numbers of a
// type that is not modelled.
std::optional<NumberResult> CallOnNumbers(std::string_view native,
                                          llvm::ArrayRef<SymbolicAttribute> attributes, Type type);

}  // namespace graft::internal::prove

#endif  // GRAFT_REWRITE_PROVE_NUMBER_NATIVES_H_
