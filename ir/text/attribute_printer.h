// The middle layer of the printer: types, attributes and locations.

#ifndef GRAFT_IR_TEXT_ATTRIBUTE_PRINTER_H_
#define GRAFT_IR_TEXT_ATTRIBUTE_PRINTER_H_

#include <string_view>

#include "ir/affine.h"
#include "ir/attributes.h"
#include "ir/text/text_writer.h"
#include "ir/value.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace graft {

class AttributePrinter : public TextWriter {
 public:
  explicit AttributePrinter(llvm::raw_ostream& out);

  void PrintType(Type type);
  // Separated by commas.
  void PrintTypes(TypeRange types);
  // What follows `->`: in parentheses, unless it is one type and no function type.
  void PrintResultTypes(TypeRange types);
  // `(inputs) -> results`.
  void PrintSignature(TypeRange inputs, TypeRange results);

  void PrintAttribute(Attribute attribute);
  // For where the parser is told the type.
  void PrintAttributeWithoutType(Attribute attribute);
  // Only the `<...>` of `#dialect.mnemonic<...>`; anything else in full.
  void PrintStrippedAttribute(Attribute attribute);
  void PrintStrippedType(Type type);
  // ` {a = 1, b}` with the entries that are not `elided`, in the given order; nothing if none is
  // left. The leading space is included.
  void PrintOptionalAttributeDict(llvm::ArrayRef<NamedAttribute> entries,
                                  llvm::ArrayRef<std::string_view> elided = {});
  // The same as ` attributes {...}`.
  void PrintOptionalAttributeDictWithKeyword(llvm::ArrayRef<NamedAttribute> entries,
                                             llvm::ArrayRef<std::string_view> elided = {});
};

}  // namespace graft

#endif  // GRAFT_IR_TEXT_ATTRIBUTE_PRINTER_H_
