// Numbers and dense constants, as the rule language computes with them.

#include "ir/definition/fields.h"
#include "ir/elements.h"
#include "llvm/ADT/Sequence.h"
#include "rewrite/natives/language.h"
#include "rewrite/natives/operators.h"

namespace graft::internal {
namespace {

bool IsNumber(Attribute attribute) {
  return attribute.Is<IntegerAttr>() || attribute.Is<FloatAttr>();
}

// A tensor of `element`, or the type itself if it is shaped.
ShapedType ShapeArgument(LanguageCall& call, size_t index, Type element) {
  const std::optional<Entity> given = call.Convert(call.arguments()[index], EntityKind::kType);
  if (given) return given->As<ShapedType>().value_or(ShapedType());
  const IntegerList shape = call.Integers(index);
  const bool is_static = llvm::all_of(shape, [](int64_t size) { return size >= 0; });
  return is_static ? RankedTensorType::Get(shape, element) : ShapedType();
}

// Null unless `number` is one element. A complex one is its two parts, or its real part alone.
DenseElementsAttr SplatOf(ShapedType type, Attribute number) {
  Context& context = type.context();
  if (type.element_type().Is<ComplexType>() && IsNumber(number)) {
    number = ListOf(context, {number, PlainInteger(context, 0)});
  }
  const DenseElementsAttr one = DenseOf(RankedTensorType::Get({}, type.element_type()), number);
  if (!one) return {};
  return DenseElementsAttr::Get(type, type.NumElements() == 0 ? "" : one.raw_data());
}

NativeOutcome Dense(LanguageCall& call) {
  const auto type = call.Get<ShapedType>(0);
  const auto data = call.Get<Attribute>(1);
  if (!call.ok()) return call.outcome();
  if (!type.HasStaticShape()) return call.Decline("'", type, "' has no static shape");
  DenseElementsAttr dense = SplatOf(type, data);
  if (!dense && IsNumber(data)) return call.Decline(data, " does not fit '", type, "'");
  if (!dense) {
    dense = DenseOf(type, llvm::map_to_vector(call.List(1), [](Entity item) {
                      return item.As<Attribute>().value_or(Attribute());
                    }));
  }
  return dense ? call.Give(dense) : call.Decline("the elements do not fit '", type, "'");
}

NativeOutcome Reshape(LanguageCall& call) {
  const auto dense = call.Get<DenseElementsAttr>(0);
  if (!dense) return call.outcome();
  const ShapedType type = ShapeArgument(call, 1, dense.type().element_type());
  if (!type || !type.HasStaticShape() || type.element_type() != dense.type().element_type() ||
      (type.NumElements() != dense.type().NumElements())) {
    return call.Decline("the new shape does not hold the elements of '", dense.type(), "'");
  }
  SpendEffort(dense.data().size() / sizeof(uint64_t));
  return call.Give(DenseElementsAttr::Get(type, dense.data()));
}

NativeOutcome Transpose(LanguageCall& call) {
  const auto dense = call.Get<DenseElementsAttr>(0);
  const IntegerList order = call.Integers(1);
  if (!call.ok()) return call.outcome();
  const llvm::ArrayRef<int64_t> from = dense.type().shape();
  const auto axes = llvm::to_vector(llvm::seq<int64_t>(std::ssize(from)));
  if (!std::ranges::is_permutation(order, axes)) {
    return call.Decline("the list is no permutation of ", Count(from.size(), "dimension"));
  }
  const auto shape = llvm::map_to_vector(order, [&](int64_t axis) { return from[axis]; });
  const NamedAttribute field = {StringAttr::Get(call.context(), "shape"),
                                DenseArrayAttr::GetI64(call.context(), shape)};
  const auto result =
      WithFields(TypeAttr::Get(dense.type()), DictionaryAttr::Get(call.context(), field));
  if (!result.ok()) return call.Decline("'", dense.type(), "' cannot be reshaped");
  const auto transposed = result->As<TypeAttr>().value().As<ShapedType>();
  const std::string_view source = dense.raw_data();
  if (dense.is_splat() || source.empty()) {
    return call.Give(DenseElementsAttr::Get(transposed, source));
  }

  const size_t size = ElementByteSize(dense.type().element_type());
  IntegerList strides(from.size(), static_cast<int64_t>(size)), index(from.size(), 0);
  for (size_t axis = from.size(); axis-- > 1;) strides[axis - 1] = strides[axis] * from[axis];
  SpendEffort(source.size() / sizeof(uint64_t));
  std::string data;
  for (int64_t offset = 0; data.size() < source.size();) {
    data += source.substr(offset, size);
    for (size_t axis = shape.size(); axis-- > 0;) {
      offset += strides[order[axis]];
      if (++index[axis] < shape[axis]) break;
      offset -= std::exchange(index[axis], 0) * strides[order[axis]];
    }
  }
  return call.Give(DenseElementsAttr::Get(transposed, data));
}

NativeOutcome ConvertTo(LanguageCall& call) {
  const auto data = call.Get<Attribute>(0);
  const auto type = call.Get<Type>(1);
  if (!call.ok()) return call.outcome();
  const Attribute converted = ConvertElements(data, type.ElementTypeOrSelf());
  return converted ? call.Give(converted)
                   : call.Decline(data, " has no counterpart in '", type, "'");
}

// Whether it is in the type of a literal, and so gives way to that of another operand.
bool IsPlain(Attribute number) {
  const Type type = IsNumber(number) ? number.As<TypedAttr>().type() : Type();
  return type && type.BitWidth() == 64 && (type.Is<FloatType>() || type.IsSignlessInteger(64));
}

// `number` in the type of `model`, and spread over its shape. Null if it does not fit.
Attribute Matched(Attribute number, TypedAttr model) {
  const Type element = model.type().ElementTypeOrSelf();
  const Attribute fitted = IsPlain(number) ? FitNumber(number, element) : number;
  const auto dense = model.As<DenseElementsAttr>();
  if (!fitted || fitted.As<TypedAttr>().type() != element) return {};
  return dense ? DenseElementsAttr::GetSplat(dense.type(), fitted) : fitted;
}

// Brings two operands to one type, if one is a number that can go there.
void Unify(Attribute& a, Attribute& b) {
  const auto x = a.As<TypedAttr>(), y = b.As<TypedAttr>();
  if (!x || !y || x.type() == y.type()) return;
  const Attribute left = IsNumber(a) ? Matched(a, y) : Attribute();
  const Attribute right = IsNumber(b) ? Matched(b, x) : Attribute();
  if (right) {
    b = right;
  } else if (left) {
    a = left;
  }
}

// Applies the native that the first argument names to the others, element by element.
NativeOutcome Apply(LanguageCall& call, const Operators& operators) {
  const auto found = operators.find(call.Get<std::string_view>(0));
  AttributeList operands;
  for (size_t i = 1; i < call.arguments().size(); ++i) operands.push_back(call.Get<Attribute>(i));
  if (!call.ok()) return call.outcome();
  if (found == operators.end() || operands.size() != found->second.num_operands) {
    return call.Fail("it takes the name of an operator, and its operands");
  }
  const Operator& apply = found->second;
  for (const Attribute operand : operands) {
    if (operand.Is<ArrayAttr>() || operand.Is<DenseArrayAttr>()) {
      return call.Fail("an operator takes no list; write 'concat(a, b)' or '[... for x in a]'");
    }
    if (IsPlain(operand) && IntegerOf(operand) == INT64_MIN)
      return call.Decline("an operand is dynamic");
  }
  Attribute a = operands.front(), b = operands.back();
  Unify(a, b);
  const auto x = a.As<DenseElementsAttr>(), y = b.As<DenseElementsAttr>();
  const auto refuse = [&](Attribute left, Attribute right, std::string_view cause = "") {
    if (operands.size() == 1) return call.Decline("it has no result for ", left);
    return call.Decline("it has no result for ", left, " and ", right, cause);
  };
  if (a.Is<TypedAttr>() && b.Is<TypedAttr>() &&
      a.As<TypedAttr>().type() != b.As<TypedAttr>().type()) {
    return refuse(a, b, ", since neither fits the type of the other");
  }
  if (!x || !y || (x.is_splat() && y.is_splat())) {
    const Attribute result = apply(a, b);
    return !result         ? refuse(operands.front(), operands.back())
           : apply.is_test ? call.outcome()
                           : call.Give(result);
  }
  if (!call.CheckSize(x.type().NumElements())) return call.outcome();
  SpendEffort(x.type().NumElements());
  AttributeList results;
  for (int64_t i = 0; i < x.type().NumElements(); ++i) {
    const Attribute left = x.Element(i), right = y.Element(i);
    if (!results.emplace_back(apply(left, right))) return refuse(left, right);
  }
  return apply.is_test ? call.outcome() : call.Give(DenseOf(x.type(), results));
}

NativeOutcome Fit(LanguageCall& call) {
  const auto op = call.Get<std::string_view>(0), name = call.Get<std::string_view>(1);
  const auto value = call.Get<Attribute>(2);
  if (!call.ok() || op.empty()) return call.Give(value);
  const OpDefinition* definition = OperationName::Get(call.context(), op).definition();
  const AttributeDefinition* declared = definition ? definition->FindAttribute(name) : nullptr;
  if (!declared || IsAbsent(value)) return call.Give(value);
  const Attribute fitted = FitAttribute(*declared, value);
  return fitted ? call.Give(fitted)
                : call.Decline("'", name, "' of '", op, "' ", DescribeMisfit(*declared, value));
}

NativeOutcome Dictionary(LanguageCall& call) {
  llvm::SmallVector<NamedAttribute, 4> entries;
  for (size_t i = 0; i + 1 < call.arguments().size(); i += 2) {
    entries.push_back({call.Get<StringAttr>(i), call.Get<Attribute>(i + 1)});
    if (call.ok() && entries.back().name.value().empty()) call.Fail("a name is empty");
  }
  return call.ok() ? call.Give(DictionaryAttr::Get(call.context(), entries)) : call.outcome();
}

NativeOutcome Array(LanguageCall& call) {
  AttributeList elements;
  for (const Entity& item : call.List(0)) {
    const std::optional<Entity> element = call.Convert(item, EntityKind::kAttribute);
    if (!element) return call.Decline("an array holds only attributes");
    elements.push_back(*element->As<Attribute>());
  }
  return call.Give(ArrayAttr::Get(call.context(), elements));
}

NativeOutcome AreEqual(LanguageCall& call) {
  return call.HoldsIf(AreAlike(call, call.arguments()[0], call.arguments()[1]));
}

}  // namespace

void AddDataNatives(Natives& natives) {
  AddLanguageNatives(
      natives, Access::kReads,
      {
          {"data.dense", 2, Dense, "`dense(a, b)`"},
          {"data.reshape", 2, Reshape, "`reshape(a, b)`"},
          {"data.transpose", 2, Transpose, "`transpose(a, b)`"},
          {"data.convert", 2, ConvertTo, "`convert(a, b)`"},
          {"data.int", 1, [](LanguageCall& call) { return call.GiveInteger(call.Integer(0)); },
           "`int(a)`"},
          {"data.array", 1, Array, "`array(a)`"},
          {"data.dictionary", 0, Dictionary, "`{a = b, ...}`"},
          {"data.as", 1, [](LanguageCall& call) { return call.Give(call.arguments()[0]); },
           "a as the kind of entity that the call expects"},
          {"data.eq", 2, AreEqual, "a and b are equal as data, whatever form each is stored in"},
          {"data.fit", 3, Fit, "c in the form in which the op a stores its attribute b"},
      });
  const auto apply = [operators = FindOperators(natives)](NativeCall& native_call) {
    LanguageCall call(native_call);
    return call.arguments().size() < 2 ? call.Fail("it takes at least 2 arguments")
                                       : Apply(call, operators);
  };
  natives.Add(kApplyOperator, /*is_constraint=*/true, {.invoke = apply},
              BuiltIn("The operator that a names, such as `num.add`, on numbers of any types or by "
                      "element"));
}

}  // namespace graft::internal
