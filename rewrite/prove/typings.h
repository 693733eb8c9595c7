// Chooses the types on which a rule is tried, and words them.

#ifndef GRAFT_REWRITE_PROVE_TYPINGS_H_
#define GRAFT_REWRITE_PROVE_TYPINGS_H_

#include <string>
#include <vector>

#include "rewrite/prove/instance.h"

namespace graft::internal::prove {

struct Typings {
  // Narrow ones first.
  std::vector<Typing> all;
  // Why some are missing, if so.
  std::string problem;
};

// All for which the ops of the sketch are valid, with open types made of these widths and of the
// sketch's fixed types.
Typings FindTypings(Context& context, const Sketch& sketch, llvm::ArrayRef<uint32_t> widths,
                    const Execution::Options& options);

// A typing goes by those of its types that tell it from the others: "i8", or "(i8, i16)".
class TypingNames {
 public:
  TypingNames(const Sketch& sketch, llvm::ArrayRef<Typing> all);

  std::string Of(const Typing& typing) const { return Name(typing, /*by_element=*/false); }
  // "scalars and vectors of i8, i16".
  std::string Summarize(llvm::ArrayRef<Typing> typings) const;

 private:
  std::string Name(const Typing& typing, bool by_element) const;

  std::vector<uint32_t> slots_;
};

}  // namespace graft::internal::prove

#endif  // GRAFT_REWRITE_PROVE_TYPINGS_H_
