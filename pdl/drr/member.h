// An operand group or attribute of an op's definition. A DAG lists the two kinds together.

#ifndef GRAFT_PDL_DRR_MEMBER_H_
#define GRAFT_PDL_DRR_MEMBER_H_

#include <string>

#include "interpreter/entity.h"
#include "ir/ods/snapshot.h"
#include "ir/op_definition.h"

namespace graft::internal::drr {

struct Member {
  bool is_attribute() const { return attribute != nullptr; }
  const std::string& name() const { return attribute ? attribute->name : group->name; }
  // Whether it is a group that need not have exactly one value.
  bool is_variable() const { return group && group->arity != Arity::kSingle; }
  EntityKind kind() const {
    if (is_attribute()) return EntityKind::kAttribute;
    return is_variable() ? EntityKind::kValueRange : EntityKind::kValue;
  }

  // One of these two is set.
  const ValueDefinition* group = nullptr;
  const AttributeDefinition* attribute = nullptr;
  // As written, to tell whether a pattern's constraint is the same C++.
  const Record* constraint = nullptr;
};

}  // namespace graft::internal::drr

#endif  // GRAFT_PDL_DRR_MEMBER_H_
