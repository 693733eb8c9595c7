#include "interpreter/wording.h"

#include <algorithm>

#include "ir/elements.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/StringExtras.h"

namespace graft::internal {
namespace {

// In nodes and bytes; see Storage::unaliased_size.
constexpr uint32_t kMaxSizeShown = 512;

struct Wording {
  std::string_view native;
  std::string_view text;
};

constexpr Wording kSigns[] = {
    {"num.add", "+"}, {"num.sub", "-"},  {"num.mul", "*"},  {"num.div", "/"}, {"num.rem", "%"},
    {"num.neg", "-"}, {"num.shr", ">>"}, {"int.shl", "<<"}, {"int.and", "&"}, {"int.or", "|"},
    {"int.xor", "^"}, {"int.not", "~"},  {"num.lt", "<"},   {"num.le", "<="}, {"num.gt", ">"},
    {"num.ge", ">="}, {"data.eq", "=="},
};

constexpr Wording kForms[] = {
    {"block.create", "'block'"},
    {"block.holds_only", "matching the region"},
    {"block.split", "'split'"},
    {"conversion.cast", "'cast'"},
    {"conversion.type", "'converted'"},
    {"data.array", "'array'"},
    {"data.as", "using the value"},
    {"data.convert", "'convert'"},
    {"data.dense", "'dense'"},
    {"data.dictionary", "building the dictionary"},
    {"data.fit", "setting the attribute"},
    {"data.int", "'int'"},
    {"data.reshape", "'reshape'"},
    {"data.transpose", "'transpose'"},
    {"field.attribute", "reading the attribute"},
    {"field.build", "building from fields"},
    {"field.get", "reading the field"},
    {"field.is_class", "'is'"},
    {"field.parent", "'parent'"},
    {"field.part", "reading the field"},
    {"field.with", "'with'"},
    {"list.any", "'any'"},
    {"list.compose", "'compose'"},
    {"list.concat", "'concat'"},
    {"list.contains", "'in'"},
    {"list.get", "indexing"},
    {"list.index_of", "'index_of'"},
    {"list.inverse", "'inverse'"},
    {"list.map", "the loop"},
    {"list.max", "'max'"},
    {"list.min", "'min'"},
    {"list.of", "building the list"},
    {"list.product", "'product'"},
    {"list.range", "'range'"},
    {"list.reversed", "'reversed'"},
    {"list.size", "'len'"},
    {"list.slice", "slicing"},
    {"list.sorted", "'sorted'"},
    {"list.sum", "'sum'"},
    {"list.types", "'types'"},
    {"list.unpack", "matching the list"},
    {"num.like", "giving the number the type of the other operand"},
    {"op.extend", "creating the op"},
    {"op.with", "'with'"},
    {"place.after", "'after'"},
    {"place.at", "'at'"},
    {"region.clone", "'clone'"},
    {"region.inline", "'inline'"},
    {"region.move", "'move'"},
    {"symbol.add", "'add_symbol'"},
    {"symbol.declare", "'declare'"},
    {"symbol.declare_function", "'declare'"},
    {"symbol.is_outlined", "'outline'"},
    {"symbol.lookup", "'lookup'"},
    {"symbol.outline", "'outline'"},
};

std::string_view Find(llvm::ArrayRef<Wording> table, std::string_view native) {
  const Wording* found = std::ranges::find(table, native, &Wording::native);
  return found == table.end() ? "" : found->text;
}

}  // namespace

bool IsLarge(const Storage* node) { return node && node->unaliased_size > kMaxSizeShown; }

std::string BriefText(Attribute attribute) {
  if (!IsLarge(attribute.storage())) return StrCat(attribute);
  if (const auto dense = attribute.As<DenseElementsAttr>()) {
    return "dense<...> : " + BriefText(dense.type());
  }
  const auto dictionary = attribute.As<DictionaryAttr>();
  if (!dictionary || dictionary.entries().size() > kMaxSizeShown) return "...";
  const auto entry_text = [](const NamedAttribute& entry) {
    return StrCat(entry.name.value(), " = ",
                  IsLarge(entry.value.storage()) ? "..." : StrCat(entry.value));
  };
  return StrCat("{", llvm::join(llvm::map_range(dictionary.entries(), entry_text), ", "), "}");
}

std::string BriefText(Type type) { return IsLarge(type.storage()) ? "..." : StrCat(type); }

std::string_view SignOfNative(std::string_view name) { return Find(kSigns, name); }

std::string FormOfNative(std::string_view name, Attribute first) {
  if (name == kApplyOperator && first.Is<StringAttr>()) name = first.As<StringAttr>().value();
  const std::string_view sign = SignOfNative(name);
  return sign.empty() ? std::string(Find(kForms, name)) : StrCat("'", sign, "'");
}

}  // namespace graft::internal
