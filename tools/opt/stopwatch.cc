#include "tools/opt/stopwatch.h"

#include <utility>

#include "ir/place.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/raw_ostream.h"

namespace graft::opt {

void Stopwatch::Lap(Phase phase) {
  const auto start = std::exchange(last_, std::chrono::steady_clock::now());
  seconds_[static_cast<int>(phase)] += std::chrono::duration<double>(last_ - start).count();
}

void Stopwatch::LapStage(std::string_view name) {
  const double& total = seconds_[static_cast<int>(Phase::kRewrite)];
  const double before = total;
  Lap(Phase::kRewrite);
  if (!name.empty()) stages_[name] += total - before;
}

void Stopwatch::Write(Format format, llvm::raw_ostream& out) const {
  constexpr const char* kNames[] = {"compile", "parse", "rewrite", "verify", "print"};
  for (size_t i = 0; i < seconds_.size(); ++i) {
    if (format == Format::kText)
      out << llvm::format("%-8s %10.3f ms\n", kNames[i], seconds_[i] * 1e3);
    if (format == Format::kJson)
      out << llvm::format("%s\"%s\": %.6f", i ? ", " : "{", kNames[i], seconds_[i]);
    if (format != Format::kText || i != static_cast<size_t>(Phase::kRewrite)) continue;
    for (const auto& [name, seconds] : stages_) {
      out << llvm::format("%8s %10.3f ms  in ", "", seconds * 1e3);
      internal::WriteInert(out, name);
      out << '\n';
    }
  }
  if (format == Format::kJson && !stages_.empty()) {
    out << R"(, "stages": {)";
    llvm::interleaveComma(stages_, out, [&](const auto& stage) {
      out << llvm::json::Value(llvm::json::isUTF8(stage.first) ? stage.first.str()
                                                               : llvm::json::fixUTF8(stage.first))
          << llvm::format(": %.6f", stage.second);
    });
    out << '}';
  }
  if (format == Format::kJson) out << "}\n";
}

}  // namespace graft::opt
