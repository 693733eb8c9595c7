// Patterns in PDLL, and IR for them.

#include "tests/fuzz/fuzzer.h"
#include "tests/fuzz/rules.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  graft::test::ApplyRules({reinterpret_cast<const char*>(data), size}, "fuzz.pdll");
  return 0;
}
