// The attributes that the `llvm` dialect encodes in MLIR bytecode. They are those of debug
// information, a graph that would be exponentially larger as text.

#include "ir/bytecode/encoding.h"
#include "ir/dialects/llvm/llvm.h"

namespace graft::internal {
namespace {

constexpr ClassEncoding kAttributes[] = {
    {0, "di_basic_type", "nsnn"},
    {1, "di_compile_unit", "anaobnn"},
    {2, "di_composite_type", "obnoonoonnnoooo?O"},
    {3, "di_derived_type", "noonnnmo"},
    {4, "di_expression_elem", "n?N"},
    {5, "di_expression", "?O"},
    {6, "di_file", "ss"},
    {7, "di_global_variable", "oooanabbn"},
    {8, "di_global_variable_expression", "ao"},
    {9, "di_imported_entity", "naaono?O"},
    {10, "di_label", "aoon"},
    {11, "di_lexical_block", "aonn"},
    {12, "di_lexical_block_file", "aon"},
    {13, "di_local_variable", "aoonnnon"},
    {14, "di_namespace", "oob"},
    {15, "di_subprogram", "oboooooonnno?O?O"},
    {16, "di_subrange", "oooo"},
    {17, "di_subroutine_type", "n?O"},
    {18, "loop_annotation", "oooooooooooooo?O"},
};

}  // namespace

constinit const DialectEncoding kLlvmEncoding = {kAttributes};

}  // namespace graft::internal
