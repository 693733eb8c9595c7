// Gathers patterns and natives, and compiles them for the drivers in rewrite/driver.h.

#ifndef GRAFT_REWRITE_PATTERN_SET_H_
#define GRAFT_REWRITE_PATTERN_SET_H_

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "interpreter/natives.h"
#include "ir/context.h"
#include "ir/folding.h"
#include "ir/place.h"
#include "ir/rewriter.h"
#include "ir/text/printer.h"

namespace graft {

namespace internal {
struct CompiledState;
}  // namespace internal

// A pattern written wholly in C++. It is tried before PDL patterns of a lower benefit.
struct NativePattern {
  std::string name;
  // The name of the ops to try it on. Empty for all.
  std::string root;
  uint16_t benefit = 1;
  // Returns whether it applies; if not, whatever it changed is undone. New ops go before `root`.
  std::function<absl::StatusOr<bool>(Rewriter&, Operation* root)> rewrite;
  // The promise of NativeOptions::concurrent.
  bool concurrent = false;
  // Where diagnostics say that it is. If unknown, the call of PatternSet::Add.
  Location location;
};

// A folder beside those of the ops' definitions, and tried before them. If what it gives is not
// valid, that is an error.
struct NativeFolder {
  // The name of the ops to try it on, which need no definition.
  std::string root;
  Folder fold;
  // These are as in NativePattern.
  bool concurrent = false;
  Location location;
};

// A pattern as its author wrote it, however many variants it is compiled to.
struct PatternSummary {
  enum class Kind : uint8_t { kPdl, kPdlInterp, kNative };

  // In CompiledPatterns::patterns.
  uint32_t index = 0;
  // Without `@`. A pattern that is not named goes by `FILE:LINE`, without the folder.
  std::string name;
  bool is_named = false;
  // PDLL and DRR count as PDL.
  Kind kind = Kind::kPdl;
  // The name of its root. Empty for any op, and for `pdl_interp`.
  std::string root;
  uint32_t benefit = 0;
  Location location;
  Place place;
};

// Immutable and cheap to copy. Several threads may apply it at once to different IR, provided that
// its natives can bear that. It does not depend on the PatternSet that it came from.
class CompiledPatterns {
 public:
  Context& context() const;
  // PDL, then `pdl_interp`, then C++, each in the order in which they were added. The first call
  // takes as long as compiling them.
  llvm::ArrayRef<PatternSummary> patterns() const;
  size_t size() const { return patterns().size(); }
  // Those with this name, or else those that it matches as a glob. That none does is an error.
  absl::StatusOr<std::vector<const PatternSummary*>> Find(std::string_view name_or_glob) const;

  // Internal.
  explicit CompiledPatterns(std::shared_ptr<const internal::CompiledState> state)
      : state_(std::move(state)) {}
  const internal::CompiledState& state() const { return *state_; }

 private:
  std::shared_ptr<const internal::CompiledState> state_;
};

enum class StubLanguage : uint8_t { kPdll, kPython, kCpp };

// Errors and warnings also go to the context's diagnostic handlers.
class PatternSet {
 public:
  // Starts with the built-in natives, and makes the `pdl` dialects known to the context.
  explicit PatternSet(Context& context);

  Context& context() const { return *context_; }
  Natives& natives() { return natives_; }

  // Where PDLL and TableGen files that are added later find what they include.
  void AddIncludeDir(std::string_view path) { include_dirs_.emplace_back(path); }

  // A name that ends in `.pdll` is PDLL, and one in `.td` is DRR. Of any other, and of a module,
  // the `pdl` and `pdl_interp` ops at any depth are taken. Among patterns of equal benefit the one
  // that matches more ops wins, and then the one that was added first.
  absl::Status AddFile(std::string_view path);
  absl::Status AddText(std::string_view text, std::string_view name = "<patterns>");
  absl::Status AddModule(OwningOp module);

  void Add(NativePattern pattern, std::source_location where = std::source_location::current());
  // For drivers that fold.
  void AddFolder(NativeFolder folder, std::source_location where = std::source_location::current());

  // Drops the patterns added so far that call a native which is not registered, with a warning for
  // each. Returns how many. A `pdl_interp` matcher is never dropped.
  size_t SkipUnlinked();
  // Internal. Registers in the place of each such native one that always fails, with a remark.
  void StandInForUnlinked();

  // Of the patterns added so far, keeps those that one of `enabled` names, or all if that is empty,
  // unless one of `disabled` does. Each is as for CompiledPatterns::Find. A `pdl_interp` matcher is
  // kept whole, with a warning.
  absl::Status Select(llvm::ArrayRef<std::string> enabled, llvm::ArrayRef<std::string> disabled);

  // Merges all patterns into one matcher, and links it with the natives as they are now.
  absl::StatusOr<CompiledPatterns> Compile() const;

  // These show the patterns at each stage. They need no natives.
  void PrintPdl(llvm::raw_ostream& out, const PrintOptions& options = {}) const;
  absl::Status PrintRules(llvm::raw_ostream& out) const;
  absl::Status PrintBytecode(llvm::raw_ostream& out) const;
  // Writes a file with an empty definition of each native that the patterns lack.
  absl::Status PrintStubs(llvm::raw_ostream& out, StubLanguage language) const;

 private:
  struct LocatedPattern {
    NativePattern pattern;
    Location location;
  };

  absl::Status AddSource(const Source& source);
  absl::Status AddVerified(OwningOp module);
  // Makes the modules safe to change.
  void Unshare();

  Context* context_;
  Natives natives_;
  std::map<std::string, Diagnostic, std::less<>> native_notes_;
  std::map<std::string, std::vector<internal::Native>, std::less<>> missing_helpers_;
  std::vector<std::string> include_dirs_;
  uint32_t num_sources_ = 0;
  // Shared with what they are compiled to.
  std::vector<std::shared_ptr<Operation>> modules_;
  std::vector<LocatedPattern> native_patterns_;
  std::vector<NativeFolder> folders_;
};

}  // namespace graft

#endif  // GRAFT_REWRITE_PATTERN_SET_H_
