#include "tools/opt/main.h"

#include "ir/version.h"
#include "llvm/Support/raw_ostream.h"

namespace graft::opt {

int Main(int argc, char** argv, Context& context, NativesLoader load_natives) {
  const std::optional<Options> options = ParseOptions(argc, argv);
  if (!options) return 1;
  if (options->help) WriteHelp(llvm::outs());
  if (options->version) llvm::outs() << "graft-opt " << kVersion << "\n";
  if (options->help || options->version) return 0;
  // Freeing the IR just before the process ends would take longer than printing it.
  static auto* const session = new Session(*options, context, std::move(load_natives));
  return session->Run() ? 0 : 1;
}

}  // namespace graft::opt
