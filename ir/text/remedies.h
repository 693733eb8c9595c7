// Tells a user how to get IR read that graft cannot read as it stands.

#ifndef GRAFT_IR_TEXT_REMEDIES_H_
#define GRAFT_IR_TEXT_REMEDIES_H_

#include <string>
#include <string_view>

#include "ir/diagnostics.h"
#include "ir/operation_name.h"

namespace graft::internal {

// For an op that is `written` in custom syntax. The notes say which file would load its dialect,
// and how the program that makes such IR prints generic form.
[[gnu::cold]] Diagnostic NoCustomSyntax(Location location, std::string_view written,
                                        OperationName name);

// The flags that load a dialect's .td file, as a note.
std::string HowToLoadDialect(std::string_view dialect);
// Whether `mlir-opt` or JAX defines the dialect, even if graft does not.
bool ComesWithMlirOrJax(std::string_view dialect);

}  // namespace graft::internal

#endif  // GRAFT_IR_TEXT_REMEDIES_H_
