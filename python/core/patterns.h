// Compiles patterns with natives that are written in Python, and runs the drivers.

#ifndef GRAFT_PYTHON_CORE_PATTERNS_H_
#define GRAFT_PYTHON_CORE_PATTERNS_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "python/core/handle.h"
#include "python/core/node.h"
#include "rewrite/prove.h"
#include "rewrite/stages.h"

namespace graft {
class PatternSet;
}  // namespace graft

namespace graft::python {

// An argument or result of a native: the elements of a range, or else one element.
using Entities = std::vector<std::variant<Node, Handle>>;

// Calls the Python function of that number, with the tree's root and its arguments. Empty if it
// declines. Patterns hold only the numbers, so no Python object is hidden from the collector.
using Dispatch = std::function<std::optional<std::vector<Entities>>(
    int64_t function, const Handle& root, const std::vector<Entities>& arguments)>;

struct RunOptions {
  Driver driver = Driver::kGreedy;
  bool top_down = false;
  uint32_t max_iterations = 0;
  std::optional<uint64_t> max_rewrites;
  std::optional<uint64_t> stop_after;
  uint32_t jobs = 1;
  bool trace = false;
  bool stats = false;
  // The names or globs of the patterns to explain, and the line of the input to do so for.
  std::vector<std::string> explain;
  std::optional<uint32_t> line;
  bool fold = false;
  bool cse = false;
};

// Filled in the order of these methods, compiled once, and then only read.
class Patterns {
 public:
  explicit Patterns(SessionPtr session);
  // Starts with what `set` holds. The caller must be all that uses the context.
  Patterns(SessionPtr session, const PatternSet& set);
  ~Patterns();

  const PatternSet& set() const;

  void AddIncludeDir(std::string_view folder);

  // The kinds are values of EntityKind.
  void AddNative(int64_t function, std::string_view name, bool is_constraint,
                 const std::vector<int64_t>& parameters, const std::vector<int64_t>& results);
  void AddPattern(int64_t function, std::string name, std::string root, uint16_t benefit,
                  const Node& location);
  void AddFolder(int64_t function, std::string root, const Node& location);
  void AddText(std::string_view text, std::string_view name);
  // Without `enabled`, all patterns are.
  void Compile(bool skip_unlinked, const std::optional<std::vector<std::string>>& enabled,
               const std::vector<std::string>& disabled);

  // Needs no Compile. `language` is a value of StubLanguage.
  std::string Stubs(int language) const;

  // Each gives JSON; _results.py has the fields.
  std::string Describe() const;
  // `scratch` is an empty module, for the constraints that the check calls.
  std::string Lint(const Handle& scratch, Driver driver, const Dispatch& dispatch) const;
  // `meanings` may be null.
  std::string Prove(ProofOptions options, const Patterns* meanings) const;
  std::string Apply(const Handle& op, const RunOptions& options, const Dispatch& dispatch) const;

 private:
  struct State;

  SessionPtr session_;
  std::unique_ptr<State> state_;
  bool is_alone_ = false;
};

}  // namespace graft::python

#endif  // GRAFT_PYTHON_CORE_PATTERNS_H_
