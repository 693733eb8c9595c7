// The parts of the report's page.

#ifndef GRAFT_REWRITE_FORMAT_HTML_H_
#define GRAFT_REWRITE_FORMAT_HTML_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "llvm/Support/raw_ostream.h"
#include "rewrite/trace.h"

namespace graft::internal {

// All that comes from a user's files goes through this, for an element or a quoted attribute. It is
// cut to `max_bytes`.
std::string Escaped(std::string_view text, size_t max_bytes = 600);

// "12,345 rewrites". `noun` may be empty.
std::string Amount(uint64_t count, std::string_view noun = "");

// The two texts side by side. Returns how many rows it writes, which is at most about `max_rows`.
size_t WriteComparison(std::string_view before, std::string_view after, size_t max_rows,
                       llvm::raw_ostream& out);

// Drawings of the matched ops, and of what the rewrite puts in their place.
void WriteGraphs(const TraceStep& step, llvm::raw_ostream& out);

extern const std::string_view kReportStyle;
extern const std::string_view kReportScript;

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_FORMAT_HTML_H_
