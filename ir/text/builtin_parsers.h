// The parts of AttributeParser that have a file each. All follow the conventions of lexer.h.

#ifndef GRAFT_IR_TEXT_BUILTIN_PARSERS_H_
#define GRAFT_IR_TEXT_BUILTIN_PARSERS_H_

#include <optional>
#include <string_view>

#include "ir/support/bulk_data.h"
#include "ir/text/attribute_parser.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace graft::internal {

// number_parser.cc

// Stores the number as raw data of `type`, an integer, index or float type.
bool EncodeNumber(Lexer& lexer, const Lexer::Number& number, Type type, char* raw);
// An integer or float attribute, with its `: type` unless `type` is given.
bool ParseNumberAttribute(AttributeParser& parser, Attribute& attribute, Type type);

// elements_parser.cc. Each starts after its keyword.

bool ParseDenseArray(AttributeParser& parser, Attribute& attribute);
bool ParseDenseElements(AttributeParser& parser, Attribute& attribute, Type type);
bool ParseSparseElements(AttributeParser& parser, Attribute& attribute, Type type);
bool ParseDenseResource(AttributeParser& parser, Attribute& attribute, Type type);
// Takes a string of `0x` and pairs of hexadecimal digits, if that is next.
std::optional<DataView> ConsumeDigits(AttributeParser& parser);
// A resource's key, which it turns into the one that the context knows it by.
bool ParseResourceKey(AttributeParser& parser, std::string_view& key);

// affine_parser.cc

// Parses a dimension or symbol.
using AffineLeafParser = llvm::function_ref<bool(AffineExpr&)>;
bool ParseAffineExpr(AttributeParser& parser, AffineExpr& expr, AffineLeafParser parse_leaf);
// `(d0) -> (d0)`.
bool ParseBareAffineMap(AttributeParser& parser, Attribute& attribute);
// Each starts after its keyword.
bool ParseAffineMap(AttributeParser& parser, Attribute& attribute);
bool ParseIntegerSet(AttributeParser& parser, Attribute& attribute);

// location_parser.cc

// What stands inside `loc(...)`.
bool ParseLocationBody(AttributeParser& parser, LocationAttr& location);

// dialect_parser.cc

// Whether the name that starts at a `#` or `!` is that of an alias rather than of a dialect.
bool IsAliasName(const char* sigil);
// An alias, or a type or attribute of a dialect.
bool ParseSigilType(AttributeParser& parser, Type& type);
bool ParseSigilAttribute(AttributeParser& parser, Attribute& attribute, Type type);

// attribute_parser.cc

// Starts after the keyword.
bool ParseDistinct(AttributeParser& parser, Attribute& attribute);

}  // namespace graft::internal

#endif  // GRAFT_IR_TEXT_BUILTIN_PARSERS_H_
