// The functions and methods of MLIR, LLVM and the standard library that expressions can call.

#ifndef GRAFT_IR_ODS_CPP_LIBRARY_H_
#define GRAFT_IR_ODS_CPP_LIBRARY_H_

#include <string_view>

#include "ir/ods/cpp/term.h"

namespace graft::internal::cpp {

// `name` has no namespace. It is `.getRank` for a method, `VectorType::get` for a static one,
// `APInt` for a constructor and `+` for an operator.
Term CallLibrary(llvm::StringRef name, llvm::ArrayRef<Term> arguments);

struct LibraryEntry {
  std::string_view name;
  Overload (*make)();
};

// In each, the overloads for a class come before those for its bases.
llvm::ArrayRef<LibraryEntry> TypeLibrary();
llvm::ArrayRef<LibraryEntry> AttributeLibrary();
llvm::ArrayRef<LibraryEntry> ElementsLibrary();
llvm::ArrayRef<LibraryEntry> OpLibrary();
llvm::ArrayRef<LibraryEntry> NumberLibrary();

// Of `IntegerType::Signed` and its like.
CppType SignednessType();

}  // namespace graft::internal::cpp

#endif  // GRAFT_IR_ODS_CPP_LIBRARY_H_
