// Runs each folder under tests/cases. It holds `patterns.*`, `input.mlir`, optionally `flags.txt`,
// and either `expected.mlir` or `expected-error.txt`, whose lines must occur in the diagnostics.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

#include "tests/support/shell.h"

namespace graft::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> Cases() {
  std::vector<fs::path> folders;
  for (const fs::path& file : FilesUnder("tests/cases")) {
    if (file.filename() == "input.mlir") folders.push_back(file.parent_path());
  }
  return folders;
}

class CaseTest : public testing::TestWithParam<fs::path> {};

TEST_P(CaseTest, GivesItsIrOrItsError) {
  const fs::path& folder = GetParam();
  const std::string command =
      "graft-opt input.mlir --patterns=$(echo patterns.*) --mlir-print-op-generic "
      "$(sed \"s|{plugin}|$ROOT/tests/libconformance_natives.so|; "
      "s|{include}|$(llvm-config-22 --includedir)|\" flags.txt 2>/dev/null)";
  if (fs::exists(folder / "expected.mlir")) {
    const ShellResult expected =
        RunShell("graft-opt expected.mlir --mlir-print-op-generic", folder);
    ASSERT_EQ(expected.exit_code, 0) << expected.output;
    EXPECT_EQ(RunShell(command, folder).output, expected.output);
    return;
  }
  // Quoted source must not supply the words, and standard output must stay empty. The limit keeps
  // rules that never settle quick.
  const ShellResult result = RunShell("(" + command +
                                          " --max-rewrites=1000 | sed 's/^/stdout:1:1: /') 2>&1 | "
                                          "grep -aE '^[^ ]+:[0-9]+:[0-9]+: '",
                                      folder);
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.output, testing::HasSubstr(": error: "));
  EXPECT_THAT(result.output, testing::Not(testing::HasSubstr("stdout:1:1")));
  std::istringstream words(ReadFile(folder / "expected-error.txt"));
  for (std::string line; std::getline(words, line);) {
    if (!line.starts_with('#')) EXPECT_THAT(result.output, testing::HasSubstr(line));
  }
}

INSTANTIATE_TEST_SUITE_P(All, CaseTest, testing::ValuesIn(Cases()), [](const auto& info) {
  return TestNameOf(info.param.lexically_relative("tests/cases"));
});

}  // namespace
}  // namespace graft::test
