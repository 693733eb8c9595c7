// Runs a fuzz target on its corpus: seeds, and the inputs that once broke it.

#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>

#include "tests/fuzz/fuzzer.h"
#include "tests/support/shell.h"

namespace graft::test {
namespace {

TEST(CorpusTest, NoInputBreaksTheTarget) {
  const auto paths = FilesUnder(std::getenv("CORPUS"));
  ASSERT_FALSE(paths.empty());
  for (const auto& path : paths) {
    std::cerr << path << "\n";
    const std::string input = ReadFile(path);
    EXPECT_EQ(LLVMFuzzerTestOneInput(reinterpret_cast<const uint8_t*>(input.data()), input.size()),
              0);
  }
}

}  // namespace
}  // namespace graft::test
