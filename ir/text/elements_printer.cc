// Writes numbers, and the attributes that hold many of them.

#include <cstring>
#include <string>
#include <utility>

#include "ir/context.h"
#include "ir/resources.h"
#include "ir/source.h"
#include "ir/support/limits.h"
#include "ir/text/builtin_printers.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

namespace graft::internal {
namespace {

using llvm::APFloat;
using llvm::APInt;

APInt ReadBits(Type type, std::string_view raw) {
  llvm::SmallVector<uint64_t, 2> words((raw.size() + 7) / 8);
  std::memcpy(words.data(), raw.data(), raw.size());
  return {type.BitWidth(), words};
}

void PrintRawInteger(TextWriter& out, Type type, std::string_view raw) {
  const auto integer = type.As<IntegerType>();
  const bool is_signed = !integer || integer.signedness() != Signedness::kUnsigned;
  const uint32_t width = type.BitWidth();
  if (width > 64) {
    llvm::SmallString<48> text;
    ReadBits(type, raw).toString(text, 10, is_signed);
    return out.Write(text.str());
  }
  uint64_t word = 0;
  std::memcpy(&word, raw.data(), raw.size());
  is_signed ? out.WriteInteger(llvm::SignExtend64(word, width))
            : out.WriteUnsigned(word & llvm::maskTrailingOnes<uint64_t>(width));
}

// MLIR 22 reads every decimal as a double first.
bool SurvivesDouble(llvm::StringRef decimal, const APFloat& value) {
  APFloat read(APFloat::IEEEdouble(), decimal);
  bool loses_information = false;
  read.convert(value.getSemantics(), APFloat::rmNearestTiesToEven, &loses_information);
  return read.bitwiseIsEqual(value);
}

// Six digits after the point if they read back exactly, else as many as it takes, else the bits.
bool PrintRawFloat(TextWriter& out, FloatType type, std::string_view raw) {
  const APInt bits = ReadBits(type, raw);
  const APFloat value(type.semantics(), bits);
  llvm::SmallString<48> text;
  if (value.isFinite()) {
    value.toString(text, /*FormatPrecision=*/6, /*FormatMaxPadding=*/0, /*TruncateZero=*/false);
    if (!APFloat(type.semantics(), text).bitwiseIsEqual(value)) {
      text.clear();
      value.toString(text);
    }
  }
  // An f80 has several encodings of some values, and a decimal stands for only one.
  const bool is_decimal =
      text.str().contains('.') &&
      (type.width() <= 64 || (SurvivesDouble(text, value) && value.bitcastToAPInt() == bits));
  if (!is_decimal) {
    text.clear();
    bits.toString(text, 16, /*Signed=*/false, /*formatAsCLiteral=*/true);
  }
  out.Write(text.str());
  return is_decimal;
}

void PrintElement(TextWriter& out, Type type, std::string_view raw) {
  if (const auto complex = type.As<ComplexType>()) {
    out.Write('(');
    PrintElement(out, complex.element_type(), raw.substr(0, raw.size() / 2));
    out.Write(',');
    PrintElement(out, complex.element_type(), raw.substr(raw.size() / 2));
    out.Write(')');
  } else if (const auto real = type.As<FloatType>()) {
    PrintRawFloat(out, real, raw);
  } else if (type.BitWidth() == 1) {
    out.Write(raw[0] & 1 ? "true" : "false");
  } else {
    PrintRawInteger(out, type, raw);
  }
}

void PrintNested(TextWriter& out, ShapedType type, llvm::function_ref<void(size_t)> print_element) {
  const llvm::ArrayRef<int64_t> shape = type.shape();
  llvm::SmallVector<int64_t, 4> index(shape.size());
  size_t to_open = shape.size();
  for (int64_t i = 0, count = type.NumElements(); i < count; ++i) {
    if (i > 0) out.Write(", ");
    for (; to_open > 0; --to_open) out.Write('[');
    print_element(i);
    for (; to_open < shape.size(); ++to_open) {
      const size_t axis = shape.size() - 1 - to_open;
      if (++index[axis] < shape[axis]) break;
      index[axis] = 0;
      out.Write(']');
    }
  }
}

void PrintDigits(TextWriter& out, Context& context, DataView data) {
  std::string buffer;
  Stream(context, data, [&](DataView view) {
    const std::string_view piece = view.stored();
    switch (data.form()) {
      case DataView::Form::kBytes:
        return out.WriteHex(piece);
      case DataView::Form::kCapitalDigits:
        return out.Write(piece);
      case DataView::Form::kMixedDigits:
        buffer.resize(piece.size());
        std::ranges::transform(piece, buffer.begin(), llvm::toUpper);
        return out.Write(buffer);
    }
  });
}

void PrintAsHex(TextWriter& out, DenseElementsAttr elements) {
  std::string buffer;
  out.Write("\"0x");
  PrintDigits(out, elements.context(), DataForFile(elements, buffer));
  out.Write('"');
}

// The tools that read StableHLO give each truth value a byte, so only a list suits them and
// MLIR 22.
bool MustBeListed(ShapedType type) {
  return type.element_type().BitWidth() == 1 &&
         llvm::any_of(std::array{"stablehlo", "chlo", "sdy"},
                      [&](const char* name) { return type.context().IsDialectLoaded(name); });
}

void PrintDenseElements(AttributePrinter& out, ElementsAttr elements) {
  const ShapedType type = elements.type();
  if (const auto strings = elements.As<DenseStringElementsAttr>()) {
    const auto print = [&](size_t i) { out.WriteString(strings.values()[i].value()); };
    return strings.is_splat() ? print(0) : PrintNested(out, type, print);
  }
  const auto dense = elements.As<DenseElementsAttr>();
  const size_t size = ElementByteSize(type.element_type());
  const auto print = [&](size_t i) {
    PrintElement(out, type.element_type(), dense.raw_data().substr(i * size, size));
  };
  // Elements so wide could have more digits than a literal may, and lists so deep could not be
  // read.
  const bool is_unlistable = size > kMaxIntegerDigits / 3 || type.rank() > kMaxNesting / 2;
  const bool is_long = !dense.is_splat() &&
                       std::cmp_greater(type.NumElements(), out.hex_elements_above) &&
                       !MustBeListed(type);
  if (is_long || is_unlistable) return PrintAsHex(out, dense);
  dense.is_splat() ? print(0) : PrintNested(out, type, print);
}

// A lone number stands for a single index, and nothing for none, each in a list of two dimensions.
// Indices of any other shape are listed, since the text must tell their shape.
void PrintSparseElements(AttributePrinter& out, SparseElementsAttr sparse) {
  const DenseElementsAttr indices = sparse.indices();
  const llvm::ArrayRef<int64_t> shape = indices.type().shape();
  const auto print = [&](size_t i) { PrintInteger(out, indices.Element(i).As<IntegerAttr>()); };
  if (shape[0] == 0) return out.Write(shape.size() == 2 ? "" : "[], []");
  if (shape.back() == 0) {
    out.Write('[');
    out.WriteList(llvm::seq(shape[0]), [&](int64_t) { out.Write("[]"); });
    out.Write(']');
  } else if (indices.is_splat() && shape.size() == 2 && shape[0] == 1) {
    print(0);
  } else {
    PrintNested(out, indices.type(), print);
  }
  out.Write(", ");
  PrintDenseElements(out, sparse.values());
}

bool IsSplat(ElementsAttr elements) {
  if (const auto dense = elements.As<DenseElementsAttr>()) return dense.is_splat();
  const auto strings = elements.As<DenseStringElementsAttr>();
  return strings && strings.is_splat();
}

}  // namespace

void PrintBlob(TextWriter& out, Context& context, const Blob& blob) {
  out.Write("\"0x");
  out.WriteHex(AsBytes<uint32_t>(blob.alignment));
  PrintDigits(out, context, blob.data);
  out.Write('"');
}

void PrintInteger(TextWriter& out, IntegerAttr integer) {
  PrintRawInteger(out, integer.type(), integer.storage()->bytes());
}

bool PrintFloat(TextWriter& out, FloatAttr real) {
  return PrintRawFloat(out, real.type().As<FloatType>(), real.storage()->bytes());
}

void PrintArrayAttribute(AttributePrinter& out, DenseArrayAttr array) {
  out.Write("array<");
  out.PrintType(array.element_type());
  if (array.size() > 0) out.Write(": ");
  const size_t size = ElementByteSize(array.element_type());
  out.WriteList(llvm::seq(array.size()), [&](size_t i) {
    PrintElement(out, array.element_type(), array.raw_data().substr(i * size, size));
  });
  out.Write('>');
}

void PrintElements(AttributePrinter& out, ElementsAttr elements) {
  if (std::cmp_greater(elements.type().NumElements(), out.elide_elements_above) &&
      !IsSplat(elements)) {
    return out.Write("dense_resource<__elided__>");
  }
  const auto sparse = elements.As<SparseElementsAttr>();
  out.Write(sparse ? "sparse<" : "dense<");
  sparse ? PrintSparseElements(out, sparse) : PrintDenseElements(out, elements);
  out.Write('>');
}

}  // namespace graft::internal
