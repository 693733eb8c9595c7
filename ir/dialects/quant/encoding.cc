// The `quant` types in MLIR bytecode, which has a class for each form of `any` and `uniform`.

#include "ir/bytecode/encoding.h"

#include <string>

#include "ir/dialects/quant/quant.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/Support/MathExtras.h"

namespace graft::internal {
namespace {

using bytecode::FieldReader;
using bytecode::FieldWriter;

enum Code : uint8_t { kAny = 1, kAnyExpressed, kCalibrated, kPerTensor, kPerAxis, kPerBlock };

constexpr uint64_t kIsSigned = 1;
constexpr ClassEncoding kTypes[] = {{kCalibrated, "calibrated", "tdd"}};

// The parameters of `uniform`, in their order. Those of `any` are the first four.
enum Parameter : uint8_t {
  kStorage,
  kLeast,
  kMost,
  kExpressed,
  kScales,
  kZeroPoints,
  kDimension,
  kBlockDimensions,
  kBlockSizes,
  kScalesShape,
  kNumParameters,
};

// Elements of the expressed and of the storage type, in tensors of one shape.
void ReadBlockScales(FieldReader& in, llvm::MutableArrayRef<Attribute> parameters,
                     llvm::SmallVectorImpl<Attribute>& scales,
                     llvm::SmallVectorImpl<int64_t>& zero_points) {
  const auto reals = in.ReadAttribute<DenseElementsAttr>();
  const auto integers = in.ReadAttribute<DenseElementsAttr>();
  if (!in.ok()) return;
  const Type integer_type = integers.type().element_type();
  if (reals.type().shape() != integers.type().shape() || reals.type().rank() == 0 ||
      reals.type().element_type() != parameters[kExpressed].As<TypeAttr>().value() ||
      !integer_type.Is<IntegerType>() || integer_type.BitWidth() - 1 >= 64) {
    in.Damaged("the scales and zero points do not fit their quantized type");
    return;
  }
  const int64_t count = reals.type().NumElements();
  if (!in.Charge(llvm::SaturatingMultiply<uint64_t>(count, 2 * sizeof(int64_t)))) return;
  for (int64_t i = 0; i < count; ++i) {
    scales.push_back(reals.Element(i));
    zero_points.push_back(integers.Element(i).As<IntegerAttr>().value().getSExtValue());
  }
  parameters[kScalesShape] = DenseArrayAttr::GetI64(in.context(), reals.type().shape());
}

const Storage* Read(FieldReader& in, Family family, uint64_t code) {
  if (family != Family::kType || code < kAny || code > kPerBlock) return nullptr;
  Context& context = in.context();
  const auto i64 = [&](int64_t value) {
    return IntegerAttr::Get(IntegerType::Get(context, 64), value);
  };
  const bool is_signed = in.ReadNumber() & kIsSigned;
  const auto storage = in.ReadType<IntegerType>();
  const Type expressed = code == kAny ? Type() : in.ReadType<FloatType>();
  if (!in.ok()) return nullptr;
  Attribute parameters[kNumParameters];
  parameters[kStorage] = TypeAttr::Get(IntegerType::Get(
      context, storage.width(), is_signed ? Signedness::kSignless : Signedness::kUnsigned));
  if (expressed) parameters[kExpressed] = TypeAttr::Get(expressed);

  llvm::SmallVector<Attribute, 4> scales;
  llvm::SmallVector<int64_t, 4> zero_points;
  if (code == kPerTensor) {
    scales = {in.ReadDouble()};
    zero_points = {in.ReadSigned()};
  }
  if (code == kPerAxis) parameters[kDimension] = i64(static_cast<int64_t>(in.ReadNumber()));
  parameters[kLeast] = i64(in.ReadSigned());
  parameters[kMost] = i64(in.ReadSigned());
  if (code == kPerAxis) {
    scales = in.ReadList([&]() -> Attribute { return in.ReadDouble(); });
    zero_points = in.ReadIntegers();
  } else if (code == kPerBlock) {
    parameters[kBlockDimensions] = DenseArrayAttr::GetI64(context, in.ReadIntegers());
    parameters[kBlockSizes] = DenseArrayAttr::GetI64(context, in.ReadIntegers());
    ReadBlockScales(in, parameters, scales, zero_points);
  }
  parameters[kScales] = ArrayAttr::Get(context, scales);
  parameters[kZeroPoints] = DenseArrayAttr::GetI64(context, zero_points);
  const NodeDefinition* definition =
      FindNodeDefinition(context, family, "quant", code < kPerTensor ? "any" : "uniform");
  return definition ? in.Instantiate(*definition, parameters) : nullptr;
}

void WriteBlockScales(FieldWriter& out, DialectNode node, Type storage) {
  const auto expressed = node.TypeAt("expressed_type").As<FloatType>();
  std::string reals, integers;
  for (const Attribute scale : node.ListAt("scales")) {
    const Attribute real = FloatAttr::Get(expressed, scale.As<FloatAttr>().value());
    reals += real.storage()->bytes().substr(0, ElementByteSize(expressed));
  }
  for (const int64_t point : node.IntegersAt("zero_points")) {
    const Attribute integer = IntegerAttr::Get(storage, point);
    integers += integer.storage()->bytes().substr(0, ElementByteSize(storage));
  }
  const llvm::ArrayRef<int64_t> shape = node.IntegersAt("scales_shape");
  out.WriteAttribute(DenseElementsAttr::Get(RankedTensorType::Get(shape, expressed), reals));
  out.WriteAttribute(DenseElementsAttr::Get(RankedTensorType::Get(shape, storage), integers));
}

bool Write(FieldWriter& out, const Storage* type) {
  const DialectNode node(type);
  const bool is_any = node.Is("quant", "any");
  if (!is_any && !node.Is("quant", "uniform")) return false;
  const Type expressed = node.TypeAt("expressed_type");
  const Code code = is_any                                     ? (expressed ? kAnyExpressed : kAny)
                    : !node.IntegersAt("scales_shape").empty() ? kPerBlock
                    : node["quantized_dimension"]              ? kPerAxis
                                                               : kPerTensor;
  const auto declared = node.TypeAt("storage_type").As<IntegerType>();
  const Type storage = IntegerType::Get(node.context(), declared.width());
  out.WriteNumber(code);
  out.WriteNumber(declared.signedness() == Signedness::kUnsigned ? 0 : kIsSigned);
  out.WriteType(storage);
  if (expressed) out.WriteType(expressed);
  if (code == kPerTensor) {
    out.WriteDouble(node.ListAt("scales")[0]);
    out.WriteSigned(node.IntegersAt("zero_points")[0]);
  }
  if (code == kPerAxis) out.WriteNumber(node.IntegerAt("quantized_dimension"));
  out.WriteSigned(node.IntegerAt("storage_min"));
  out.WriteSigned(node.IntegerAt("storage_max"));
  if (code == kPerAxis) {
    out.WriteList(node.ListAt("scales"), [&](Attribute scale) { out.WriteDouble(scale); });
    out.WriteIntegers(node.IntegersAt("zero_points"));
  } else if (code == kPerBlock) {
    out.WriteIntegers(node.IntegersAt("block_dimensions"));
    out.WriteIntegers(node.IntegersAt("block_sizes"));
    WriteBlockScales(out, node, storage);
  }
  return true;
}

}  // namespace

constinit const DialectEncoding kQuantEncoding = {.types = kTypes, .read = Read, .write = Write};

}  // namespace graft::internal
