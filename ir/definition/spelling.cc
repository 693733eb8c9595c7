#include "ir/definition/spelling.h"

#include <vector>

#include "ir/context.h"
#include "ir/definition/dialect_contents.h"

namespace graft::internal {

void NoteOtherVersion(const Dialect& dialect, Diagnostic& error) {
  if (dialect.contents().standing() <= Standing::kCore || !error.notes.empty()) return;
  error.AddNote(error.location,
                StrCat("if this is from another version of '", dialect.name(),
                       "', load that with --dialect=FILE.td, or read it in generic form with "
                       "--disable-dialect=",
                       dialect.name()));
}

std::string DescribeUnknownOp(OperationName name) {
  const Dialect* dialect = name.context().LoadDialect(name.dialect());
  if (!dialect || !dialect->is_complete() || name.definition()) return "";
  return StrCat("the dialect '", dialect->name(), "' has no op '", name, "'",
                DidYouMean(name.str(), dialect->contents().OpNames()));
}

std::string DescribeUnknownAttribute(OperationName op, std::string_view name) {
  const OpDefinition* definition = op.definition();
  if (!definition || definition->FindAttribute(name) || name.find('.') != name.npos) return "";
  llvm::SmallVector<std::string_view, 8> known;
  for (const AttributeDefinition& own : definition->attributes) known.emplace_back(own.name);
  const std::string suggestion = DidYouMean(name, known);
  return suggestion.empty() ? ""
                            : StrCat("'", op, "' defines no attribute '", name, "'", suggestion);
}

}  // namespace graft::internal
