// The bundled file that declares the built-in natives.

#ifndef GRAFT_PDL_PDLL_PRELUDE_H_
#define GRAFT_PDL_PDLL_PRELUDE_H_

#include <string>
#include <string_view>

#include "interpreter/natives.h"

namespace graft::internal::pdll {

inline constexpr std::string_view kPreludeName = "graft.pdll";

// Declares `int.is_zero` as `IntIsZero`, and so on. A native for any kind of entity or of range is
// declared once for each: `range.size` as `ValueRangeSize` and `TypeRangeSize`.
std::string WritePrelude(void (*add_built_ins)(Natives&));

}  // namespace graft::internal::pdll

#endif  // GRAFT_PDL_PDLL_PRELUDE_H_
