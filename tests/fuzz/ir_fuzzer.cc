// Any bytes are either refused, or IR that prints in both forms as text that reads back the same.

#include "ir/context.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "pdl/dialect/dialects.h"
#include "tests/fuzz/fuzzer.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using graft::test::Require;
  graft::Context context;
  graft::RegisterPdlDialects(context);
  const auto module = ParseModule(context, {reinterpret_cast<const char*>(data), size});
  if (!module.ok()) return 0;
  for (const bool generic : {false, true}) {
    const std::string text = ToString(**module, {.generic = generic, .debug_info = generic});
    graft::Context fresh;
    graft::RegisterPdlDialects(fresh);
    const auto again = ParseModule(fresh, text);
    Require(again.ok(), text + again.status().ToString());
    const std::string second = ToString(**again, {.generic = generic, .debug_info = generic});
    Require(second == text, text + second);
  }
  return 0;
}
