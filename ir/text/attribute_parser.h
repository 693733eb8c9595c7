// The middle layer of the parser: types, attributes and locations.

#ifndef GRAFT_IR_TEXT_ATTRIBUTE_PARSER_H_
#define GRAFT_IR_TEXT_ATTRIBUTE_PARSER_H_

#include <cstdint>
#include <memory>
#include <string_view>

#include "ir/affine.h"
#include "ir/attributes.h"
#include "ir/text/lexer.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace graft {
namespace internal {
struct FileScope;
}  // namespace internal

class AttributeParser : public Lexer {
 public:
  AttributeParser(const internal::SourceText& source, internal::FileScope& file);
  ~AttributeParser();

  // Types. The lists append.

  bool AtType() const;
  bool ParseType(Type& type);
  bool ParseColonType(Type& type) { return Expect(':') && ParseType(type); }
  // One or more, separated by commas.
  bool ParseTypeList(llvm::SmallVectorImpl<Type>& types);
  // What follows `->`: one type, or any number in parentheses.
  bool ParseResultTypes(llvm::SmallVectorImpl<Type>& types);
  // A function type, without uniquing it.
  bool ParseSignature(llvm::SmallVectorImpl<Type>& inputs, llvm::SmallVectorImpl<Type>& results);

  // Attributes.

  // Whether an attribute that is optional here is present. As upstream, that leaves out `{`.
  bool AtAttribute() const;
  // If `type` is given, the attribute has it and no `: type` follows.
  bool ParseAttribute(Attribute& attribute, Type type = {});
  // `{a = 1, b}`. Appends; a name that is there already is an error.
  bool ParseAttributeDict(llvm::SmallVectorImpl<NamedAttribute>& entries);
  bool ParseOptionalAttributeDict(llvm::SmallVectorImpl<NamedAttribute>& entries) {
    return !At('{') || ParseAttributeDict(entries);
  }
  // The same after the keyword `attributes`.
  bool ParseOptionalAttributeDictWithKeyword(llvm::SmallVectorImpl<NamedAttribute>& entries) {
    return !ConsumeKeyword("attributes") || ParseAttributeDict(entries);
  }
  // `@name` or `@"any name"`.
  bool AtSymbolName() const { return At('@'); }
  bool ParseSymbolName(StringAttr& name);
  // `<...>` that stands for `#dialect.mnemonic<...>`, or else any attribute.
  bool ParseStrippedAttribute(std::string_view dialect, std::string_view mnemonic,
                              Attribute& attribute);
  // Likewise for `!dialect.mnemonic<...>`.
  bool ParseStrippedType(std::string_view dialect, std::string_view mnemonic, Type& type);

 protected:
  // One affine expression. `parse_identifier` is called where a dimension or symbol may stand.
  bool ParseAffineExpr(AffineExpr& expr, llvm::function_ref<bool(AffineExpr&)> parse_identifier);

 private:
  internal::FileScope& file_;
};

}  // namespace graft

#endif  // GRAFT_IR_TEXT_ATTRIBUTE_PARSER_H_
