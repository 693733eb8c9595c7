#include "tools/opt/stopwatch.h"

#include <utility>

#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

namespace graft::opt {

void Stopwatch::Lap(Phase phase) {
  const auto start = std::exchange(last_, std::chrono::steady_clock::now());
  seconds_[static_cast<int>(phase)] += std::chrono::duration<double>(last_ - start).count();
}

void Stopwatch::Write(Format format, llvm::raw_ostream& out) const {
  constexpr const char* kNames[] = {"compile", "parse", "rewrite", "verify", "print"};
  for (size_t i = 0; i < seconds_.size(); ++i) {
    if (format == Format::kText)
      out << llvm::format("%-8s %10.3f ms\n", kNames[i], seconds_[i] * 1e3);
    if (format == Format::kJson)
      out << llvm::format("%s\"%s\": %.6f", i ? ", " : "{", kNames[i], seconds_[i]);
  }
  if (format == Format::kJson) out << "}\n";
}

}  // namespace graft::opt
