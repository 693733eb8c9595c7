// What `matchPattern` and MLIR's `m_` matchers ask of an attribute, a value or an op.

#ifndef GRAFT_IR_ODS_CPP_MATCHERS_H_
#define GRAFT_IR_ODS_CPP_MATCHERS_H_

#include "ir/ods/cpp/term.h"

namespace graft::internal::cpp {

// Whether the subject is a constant number or a splat of one, which meets `test`. That is given the
// APInt or APFloat.
Term MatchNumber(const Term& subject, bool is_float, llvm::function_ref<Term(const Term&)> test);
// Whether the subject is an op, or the result of one, which meets `test`.
Term MatchOp(const Term& subject, llvm::function_ref<Term(const Term&)> test);
// For a matcher without arguments, such as `m_Zero`.
Term MatchNamed(const Term& subject, llvm::StringRef matcher);

}  // namespace graft::internal::cpp

#endif  // GRAFT_IR_ODS_CPP_MATCHERS_H_
