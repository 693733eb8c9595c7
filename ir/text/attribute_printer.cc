#include "ir/text/attribute_printer.h"

#include <algorithm>

#include "ir/location.h"
#include "ir/text/aliases.h"
#include "ir/text/builtin_printers.h"
#include "ir/text/lexer.h"
#include "ir/text/spelling_map.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace graft {
namespace {

using internal::Kind;
using internal::Storage;

bool IsWordPart(char c) { return internal::IsA(c, internal::kWordPart); }

// At or past the end of the text if the string is not closed.
size_t ClosingQuote(std::string_view text, size_t opening) {
  size_t next = opening + 1;
  while (next < text.size() && text[next] != '"') next += text[next] == '\\' ? 2 : 1;
  return next;
}

// The length of the name that a body such as `name<...>` starts with; 0 if it is of another form.
size_t MnemonicSize(llvm::StringRef body) {
  if (body.empty() || !llvm::isAlpha(body[0])) return 0;
  const llvm::StringRef rest = body.drop_while([](char c) { return IsWordPart(c) && c != '$'; });
  if (!rest.empty() && rest.front() != '<') return 0;
  // The first bracket must be the one that the last closes, which rules out `a<1>, b<2>`.
  int depth = 0;
  for (size_t i = 0; i < rest.size(); ++i) {
    if (rest[i] == '"') {
      i = ClosingQuote(rest, i);
    } else if (rest[i] == '<' || rest[i] == '(') {
      ++depth;
    } else if ((rest[i] == ')' || (rest[i] == '>' && rest[i - 1] != '-')) && --depth == 0 &&
               i + 1 < rest.size()) {
      return 0;
    }
  }
  return rest.empty() || rest.back() == '>' ? body.size() - rest.size() : 0;
}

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

void PrintSparse(TextWriter& out, SparseElementsAttr sparse) {
  out.Write("sparse<");
  if (sparse.values().type().NumElements() > 0) {
    internal::PrintDenseElements(out, sparse.indices(), /*allow_hex=*/false);
    out.Write(", ");
    internal::PrintDenseElements(out, sparse.values(), /*allow_hex=*/true);
  }
  out.Write('>');
}

}  // namespace

AttributePrinter::AttributePrinter(llvm::raw_ostream& out, internal::Aliases* aliases)
    : TextWriter(out), aliases_(aliases), is_collecting_(aliases && !aliases->is_settled()) {}

void AttributePrinter::PrintAndRemember(const Storage* node, TypeSuffix suffix, uintptr_t key,
                                        Spelling& slot) {
  const uint64_t flushed_before = flushed();
  const size_t start = buffered().size();
  if (is_collecting_) {
    aliases_->Visit(node);
  } else if (!PrintAlias(node)) {
    PrintInFull(node, suffix);
  }
  if (flushed() == flushed_before && slot.text.Assign(buffered().substr(start))) slot.key = key;
}

bool AttributePrinter::PrintAlias(const Storage* node) {
  if (!aliases_ || !node || !(internal::KindSet(node->kind) & internal::Aliases::kKinds)) {
    return false;
  }
  const internal::Aliases::Alias* alias = aliases_->Find(node);
  if (!alias) return false;
  Write(alias->stem);
  if (alias->number > 0) WriteUnsigned(alias->number);
  return true;
}

void AttributePrinter::PrintInFull(const Storage* node, TypeSuffix suffix) {
  if (!node) return Write("<<null>>");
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
      return internal::PrintDenseArray(*this, attribute.As<DenseArrayAttr>());
    case Kind::kAffineMapAttr:
      return internal::PrintAffineMap(*this, attribute.As<AffineMapAttr>());
    case Kind::kIntegerSetAttr:
      return internal::PrintIntegerSet(*this, attribute.As<IntegerSetAttr>());
    case Kind::kStridedLayoutAttr:
      return PrintStridedLayout(*this, attribute.As<StridedLayoutAttr>());
    case Kind::kDistinctAttr: {
      Write("distinct[");
      PrintDistinctNumber(internal::Load<uint64_t>(attribute.storage()->bytes().data()));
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
      PrintDialectSymbol('#', attribute.As<OpaqueAttr>().dialect(),
                         attribute.As<OpaqueAttr>().body());
      break;
    case Kind::kSparseElementsAttr:
      PrintSparse(*this, attribute.As<SparseElementsAttr>());
      break;
    case Kind::kDenseResourceElementsAttr:
      Write("dense_resource<");
      WriteKeywordOrString(attribute.As<DenseResourceElementsAttr>().key());
      NoteResource(attribute.As<DenseResourceElementsAttr>().key());
      Write('>');
      break;
    default:
      Write("dense<");
      internal::PrintDenseElements(*this, attribute.As<ElementsAttr>(), /*allow_hex=*/true);
      Write('>');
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

void AttributePrinter::PrintStrippedAttribute(Attribute attribute) {
  const auto opaque = attribute.As<OpaqueAttr>();
  const size_t size = opaque ? MnemonicSize(opaque.body()) : 0;
  if (size == 0 || size == opaque.body().size()) return PrintAttribute(attribute);
  PrintBody(opaque.body().substr(size));
}

void AttributePrinter::PrintStrippedType(Type type) {
  const auto opaque = type.As<OpaqueType>();
  const size_t size = opaque ? MnemonicSize(opaque.body()) : 0;
  if (size == 0 || size == opaque.body().size()) return PrintType(type);
  PrintBody(opaque.body().substr(size));
}

void AttributePrinter::PrintDialectSymbol(char sigil, std::string_view dialect,
                                          std::string_view body) {
  const bool is_pretty = MnemonicSize(body) > 0;
  Write(sigil);
  Write(dialect);
  Write(is_pretty ? '.' : '<');
  PrintBody(body);
  if (!is_pretty) Write('>');
}

// Finds the distinct attributes and resources that the parser left in the text.
void AttributePrinter::PrintBody(std::string_view body) {
  size_t written = 0;
  for (size_t next = 0; next < body.size();) {
    if (body[next] == '"') next = ClosingQuote(body, next);
    const llvm::StringRef word = llvm::StringRef(body).substr(next).take_while(IsWordPart);
    next += std::max<size_t>(word.size(), 1);
    llvm::StringRef rest = llvm::StringRef(body).substr(next);
    uint64_t identity;
    if (word == "distinct" && rest.consume_front("[") && !rest.consumeInteger(10, identity) &&
        rest.starts_with("]<")) {
      Write(body.substr(written, next + 1 - written));
      PrintDistinctNumber(identity);
      written = next = body.size() - rest.size();
    } else if (word == "dense_resource" && rest.consume_front("<")) {
      NoteResource(rest.consume_front("\"") ? rest.split('"').first : rest.take_while(IsWordPart));
    }
  }
  Write(body.substr(written));
}

void AttributePrinter::PrintDistinctNumber(uint64_t identity) {
  WriteUnsigned(
      keeps_identities_
          ? identity
          : distinct_numbers_.try_emplace(identity, distinct_numbers_.size()).first->second);
}

void AttributePrinter::NoteResource(std::string_view key) {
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
