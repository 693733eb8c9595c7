// The parts of Shardy's dialect that have a file each, and the syntax that they share.

#ifndef GRAFT_IR_DIALECTS_SDY_SDY_H_
#define GRAFT_IR_DIALECTS_SDY_SDY_H_

#include <string>
#include <string_view>

#include "ir/definition/dialect_contents.h"
#include "ir/dialects/common/op_table.h"
#include "ir/text/attribute_parser.h"
#include "ir/text/attribute_printer.h"

namespace graft::internal::sdy {

// shardings.cc

void DefineShardings(OpTable& table);
// Instances of one class without its name, between brackets, as an ArrayAttr.
bool ParseParts(AttributeParser& parser, std::string_view brackets, std::string_view mnemonic,
                Attribute& list);
void PrintParts(AttributePrinter& printer, std::string_view brackets,
                llvm::ArrayRef<Attribute> list);
// As an i64.
bool ParseNumber(AttributeParser& parser, Attribute& number);

// encoding.cc

extern const DialectEncoding kEncoding;

// propagation.cc

void DefinePropagationAttributes(OpTable& table);

// verifier.cc. Each returns what is wrong, or nothing.

std::string VerifyMesh(DialectNode mesh);
// For any op of the dialect: its shardings against their meshes and the types of its values.
std::string VerifyShardings(const Operation& op, SymbolTables& symbols);

}  // namespace graft::internal::sdy

#endif  // GRAFT_IR_DIALECTS_SDY_SDY_H_
