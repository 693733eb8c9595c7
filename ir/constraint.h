// What a definition demands of a type or an attribute.

#ifndef GRAFT_IR_CONSTRAINT_H_
#define GRAFT_IR_CONSTRAINT_H_

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "ir/attributes.h"

namespace graft {

// A described predicate, cheap to copy. The default one accepts everything.
template <typename T>
class Constraint {
 public:
  Constraint() = default;
  // `summary` completes "must be ...". `accepts` is never given a null handle.
  Constraint(std::string summary, std::function<bool(T)> accepts)
      : rule_(std::make_shared<const Rule>(Rule{std::move(accepts), std::move(summary)})) {}

  bool Accepts(T subject) const { return !rule_ || rule_->accepts(subject); }
  bool accepts_all() const { return rule_ == nullptr; }
  std::string_view summary() const { return rule_ ? rule_->summary : std::string_view("anything"); }

  // Whether one is a copy of the other.
  friend bool operator==(const Constraint&, const Constraint&) = default;

 private:
  struct Rule {
    std::function<bool(T)> accepts;
    std::string summary;
  };

  std::shared_ptr<const Rule> rule_;
};

using TypeConstraint = Constraint<Type>;
using AttributeConstraint = Constraint<Attribute>;

}  // namespace graft

#endif  // GRAFT_IR_CONSTRAINT_H_
