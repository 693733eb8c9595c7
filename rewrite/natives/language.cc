#include "rewrite/natives/language.h"

#include "ir/symbol_table.h"

namespace graft::internal {
namespace {

std::optional<Entity> ConvertSingle(Entity entity, EntityKind kind) {
  if (const auto type = entity.As<Type>(); type && kind == EntityKind::kAttribute) {
    return EntityOf(TypeAttr::Get(*type));
  }
  if (const auto held = entity.As<TypeAttr>(); held && kind == EntityKind::kType) {
    return EntityOf(held->value());
  }
  if (const auto op = entity.As<Operation*>(); op && kind == EntityKind::kAttribute) {
    if (const StringAttr name = SymbolName(*op)) return EntityOf(SymbolRefAttr::Get(name));
  }
  if (const auto region = entity.As<Region*>(); region && kind == EntityKind::kBlock) {
    if ((*region)->HasOneBlock()) return EntityOf((*region)->front());
  }
  return std::nullopt;
}

}  // namespace

NativeOutcome LanguageCall::End(bool is_error, std::string reason) {
  if (!ok()) return outcome_;
  call_.set_reason(std::move(reason));
  outcome_ = is_error ? NativeOutcome::kFailed : NativeOutcome::kDeclined;
  return outcome_;
}

bool LanguageCall::CheckSize(uint64_t size) {
  if (size > kMaxListSize) Fail("a list of ", size, " elements passes the limit of ", kMaxListSize);
  return ok();
}

void LanguageCall::Mismatch(size_t index, std::string_view wanted) {
  const std::string_view purpose = wanted.empty() ? "" : " as ";
  if (const auto attribute = arguments_[index].As<Attribute>()) {
    Decline("it cannot take ", *attribute, purpose, wanted);
  } else {
    Decline("it cannot take this ", NameOf(arguments_[index].kind()), purpose, wanted);
  }
}

std::optional<Entity> LanguageCall::Argument(size_t index, EntityKind kind) {
  const std::optional<Entity> converted = Convert(arguments_[index], kind);
  if (!converted) Mismatch(index);
  return converted;
}

int64_t LanguageCall::Integer(size_t index) {
  const std::optional<int64_t> value = IntegerOf(Get<Attribute>(index));
  if (!value) Mismatch(index, "an integer");
  return value.value_or(0);
}

IntegerList LanguageCall::Integers(size_t index) {
  IntegerList integers;
  for (const Entity& item : List(index)) {
    const std::optional<int64_t> value = IntegerOf(item.As<Attribute>().value_or(Attribute()));
    if (!value) Mismatch(index, "a list of integers");
    integers.push_back(value.value_or(0));
  }
  return integers;
}

std::optional<Items> LanguageCall::ItemsOf(Entity list) {
  Items items;
  if (IsRange(list.kind())) {
    for (uint32_t i = 0; i < list.size(); ++i) items.push_back(list[i]);
  } else if (const auto op = list.As<Operation*>()) {
    for (const Value result : (*op)->results()) items.push_back(EntityOf(result));
  } else {
    const Attribute attribute = list.As<Attribute>().value_or(Attribute());
    const std::optional<int64_t> size = ListSize(attribute);
    if (!size || !CheckSize(*size)) return std::nullopt;
    for (int64_t i = 0; i < *size; ++i) items.push_back(EntityOf(ListElement(attribute, i)));
  }
  SpendEffort(items.size());
  return items;
}

Items LanguageCall::List(size_t index) {
  std::optional<Items> items = ItemsOf(arguments_[index]);
  if (!items) Mismatch(index, "a list");
  return items ? *std::move(items) : Items();
}

std::optional<Entity> LanguageCall::Convert(Entity entity, EntityKind kind) {
  if (entity.kind() == kind) return entity;
  if (const std::optional<Entity> single = ConvertSingle(entity, kind)) return single;
  if (IsRange(kind) && ElementOf(kind) == entity.kind() && kind != EntityKind::kAttributeRange) {
    return Collect(entity, kind);
  }
  const std::optional<Items> items = ItemsOf(entity);
  if (!items) return IsRange(kind) ? Collect(entity, kind) : std::nullopt;
  if (IsRange(kind) || kind == EntityKind::kAttribute) return Collect(*items, kind);
  return items->size() == 1 ? Convert(items->front(), kind) : std::nullopt;
}

std::optional<Entity> LanguageCall::Collect(llvm::ArrayRef<Entity> items, EntityKind kind) {
  llvm::SmallVector<const void*, 8> words;
  for (const Entity& item : items) {
    if (const auto op = item.As<Operation*>(); op && kind == EntityKind::kValueRange) {
      for (const Value result : (*op)->results()) words.push_back(WordOf(result));
      continue;
    }
    const std::optional<Entity> element = Convert(item, ElementOf(kind));
    if (!element) return std::nullopt;
    words.push_back(element->content().base);
  }
  if (IsRange(kind)) return call_.MakeRange(kind, words);
  if (kind != EntityKind::kAttribute || !CheckSize(words.size())) return std::nullopt;
  return EntityOf(ListOf(context(), llvm::map_to_vector(words, FromWord<Attribute>)));
}

NativeOutcome LanguageCall::Give(Entity result) {
  if (!ok()) return outcome_;
  if (num_results_ == result_kinds().size()) return Fail("the call must take its result");
  const EntityKind kind = result_kinds()[num_results_++];
  const std::optional<Entity> converted = Convert(result, kind);
  if (!converted && result.kind() == EntityKind::kRegion) {
    return Decline("the region does not have exactly one block");
  }
  if (!converted) {
    return Decline("this ", NameOf(result.kind()), " does not amount to one ", NameOf(kind));
  }
  if (const auto built = converted->As<Attribute>(); built && !IsWithinLimits(*built->storage())) {
    return Fail("its result passes the limits on the depth and size of an attribute");
  }
  call_.AddResult(*converted);
  return outcome_;
}

NativeOutcome LanguageCall::GiveItems(llvm::ArrayRef<Entity> items) {
  if (num_results_ == result_kinds().size()) return Fail("the call must take its result");
  const EntityKind kind = result_kinds()[num_results_];
  if (!IsRange(kind) && kind != EntityKind::kAttribute) {
    return items.size() == 1 ? Give(items[0]) : Decline("there are ", items.size(), ", not one");
  }
  const std::optional<Entity> list = Collect(items, kind);
  return list ? Give(*list) : Decline("its elements do not amount to '", NameOf(kind), "'");
}

bool AreAlike(LanguageCall& call, Entity a, Entity b) {
  if (a.kind() == EntityKind::kAttribute || b.kind() == EntityKind::kAttribute) {
    const auto x = call.Convert(a, EntityKind::kAttribute);
    const auto y = call.Convert(b, EntityKind::kAttribute);
    return x && y && AreAlike(*x->As<Attribute>(), *y->As<Attribute>());
  }
  if (IsRange(b.kind()) || a.kind() == EntityKind::kOperation) std::swap(a, b);
  const std::optional<Entity> other = call.Convert(b, a.kind());
  if (!other) return false;
  if (!IsRange(a.kind())) return a.content().base == other->content().base;
  if (a.size() != other->size()) return false;
  for (uint32_t i = 0; i < a.size(); ++i) {
    if (!AreAlike(call, a[i], (*other)[i])) return false;
  }
  return true;
}

void AddLanguageNatives(Natives& natives, Access access, llvm::ArrayRef<LanguageNative> rows) {
  const bool reads = access == Access::kReads || access == Access::kReadsFar;
  const bool is_near = access == Access::kReads || access == Access::kWrites;
  for (const LanguageNative& row : rows) {
    const auto invoke = [row](NativeCall& native_call) {
      LanguageCall call(native_call);
      return call.arguments().size() < row.min_arguments
                 ? call.Fail("it takes at least ", Count(row.min_arguments, "argument"))
                 : row.function(call);
    };
    natives.Add(row.name, reads, {.invoke = invoke}, {std::string(row.summary), is_near});
  }
}

}  // namespace graft::internal
