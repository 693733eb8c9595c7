// The parts of the `llvm` dialect.

#ifndef GRAFT_IR_DIALECTS_LLVM_LLVM_H_
#define GRAFT_IR_DIALECTS_LLVM_LLVM_H_

#include <string_view>

#include "ir/definition/dialect_contents.h"
#include "ir/dialects/common/op_table.h"
#include "ir/elements.h"
#include "ir/text/op_parser.h"
#include "ir/text/op_printer.h"

namespace graft::internal {

void DefineLlvmAttributes(Dialect& dialect, OpTable& table);
void DefineLlvmCalls(OpTable& table);
void DefineLlvmChecks(OpTable& table);
void DefineLlvmSymbols(Dialect& dialect, OpTable& table);
void DefineLlvmTypes(Dialect& dialect, OpTable& table);

extern const DialectEncoding kLlvmEncoding;

// Stands for an operand among the constant indices of a `getelementptr`.
inline constexpr int32_t kDynamicIndex = INT32_MIN;

// Empty unless the attribute is a dense array of such integers.
template <typename T>
llvm::ArrayRef<T> ValuesOf(Attribute attribute) {
  const auto array = attribute.As<DenseArrayAttr>();
  const bool fits = array && array.element_type().IsSignlessInteger(8 * sizeof(T));
  return fits ? array.values<T>() : llvm::ArrayRef<T>();
}

// An inherent attribute `#llvm.mnemonic<keyword>` that custom syntax writes as its keyword.
struct KeywordAttribute {
  // Gives the usual case if none is written.
  Attribute Parse(OpParser& parser) const;
  void ParseInto(OpParser& parser, ParsedOp& op) const;
  // With a space before it.
  void PrintUnlessUsual(const Operation& op, OpPrinter& printer) const;

  std::string_view name;
  std::string_view mnemonic;
  std::string_view usual;
};

inline constexpr KeywordAttribute kConvention = {"CConv", "cconv", "ccc"};
inline constexpr KeywordAttribute kLinkage = {"linkage", "linkage", "external"};
inline constexpr KeywordAttribute kTailCall = {"TailCallKind", "tailcallkind", "none"};

// `keyword(attribute)` for the attribute with this name, or nothing.
bool ParseClause(OpParser& parser, ParsedOp& op, std::string_view keyword, std::string_view name);
void PrintClause(const Operation& op, OpPrinter& printer, std::string_view keyword,
                 std::string_view name);

// `^block`, then `(%a, %b : t, u)` if there are values.
void PrintBranchTarget(OpPrinter& printer, const Block* block, ValueRange values);

// "fastmathFlags" if the op has none set, to be left out of its attributes; otherwise empty.
std::string_view UnsetFastMathFlags(const Operation& op);

}  // namespace graft::internal

#endif  // GRAFT_IR_DIALECTS_LLVM_LLVM_H_
