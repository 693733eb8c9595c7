// The most general IR that a rule matches, before its types are chosen.

#ifndef GRAFT_REWRITE_PROVE_SKETCH_H_
#define GRAFT_REWRITE_PROVE_SKETCH_H_

#include <vector>

#include "absl/status/statusor.h"
#include "rewrite/prove/lowerings.h"

namespace graft::internal::prove {

struct Sketch {
  // Stands for one type, which several values and attributes may have.
  struct Slot {
    // Null if it is open.
    Type fixed;
    std::vector<TypeConstraint> constraints;
    // Whether it is that of a condition, which may be one scalar for a whole vector.
    bool is_condition = false;
  };

  struct Attribute {
    enum class Kind : uint8_t { kConstant, kUnit, kCase, kNumber };

    std::string_view name;
    Kind kind;
    // For kConstant; null if the op lacks it.
    graft::Attribute constant;
    // For kNumber.
    uint32_t slot = 0;
    // Each may be null.
    const AttributeDefinition* declared = nullptr;
    const Rule::Handle* handle = nullptr;
    bool may_be_absent = false;
  };

  struct Op {
    OperationName name;
    // Into `values`.
    std::vector<uint32_t> operands;
    std::vector<uint32_t> results;
    std::vector<Attribute> attributes;
  };

  std::vector<Slot> slots;
  // The slot of each.
  std::vector<uint32_t> values;
  // Each after those whose results it uses. The root is the last.
  std::vector<Op> ops;
};

// The message of an error says why there is none. FindUnsupported must have nothing against the
// rule.
absl::StatusOr<Sketch> MakeSketch(Context& context, const Rule& rule, const Lowerings& lowerings);

}  // namespace graft::internal::prove

#endif  // GRAFT_REWRITE_PROVE_SKETCH_H_
