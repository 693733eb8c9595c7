// The `custom<>` directives that MLIR offers to every dialect.

#include "ir/text/directive.h"
#include "ir/text/format_program.h"

namespace graft::internal {

const Directive* FindCommonDirective(std::string_view /*name*/) { return nullptr; }

}  // namespace graft::internal
