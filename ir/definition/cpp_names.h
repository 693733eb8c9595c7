// What a built-in dialect knows of the C++ that its .td files name but do not define.

#ifndef GRAFT_IR_DEFINITION_CPP_NAMES_H_
#define GRAFT_IR_DEFINITION_CPP_NAMES_H_

#include <optional>

#include "ir/attributes.h"
#include "ir/types.h"
#include "llvm/ADT/StringMap.h"

namespace graft::internal {

// Each is keyed by a name in the namespace `mlir::DIALECT`, without that.
struct CppNames {
  // Empty if it depends on a dialect that graft does not know.
  using TypeTest = std::optional<bool> (*)(Type);

  struct Method {
    // In C++.
    llvm::StringRef result_type;
    // What stands for the result as a parameter of a type would. Null if C++ leaves it undefined.
    Attribute (*get)(Type) = nullptr;
  };

  // The mnemonics of classes of types.
  llvm::StringMap<llvm::StringRef> types;
  // What belongs to an interface, or to a base of several classes.
  llvm::StringMap<TypeTest> type_families;
  // Functions from a type to a bool.
  llvm::StringMap<TypeTest> functions;
  // Those that all its classes of types have, each with a dot before its name.
  llvm::StringMap<Method> methods;
};

}  // namespace graft::internal

#endif  // GRAFT_IR_DEFINITION_CPP_NAMES_H_
