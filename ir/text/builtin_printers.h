// The parts of AttributePrinter that have a file each.

#ifndef GRAFT_IR_TEXT_BUILTIN_PRINTERS_H_
#define GRAFT_IR_TEXT_BUILTIN_PRINTERS_H_

#include "ir/affine.h"
#include "ir/elements.h"
#include "ir/text/attribute_printer.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace graft::internal {

// elements_printer.cc. None writes a `: type` after its value.

struct Blob;

// As a string of hexadecimal digits.
void PrintBlob(TextWriter& out, Context& context, const Blob& blob);
void PrintInteger(TextWriter& out, IntegerAttr integer);
// Returns false if it had to write the bits in hexadecimal.
bool PrintFloat(TextWriter& out, FloatAttr real);
void PrintArrayAttribute(AttributePrinter& out, DenseArrayAttr array);
// `dense<...>` or `sparse<...>`, unless it is elided.
void PrintElements(AttributePrinter& out, ElementsAttr elements);

// affine_printer.cc

// Prints a dimension or symbol.
using AffineLeafPrinter = llvm::function_ref<void(AffineExpr)>;
void PrintAffineExpr(TextWriter& out, AffineExpr expr, AffineLeafPrinter print_leaf);
// `(d0) -> (d0)`.
void PrintBareAffineMap(TextWriter& out, AffineMapAttr map);
void PrintAffineMap(TextWriter& out, AffineMapAttr map);
void PrintIntegerSet(TextWriter& out, IntegerSetAttr set);

}  // namespace graft::internal

#endif  // GRAFT_IR_TEXT_BUILTIN_PRINTERS_H_
