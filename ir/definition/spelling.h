// Suggests what a misspelled name was meant to be.

#ifndef GRAFT_IR_DEFINITION_SPELLING_H_
#define GRAFT_IR_DEFINITION_SPELLING_H_

#include <string>
#include <string_view>

#include "ir/diagnostics.h"
#include "ir/dialect.h"
#include "ir/operation_name.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/StringRef.h"

namespace graft::internal {

// "; did you mean 'NEAREST'?", or nothing if no candidate is near.
template <typename Names>
std::string DidYouMean(llvm::StringRef name, const Names& candidates) {
  unsigned best = name.size() / 3 + 2;
  std::string_view nearest;
  for (const auto& candidate : candidates) {
    const unsigned distance = name.edit_distance(candidate, /*AllowReplacements=*/true, best);
    if (distance >= best) continue;
    best = distance;
    nearest = candidate;
  }
  return nearest.empty() ? "" : StrCat("; did you mean '", nearest, "'?");
}

// For an error that a built-in dialect raised, notes how to read another version of that. Does
// nothing for a core dialect, or if the error has a note.
void NoteOtherVersion(const Dialect& dialect, Diagnostic& error);

// Says that a dialect whose ops are all known lacks this one. Empty for any other name.
std::string DescribeUnknownOp(OperationName name);
// Any op may carry further attributes, so this is empty unless the name is close to one of its own.
std::string DescribeUnknownAttribute(OperationName op, std::string_view name);

}  // namespace graft::internal

#endif  // GRAFT_IR_DEFINITION_SPELLING_H_
