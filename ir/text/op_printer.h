// What the custom syntax of an operation is printed with. Its base classes, in text_writer.h and
// attribute_printer.h, write plain text, types and attributes.
//
// If internal::CanPrintCustom (format.h) agrees, the printer writes the result names and the op's
// name, calls internal::PrintCustom for the rest, and adds the location. It may do so twice for one
// op, the first time only to see which aliases are needed. Values are named by the definition's
// `name_results` and `name_block_arguments`, before the op is printed.

#ifndef GRAFT_IR_TEXT_OP_PRINTER_H_
#define GRAFT_IR_TEXT_OP_PRINTER_H_

#include <concepts>
#include <string_view>

#include "ir/operation.h"
#include "ir/text/attribute_printer.h"

namespace graft {

// What PrintRegion shows.
struct RegionStyle {
  // Whether an entry block with arguments gets a label that lists them.
  bool entry_arguments = true;
  // Whether the entry block keeps its terminator.
  bool terminator = true;
  // Whether an entry block without ops gets a label.
  bool empty_block = false;
};

class OpPrinter : public AttributePrinter {
 public:
  using AttributePrinter::AttributePrinter;

  void PrintOperand(Value value);
  // Separated by commas.
  void PrintOperands(ValueRange values);
  // The results of `map`, without brackets; `operands` are its dimensions, then its symbols.
  void PrintAffineMapOfOperands(AffineMapAttr map, ValueRange operands);
  void PrintAffineExprOfOperands(AffineExpr expr, ValueRange dimensions, ValueRange symbols);

  // `%arg0: type {attributes} loc(...)`, for an argument of one of the op's regions.
  void PrintArgument(Value argument, llvm::ArrayRef<NamedAttribute> attributes = {},
                     bool with_type = true);
  // From `{` to `}`.
  void PrintRegion(const Region& region, RegionStyle style = {});
  void PrintSuccessor(const Block* block);
  // ` loc(...)`, if locations are being printed.
  void PrintOptionalLocation(Location location);

  // Starts a line, indented as the op is.
  void PrintNewline();
  void IncreaseIndent();
  void DecreaseIndent();

  OpPrinter& operator<<(char c) { return Write(c), *this; }
  OpPrinter& operator<<(std::string_view text) { return Write(text), *this; }
  OpPrinter& operator<<(std::signed_integral auto value) { return WriteInteger(value), *this; }
  OpPrinter& operator<<(std::unsigned_integral auto value) { return WriteUnsigned(value), *this; }
  OpPrinter& operator<<(Type type) { return PrintType(type), *this; }
  OpPrinter& operator<<(TypeRange types) { return PrintTypes(types), *this; }
  OpPrinter& operator<<(Attribute attribute) { return PrintAttribute(attribute), *this; }
  OpPrinter& operator<<(Value value) { return PrintOperand(value), *this; }
  OpPrinter& operator<<(ValueRange values) { return PrintOperands(values), *this; }
  OpPrinter& operator<<(const Block* successor) { return PrintSuccessor(successor), *this; }
};

}  // namespace graft

#endif  // GRAFT_IR_TEXT_OP_PRINTER_H_
