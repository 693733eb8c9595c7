// graft-opt, with natives that are written in Python.

#ifndef GRAFT_PYTHON_CORE_COMMAND_LINE_H_
#define GRAFT_PYTHON_CORE_COMMAND_LINE_H_

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "python/core/patterns.h"

namespace graft::python {

// Adds what the file holds. False after it has said why it cannot.
using LoadNatives = std::function<bool(const std::string& path, std::shared_ptr<Patterns>)>;

// Returns the exit code; the process must end soon after. `scratch` is an empty module, which
// stands for all the IR that natives are shown. It stays lent, so that none of that can be touched
// later.
int RunCommandLine(std::vector<std::string> words, const Handle& scratch, const LoadNatives& load,
                   const Dispatch& dispatch);

}  // namespace graft::python

#endif  // GRAFT_PYTHON_CORE_COMMAND_LINE_H_
