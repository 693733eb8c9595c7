// Terms as SMT-LIB, and the answers to them.

#ifndef GRAFT_REWRITE_PROVE_SMT_H_
#define GRAFT_REWRITE_PROVE_SMT_H_

#include <optional>
#include <string>
#include <vector>

#include "llvm/ADT/StringRef.h"
#include "rewrite/prove/formula.h"

namespace graft::internal::prove {

// Asks for values that make a term true.
struct Query {
  // It must be true whatever the values of `for_all`.
  explicit Query(Term term, llvm::ArrayRef<Term> for_all = {});

  // From what the solver writes after `sat`. Empty if that lacks a value.
  std::optional<Model> ReadModel(llvm::StringRef answer) const;

  // All its names are generated, and are the same for terms that are built alike.
  std::string text;
  std::vector<Term> variables;
};

}  // namespace graft::internal::prove

#endif  // GRAFT_REWRITE_PROVE_SMT_H_
