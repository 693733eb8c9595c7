// Runs graft-opt as the files under tests/files say, and compares its whole output.
// `tools/bazel run //tests:file_test -- --update` writes the present output into them.
//
// NAME.mlir is given to graft-opt once for each `// ARGS: FLAGS` line in it, or else once without
// flags. `%s` is the file's name. NAME.expected holds the output.
//
// NAME.test is a transcript, run in an empty folder. A line `--- FILE` starts a file, `$ COMMAND`
// runs a command, and the `|` lines after that are its output. `#` starts a comment between those.
//
// The `console` blocks of the README, the docs and the examples are run from the project's root.
// A `pdll` or `mlir` block there must be part of an example, or else pass `--check`.

#include <gtest/gtest.h>

#include <cstdlib>
#include <functional>
#include <sstream>

#include "llvm/ADT/StringRef.h"
#include "tests/support/shell.h"

namespace graft::test {
namespace {

namespace fs = std::filesystem;
using llvm::StringRef;

bool is_updating = false;

std::vector<std::string> LinesOf(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::string OutputOf(const std::string& command, const fs::path& folder) {
  auto [exit_code, output] = RunShell(command, folder);
  if (!output.empty() && !output.ends_with('\n')) output += " [no newline]\n";
  return exit_code ? output + "[exit " + std::to_string(exit_code) + "]\n" : output;
}

fs::path EmptyFolderFor(const fs::path& path) {
  const fs::path folder = fs::path(testing::TempDir()) / ("graft-" + TestNameOf(path));
  fs::remove_all(folder);
  fs::create_directories(folder);
  return folder;
}

std::string RunIrFile(const fs::path& path) {
  const std::string name = path.filename();
  std::string output;
  bool has_run = false;
  for (const std::string& line : LinesOf(ReadFile(path))) {
    StringRef flags = StringRef(line).rtrim();
    if (!flags.consume_front("// ARGS:")) continue;
    std::string command = "graft-opt" + (flags.contains(" %s") ? "" : " " + name) + flags.str();
    for (size_t at; (at = command.find("%s")) != std::string::npos;) command.replace(at, 2, name);
    output += "$ " + command + "\n" + OutputOf(command, path.parent_path());
    has_run = true;
  }
  return has_run ? output : OutputOf("graft-opt " + name, path.parent_path());
}

std::string RunTranscript(const fs::path& path) {
  const fs::path folder = EmptyFolderFor(path);
  std::string transcript, file_name, file_text;
  for (const std::string& line : LinesOf(ReadFile(path))) {
    const bool is_directive =
        line.starts_with("--- ") || line.starts_with("$ ") || line.starts_with("# ");
    if (is_directive && !file_name.empty())
      WriteFile(folder / std::exchange(file_name, ""), file_text);
    if (line.starts_with('|') && file_name.empty()) continue;
    transcript += line + "\n";
    file_text += line + "\n";
    if (line.starts_with("--- ")) {
      file_name = line.substr(4);
      file_text.clear();
    } else if (line.starts_with("$ ")) {
      for (const std::string& output : LinesOf(OutputOf(line.substr(2), folder))) {
        transcript += (output.empty() ? "|" : "| ") + output + "\n";
      }
    }
  }
  return transcript;
}

void CheckRules(const std::string& rules, const std::string& language, const fs::path& folder) {
  for (const fs::path& example : FilesUnder("examples")) {
    if (example.extension() == "." + language && StringRef(ReadFile(example)).contains(rules))
      return;
  }
  WriteFile(folder / ("block." + language), rules);
  EXPECT_EQ(OutputOf("graft-opt --check --driver=convert --patterns=block." + language, folder), "")
      << rules;
}

std::string RunPage(const fs::path& path) {
  // Commands may write files, so they run beside links to the project's folders.
  const fs::path folder = EmptyFolderFor(path);
  fs::create_directory_symlink(fs::absolute("examples"), folder / "examples");
  fs::create_directory_symlink(fs::current_path(), folder / "bazel-bin");
  std::string page, language;
  size_t block_start = 0;
  for (const std::string& line : LinesOf(ReadFile(path))) {
    const bool in_console = language == "console";
    if (line.starts_with("```")) {
      if (language == "pdll" || language == "mlir")
        CheckRules(page.substr(block_start), language, folder);
      language = line.substr(3);
      block_start = page.size() + line.size() + 1;
    } else if (in_console && !line.starts_with("$ ")) {
      continue;
    }
    page += line + "\n";
    if (!in_console || !line.starts_with("$ ")) continue;
    StringRef command = StringRef(line).drop_front(2);
    const bool is_bazel = command.consume_front("tools/bazel run //tools:graft-opt --");
    page += StringRef(OutputOf((is_bazel ? "graft-opt" : "") + command.str(), folder)).rtrim('\n');
    if (!page.ends_with('\n')) page += '\n';
  }
  return page;
}

class FileTest : public testing::Test {
 public:
  FileTest(std::function<std::string()> run, fs::path expected)
      : run_(std::move(run)), expected_(std::move(expected)) {}

  void TestBody() override {
    const std::string actual = run_();
    if (!is_updating) {
      EXPECT_EQ(ReadFile(expected_), actual) << expected_;
    } else if (actual != ReadFile(expected_) || !fs::exists(expected_)) {
      WriteFile(std::getenv("BUILD_WORKSPACE_DIRECTORY") / expected_, actual);
    }
  }

 private:
  std::function<std::string()> run_;
  fs::path expected_;
};

void Register(const fs::path& path, std::string (*run)(const fs::path&), const fs::path& expected) {
  testing::RegisterTest("FileTest", TestNameOf(path).c_str(), nullptr, nullptr, path.c_str(), 1,
                        [=] { return new FileTest([=] { return run(path); }, expected); });
}

void RegisterAll() {
  for (const fs::path& path : FilesUnder("tests/files")) {
    if (path.extension() == ".test") Register(path, RunTranscript, path);
    if (path.extension() == ".mlir")
      Register(path, RunIrFile, fs::path(path).replace_extension(".expected"));
  }
  Register("README.md", RunPage, "README.md");
  for (const char* folder : {"docs", "examples"}) {
    for (const fs::path& path : FilesUnder(folder)) {
      if (path.extension() == ".md") Register(path, RunPage, path);
    }
  }
}

}  // namespace
}  // namespace graft::test

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  graft::test::is_updating = argc == 2 && std::string_view(argv[1]) == "--update";
  graft::test::RegisterAll();
  return RUN_ALL_TESTS();
}
