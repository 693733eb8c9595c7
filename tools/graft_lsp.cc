#include "ir/version.h"
#include "llvm/Support/raw_ostream.h"
#include "tools/lsp/server.h"

namespace {

constexpr char kHelp[] = R"(A language server for graft's PDLL, on standard input and output.

Usage: graft-lsp [flags]

  -I DIR                            Look here for included files; repeatable
  --pdll-compilation-database=FILE  Also read this pdll_compile_commands.yml; repeatable
  --help, --version
)";

}  // namespace

int main(int argc, char** argv) {
  graft::lsp::Workspace workspace;
  for (int i = 1; i < argc; ++i) {
    llvm::StringRef flag = argv[i];
    if (flag == "--help" || flag == "--version") {
      llvm::outs() << (flag == "--help" ? kHelp
                                        : "graft-lsp " + std::string(graft::kVersion) + "\n");
      return 0;
    }
    if (flag == "-I" && i + 1 < argc) {
      workspace.dirs_from_flags.emplace_back(argv[++i]);
    } else if (flag != "-I" &&
               (flag.consume_front("-I") || flag.consume_front("--pdll-extra-dir="))) {
      workspace.dirs_from_flags.push_back(flag.str());
    } else if (flag.consume_front("--pdll-compilation-database=")) {
      workspace.databases.push_back(flag.str());
    } else if (flag != "--stdio") {  // Some clients always pass that.
      llvm::errs() << "graft-lsp: error: cannot use the argument '" << flag << "'; see --help\n";
      return 1;
    }
  }
  return graft::lsp::Serve(std::move(workspace), stdin, llvm::outs());
}
