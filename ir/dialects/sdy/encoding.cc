// Shardy's attributes in MLIR bytecode.

#include "ir/bytecode/encoding.h"

#include "ir/dialects/sdy/sdy.h"

namespace graft::internal::sdy {
namespace {

// Shardings have a second code each for those with unreduced axes.
constexpr ClassEncoding kAttributes[] = {
    {0, "manual_axes", "A"},
    {1, "mesh_axis", "si"},
    {2, "mesh", "AI"},
    {3, "sub_axis_info", "ii"},
    {4, "axis_ref", "so"},
    {5, "dimension_sharding", "Abm"},
    {6, "sharding", "aAA"},
    {7, "sharding_per_value", "A"},
    {8, "dim_mapping", "I"},
    {9, "tensor_mapping", "A"},
    {10, "op_sharding_rule", "IAAIIIIb"},
    {11, "axis_ref_list", "A"},
    {12, "list_of_axis_ref_lists", "A"},
    {13, "all_to_all_param", "Aii"},
    {14, "all_to_all_param_list", "A"},
    {15, "sharding", "aAAA"},
    {16, "sharding_per_value", "A"},
};

}  // namespace

constinit const DialectEncoding kEncoding = {kAttributes};

}  // namespace graft::internal::sdy
