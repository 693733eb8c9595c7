// The `quant` dialect: its types, which no .td file describes, and the rules of its casts.
//
// A `storage_type` is signless if the stored values are signed, and unsigned if they are not.

#include "ir/dialects/quant/quant.h"

#include <algorithm>

#include "ir/definition/dialect_contents.h"
#include "ir/definition/shapes.h"
#include "ir/dialects/built_in.h"
#include "ir/dialects/common/op_table.h"
#include "ir/elements.h"
#include "ir/support/str_cat.h"
#include "ir/text/builtin_parsers.h"
#include "ir/text/builtin_printers.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/MathExtras.h"

namespace graft::internal {
namespace {

constexpr uint32_t kWidestStorage = 32;

using Integers = llvm::SmallVector<int64_t, 4>;

Attribute I64(Context& context, int64_t value) {
  return IntegerAttr::Get(IntegerType::Get(context, 64), value);
}

std::pair<int64_t, int64_t> FullRange(IntegerType type) {
  if (type.signedness() == Signedness::kUnsigned) return {0, llvm::maxUIntN(type.width())};
  return {llvm::minIntN(type.width()), llvm::maxIntN(type.width())};
}

// `i8` or `u8`, then an optional `<min:max>`. Appends the three parameters.
bool ParseStorage(AttributeParser& parser, NodeParts& parts) {
  Context& context = parser.context();
  const char* start = parser.position();
  const std::string_view keyword = parser.PeekKeyword();
  uint32_t width = 0;
  bool is_unsigned = keyword.starts_with('u');
  if (is_unsigned && !llvm::StringRef(keyword).drop_front().getAsInteger(10, width)) {
    parser.Advance(keyword.size());
  } else {
    Type written;
    if (!parser.ParseType(written)) return false;
    const auto integer = written.As<IntegerType>();
    width = integer ? integer.width() : 0;
    is_unsigned = integer && integer.signedness() == Signedness::kUnsigned;
  }
  if (width == 0 || width > kWidestStorage) {
    return parser.Error(start, "expected a storage type of 1 to 32 bits, such as i8 or u8");
  }
  const auto type =
      IntegerType::Get(context, width, is_unsigned ? Signedness::kUnsigned : Signedness::kSignless);
  auto [least, most] = FullRange(type);
  if (parser.Consume('<') && !(parser.ParseInteger(least) && parser.Expect(':') &&
                               parser.ParseInteger(most) && parser.Expect('>'))) {
    return false;
  }
  parts.parameters = {TypeAttr::Get(type), I64(context, least), I64(context, most)};
  return true;
}

std::pair<int64_t, int64_t> StorageRange(DialectNode node) {
  return {node.IntegerAt("storage_min"), node.IntegerAt("storage_max")};
}

void PrintStorage(AttributePrinter& printer, DialectNode node) {
  const auto type = node.TypeAt("storage_type").As<IntegerType>();
  printer.Write(type.signedness() == Signedness::kUnsigned ? 'u' : 'i');
  printer.WriteUnsigned(type.width());
  if (const auto range = StorageRange(node); range != FullRange(type)) {
    printer.Write(StrCat("<", range.first, ":", range.second, ">"));
  }
}

std::string VerifyStorage(DialectNode node) {
  const auto type = node.TypeAt("storage_type").As<IntegerType>();
  if (!type || type.width() == 0 || type.width() > kWidestStorage) {
    return "needs a storage type of 1 to 32 bits";
  }
  const auto [least, most] = StorageRange(node);
  if (least < most && least >= FullRange(type).first && most <= FullRange(type).second) return {};
  return StrCat("cannot store the range ", least, ":", most, " in ", Type(type));
}

bool ParseExpressedType(AttributeParser& parser, NodeParts& parts, FloatType& expressed) {
  const char* start = parser.position();
  Type type;
  if (!parser.ParseType(type)) return false;
  expressed = type.As<FloatType>();
  parts.parameters.push_back(TypeAttr::Get(type));
  return expressed || parser.Error(start, "the expressed type must be a float");
}

bool ParseDouble(AttributeParser& parser, Attribute& value) {
  return ParseNumberAttribute(parser, value, FloatType::Get(parser.context(), FloatFormat::kF64));
}

bool ParseAny(AttributeParser& parser, NodeParts& parts) {
  FloatType expressed;
  return parser.Expect('<') && ParseStorage(parser, parts) &&
         (!parser.Consume(':') || ParseExpressedType(parser, parts, expressed)) &&
         parser.Expect('>');
}

void PrintAny(AttributePrinter& printer, DialectNode node) {
  printer.Write('<');
  PrintStorage(printer, node);
  if (const Type expressed = node.TypeAt("expressed_type")) {
    printer.Write(':');
    printer.PrintType(expressed);
  }
  printer.Write('>');
}

// Reads pairs of a scale and a zero point.
class ScaleReader {
 public:
  explicit ScaleReader(AttributeParser& parser) : parser_(parser) {}

  bool ParseOne() {
    int64_t& zero_point = zero_points.emplace_back();
    return ParseDouble(parser_, scales.emplace_back()) &&
           (!parser_.Consume(':') || parser_.ParseInteger(zero_point));
  }

  // Lists in braces, nested to any depth, whose lengths become `shape`.
  bool ParseNested(Integers& shape) {
    const char* start = parser_.position();
    if (!parser_.At('{')) return ParseOne();
    int64_t length = 0;
    const auto parse_item = [&] {
      Integers inner;
      if (!parser_.Nested([&] { return ParseNested(inner); })) return false;
      if (length++ == 0) shape = inner;
      return shape == inner || parser_.Error(start, "the lists in this one differ in shape");
    };
    if (!parser_.Expect('{') || !parser_.ParseList(parse_item)) return false;
    shape.insert(shape.begin(), length);
    return parser_.Expect('}');
  }

  llvm::SmallVector<Attribute, 4> scales;
  Integers zero_points;

 private:
  AttributeParser& parser_;
};

// `<i8:f32, 0.5:3>` for a whole tensor, `<i8:f32:1, {0.5:3, 0.2}>` along one dimension, and
// `<i8:f32:{0:1, 1:2}, {{0.5:3}, {0.2}}>` in blocks.
bool ParseUniform(AttributeParser& parser, NodeParts& parts) {
  Context& context = parser.context();
  FloatType expressed;
  if (!parser.Expect('<') || !ParseStorage(parser, parts) || !parser.Expect(':') ||
      !ParseExpressedType(parser, parts, expressed)) {
    return false;
  }
  Attribute dimension;
  Integers block_dimensions;
  Integers block_sizes;
  const auto parse_block = [&] {
    return parser.ParseInteger(block_dimensions.emplace_back()) && parser.Expect(':') &&
           parser.ParseInteger(block_sizes.emplace_back());
  };
  const bool has_list = parser.Consume(':');
  const bool has_blocks = has_list && parser.At('{');
  if (has_blocks) {
    if (!parser.ParseList('{', '}', parse_block)) return false;
  } else if (int64_t value = 0; has_list) {
    if (!parser.ParseInteger(value)) return false;
    dimension = I64(context, value);
  }
  if (!parser.Expect(',')) return false;
  if (has_list && !parser.At('{')) return parser.Expected("'{' and a list of scales");

  const char* start = parser.position();
  ScaleReader reader(parser);
  Integers shape;
  if (!(has_list ? reader.ParseNested(shape) : reader.ParseOne())) return false;
  if (has_blocks) {
    // Upstream keeps these as elements of the expressed and the storage type.
    const uint32_t width = parts.parameters[0].As<TypeAttr>().value().BitWidth();
    for (Attribute& scale : reader.scales) {
      scale = FloatAttr::Get(expressed, scale.As<FloatAttr>().value().convertToDouble());
    }
    for (int64_t& point : reader.zero_points) point = llvm::SignExtend64(point, width);
  } else if (shape.size() > 1) {
    return parser.Error(start, "the scales along one dimension are a flat list");
  } else {
    shape.clear();
  }
  parts.parameters.append(
      {ArrayAttr::Get(context, reader.scales), DenseArrayAttr::GetI64(context, reader.zero_points),
       dimension, DenseArrayAttr::GetI64(context, block_dimensions),
       DenseArrayAttr::GetI64(context, block_sizes), DenseArrayAttr::GetI64(context, shape)});
  return parser.Expect('>');
}

void PrintUniform(AttributePrinter& printer, DialectNode node) {
  printer.Write('<');
  PrintStorage(printer, node);
  printer.Write(':');
  printer.PrintType(node.TypeAt("expressed_type"));
  const llvm::ArrayRef<Attribute> scales = node.ListAt("scales");
  const llvm::ArrayRef<int64_t> zero_points = node.IntegersAt("zero_points");
  llvm::ArrayRef<int64_t> shape = node.IntegersAt("scales_shape");
  const int64_t count = std::ssize(scales);
  const bool has_blocks = !shape.empty();
  if (has_blocks) {
    const llvm::ArrayRef<int64_t> dimensions = node.IntegersAt("block_dimensions");
    printer.Write(":{");
    printer.WriteList(llvm::seq(dimensions.size()), [&](size_t i) {
      printer.Write(StrCat(dimensions[i], ":", node.IntegersAt("block_sizes")[i]));
    });
    printer.Write('}');
  } else if (node["quantized_dimension"]) {
    printer.Write(StrCat(":", node.IntegerAt("quantized_dimension")));
    shape = count;
  }
  printer.Write(", ");
  // Writes a brace for each list that has a boundary before the scale with this index.
  const auto write_braces = [&](int64_t index, char brace) {
    for (const int64_t length : llvm::reverse(shape)) {
      if (index % length != 0) break;
      index /= length;
      printer.Write(brace);
    }
  };
  for (int64_t i = 0; i < count; ++i) {
    if (i > 0) printer.Write(has_blocks ? ", " : ",");
    write_braces(i, '{');
    PrintFloat(printer, scales[i].As<FloatAttr>());
    if (zero_points[i] != 0) printer.Write(StrCat(":", zero_points[i]));
    write_braces(i + 1, '}');
  }
  printer.Write('>');
}

std::string VerifyUniform(DialectNode node) {
  if (!node.TypeAt("expressed_type").Is<FloatType>()) return "needs a float as its expressed type";
  const llvm::ArrayRef<Attribute> scales = node.ListAt("scales");
  const llvm::ArrayRef<int64_t> shape = node.IntegersAt("scales_shape");
  const llvm::ArrayRef<int64_t> dimensions = node.IntegersAt("block_dimensions");
  const llvm::ArrayRef<int64_t> sizes = node.IntegersAt("block_sizes");
  int64_t count = node["quantized_dimension"] ? std::ssize(scales) : 1;
  for (const int64_t length : shape) count = length > 0 ? MultiplyExtents(count, length) : 0;
  if (scales.empty() || count != std::ssize(scales) ||
      scales.size() != node.IntegersAt("zero_points").size()) {
    return "needs a scale and a zero point for each part that it quantizes";
  }
  for (const Attribute scale : scales) {
    // Those of blocks have been rounded, perhaps to zero.
    const auto real = scale.As<FloatAttr>();
    if (!real || real.value().isNegative() || (shape.empty() && real.value().isZero())) {
      return StrCat("has the scale ", scale, ", which is not a positive float");
    }
  }
  if (node.IntegerAt("quantized_dimension") < 0 ||
      llvm::any_of(dimensions, [](int64_t dimension) { return dimension < 0; })) {
    return "cannot quantize a negative dimension";
  }
  if (dimensions.size() != sizes.size() || (shape.empty() && !sizes.empty()) ||
      llvm::any_of(sizes, [](int64_t size) { return size <= 0; })) {
    return "needs a positive block size for each dimension that has blocks";
  }
  return VerifyStorage(node);
}

// `<f32<-1.0:1.0>>`.
bool ParseCalibrated(AttributeParser& parser, NodeParts& parts) {
  FloatType expressed;
  parts.parameters.clear();
  return parser.Expect('<') && ParseExpressedType(parser, parts, expressed) && parser.Expect('<') &&
         ParseDouble(parser, parts.parameters.emplace_back()) && parser.Expect(':') &&
         ParseDouble(parser, parts.parameters.emplace_back()) && parser.Expect('>') &&
         parser.Expect('>');
}

void PrintCalibrated(AttributePrinter& printer, DialectNode node) {
  printer.Write('<');
  printer.PrintType(node.TypeAt("expressed_type"));
  printer.Write('<');
  PrintFloat(printer, node["min"].As<FloatAttr>());
  printer.Write(':');
  PrintFloat(printer, node["max"].As<FloatAttr>());
  printer.Write(">>");
}

std::string VerifyCalibrated(DialectNode node) {
  const auto least = node["min"].As<FloatAttr>();
  const auto most = node["max"].As<FloatAttr>();
  if (least && most && least.type() == most.type() && !(most.value() <= least.value())) return {};
  return "needs a minimum below its maximum";
}

// That the scales of a quantized type are as many as the shape around it needs.
std::string VerifyContainer(Type container) {
  const DialectNode node(container.ElementTypeOrSelf());
  const llvm::ArrayRef<int64_t> scales_shape = node.IntegersAt("scales_shape");
  if (!node["quantized_dimension"] && scales_shape.empty()) return {};
  if (!IsTensor(container)) return StrCat("needs a tensor, not ", container);
  const auto tensor = container.As<RankedTensorType>();
  if (!tensor) return scales_shape.empty() ? "" : StrCat("needs a rank for ", container);
  const size_t dimension = node.IntegerAt("quantized_dimension");
  bool fits = scales_shape.empty()
                  ? dimension < tensor.rank() &&
                        AreCompatible(tensor.shape()[dimension], std::ssize(node.ListAt("scales")))
                  : scales_shape.size() == tensor.rank();
  for (const auto [blocked, size] :
       llvm::zip(node.IntegersAt("block_dimensions"), node.IntegersAt("block_sizes"))) {
    fits = fits && blocked < std::ssize(tensor.shape()) &&
           AreCompatible(tensor.shape()[blocked], MultiplyExtents(size, scales_shape[blocked]));
  }
  return fits ? "" : StrCat("has scales that do not fit the shape of ", container);
}

std::string VerifyCast(const Operation& op) {
  Type quantized = op.operand(0).type();
  Type other = op.result(0).type();
  const bool is_storage = op.name().str() == "quant.scast";
  if (is_storage ? quantized.ElementTypeOrSelf().Is<IntegerType>()
                 : op.name().str() == "quant.qcast") {
    std::swap(quantized, other);
  }
  const DialectNode node(quantized.ElementTypeOrSelf());
  if (!node || node.definition().mnemonic.dialect != "quant") {
    return StrCat("needs a quantized type, not ", quantized);
  }
  const Type element = other.ElementTypeOrSelf();
  const Type wanted = node.TypeAt(is_storage ? "storage_type" : "expressed_type");
  const bool fits =
      is_storage ? wanted && element.Is<IntegerType>() && element.BitWidth() == wanted.BitWidth()
                 : element == wanted;
  return fits ? VerifyContainer(quantized)
              : StrCat("cannot cast between ", quantized, " and ", other);
}

void NameCpp(CppNames& names) {
  using Answer = std::optional<bool>;
  names.type_families["QuantizedType"] = [](Type type) -> Answer {
    const auto opaque = type.As<OpaqueType>();
    return opaque && opaque.dialect() == "quant";
  };
  names.type_families["UniformQuantizedType"] = [](Type type) -> Answer {
    const DialectNode node(type);
    return node.Is("quant", "uniform") && !node["quantized_dimension"] &&
           node.IntegersAt("scales_shape").empty();
  };
  names.type_families["UniformQuantizedPerAxisType"] = [](Type type) -> Answer {
    const DialectNode node(type);
    return node.Is("quant", "uniform") && node["quantized_dimension"];
  };
  names.methods[".getExpressedType"] = {
      "Type", [](Type type) { return DialectNode(type)["expressed_type"]; }};
  names.methods[".getStorageTypeIntegralWidth"] = {
      "unsigned", [](Type type) {
        const Type storage = DialectNode(type).TypeAt("storage_type");
        return storage ? Attribute(I64(type.context(), storage.BitWidth())) : Attribute();
      }};
  names.methods[".isSigned"] = {
      "bool", [](Type type) {
        const auto storage = DialectNode(type).TypeAt("storage_type").As<IntegerType>();
        const bool is_signed = storage && storage.signedness() != Signedness::kUnsigned;
        return storage ? Attribute(I64(type.context(), is_signed)) : Attribute();
      }};
}

}  // namespace

void DefineQuant(Dialect& dialect) {
  NameCpp(dialect.contents().cpp_names);
  dialect.contents().encoding = &kQuantEncoding;
  OpTable table(dialect);
  table.TypeClass("any", "storage_type:any storage_min,storage_max:i64 expressed_type:any?")
      .Syntax(ParseAny, PrintAny)
      .Verify(VerifyStorage);
  table
      .TypeClass("uniform",
                 "storage_type:any storage_min,storage_max:i64 expressed_type:any "
                 "scales:attribute* zero_points:i64* quantized_dimension:i64? "
                 "block_dimensions,block_sizes,scales_shape:i64_array?")
      .Syntax(ParseUniform, PrintUniform)
      .Verify(VerifyUniform);
  table.TypeClass("calibrated", "expressed_type:any min,max:attribute")
      .Syntax(ParseCalibrated, PrintCalibrated)
      .Verify(VerifyCalibrated);
  table.Amend("dcast qcast scast", "1").Verify(VerifyCast);
}

}  // namespace graft::internal
