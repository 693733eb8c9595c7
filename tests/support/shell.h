// Runs commands for tests.

#ifndef GRAFT_TESTS_SUPPORT_SHELL_H_
#define GRAFT_TESTS_SUPPORT_SHELL_H_

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace graft::test {

struct ShellResult {
  int exit_code;
  // Standard output and standard error, as they came.
  std::string output;
};

// Runs `command` with bash in `folder`. `graft-opt` is on the PATH, and $ROOT is the project's root
// with the built files that the test depends on.
ShellResult RunShell(const std::string& command, const std::filesystem::path& folder = ".");

std::string ReadFile(const std::filesystem::path& path);
void WriteFile(const std::filesystem::path& path, std::string_view text);
// Sorted.
std::vector<std::filesystem::path> FilesUnder(const std::filesystem::path& folder);
// Made of the characters that GoogleTest allows.
std::string TestNameOf(const std::filesystem::path& path);

}  // namespace graft::test

#endif  // GRAFT_TESTS_SUPPORT_SHELL_H_
