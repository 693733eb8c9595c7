// MLIR bytecode. Text is turned into that first, and then also tried with some bytes changed, so
// that any IR serves as a seed.

#include <random>
#include <string>

#include "ir/bytecode/writer.h"
#include "ir/context.h"
#include "ir/source.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "llvm/Support/raw_ostream.h"
#include "pdl/dialect/dialects.h"
#include "tests/fuzz/fuzzer.h"

namespace graft::test {
namespace {

// Empty if the input is refused, or cannot be written.
std::string Rewritten(std::string_view input) {
  Context context;
  RegisterPdlDialects(context);
  const auto module = ParseModule(context, input);
  if (!module.ok()) return "";
  llvm::raw_null_ostream nowhere;
  Print(**module, nowhere, {.debug_info = true});
  std::string bytes;
  llvm::raw_string_ostream out(bytes);
  WriteBytecode(**module, out).IgnoreError();
  return bytes;
}

// What graft writes it reads, and writes again as it is.
void RequireFixedPoint(const std::string& written) {
  if (written.empty()) return;
  // Reading once more gives each text its own distinct attributes.
  const std::string settled = Rewritten(written);
  Require(!settled.empty(), "graft refuses bytecode that it wrote\n");
  Require(Rewritten(settled) == settled, "graft reads its own bytecode as other IR\n");
}

}  // namespace
}  // namespace graft::test

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace graft::test;  // NOLINT(google-build-using-namespace)
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const std::string written = Rewritten(input);
  RequireFixedPoint(written);
  if (written.empty() || input.starts_with(graft::internal::kBytecodeMagic)) return 0;
  std::mt19937 random(std::hash<std::string_view>()(input));
  for (int round = 0; round < 32; ++round) {
    std::string damaged = written;
    char& byte = damaged[random() % damaged.size()];
    // A step of two is to the next number.
    byte = static_cast<char>(round % 2 ? random() : byte + 2 * (random() % 7) - 6);
    RequireFixedPoint(Rewritten(damaged));
  }
  return 0;
}
