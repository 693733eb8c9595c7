// The command line of graft-opt.

#ifndef GRAFT_TOOLS_OPT_OPTIONS_H_
#define GRAFT_TOOLS_OPT_OPTIONS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ir/text/printer.h"
#include "rewrite/driver.h"

namespace graft::opt {

enum class Driver : uint8_t { kGreedy, kWalk };
enum class Emit : uint8_t { kIr, kPdl, kBytecode };
enum class Format : uint8_t { kOff, kText, kJson };
enum class Expectations : uint8_t { kOff, kAll, kOnlyExpected };

struct Options {
  std::string input;
  std::string output;
  std::vector<std::string> patterns;
  std::vector<std::string> plugins;
  std::vector<std::string> dialects;
  std::vector<std::string> include_dirs;
  bool skip_unlinked = false;

  Driver driver = Driver::kGreedy;
  DriverOptions driving;
  PrintOptions printing;
  Emit emit = Emit::kIr;
  bool list_natives = false;
  bool list_dialects = false;

  bool split_input_file = false;
  Expectations verify_diagnostics = Expectations::kOff;
  bool warnings_as_errors = false;
  Format timing = Format::kOff;
};

// Empty, after saying why, if the command line is wrong. `--help` ends the process.
std::optional<Options> ParseOptions(int argc, char** argv);

}  // namespace graft::opt

#endif  // GRAFT_TOOLS_OPT_OPTIONS_H_
