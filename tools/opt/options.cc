#include "tools/opt/options.h"

#include "ir/bytecode/writer.h"
#include "ir/definition/spelling.h"
#include "ir/place.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include "tools/opt/flags.h"
#include "tools/opt/output_file.h"

namespace graft::opt {
namespace {

using llvm::StringRef;

bool Read(StringRef text, bool& value) {
  value = text.equals_insensitive("true") || text == "1";
  return value || text.equals_insensitive("false") || text == "0";
}
bool Read(StringRef text, std::optional<bool>& value) { return Read(text, value.emplace()); }
bool Read(StringRef text, uint32_t& value) { return !text.getAsInteger(10, value); }
bool Read(StringRef text, uint64_t& value) { return !text.getAsInteger(10, value); }
bool Read(StringRef text, std::optional<uint64_t>& value) {
  return !text.getAsInteger(10, value.emplace());
}
bool Read(StringRef text, std::string& value) { return !(value = text).empty(); }
bool Read(StringRef text, std::vector<std::string>& values) {
  return Read(text, values.emplace_back());
}
bool Read(StringRef text, Format& value) {
  value = text == "json" ? Format::kJson : Format::kText;
  return true;
}
bool Read(StringRef text, Driver& value) {
  value = text == "walk" ? Driver::kWalk : text == "convert" ? Driver::kConvert : Driver::kGreedy;
  return true;
}
bool Read(StringRef text, Emit& value) {
  value = text == "pdl"        ? Emit::kPdl
          : text == "rules"    ? Emit::kRules
          : text == "bytecode" ? Emit::kBytecode
                               : Emit::kIr;
  return true;
}
bool Read(StringRef text, std::optional<StubLanguage>& value) {
  value = text == "python" ? StubLanguage::kPython
          : text == "cpp"  ? StubLanguage::kCpp
                           : StubLanguage::kPdll;
  return true;
}
bool Read(StringRef text, Color& value) {
  value = text == "always" ? Color::kAlways : text == "never" ? Color::kNever : Color::kAuto;
  return true;
}
bool Read(StringRef text, Expectations& value) {
  value = text == "all" ? Expectations::kAll : Expectations::kOnlyExpected;
  return true;
}
bool Read(StringRef text, std::vector<uint32_t>& values) {
  values.clear();
  return llvm::all_of(llvm::split(text, ','),
                      [&](StringRef each) { return Read(each, values.emplace_back()); });
}
bool Read(StringRef text, std::chrono::milliseconds& value) {
  double seconds = 0;
  if (text.getAsDouble(seconds) || !(seconds > 0 && seconds < 1e9)) return false;
  value = std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(seconds));
  return true;
}

// Reads into the member that `kPath` leads to.
template <auto... kPath>
bool Set(Options& options, StringRef text) {
  return Read(text, (options.*....*kPath));
}

template <auto... kPath>
bool SetInStage(Options& options, StringRef text) {
  return Read(text, (options.stage().*....*kPath));
}

template <auto... kPath>
bool SetForProofs(Options& options, StringRef text) {
  options.has_proof_options = true;
  return Set<kPath...>(options, text);
}

// Commas separate names, except within the braces of a glob.
bool ReadNames(StringRef text, std::vector<std::string>& names) {
  names.emplace_back();
  int depth = 0;
  for (const char c : text) {
    depth += (c == '{') - (c == '}');
    if (c == ',' && depth == 0) {
      names.emplace_back();
    } else {
      names.back() += c;
    }
  }
  return !llvm::is_contained(names, "");
}

template <auto kMember>
bool AddNames(Options& options, StringRef text) {
  return ReadNames(text, options.*kMember);
}

template <auto kMember>
bool AddNamesInStage(Options& options, StringRef text) {
  return ReadNames(text, options.stage().*kMember);
}

bool AddStage(Options& options, StringRef name) {
  options.stages.push_back(options.defaults);
  options.stages.back().plugins.clear();
  options.stages.back().natives.clear();
  // `--stage --fold` would otherwise take the flag for its name.
  return Read(name, options.stages.back().name) && !name.starts_with("-") && !name.contains(',');
}

bool Ignore(Options& /*options*/, StringRef /*text*/) { return true; }

constexpr Repeats kRepeats = Repeats::kFreely, kPerStage = Repeats::kOncePerStage;

constexpr Flag kFlags[] = {
    {.help = "Patterns"},
    {"patterns", "=FILE", "Apply these: PDLL (.pdll), TableGen (.td) or PDL; repeatable",
     SetInStage<&StageOptions::patterns>, kRepeats},
    {"enable-patterns", "=NAME,...", "Use only these; each name may be a glob",
     AddNamesInStage<&StageOptions::enabled>, kRepeats},
    {"disable-patterns", "=NAME,...", "Leave these out", AddNamesInStage<&StageOptions::disabled>,
     kRepeats},
    {"skip-unlinked", "", "Leave out, and list, those that need a missing native",
     Set<&Options::skip_unlinked>},
    {"plugin", "=LIB", "Load natives from a shared library; repeatable",
     SetInStage<&StageOptions::plugins>, kRepeats},
    {"natives", "=FILE.py", "Load natives from Python, under 'python -m graft'; repeatable",
     SetInStage<&StageOptions::natives>, kRepeats},
    {"print-stubs", "[=pdll|python|cpp]", "Print a stub for each missing native; needs no input",
     Set<&Options::stubs>},
    {"dialect", "=FILE.td", "Read definitions from an ODS file, before built-in ones; repeatable",
     Set<&Options::dialects>, kRepeats},
    {"disable-dialect", "=NAME", "Switch a built-in dialect off; repeatable",
     Set<&Options::disabled_dialects>, kRepeats},
    {"I", " DIR", "Look here for included files; repeatable", Set<&Options::include_dirs>,
     kRepeats},

    {.help = "Rewriting"},
    {"driver", "=greedy|walk|convert",
     "Until nothing matches (default), each op once, or to legality",
     SetInStage<&StageOptions::driver>, kPerStage},
    {"top-down", "", "Visit ops from the first to the last",
     SetInStage<&StageOptions::driving, &DriverOptions::top_down>, kPerStage},
    {"max-iterations", "=N", "Fail after this many iterations (default 10)",
     SetInStage<&StageOptions::driving, &DriverOptions::max_iterations>, kPerStage},
    {"max-rewrites", "=N", "Fail if more rewrites are needed",
     SetInStage<&StageOptions::driving, &DriverOptions::max_rewrites>, kPerStage},
    {"fold", "", "Also fold ops, gather constants and remove dead block arguments",
     SetInStage<&StageOptions::driving, &DriverOptions::fold>},
    {"cse", "", "Then merge common subexpressions", SetInStage<&StageOptions::cse>},
    {"stage", "=NAME", "Start a stage, with the patterns and the flags above that follow it",
     AddStage, kRepeats},
    {"jobs", "=N", "Threads (default: one per core); the output does not depend on it",
     Set<&Options::jobs>},

    {.help = "Finding out why"},
    {"check", "", "Lint the patterns; needs no input", Set<&Options::check>},
    {"explain", "=NAME,...", "Say why these patterns do or do not apply",
     AddNames<&Options::explain>, kRepeats},
    {"at", "=LINE", "Explain only at this line of the input",
     [](Options& options, StringRef text) {
       return Read(text, options.at_line) && options.at_line;
     }},
    {"trace", "[=text|json]", "Show each rewrite", Set<&Options::trace>},
    {"print-after", "=STAGE,...", "Show the IR after these stages", AddNames<&Options::print_after>,
     kRepeats},
    {"stop-after", "=N", "Apply only the first N rewrites", Set<&Options::stop_after>},
    {"stats", "[=text|json]", "Count attempts and applications for each pattern",
     Set<&Options::stats>},
    {"report", "=FILE.html", "Write a page with the changes, the steps and coverage",
     Set<&Options::report>},
    {"timing", "[=text|json]", "Show the time of each phase", Set<&Options::timing>},

    {.help = "Proving"},
    {"prove", "[=text|json]", "Prove each pattern, or show an input that it breaks; needs z3",
     Set<&Options::prove>},
    {"prove-widths", "=N,...", "Give open types these widths (default 1,2,3,4,8,16,32,64)",
     SetForProofs<&Options::proving, &ProofOptions::widths>},
    {"prove-index-width", "=64|32", "The bits of an index",
     SetForProofs<&Options::proving, &ProofOptions::index_width>},
    {"prove-meanings", "=FILE", "Rules that say what your ops mean, by lowering them; repeatable",
     SetForProofs<&Options::meanings>, kRepeats},
    {"prove-time-limit", "=SECONDS", "For each query (default 10)",
     SetForProofs<&Options::proving, &ProofOptions::time_limit>},
    {"prove-solver", "=PROGRAM", "Run this Z3",
     SetForProofs<&Options::proving, &ProofOptions::solver>},
    {"prove-queries", "=DIR", "Write each query to a file in this folder",
     SetForProofs<&Options::proving, &ProofOptions::query_folder>},

    {.help = "Output"},
    {"o", " FILE", "Write here, which may be the input; untouched on any error",
     Set<&Options::output>},
    {"in-place", "", "Rewrite each input; one that fails is left as it was",
     Set<&Options::in_place>},
    {"diff", "", "Print a unified diff instead of the IR", Set<&Options::diff>},
    {"preserve-text", "", "Keep all text that no rule touches, as --in-place does",
     Set<&Options::preserve_text>},
    {"emit", "=ir|pdl|rules|bytecode", "Print the IR (default), or the patterns compiled that far",
     Set<&Options::emit>},
    {"emit-bytecode", "", "Write the IR as MLIR bytecode, which any input may be too",
     Set<&Options::emit_bytecode>},
    {"emit-bytecode-version", "=N", "", Set<&Options::bytecode_version>},
    {"color", "[=always|auto|never]", "Colour traces and diffs (default: on a terminal)",
     Set<&Options::color>},
    {"mlir-print-op-generic", "", "Print all ops in generic form",
     Set<&Options::printing, &PrintOptions::generic>},
    {"mlir-print-debuginfo", "", "Print locations",
     Set<&Options::printing, &PrintOptions::debug_info>},
    {"mlir-print-local-scope", "", "", Set<&Options::printing, &PrintOptions::local_scope>},
    {"keep-names", "", "Print values with the names that they have in the input",
     Set<&Options::printing, &PrintOptions::names_from_source>},

    {.help = "Testing"},
    {"split-input-file", "[=MARKER]", "Treat the parts between '// -----' lines separately",
     [](Options& options, StringRef text) {
       return Read(text.empty() ? "// -----" : text.trim(), options.split_marker);
     },
     kRepeats},
    {"output-split-marker", "=MARKER", "",
     [](Options& options, StringRef text) {
       options.output_split_marker = text;
       return true;
     }},
    {"mlir-elide-elementsattrs-if-larger", "=N", "",
     Set<&Options::printing, &PrintOptions::elide_elements_above>},
    {"mlir-elide-resource-strings-if-larger", "=N", "",
     Set<&Options::printing, &PrintOptions::elide_resources_above>},
    {"mlir-print-elementsattrs-with-hex-if-larger", "=N", "",
     [](Options& options, StringRef text) {
       options.printing.hex_elements_above = UINT64_MAX;
       return text == "-1" || Read(text, options.printing.hex_elements_above);
     }},
    {"mlir-use-nameloc-as-prefix", "", "",
     Set<&Options::printing, &PrintOptions::names_from_locations>},
    {"mlir-print-ir-after-all", "", "", Set<&Options::print_after_all>},
    {"mlir-disable-threading", "", "",
     [](Options& options, StringRef text) {
       bool is_disabled = false;
       const bool is_valid = Read(text, is_disabled);
       if (is_disabled) options.jobs = 1;
       return is_valid;
     }},
    {"verify-diagnostics", "[=all|only-expected]", "Compare diagnostics with 'expected-*' comments",
     Set<&Options::verify_diagnostics>},
    {"warnings-as-errors", "", "Fail on any warning", Set<&Options::warnings_as_errors>},
    {"allow-unregistered-dialect", "", "", Ignore},
    {"verify-each", "", "", Ignore},

    {.help = "About graft"},
    {"list-natives", "", "Print each native with its signature", Set<&Options::list_natives>},
    {"list-dialects", "", "Print each dialect with its number of ops",
     Set<&Options::list_dialects>},
    {"version", "", "Print the version", Set<&Options::version>},
    {"help", "", "Print this text", Set<&Options::help>},
    {"h", "", "", Set<&Options::help>},
};

bool WouldReportOverwrite(const Options& options) {
  const auto is_report = [&](const std::string& path) {
    return path == options.report || llvm::sys::fs::equivalent(path, options.report);
  };
  if (llvm::sys::fs::exists(options.report) && !llvm::sys::fs::is_regular_file(options.report)) {
    return false;
  }
  // `--report *.mlir` would take the first input for the page.
  const StringRef extension = llvm::sys::path::extension(options.report);
  const bool is_page =
      extension.equals_insensitive(".html") || extension.equals_insensitive(".htm");
  uint64_t size = 0;
  if (!is_page && !llvm::sys::fs::file_size(options.report, size) && size > 0) return true;
  return is_report(options.output) ||
         (options.report != "-" && (llvm::any_of(options.inputs, is_report) ||
                                    llvm::any_of(options.PatternFiles(), is_report) ||
                                    llvm::any_of(options.dialects, is_report)));
}

// Only rewritten IR may take the place of the file that it came from.
bool WouldOutputOverwrite(const Options& options) {
  if (options.output == "-" || !llvm::sys::fs::is_regular_file(options.output)) return false;
  const auto has_output = [&](const std::vector<std::string>& paths) {
    return llvm::any_of(paths, [&](const std::string& path) {
      return llvm::sys::fs::equivalent(path == "-" ? "/dev/stdin" : path, options.output);
    });
  };
  if (has_output(options.inputs)) {
    return options.emit != Emit::kIr || options.prove != Format::kOff || options.diff ||
           options.stubs || options.list_natives || options.list_dialects;
  }
  return has_output(options.PatternFiles()) || has_output(options.dialects) ||
         has_output(options.meanings) || has_output(options.Plugins());
}

// Whether what is printed lacks data of an input that it replaces.
bool WouldElideForGood(const Options& options) {
  const bool elides = options.printing.elide_elements_above != UINT64_MAX ||
                      options.printing.elide_resources_above != UINT64_MAX;
  return elides &&
         (options.in_place || llvm::any_of(options.inputs, [&](const std::string& path) {
            return llvm::sys::fs::equivalent(path == "-" ? "/dev/stdin" : path, options.output);
          }));
}

// Empty if the stages make sense.
std::string FindStageConflict(const Options& options) {
  const StageOptions& defaults = options.defaults;
  if (!options.stages[0].name.empty() &&
      !(defaults.patterns.empty() && defaults.enabled.empty() && defaults.disabled.empty())) {
    return "patterns belong to one stage, so the flags that name them go after a --stage";
  }
  std::vector<std::string_view> names;
  for (const StageOptions& stage : options.stages) {
    if (stage.driving.max_iterations == 0) return "--max-iterations must be at least 1";
    if (llvm::is_contained(names, stage.name)) return "two stages are named '" + stage.name + "'";
    names.push_back(stage.name);
  }
  for (const std::string& name : options.print_after) {
    if (llvm::is_contained(names, name)) continue;
    return "--print-after: no stage is named '" + name + "'" + internal::DidYouMean(name, names);
  }
  return "";
}

// Empty if the flags make sense together.
std::string_view FindConflict(const Options& options) {
  const bool has_patterns = !options.PatternFiles().empty() || !options.Plugins().empty();
  const bool proves = options.prove != Format::kOff;
  const bool reads_input = options.emit == Emit::kIr && !options.check && !options.stubs && !proves;
  const bool reads_standard_input = reads_input && llvm::is_contained(options.inputs, "-");
  const bool watches = !options.explain.empty() || options.trace != Format::kOff ||
                       options.stats != Format::kOff || options.stop_after ||
                       !options.report.empty() || !options.print_after.empty();
  const std::pair<bool, std::string_view> conflicts[] = {
      {options.emit != Emit::kIr && options.PatternFiles().empty(),
       "--emit=pdl, rules and bytecode need --patterns"},
      {options.stubs && options.PatternFiles().empty(), "--print-stubs needs --patterns"},
      {options.stubs &&
           (options.check || proves || options.emit != Emit::kIr || options.skip_unlinked ||
            options.stages.size() > 1 || watches || options.diff || options.preserves_text() ||
            options.in_place || options.emit_bytecode),
       "--print-stubs is about all the patterns of one stage, and goes with no other action"},
      {proves && !has_patterns, "--prove needs --patterns"},
      {proves && (options.inputs.size() > 1 || options.inputs[0] != "-"),
       "--prove takes no input; name the rules with --patterns"},
      {proves && (options.emit != Emit::kIr || options.emit_bytecode || watches || options.diff ||
                  options.preserves_text() || options.in_place),
       "--prove rewrites no input, so it goes with no flag that is about one, nor with --emit"},
      {!proves && options.has_proof_options, "the flags that start with --prove- need --prove"},
      {options.check && !has_patterns, "--check needs --patterns"},
      {options.check && options.emit != Emit::kIr, "--check prints nothing, so it takes no --emit"},
      {!reads_input && (watches || options.diff || options.preserves_text() || options.in_place),
       "--check and --emit=pdl, rules and bytecode rewrite no input, so they go with no flag that "
       "is "
       "about one"},
      {options.emit_bytecode && (!reads_input || options.diff || options.preserves_text() ||
                                 !options.split_marker.empty()),
       "--emit-bytecode writes one module in binary form, so it goes with none of --check, --emit, "
       "--diff, --preserve-text and --split-input-file"},
      {options.bytecode_version && !options.emit_bytecode,
       "--emit-bytecode-version needs --emit-bytecode"},
      {options.bytecode_version > kBytecodeVersion, "--emit-bytecode-version goes up to 6"},
      {options.emit_bytecode && !options.in_place && IsTerminal(options.output),
       "bytecode is not written to a terminal; use -o FILE or a pipe"},
      {options.emit != Emit::kIr && options.stages.size() > 1,
       "--emit=pdl, rules and bytecode show the patterns of one stage"},
      {WouldElideForGood(options), "eliding would drop data from the input; write to another file"},
      {reads_standard_input && llvm::is_contained(options.PatternFiles(), "-"),
       "the input and the patterns cannot both be standard input"},
      {options.at_line && options.explain.empty(), "--at needs --explain"},
      {options.in_place && reads_standard_input, "--in-place needs files, not standard input"},
      {options.in_place && (options.output != "-" || options.diff),
       "--in-place writes to its inputs, so it takes neither -o nor --diff"},
      {options.inputs.size() > 1 && !options.in_place && !options.diff,
       "several inputs need --in-place or --diff"},
      {options.inputs.size() > 1 && options.verify_diagnostics != Expectations::kOff,
       "--verify-diagnostics takes one input"},
      {WouldOutputOverwrite(options),
       "-o names a file that is read, and only the rewritten IR may replace its own input"},
      {!options.report.empty() && WouldReportOverwrite(options),
       "--report needs a file of its own, and replaces only one whose name ends in .html"},
  };
  for (const auto& [holds, problem] : conflicts) {
    if (holds) return problem;
  }
  return "";
}

}  // namespace

std::vector<std::string> Options::PatternFiles() const {
  std::vector<std::string> all;
  for (const StageOptions& each : stages) llvm::append_range(all, each.patterns);
  return all;
}

std::vector<std::string> Options::Plugins() const {
  std::vector<std::string> all;
  for (const StageOptions& each :
       llvm::concat<const StageOptions>(llvm::ArrayRef(defaults), stages)) {
    llvm::append_range(all, each.plugins);
    llvm::append_range(all, each.natives);
  }
  return all;
}

bool Options::Transforms() const {
  return !PatternFiles().empty() || !Plugins().empty() ||
         llvm::any_of(stages,
                      [](const StageOptions& each) { return each.driving.fold || each.cse; });
}

std::optional<Options> ParseOptions(int argc, char** argv) {
  Options options;
  const std::vector<const char*> words(argv + std::min(argc, 1), argv + argc);
  std::string problem = ParseFlags(kFlags, words, options);
  if (options.inputs.empty()) options.inputs = {"-"};
  options.printing.jobs = options.jobs;
  if (options.stages.empty()) AddStage(options, "");
  if (problem.empty() && !options.help && !options.version) {
    problem = FindStageConflict(options);
    if (problem.empty()) problem = FindConflict(options);
  }
  if (problem.empty()) return options;
  internal::WriteInert(llvm::errs(), "graft-opt: error: " + problem + "\n");
  return std::nullopt;
}

void WriteHelp(llvm::raw_ostream& out) {
  out << "Rewrites MLIR-format IR with patterns.\n\n"
         "Usage: graft-opt [INPUT | -] [flags]\n"
         "       graft-opt INPUT... --in-place | --diff [flags]\n"
         "       graft-opt --check | --prove --patterns=FILE\n";
  WriteFlags(kFlags, out);
  out << "\nMore of mlir-opt's flags work too; docs/command-line.md lists them.\n";
}

}  // namespace graft::opt
