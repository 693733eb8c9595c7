#include "pdl/drr/rule_file.h"

#include "ir/ods/records.h"

namespace graft::internal::drr {

std::vector<Member> RuleFile::MembersOf(const Record* op) {
  const OpDefinition& definition = OpOf(op);
  std::vector<Member> members;
  size_t num_groups = 0;
  const auto add_groups = [&](size_t end) {
    for (; num_groups < end; ++num_groups)
      members.push_back({.group = &definition.operands[num_groups]});
  };
  for (const AttributeDefinition& attribute : definition.attributes) {
    add_groups(attribute.operands_before);
    members.push_back({.attribute = &attribute});
  }
  add_groups(definition.operands.size());
  const auto written = Arguments(op, "arguments");
  for (auto [member, argument] : llvm::zip(members, written)) {
    const Record* inner =
        IsA(argument.first, "OpVariable") ? Def(argument.first, "constraint") : nullptr;
    member.constraint = inner ? inner : argument.first;
  }
  return members;
}

}  // namespace graft::internal::drr
