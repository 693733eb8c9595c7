// What the rules of one file share.

#ifndef GRAFT_PDL_DRR_RULE_FILE_H_
#define GRAFT_PDL_DRR_RULE_FILE_H_

#include <cstdint>
#include <map>
#include <vector>

#include "ir/ods/converter.h"
#include "ir/ods/tablegen.h"
#include "pdl/drr/member.h"
#include "pdl/front_end/environment.h"

namespace graft::internal::drr {

inline constexpr uint32_t kMaxDepth = 256;
// In all the rules of one file. DAGs can share their parts, so a short file could hold any number.
inline constexpr uint64_t kMaxNodes = uint64_t{1} << 20;
inline constexpr int64_t kMaxReturns = 1024;

struct RuleFile {
  RuleFile(TableGenFile& tablegen_file, const Environment& file_environment, Context& context)
      : tablegen(tablegen_file),
        environment(file_environment),
        converter(context, tablegen.records()) {}

  const OpDefinition& OpOf(const Record* op) {
    const auto found = ops.find(op);
    return (found != ops.end() ? found : ops.emplace(op, converter.ConvertOp(*op)).first)->second;
  }
  // The operands and attributes of an op, in their declared order.
  std::vector<Member> MembersOf(const Record* op);
  bool is_past_limit() const { return num_nodes > kMaxNodes; }

  TableGenFile& tablegen;
  const Environment& environment;
  OdsConverter converter;
  std::map<const Record*, OpDefinition> ops;
  uint64_t num_nodes = 0;
};

}  // namespace graft::internal::drr

#endif  // GRAFT_PDL_DRR_RULE_FILE_H_
