// Writes out the patterns that one with the marks of pdl/rule/marks.h stands for.

#ifndef GRAFT_PDL_RULE_VARIANTS_H_
#define GRAFT_PDL_RULE_VARIANTS_H_

#include <cstdint>
#include <vector>

#include "ir/diagnostics.h"
#include "ir/operation.h"

namespace graft::internal {

// Each two-way choice in a pattern doubles its variants.
inline constexpr uint32_t kMaxChoices = 8;
// The ops that all variants of one module may have together.
inline constexpr uint64_t kMaxVariantOps = uint64_t{1} << 22;

// The `pdl.pattern`s at any depth in a module.
std::vector<Operation*> PatternsIn(Operation* module);
// Likewise the `pdl.function`s.
std::vector<Operation*> ClausesIn(Operation* module);

// Replaces each marked pattern or clause of a verified module by its variants, the one as written
// first. They share its name. An optional attribute that is only handed to new ops needs no
// variant, and keeps its mark for the planner.
Fault ExpandVariants(Operation* module);

// Numbers the patterns that share a name, so that the module verifies again.
void NumberVariants(Operation* module);

// Gives each pattern that is marked as a variant the name of the one before it.
void NameVariants(Operation* module);

}  // namespace graft::internal

#endif  // GRAFT_PDL_RULE_VARIANTS_H_
