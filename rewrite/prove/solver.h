// Runs Z3, in a process for each query.

#ifndef GRAFT_REWRITE_PROVE_SOLVER_H_
#define GRAFT_REWRITE_PROVE_SOLVER_H_

#include <chrono>
#include <functional>
#include <set>
#include <string>

#include "absl/status/statusor.h"
#include "rewrite/prove/smt.h"

namespace graft::internal::prove {

struct Answer {
  enum class Kind : uint8_t { kImpossible, kFound, kUndecided };

  Kind kind;
  Model model = Model();
  // Why it is undecided.
  std::string reason;
};

// The path of the named program, or if that is empty, of `z3`. The error says how to get one.
absl::StatusOr<std::string> FindSolver(const std::string& name);

class Solver {
 public:
  // `on_query` is given the text of each query before it is asked.
  Solver(std::string path, std::chrono::milliseconds limit,
         std::function<void(const std::string&)> on_query = {})
      : path_(std::move(path)), limit_(limit), on_query_(std::move(on_query)) {}

  // After one undecided query it asks no more, so a hard rule meets the time limit only once.
  Answer Solve(const Query& query);

 private:
  Answer Ask(const Query& query) const;

  std::string path_;
  std::chrono::milliseconds limit_;
  std::function<void(const std::string&)> on_query_;
  std::set<std::string> impossible_;
  std::string failure_;
};

}  // namespace graft::internal::prove

#endif  // GRAFT_REWRITE_PROVE_SOLVER_H_
