#include "rewrite/prove/solver.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <thread>

#include "ir/support/str_cat.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

namespace graft::internal::prove {
namespace {

using Clock = std::chrono::steady_clock;
using llvm::StringRef;

constexpr size_t kMaxOutput = 1 << 24;
constexpr int kMaxMegabytes = 2048;

struct Run {
  // Why it did not start.
  int error = 0;
  bool is_late = false;
  // As waitpid gives it.
  int status = 0;
  std::string output;
};

// False if the deadline comes before the end.
bool ReadAll(int descriptor, Clock::time_point deadline, std::string& output) {
  while (output.size() < kMaxOutput) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    if (left <= 0) return false;
    pollfd readable = {descriptor, POLLIN, 0};
    if (poll(&readable, 1, static_cast<int>(std::min<int64_t>(left, INT_MAX))) <= 0) continue;
    std::array<char, 4096> buffer;
    const ssize_t size =
        llvm::sys::RetryAfterSignal(-1, read, descriptor, buffer.data(), buffer.size());
    if (size <= 0) break;
    output.append(buffer.data(), size);
  }
  return true;
}

// LLVM's ExecuteAndWait keeps time with an alarm, which threads would share.
Run Execute(std::vector<std::string> words, StringRef input, Clock::time_point deadline) {
  const int in = memfd_create("query", MFD_CLOEXEC);
  std::array<int, 2> out = {-1, -1};
  const llvm::scope_exit closer([&] {
    close(in);
    close(out[0]);
  });
  if (in < 0 || pwrite(in, input.data(), input.size(), 0) != std::ssize(input) ||
      pipe2(out.data(), O_CLOEXEC) != 0) {
    return {.error = errno ? errno : ENOSPC};
  }
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out[1], STDERR_FILENO);
  pid_t child = 0;
  Run run = {.error =
                 posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ)};
  posix_spawn_file_actions_destroy(&actions);
  close(out[1]);
  if (run.error) return run;

  run.is_late = !ReadAll(out[0], deadline, run.output);
  while (waitpid(child, &run.status, WNOHANG) == 0) {
    run.is_late |= Clock::now() > deadline;
    if (run.is_late || run.output.size() >= kMaxOutput) kill(child, SIGKILL);
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  return run;
}

Answer Undecided(std::string reason) {
  return {Answer::Kind::kUndecided, Model(), std::move(reason)};
}

}  // namespace

absl::StatusOr<std::string> FindSolver(const std::string& name) {
  auto path = llvm::sys::findProgramByName(name.empty() ? "z3" : name);
  if (!path && name.empty()) {
    // As in an environment of pip or conda that is not active.
    const std::string program = llvm::sys::fs::getMainExecutable("", nullptr);
    path = llvm::sys::findProgramByName("z3", llvm::sys::path::parent_path(program));
  }
  if (path && llvm::sys::fs::can_execute(*path)) return *path;
  if (!name.empty()) return absl::NotFoundError(StrCat("the solver '", name, "' is no program"));
  return absl::NotFoundError(
      "proving needs the solver z3, which is not on the PATH; install the package 'z3' of Debian "
      "or conda-forge, or the extra 'prove' of graft's wheel");
}

Answer Solver::Solve(const Query& query) {
  if (impossible_.contains(query.text)) return {Answer::Kind::kImpossible};
  if (!failure_.empty()) return Undecided(failure_);
  if (on_query_) on_query_(query.text);
  Answer answer = Ask(query);
  if (answer.kind == Answer::Kind::kImpossible) impossible_.insert(query.text);
  failure_ = answer.reason;
  return answer;
}

Answer Solver::Ask(const Query& query) const {
  const double seconds = std::chrono::duration<double>(limit_).count();
  // With a limit of its own, it ends even if graft is killed.
  const Run run = Execute({path_, "-smt2", "-in", StrCat("-T:", static_cast<int64_t>(seconds) + 2),
                           StrCat("-memory:", kMaxMegabytes)},
                          query.text, Clock::now() + limit_);
  if (run.error) return Undecided("the solver cannot be run: " + llvm::sys::StrError(run.error));
  const auto [first_line, rest] = StringRef(run.output).split('\n');
  if (run.is_late || first_line == "timeout") {
    return Undecided(
        StrCat("the solver reached the time limit of ", llvm::format("%g", seconds), " s"));
  }
  if (run.output.size() >= kMaxOutput) return Undecided("the solver's answer has no end");
  if (WIFSIGNALED(run.status))
    return Undecided(StrCat("the solver crashed with signal ", WTERMSIG(run.status)));
  // It then fails to give values, so its exit code tells nothing.
  if (first_line == "unsat") return {Answer::Kind::kImpossible};
  if (first_line == "unknown") return Undecided("the solver gave up");
  if (first_line == "sat") {
    std::optional<Model> model = query.ReadModel(rest);
    return model ? Answer{Answer::Kind::kFound, *std::move(model)}
                 : Undecided("the solver's values cannot be read");
  }
  return Undecided(StrCat("the solver ended with exit code ", WEXITSTATUS(run.status),
                          first_line.empty() ? " and no answer" : ": ",
                          first_line.take_front(200)));
}

}  // namespace graft::internal::prove
