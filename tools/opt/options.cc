#include "tools/opt/options.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"

namespace graft::opt {
namespace {

namespace cl = llvm::cl;

cl::OptionCategory files("Files");
cl::opt<std::string> input(cl::Positional, cl::desc("[INPUT | -]"), cl::init("-"), cl::cat(files));
cl::opt<std::string> output("o",
                            cl::desc("Write here, which may be the input; untouched on any error"),
                            cl::value_desc("FILE"), cl::init("-"), cl::cat(files));
cl::list<std::string> patterns("patterns", cl::desc("Apply these patterns; repeatable"),
                               cl::value_desc("FILE"), cl::cat(files));
cl::list<std::string> plugins("plugin", cl::desc("Load natives from a shared library; repeatable"),
                              cl::value_desc("LIB"), cl::cat(files));
cl::list<std::string> dialects("dialect",
                               cl::desc("Read op definitions from an ODS file; repeatable"),
                               cl::value_desc("FILE.td"), cl::cat(files));
cl::list<std::string> include_dirs("I", cl::Prefix,
                                   cl::desc("Look here for included files; repeatable"),
                                   cl::value_desc("DIR"), cl::cat(files));
cl::opt<bool> skip_unlinked(
    "skip-unlinked", cl::desc("Leave out, and list, the patterns that need a missing native"),
    cl::cat(files));
cl::opt<bool> split_input_file("split-input-file",
                               cl::desc("Treat the parts between '// -----' lines separately"),
                               cl::cat(files));
cl::opt<bool> allow_unregistered("allow-unregistered-dialect", cl::desc("Always on"),
                                 cl::cat(files));

cl::OptionCategory rewriting("Rewriting");
cl::opt<Driver> driver("driver", cl::desc("How to apply the patterns"),
                       cl::values(clEnumValN(Driver::kGreedy, "greedy",
                                             "Until none matches (default)"),
                                  clEnumValN(Driver::kWalk, "walk", "Once to each op")),
                       cl::cat(rewriting));
cl::opt<bool> top_down("top-down", cl::desc("Visit ops from the first to the last"),
                       cl::cat(rewriting));
cl::opt<unsigned> max_iterations("max-iterations",
                                 cl::desc("Fail after this many iterations (default 10)"),
                                 cl::value_desc("N"), cl::init(DriverOptions().max_iterations),
                                 cl::cat(rewriting));
cl::opt<uint64_t> max_rewrites("max-rewrites", cl::desc("Fail if more rewrites are needed"),
                               cl::value_desc("N"), cl::cat(rewriting));
cl::opt<unsigned> jobs(
    "jobs", cl::desc("Threads (default: one per core); the output does not depend on it"),
    cl::value_desc("N"), cl::cat(rewriting));

cl::OptionCategory printing("Output");
cl::opt<Emit> emit("emit", cl::desc("What to print"),
                   cl::values(clEnumValN(Emit::kIr, "ir", "The rewritten IR (default)"),
                              clEnumValN(Emit::kPdl, "pdl", "The patterns, as PDL"),
                              clEnumValN(Emit::kBytecode, "bytecode", "The patterns, compiled")),
                   cl::cat(printing));
cl::opt<bool> generic("mlir-print-op-generic", cl::desc("Print all ops in generic form"),
                      cl::cat(printing));
cl::opt<bool> debug_info("mlir-print-debuginfo", cl::desc("Print locations"), cl::cat(printing));
cl::opt<bool> local_scope("mlir-print-local-scope", cl::desc("Print no aliases"),
                          cl::cat(printing));
cl::opt<bool> list_natives("list-natives", cl::desc("Print each native with its signature"),
                           cl::cat(printing));
cl::opt<bool> list_dialects("list-dialects", cl::desc("Print each dialect with its number of ops"),
                            cl::cat(printing));

cl::OptionCategory diagnostics("Diagnostics");
cl::opt<bool> warnings_as_errors("warnings-as-errors", cl::desc("Fail on any warning"),
                                 cl::cat(diagnostics));
cl::opt<Expectations> verify_diagnostics(
    "verify-diagnostics", cl::ValueOptional,
    cl::desc("Compare diagnostics with 'expected-*' comments"),
    cl::values(clEnumValN(Expectations::kAll, "", ""),
               clEnumValN(Expectations::kAll, "all", "Each must be expected (default)"),
               clEnumValN(Expectations::kOnlyExpected, "only-expected", "Others are ignored")),
    cl::cat(diagnostics));
cl::opt<Format> timing("timing", cl::ValueOptional,
                       cl::desc("Write the time of each phase to standard error"),
                       cl::values(clEnumValN(Format::kText, "", ""),
                                  clEnumValN(Format::kText, "text", "As a table (default)"),
                                  clEnumValN(Format::kJson, "json", "As one last line of seconds")),
                       cl::cat(diagnostics));

// Empty if the flags make sense together.
std::string_view FindConflict() {
  if (emit != Emit::kIr && patterns.empty())
    return "--emit=pdl and --emit=bytecode need --patterns";
  if (max_iterations == 0) return "--max-iterations must be at least 1";
  if (emit == Emit::kIr && input == "-" && llvm::is_contained(patterns, "-")) {
    return "the input and the patterns cannot both be standard input";
  }
  return "";
}

}  // namespace

std::optional<Options> ParseOptions(int argc, char** argv) {
  cl::HideUnrelatedOptions({&files, &rewriting, &printing, &diagnostics});
  if (!cl::ParseCommandLineOptions(argc, argv, "Rewrites MLIR-format IR with patterns.\n",
                                   &llvm::errs())) {
    return std::nullopt;
  }
  if (const std::string_view conflict = FindConflict(); !conflict.empty()) {
    llvm::errs() << "graft-opt: error: " << conflict << "\n";
    return std::nullopt;
  }
  return Options{
      .input = input,
      .output = output,
      .patterns = patterns,
      .plugins = plugins,
      .dialects = dialects,
      .include_dirs = include_dirs,
      .skip_unlinked = skip_unlinked,
      .driver = driver,
      .driving = {.top_down = top_down,
                  .max_iterations = max_iterations,
                  .max_rewrites = max_rewrites.getNumOccurrences()
                                      ? std::optional<uint64_t>(max_rewrites)
                                      : std::nullopt,
                  .jobs = jobs},
      .printing = {.generic = generic,
                   .debug_info = debug_info,
                   .local_scope = local_scope,
                   .jobs = jobs},
      .emit = emit,
      .list_natives = list_natives,
      .list_dialects = list_dialects,
      .split_input_file = split_input_file,
      .verify_diagnostics = verify_diagnostics,
      .warnings_as_errors = warnings_as_errors,
      .timing = timing,
  };
}

}  // namespace graft::opt
