// What a CompiledPatterns holds.

#ifndef GRAFT_REWRITE_COMPILED_STATE_H_
#define GRAFT_REWRITE_COMPILED_STATE_H_

#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "interpreter/linker.h"
#include "llvm/ADT/DenseMap.h"
#include "rewrite/pattern_set.h"
#include "rewrite/shelf.h"

namespace graft::internal {

class Observation;
struct ApplicatorMemory;
struct Catalog;

struct CompiledState {
  struct NativeEntry {
    // Into the program's patterns, which list the C++ ones last.
    uint32_t index;
    decltype(NativePattern::rewrite) rewrite;
    // Null for any op.
    OperationName root;
  };

  const std::vector<PatternInfo>& patterns() const { return linked.program.patterns; }
  // Made on first use.
  const Catalog& catalog() const;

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
  llvm::DenseMap<const OperationNameStorage*, std::vector<NativeFolder>> folders;
  // Whether all natives, folders and C++ patterns promise to be.
  bool is_concurrent = true;

  // What was compiled.
  std::vector<std::shared_ptr<Operation>> modules;
  bool has_built_in_comparisons = false;
  // Set in the copy that an observed run works with.
  Observation* observation = nullptr;

  mutable Shelf<ApplicatorMemory> spare_memory;
  mutable Shelf<Observation> spare_observations;

 private:
  struct Lazy {
    std::once_flag once;
    std::shared_ptr<const Catalog> catalog;
  };
  std::shared_ptr<Lazy> lazy_ = std::make_shared<Lazy>();
};

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_COMPILED_STATE_H_
