#include "ir/text/attribute_printer.h"

#include <algorithm>

#include "ir/location.h"
#include "ir/support/limits.h"
#include "ir/text/aliases.h"
#include "ir/text/builtin_printers.h"
#include "ir/text/lexer.h"
#include "ir/text/print_delegate.h"
#include "ir/text/spelling_map.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace graft {
namespace {

using internal::Kind;
using internal::Storage;

constexpr size_t kMostLongText = size_t{1} << 20;

void PrintExtent(TextWriter& out, int64_t extent) {
  extent == kDynamic ? out.Write('?') : out.WriteInteger(extent);
}

void PrintStridedLayout(TextWriter& out, StridedLayoutAttr layout) {
  out.Write("strided<[");
  out.WriteList(layout.strides(), [&](int64_t stride) { PrintExtent(out, stride); });
  out.Write(']');
  if (layout.offset() != 0) {
    out.Write(", offset: ");
    PrintExtent(out, layout.offset());
  }
  out.Write('>');
}

void PrintFileRange(TextWriter& out, FileLineColLoc range) {
  out.WriteString(range.file().value());
  out.Write(':');
  out.WriteUnsigned(range.line());
  out.Write(':');
  out.WriteUnsigned(range.column());
  if (range.end_line() == range.line() && range.end_column() == range.column()) return;
  out.Write(" to ");
  if (range.end_line() != range.line()) out.WriteUnsigned(range.end_line());
  out.Write(':');
  out.WriteUnsigned(range.end_column());
}

}  // namespace

AttributePrinter::AttributePrinter(llvm::raw_ostream& out, internal::Aliases* aliases,
                                   internal::PrintDelegate* delegate)
    : TextWriter(out),
      aliases_(aliases),
      delegate_(delegate),
      is_collecting_(aliases && !aliases->is_settled()) {}

void AttributePrinter::PrintAndRemember(const Storage* node, TypeSuffix suffix, uintptr_t key,
                                        Spelling& slot) {
  if (is_collecting_) {
    aliases_->Visit(node);
    slot = {key};
    return;
  }
  // Only what has parts is worth a second lookup.
  const bool may_be_long = node && node->num_children > 1 && !node->is_aliased;
  if (const std::string_view known = may_be_long ? long_spellings_.lookup(key) : "";
      !known.empty()) {
    return Write(known);
  }
  const uint64_t flushed_before = flushed();
  const size_t start = buffered().size();
  if (!PrintAlias(node)) PrintInFull(node, suffix);
  if (flushed() != flushed_before) return;
  const llvm::StringRef text = buffered().substr(start);
  if (slot.text.Assign(text)) {
    slot.key = key;
  } else if (may_be_long && long_text_.getBytesAllocated() + text.size() < kMostLongText) {
    long_spellings_[key] = text.copy(long_text_);
  }
}

bool AttributePrinter::PrintAlias(const Storage* node) {
  if (delegate_ && node) {
    const std::string_view name = delegate_->AliasOf(node);
    Write(name);
    return !name.empty();
  }
  if (!aliases_ || !node ||
      !(node->is_aliased || (internal::KindSet(node->kind) & internal::Aliases::kKinds))) {
    return false;
  }
  const internal::Alias* alias = aliases_->Find(node);
  if (!alias) return false;
  PrintName(*alias);
  return true;
}

void AttributePrinter::PrintName(const internal::Alias& alias) {
  Write(aliases_->StemOf(alias));
  if (alias.number > 0) WriteUnsigned(alias.number);
}

void AttributePrinter::PrintInFull(const Storage* node, TypeSuffix suffix) {
  if (!node) return Write("<<null>>");
  if (node->kind == Kind::kAliasedPart) {
    const Storage* part = node->children()[0];
    return has_aliases() || part->unaliased_size <= kMaxInlineSize ? Print(part, suffix)
                                                                   : Write("...");
  }
  if (node->kind == Kind::kResourceKey) return PrintResourceKey(node->bytes());
  if (Type(node).Is<Type>()) return PrintTypeInFull(Type(node));
  if (!Attribute(node).Is<LocationAttr>()) return PrintAttributeInFull(Attribute(node), suffix);
  Write("loc(");
  PrintLocationBody(LocationAttr(node));
  Write(')');
}

void AttributePrinter::PrintAttributeInFull(Attribute attribute, TypeSuffix suffix) {
  const auto typed = attribute.As<TypedAttr>();
  bool has_default_type = false;
  switch (attribute.storage()->kind) {
    case Kind::kUnitAttr:
      return Write("unit");
    case Kind::kTypeAttr:
      return PrintType(attribute.As<TypeAttr>().value());
    case Kind::kArrayAttr:
      Write('[');
      WriteList(attribute.As<ArrayAttr>().elements(),
                [&](Attribute element) { Print(element.storage(), TypeSuffix::kUnlessDefault); });
      return Write(']');
    case Kind::kDictionaryAttr: {
      const llvm::ArrayRef<NamedAttribute> entries = attribute.As<DictionaryAttr>().entries();
      return entries.empty() ? Write("{}") : PrintEntries("{", entries, {});
    }
    case Kind::kSymbolRefAttr:
      return llvm::interleave(
          attribute.As<SymbolRefAttr>().path(),
          [&](StringAttr name) { WriteSymbolName(name.value()); }, [&] { Write("::"); });
    case Kind::kDenseArrayAttr:
      return internal::PrintArrayAttribute(*this, attribute.As<DenseArrayAttr>());
    case Kind::kAffineMapAttr:
      return internal::PrintAffineMap(*this, attribute.As<AffineMapAttr>());
    case Kind::kIntegerSetAttr:
      return internal::PrintIntegerSet(*this, attribute.As<IntegerSetAttr>());
    case Kind::kStridedLayoutAttr:
      return PrintStridedLayout(*this, attribute.As<StridedLayoutAttr>());
    case Kind::kDistinctAttr: {
      Write("distinct[");
      WriteUnsigned(
          delegate_ ? delegate_->NumberOf(attribute.As<DistinctAttr>())
                    : distinct_numbers_.try_emplace(attribute.storage(), distinct_numbers_.size())
                          .first->second);
      Write("]<");
      const Attribute referenced = attribute.As<DistinctAttr>().referenced();
      if (!referenced.Is<UnitAttr>()) PrintAttribute(referenced);
      return Write('>');
    }
    case Kind::kIntegerAttr:
      if (typed.type().IsSignlessInteger(1)) {
        return Write(attribute.As<IntegerAttr>().ToInt64() ? "true" : "false");
      }
      internal::PrintInteger(*this, attribute.As<IntegerAttr>());
      has_default_type = typed.type().IsSignlessInteger(64);
      break;
    case Kind::kFloatAttr:
      has_default_type = internal::PrintFloat(*this, attribute.As<FloatAttr>()) &&
                         typed.type().As<FloatType>().format() == FloatFormat::kF64;
      break;
    case Kind::kStringAttr:
      WriteString(attribute.As<StringAttr>().value());
      break;
    case Kind::kOpaqueAttr:
    case Kind::kDefinedAttr:
      PrintDialectSymbol('#', attribute.storage());
      break;
    case Kind::kDenseResourceElementsAttr:
      Write("dense_resource<");
      PrintResourceKey(attribute.As<DenseResourceElementsAttr>().key());
      Write('>');
      break;
    default:
      internal::PrintElements(*this, attribute.As<ElementsAttr>());
  }
  const Storage* type = attribute.storage()->children()[0];
  if (!type || suffix == TypeSuffix::kNever) return;
  if (suffix == TypeSuffix::kUnlessDefault && has_default_type) return;
  Write(" : ");
  PrintType(Type(type));
}

void AttributePrinter::PrintLocationBody(LocationAttr location) {
  const auto print_part = [&](LocationAttr part) {
    if (!PrintAlias(part.storage())) PrintLocationBody(part);
  };
  if (const auto range = location.As<FileLineColLoc>()) {
    PrintFileRange(*this, range);
  } else if (const auto name = location.As<NameLoc>()) {
    WriteString(name.name().value());
    if (name.inner().Is<UnknownLoc>()) return;
    Write('(');
    print_part(name.inner());
    Write(')');
  } else if (const auto call = location.As<CallSiteLoc>()) {
    Write("callsite(");
    print_part(call.callee());
    Write(" at ");
    print_part(call.caller());
    Write(')');
  } else if (const auto fused = location.As<FusedLoc>()) {
    Write("fused");
    if (fused.metadata()) {
      Write('<');
      PrintAttribute(fused.metadata());
      Write('>');
    }
    Write('[');
    WriteList(fused.locations(), print_part);
    Write(']');
  } else {
    Write("unknown");
  }
}

void AttributePrinter::PrintEntries(std::string_view opening,
                                    llvm::ArrayRef<NamedAttribute> entries,
                                    llvm::ArrayRef<std::string_view> elided) {
  bool is_first = true;
  for (const NamedAttribute& entry : entries) {
    if (llvm::is_contained(elided, entry.name.value())) continue;
    Write(std::exchange(is_first, false) ? opening : ", ");
    WriteKeywordOrString(entry.name.value());
    if (entry.value.Is<UnitAttr>()) continue;
    Write(" = ");
    PrintAttribute(entry.value);
  }
  if (!is_first) Write('}');
}

void AttributePrinter::PrintOptionalAttributeDict(llvm::ArrayRef<NamedAttribute> entries,
                                                  llvm::ArrayRef<std::string_view> elided) {
  PrintEntries(" {", entries, elided);
}

void AttributePrinter::PrintOptionalAttributeDictWithKeyword(
    llvm::ArrayRef<NamedAttribute> entries, llvm::ArrayRef<std::string_view> elided) {
  PrintEntries(" attributes {", entries, elided);
}

void AttributePrinter::PrintResourceKey(std::string_view key) {
  WriteKeywordOrString(delegate_ ? delegate_->SpellKey(key) : key);
  const auto [kept, is_new] = resources_seen_.emplace(key);
  if (is_new) resource_keys_.emplace_back(*kept);
}

llvm::raw_ostream& operator<<(llvm::raw_ostream& out, Type type) {
  std::make_unique<AttributePrinter>(out)->PrintType(type);
  return out;
}

llvm::raw_ostream& operator<<(llvm::raw_ostream& out, Attribute attribute) {
  std::make_unique<AttributePrinter>(out)->PrintAttribute(attribute);
  return out;
}

}  // namespace graft
