// The outline of a piece of C++, as far as its brackets tell.

#ifndef GRAFT_PDL_DRR_CODE_TEXT_H_
#define GRAFT_PDL_DRR_CODE_TEXT_H_

#include <optional>
#include <string>

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace graft::internal::drr {

// Each run of white space becomes one space, so that the text can serve as a name.
std::string OnOneLine(llvm::StringRef code);
// Without the white space and the parentheses that enclose all of it.
llvm::StringRef Unwrapped(llvm::StringRef code);
// The operands of `&&` at the top of the code. Just the code, if it is anything else there.
llvm::SmallVector<llvm::StringRef, 4> Conjuncts(llvm::StringRef code);
// Those that `;` separates.
llvm::SmallVector<llvm::StringRef, 4> Statements(llvm::StringRef code);

// `object->function<template_arguments>(arguments)`.
struct CallText {
  // Empty unless it calls a method.
  llvm::StringRef object;
  // With its namespace or class.
  llvm::StringRef function;
  llvm::StringRef template_arguments;
  llvm::SmallVector<llvm::StringRef, 4> arguments;
};

// Empty unless all of the code is one call.
std::optional<CallText> AsCall(llvm::StringRef code);

}  // namespace graft::internal::drr

#endif  // GRAFT_PDL_DRR_CODE_TEXT_H_
