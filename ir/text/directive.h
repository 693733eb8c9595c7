// The hand-written part of an assembly format: `custom<Name>(arguments)`.

#ifndef GRAFT_IR_TEXT_DIRECTIVE_H_
#define GRAFT_IR_TEXT_DIRECTIVE_H_

#include <functional>
#include <string>
#include <string_view>

#include "ir/text/op_parser.h"
#include "ir/text/op_printer.h"

namespace graft {

// One argument, of which only the field of its kind is used. It starts with what has been parsed
// of it so far, which is how `ref(...)` passes it in.
struct ParsedArgument {
  llvm::SmallVector<UnresolvedOperand, 2> operands;
  llvm::SmallVector<Type, 2> types;
  Attribute attribute;
  Region* region = nullptr;
  llvm::SmallVector<Block*, 1> successors;
  // For `attr-dict`.
  llvm::SmallVectorImpl<NamedAttribute>* dictionary = nullptr;
  // A quoted piece of C++.
  std::string_view text;
};

struct PrintedArgument {
  ValueRange operands;
  TypeRange types;
  // Null if the op has none.
  Attribute attribute;
  const Region* region = nullptr;
  llvm::ArrayRef<Block*> successors;
  std::string_view text;
};

struct Directive {
  // The kinds of arguments that it takes, a letter each: operands, types, attribute, region,
  // successors, dictionary, x for text. `|` separates alternatives. A format that passes others
  // cannot be used.
  std::string signature;
  // As the first element of an optional group, it is absent if it reads nothing.
  std::function<bool(OpParser&, llvm::MutableArrayRef<ParsedArgument>)> parse;
  std::function<void(OpPrinter&, llvm::ArrayRef<PrintedArgument>)> print;
  // Optional. If it says no, the op prints in generic form.
  std::function<bool(llvm::ArrayRef<PrintedArgument>)> can_print;
};

}  // namespace graft

#endif  // GRAFT_IR_TEXT_DIRECTIVE_H_
