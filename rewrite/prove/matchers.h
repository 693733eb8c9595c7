// The C++ with which TableGen rules test a constant, such as `matchPattern($0, m_Zero())`.

#ifndef GRAFT_REWRITE_PROVE_MATCHERS_H_
#define GRAFT_REWRITE_PROVE_MATCHERS_H_

#include <optional>

#include "rewrite/prove/calls.h"

namespace graft::internal::prove {

class ConstantMatcher {
 public:
  // Empty unless the call is of graft's evaluation of just such a test.
  static std::optional<ConstantMatcher> Of(const Rule::Call& call);

  // The index of the argument that it tests, which is an attribute or a value.
  size_t subject() const { return subject_; }
  // Null if terms cannot say whether it holds.
  Term Holds(Execution& execution, const Binding& subject) const;

 private:
  ConstantMatcher(size_t subject, std::string_view tests) : subject_(subject), tests_(tests) {}

  size_t subject_;
  std::string_view tests_;
};

}  // namespace graft::internal::prove

#endif  // GRAFT_REWRITE_PROVE_MATCHERS_H_
