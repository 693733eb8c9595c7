// The parts of the `stablehlo` dialect that have a file each, and what `chlo` and `sdy` share.

#ifndef GRAFT_IR_DIALECTS_STABLEHLO_STABLEHLO_H_
#define GRAFT_IR_DIALECTS_STABLEHLO_STABLEHLO_H_

#include "ir/definition/dialect_contents.h"
#include "ir/dialects/stablehlo/op_check.h"

namespace graft::internal::hlo {

inline constexpr std::string_view kReturn = "stablehlo.return";
inline constexpr std::string_view kFunctionalFormat =
    "operands attr-dict `:` functional-type(operands, results)";

// words.cc

void DefineWords(OpTable& table);

// attributes.cc

void DefineAttributesAndTypes(OpTable& table);
// The classes for comparisons and precision.
void DefineSharedEnums(OpTable& table);
// Gives a class of integers and lists of them the syntax `<some_name = [1, 2], other_name = 3>`,
// for the parameters `someName` and `otherName` in any order. Empty lists and zeros may be left
// out.
void UseFieldSyntax(NodeDefinition& definition);
// What stands between those brackets.
bool ParseFields(AttributeParser& parser, const NodeDefinition& definition, NodeParts& parts);
void PrintFields(AttributePrinter& printer, DialectNode node);
// `[1, ?]`, or between other brackets.
bool ParseSizes(AttributeParser& parser, Attribute& sizes, std::string_view brackets = "[]");
void PrintSizes(AttributePrinter& printer, Integers sizes, std::string_view brackets = "[]");

// directives.cc

void AddDirectives(Dialect& dialect);

// constants.cc

void DefineConstant(OpTable& table);
// `{attributes} dense<...> : type`.
bool ParseConstant(OpParser& parser, ParsedOp& op);
void PrintConstant(const Operation& op, OpPrinter& printer);
bool ConstantRule(OpCheck& check);

// control_flow.cc

void DefineControlFlow(OpTable& table);
// The one result is a token.
bool TokenRule(OpCheck& check);

// convolution_syntax.cc

void DefineConvolutionSyntax(Dialect& dialect, OpTable& table);

// reduce_syntax.cc

bool ParseReduce(OpParser& parser, ParsedOp& op);
void PrintReduce(const Operation& op, OpPrinter& printer);

// elementwise.cc

void DefineElementwiseOps(OpTable& table);
// All operands and the result have one type, as far as that is known. It takes any types.
bool AlikeRule(OpCheck& check);

// products.cc

void DefineProducts(OpTable& table);
// For the first two operands and `precision_config`. Appends the extents of the batch to `batch`.
bool CheckContraction(OpCheck& check, DialectNode numbers, Shape& batch);
// Appends the extents of the dimensions that are in none of the lists.
void AppendOthers(llvm::ArrayRef<Extent> from, std::initializer_list<Integers> lists, Shape& to);

// reductions.cc

void DefineReductions(OpTable& table);
// For a region that folds the `inputs` into accumulators, which start as the `initial` values and
// whose extents must be among the `allowed` ones. Appends the accumulators' element types.
bool CheckReducer(OpCheck& check, size_t region, TypeRange inputs, TypeRange initial,
                  llvm::SmallVectorImpl<Type>& elements, llvm::ArrayRef<Extent> allowed = {});

// windows.cc

// The names of the attributes that describe a window. Those that an op lacks are empty.
struct WindowNames {
  std::string_view strides;
  std::string_view base_dilations;
  std::string_view window_dilations;
};
// Replaces each extent by the number of places that the window takes along it. The padding is that
// of the attribute `padding`, unless some is given, as pairs of low and high.
bool SlideWindow(OpCheck& check, const WindowNames& names, Integers window, Shape& extents,
                 Integers padding = {});

// One file each.

void DefineCalls(OpTable& table);
void DefineCollectives(OpTable& table);
void DefineIndexingOps(OpTable& table);
void DefineNumericOps(OpTable& table);
void DefineShapeOps(OpTable& table);
void DefineSlicingOps(OpTable& table);

// encoding.cc

extern const DialectEncoding kStableHloEncoding;

}  // namespace graft::internal::hlo

#endif  // GRAFT_IR_DIALECTS_STABLEHLO_STABLEHLO_H_
