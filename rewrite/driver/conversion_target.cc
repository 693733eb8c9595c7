#include "rewrite/driver/conversion_target.h"

#include "ir/context.h"
#include "ir/definition/plain_data.h"
#include "ir/resources.h"
#include "rewrite/natives/rebuild.h"

namespace graft::internal {
namespace {

// Null unless the file holds data of the right size.
Attribute DataOf(DenseResourceElementsAttr resource) {
  const std::optional<Blob> blob = resource.context().resources().FindBlob(resource.key());
  const size_t size = ElementByteSize(resource.type().element_type());
  const bool fits = blob && size > 0 && resource.type().HasStaticShape() &&
                    blob->data.size() % size == 0 &&
                    std::cmp_equal(blob->data.size() / size, resource.type().NumElements());
  return fits ? DenseElementsAttr::Get(resource.type(), blob->data) : Attribute();
}

}  // namespace

ConversionTarget::ConversionTarget(Frame& frame)
    : frame_(frame),
      convert_(frame.program().FindFunction(kConvertFunction)),
      legality_(frame.program().FindFunction(kLegalityFunction)),
      cast_(frame.program().FindFunction(kCastFunction)),
      types_([this](Type type) {
        const auto result = Call(convert_, nullptr, Entity(EntityKind::kType, {WordOf(type)}));
        return result ? result->As<Type>().value_or(Type()) : Type();
      }) {}

std::optional<Entity> ConversionTarget::Call(const FunctionInfo* function, Operation* op,
                                             llvm::ArrayRef<Entity> arguments) {
  llvm::SmallVector<Entity, 1> results;
  if (function && !frame_.match_error()) frame_.CallFunctionFor(op, *function, arguments, results);
  return results.size() == 1 ? std::optional(results[0]) : std::nullopt;
}

std::optional<bool> ConversionTarget::IsLegal(Operation* op) {
  const auto result = Call(legality_, op, Entity(EntityKind::kOperation, {op}));
  if (!result) return std::nullopt;
  return result->As<IntegerAttr>() && !result->As<IntegerAttr>()->value().isZero();
}

Attribute ConversionTarget::Convert(const Operation* op, const NamedAttribute& entry) {
  if (!convert_) return entry.value;
  const auto typed = entry.value.As<TypedAttr>();
  if (!typed) return types_.ConvertTypesIn(entry.value);
  // Other typed attributes, such as a dimension or an epsilon, are no data that the op gives.
  const bool is_data = op->HasTrait(Trait::kConstantLike)
                           ? llvm::is_contained(op->results().types(), typed.type())
                           : op->HasTrait(Trait::kSymbol) && entry.value.Is<ElementsAttr>();
  const Type type = is_data ? Convert(typed.type()) : typed.type();
  if (type == typed.type()) return entry.value;
  if (!type) return {};
  const auto resource = entry.value.As<DenseResourceElementsAttr>();
  // A printer that leaves data out writes this key, which never has any.
  if (resource && resource.key().starts_with("__elided__") && type.Is<ShapedType>() &&
      !resource.context().resources().FindBlob(resource.key())) {
    return DenseResourceElementsAttr::Get(type.As<ShapedType>(), resource.key());
  }
  const Attribute old = resource ? DataOf(resource) : entry.value;
  const Type element = type.ElementTypeOrSelf();
  const Attribute data = ConvertElements(old, element);
  if (!data || data.As<TypedAttr>().type() != type) return {};
  // To round is what a narrower float is for, but an integer that wraps is another number.
  const bool is_exact = element.Is<IntegerType>() || element.Is<IndexType>();
  return is_exact && ConvertElements(data, typed.type().ElementTypeOrSelf()) != old ? Attribute()
                                                                                    : data;
}

bool ConversionTarget::HasOldTypes(const Operation* op) {
  if (!convert_) return false;
  const auto has_old = [&](ValueRange values) {
    return llvm::any_of(values.types(), [&](Type type) { return Convert(type) != type; });
  };
  for (const Region& region : op->regions()) {
    for (const Block* block : region.blocks()) {
      if (has_old(block->arguments())) return true;
    }
  }
  return has_old(op->operands()) || has_old(op->results()) ||
         llvm::any_of(AttributesOf(*op), [&](const NamedAttribute& entry) {
           return Convert(op, entry) != entry.value;
         });
}

Value ConversionTarget::Materialize(Operation* cast) {
  const auto result = Call(cast_, cast,
                           {Entity(EntityKind::kValue, {WordOf(cast->operand(0))}),
                            Entity(EntityKind::kType, {WordOf(cast->result(0).type())})});
  return result ? result->As<Value>().value_or(Value()) : Value();
}

}  // namespace graft::internal
