#include "python/core/command_line.h"

#include <exception>

#include "llvm/Support/raw_ostream.h"
#include "python/core/natives.h"
#include "tools/opt/fatal.h"
#include "tools/opt/main.h"

namespace graft::python {

int RunCommandLine(std::vector<std::string> words, const Handle& scratch, const LoadNatives& load,
                   const Dispatch& dispatch) {
  const TreePtr& tree = scratch.tree();
  Session& session = *tree->session;
  // What Python's own calls report becomes its exceptions, not errors of the run.
  const auto keep = std::bind_front(&Session::Keep, &session);
  const Dispatch call = [&](int64_t function, const Handle& root, const auto& arguments) {
    const ScopedDiagnosticHandler keeper(session.context(), keep);
    return dispatch(function, root, arguments);
  };
  std::exception_ptr thrown;
  const auto load_natives = [&](const std::string& path, PatternSet& set) {
    bool is_loaded = false;
    Session::CallBack([&] {
      const ScopedDiagnosticHandler keeper(session.context(), keep);
      try {
        const auto patterns = std::make_shared<Patterns>(tree->session, set);
        is_loaded = load(path, patterns);
        set = patterns->set();
      } catch (...) {
        thrown = std::current_exception();
      }
    });
    // The error has been shown; this one fails the run.
    if (!is_loaded) {
      session.context().diagnostics().Emit(
          Diagnostic::Error({}, "cannot load the natives of '" + path + "'"));
    }
    return is_loaded;
  };

  std::vector<char*> arguments;
  arguments.reserve(words.size());
  for (std::string& word : words) arguments.push_back(word.data());
  opt::InstallFatalHandlers();
  int code = 1;
  tree->is_lent = true;
  session.CallWithoutGil([&] {
    const NativeHost host(tree, call);
    code = opt::Main(static_cast<int>(arguments.size()), arguments.data(), session.context(),
                     load_natives);
    llvm::outs().flush();
    host.Rethrow();
  });
  if (thrown) std::rethrow_exception(thrown);
  return code;
}

}  // namespace graft::python
