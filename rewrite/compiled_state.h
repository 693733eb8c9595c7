// What a CompiledPatterns holds.

#ifndef GRAFT_REWRITE_COMPILED_STATE_H_
#define GRAFT_REWRITE_COMPILED_STATE_H_

#include <cstdint>
#include <vector>

#include "interpreter/linker.h"
#include "llvm/ADT/DenseMap.h"
#include "rewrite/pattern_set.h"

namespace graft::internal {

struct CompiledState {
  struct NativeEntry {
    // Into the program's patterns, which list the C++ ones last.
    uint32_t index;
    decltype(NativePattern::rewrite) rewrite;
  };

  const std::vector<PatternInfo>& patterns() const { return linked.program.patterns; }

  // The C++ patterns to try on an op of this name, best first.
  llvm::ArrayRef<const NativeEntry*> NativePatternsFor(OperationName name) const {
    const auto found = native_patterns_by_root.find(name.storage());
    return found == native_patterns_by_root.end() ? native_patterns_for_any : found->second;
  }
  bool CanMatch(OperationName name) const {
    return linked.program.EntryFor(name) != Program::kFinish || !NativePatternsFor(name).empty();
  }

  LinkedProgram linked;
  std::vector<NativeEntry> native_patterns;
  llvm::DenseMap<const OperationNameStorage*, std::vector<const NativeEntry*>>
      native_patterns_by_root;
  std::vector<const NativeEntry*> native_patterns_for_any;
  // Whether all natives and C++ patterns promise to be.
  bool is_concurrent = true;
};

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_COMPILED_STATE_H_
