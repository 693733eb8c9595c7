// The command line of graft-opt.

#ifndef GRAFT_TOOLS_OPT_OPTIONS_H_
#define GRAFT_TOOLS_OPT_OPTIONS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ir/text/printer.h"
#include "rewrite/prove.h"
#include "rewrite/stages.h"

namespace graft::opt {

enum class Emit : uint8_t { kIr, kPdl, kRules, kBytecode };
enum class Format : uint8_t { kOff, kText, kJson };
enum class Color : uint8_t { kAuto, kAlways, kNever };
enum class Expectations : uint8_t { kOff, kAll, kOnlyExpected };

struct StageOptions {
  // Empty for the one stage of a run without --stage.
  std::string name;
  std::vector<std::string> patterns;
  std::vector<std::string> plugins;
  // Files of Python.
  std::vector<std::string> natives;
  std::vector<std::string> enabled;
  std::vector<std::string> disabled;
  Driver driver = Driver::kGreedy;
  DriverOptions driving;
  bool cse = false;
};

struct Options {
  // The one that flags are being read for.
  StageOptions& stage() { return stages.empty() ? defaults : stages.back(); }
  // Each covers all stages.
  std::vector<std::string> PatternFiles() const;
  // Those in Python too.
  std::vector<std::string> Plugins() const;
  bool Transforms() const;
  bool preserves_text() const { return preserve_text.value_or(in_place && !emit_bytecode); }

  // At least one.
  std::vector<std::string> inputs;
  std::string output = "-";
  bool in_place = false;
  std::vector<std::string> dialects;
  std::vector<std::string> disabled_dialects;
  std::vector<std::string> include_dirs;
  bool skip_unlinked = false;

  // The flags before the first --stage. Its plugins are loaded once, for all stages.
  StageOptions defaults;
  // At least one, once all flags are read.
  std::vector<StageOptions> stages;
  std::vector<std::string> print_after;
  bool print_after_all = false;
  uint32_t jobs = 0;
  std::optional<uint64_t> stop_after;
  // Its `preserve_text` stays off, since graft-opt takes a failure of that for an error.
  PrintOptions printing;
  // Unless it is given, as `in_place`.
  std::optional<bool> preserve_text;
  Emit emit = Emit::kIr;
  // MLIR's, where `emit` may ask for the matcher's.
  bool emit_bytecode = false;
  std::optional<uint64_t> bytecode_version;
  bool diff = false;
  bool list_natives = false;
  std::optional<StubLanguage> stubs;
  bool list_dialects = false;

  bool check = false;
  std::vector<std::string> explain;
  uint32_t at_line = 0;
  Format trace = Format::kOff;
  Format stats = Format::kOff;
  std::string report;

  Format prove = Format::kOff;
  std::vector<std::string> meanings;
  // Without its `meanings` and `jobs`.
  ProofOptions proving;
  // Whether a flag has set either of those two.
  bool has_proof_options = false;

  // Empty unless the input is split.
  std::string split_marker;
  std::string output_split_marker = "// -----";
  Expectations verify_diagnostics = Expectations::kOff;
  bool warnings_as_errors = false;
  Format timing = Format::kOff;
  Color color = Color::kAuto;

  // Either is all that there is to do.
  bool help = false;
  bool version = false;
};

// Empty, after saying why, if the command line is wrong.
std::optional<Options> ParseOptions(int argc, char** argv);

void WriteHelp(llvm::raw_ostream& out);

}  // namespace graft::opt

#endif  // GRAFT_TOOLS_OPT_OPTIONS_H_
