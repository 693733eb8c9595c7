// StableHLO's attributes and types in MLIR bytecode.

#include "ir/bytecode/encoding.h"

#include "ir/dialects/stablehlo/stablehlo.h"

namespace graft::internal::hlo {
namespace {

constexpr ClassEncoding kAttributes[] = {
    {1, "channel_handle", "ii"},
    {2, "comparison_direction", "n"},
    {3, "comparison_type", "n"},
    {4, "conv", "iiIiiIiiI"},
    {5, "dot", "IIII"},
    {6, "fft_type", "n"},
    {7, "gather", "IIIIIi"},
    {8, "precision", "n"},
    {9, "rng_algorithm", "n"},
    {10, "rng_distribution", "n"},
    {11, "scatter", "IIIIIi"},
    {12, "transpose", "n"},
    {13, "bounds", "I"},
    {14, "output_operand_alias", "IiI"},
    {15, "dot_algorithm", "tttiiib"},
    {16, "result_accuracy_mode", "n"},
    {17, "result_accuracy", "ddia"},
    {18, "replica_group_mesh_axes", "aA"},
    {19, "sub_axis_info", "ii"},
    {20, "axis_ref", "s?a"},
    {21, "mesh_axis", "si"},
    {22, "mesh", "a?a"},
};

constexpr ClassEncoding kTypes[] = {{0, "token", ""}, {1, "future", "T"}};

// JAX 0.10 lacks these.
constexpr LaterAttribute kLater[] = {{"stablehlo.collective_broadcast", "has_dynamic_root"},
                                     {"stablehlo.custom_call", "result_tilings"}};

}  // namespace

constinit const DialectEncoding kStableHloEncoding = {kAttributes, kTypes, kLater};

}  // namespace graft::internal::hlo
