// Proves that rules keep the meaning of a program, or finds an input that they break.
// docs/proving.md says what is modelled.

#ifndef GRAFT_REWRITE_PROVE_H_
#define GRAFT_REWRITE_PROVE_H_

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "ir/diagnostics.h"
#include "rewrite/pattern_set.h"

namespace graft {

struct ProofOptions {
  // Those that open types are given, each from 1 to 512.
  std::vector<uint32_t> widths = {1, 2, 3, 4, 8, 16, 32, 64};
  // 32 or 64.
  uint32_t index_width = 64;
  // Rules that each lower one op, and so say what it means.
  std::optional<CompiledPatterns> meanings;
  // The name or path of Z3. If empty, `z3` on the PATH or beside the running program.
  std::string solver;
  // For each query.
  std::chrono::milliseconds time_limit = std::chrono::seconds(10);
  // If set, each query is written to a file in this folder.
  std::string query_folder;
  // 0 means one per core.
  uint32_t jobs = 1;
};

// The real rule has been run on it.
struct Counterexample {
  // A function, before and after the rewrite.
  std::string ir;
  std::string rewritten_ir;
  // Such as "-1 : i8" or "poison". A vector or tensor has that in each element.
  std::vector<std::string> arguments;
  // What the two return for those, or "undefined behaviour".
  std::string result;
  std::string rewritten_result;
};

struct Proof {
  enum class Verdict : uint8_t { kProved, kRefuted, kUnknown };

  // Owned by the CompiledPatterns.
  const PatternSummary* pattern = nullptr;
  Verdict verdict = Verdict::kUnknown;
  // Those for which it is proved, such as "i8", or "(i8, i16)" where several are open. Some may be
  // listed for a verdict that is unknown.
  std::vector<std::string> types;
  // Why it is unknown.
  std::string reason;
  std::optional<Counterexample> counterexample;
  // All that in words, at the pattern: a remark, an error or a warning.
  Diagnostic diagnostic;
};

constexpr std::string_view NameOf(Proof::Verdict verdict) {
  constexpr std::string_view kNames[] = {"proved", "refuted", "unknown"};
  return kNames[static_cast<int>(verdict)];
}

// One for each pattern, in order. Each is judged as if it were alone, and no native of a user's is
// called. Fails for wrong options, without a solver, and if a query cannot be written.
absl::StatusOr<std::vector<Proof>> ProvePatterns(const CompiledPatterns& patterns,
                                                 const ProofOptions& options = {});

}  // namespace graft

#endif  // GRAFT_REWRITE_PROVE_H_
