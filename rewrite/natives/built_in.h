// The natives that every PatternSet starts with.
//
// Summaries call the arguments a, b and c in order. Each is one line of docs/natives.md.

#ifndef GRAFT_REWRITE_NATIVES_BUILT_IN_H_
#define GRAFT_REWRITE_NATIVES_BUILT_IN_H_

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "interpreter/natives.h"
#include "ir/support/limits.h"

namespace graft::internal {

void AddBuiltInNatives(Natives& natives);

void AddNumberNatives(Natives& natives);
void AddAttributeNatives(Natives& natives);
void AddIrNatives(Natives& natives);
void AddRuleNatives(Natives& natives);
// After the number natives, which it calls.
void AddOperatorNatives(Natives& natives);
// Those behind the expressions of docs/rule-language.md. The data natives call the operators.
void AddListNatives(Natives& natives);
void AddDataNatives(Natives& natives);
void AddFieldNatives(Natives& natives);
void AddRegionNatives(Natives& natives);
void AddSymbolNatives(Natives& natives);
void AddConversionNatives(Natives& natives);

inline bool IsWithinLimits(const Storage& built) {
  return built.depth <= kMaxNesting && built.expanded_size <= kMaxExpandedSize;
}

// A negative index counts from the end. Empty if it is out of range.
inline std::optional<size_t> ResolveIndex(int64_t index, int64_t size) {
  if (index < 0) index += size;
  return index >= 0 && index < size ? std::optional<size_t>(index) : std::nullopt;
}

inline NativeOptions BuiltIn(std::string summary) {
  return {std::move(summary), /*concurrent=*/true};
}

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_NATIVES_BUILT_IN_H_
