// Wall time by phase, for --timing.

#ifndef GRAFT_TOOLS_OPT_STOPWATCH_H_
#define GRAFT_TOOLS_OPT_STOPWATCH_H_

#include <array>
#include <chrono>
#include <cstdint>

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringRef.h"
#include "tools/opt/options.h"

namespace graft::opt {

enum class Phase : uint8_t { kCompile, kParse, kRewrite, kVerify, kPrint };

class Stopwatch {
 public:
  // Counts the time since the last call towards `phase`.
  void Lap(Phase phase);
  // The same for Phase::kRewrite, and for the stage too if it has a name.
  void LapStage(std::string_view name);
  void Write(Format format, llvm::raw_ostream& out) const;

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
  std::array<double, 5> seconds_ = {};
  llvm::MapVector<llvm::StringRef, double> stages_;
};

}  // namespace graft::opt

#endif  // GRAFT_TOOLS_OPT_STOPWATCH_H_
