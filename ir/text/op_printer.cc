#include "ir/text/op_printer.h"

#include <algorithm>
#include <utility>

#include "ir/analysis/fetch_body.h"
#include "ir/context.h"
#include "ir/definition/dialect_contents.h"
#include "ir/resources.h"
#include "ir/support/byte_scan.h"
#include "ir/text/aliases.h"
#include "ir/text/builtin_printers.h"
#include "ir/text/format/format.h"
#include "ir/text/format/op_syntax.h"
#include "ir/text/lexer.h"
#include "ir/text/print_delegate.h"
#include "ir/text/spelling_map.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace graft {
namespace {

using internal::ValueLabel;

constexpr RegionStyle kGenericStyle = {.empty_block = true};
constexpr size_t kLongestKnownText = 4096;

// A known text is a list of these, each followed by its characters.
struct Piece {
  static constexpr uint8_t kFirstSuccessor = 128;
  static constexpr uint8_t kEnd = 255;

  uint16_t size;
  // What comes after the characters: an operand, a successor, or nothing more.
  uint8_t next;
};

// The nodes of locations lie in the order of their aliases, which is not that of the ops.
void FetchLocations(const Region& region) {
  constexpr size_t kMostOps = 4096;
  size_t count = 0;
  for (const Block* block : region.blocks()) {
    for (const Operation* op : block->ops()) {
      if (++count > kMostOps) return;
      op->location().Prefetch();
    }
  }
}

}  // namespace

OpPrinter::OpPrinter(llvm::raw_ostream& out, const Operation& root, bool debug_info,
                     internal::PrintDelegate& delegate)
    : AttributePrinter(out, nullptr, &delegate),
      options_{.debug_info = debug_info},
      names_(options_),
      context_(&root.context()),
      origin_(root.location()) {}

[[gnu::always_inline]] inline void OpPrinter::PrintLabel(ValueLabel label) {
  Write('%');
  const internal::ValueNames::Name* name =
      label.form() == ValueLabel::kText ? names_.Find(label.number()) : nullptr;
  if (!name) {
    if (label.form() == ValueLabel::kArgument) Write("arg");
    return WriteUnsigned(label.number());
  }
  Write(names_.StemOf(*name));
  if (name->suffix != internal::ValueNames::kNone) *this << '_' << name->suffix;
}

[[gnu::always_inline]] inline void OpPrinter::PrintValue(Value value) {
  const ValueLabel label = names_.LabelOf(value);
  if (!label.IsPlain()) return PrintOtherValue(value);
  char* place = Reserve(4 + kLongestNumber);
  std::memcpy(place, "%arg", 4);
  Commit(Append(place + (label.is_argument() ? 4 : 1), label.number()));
}

void OpPrinter::PrintOperand(Value value) {
  if (!value) return Write("<<null>>");
  if (delegate()) return Write(delegate()->NameOf(value));
  if (is_collecting()) return;
  const uint32_t start = buffered().size();
  PrintValue(value);
  if (is_remembering_)
    holes_.push_back({start, static_cast<uint32_t>(buffered().size()), value.storage()});
}

void OpPrinter::PrintOtherValue(Value value) {
  const ValueLabel label = names_.LabelOf(value);
  // A value from outside what is being printed may have a stale label.
  const bool is_member = label.form() == ValueLabel::kMember && !value.is_block_argument() &&
                         label.number() <= value.index();
  PrintLabel(is_member ? names_.LabelOf(Value(value.storage() - label.number())) : label);
  if (!is_member && !label.starts_group()) return;
  Write('#');
  WriteUnsigned(is_member ? label.number() : 0);
}

bool OpPrinter::IsNamed(Value value, std::string_view name) const {
  is_remembering_ = false;
  if (delegate()) {
    const std::string given = delegate()->NameOf(value);
    return internal::IsA(given[1], internal::kDigit) ? name.empty() : given.substr(1) == name;
  }
  const ValueLabel label = names_.LabelOf(value);
  if (label.form() != ValueLabel::kText) return name.empty() && label.form() == ValueLabel::kNumber;
  const internal::ValueNames::Name* found = names_.Find(label.number());
  return found && found->suffix == internal::ValueNames::kNone && names_.StemOf(*found) == name;
}

void OpPrinter::PrintOperands(ValueRange values) {
  for (uint32_t i = 0; i < values.size(); ++i) {
    if (i > 0) Write(", ");
    PrintOperand(values[i]);
  }
}

void OpPrinter::PrintAffineMapOfOperands(AffineMapAttr map, ValueRange operands) {
  const uint32_t split = std::min(map.num_dimensions(), operands.size());
  WriteList(map.results(), [&](AffineExpr result) {
    PrintAffineExprOfOperands(result, operands.Slice(0, split),
                              operands.Slice(split, operands.size() - split));
  });
}

void OpPrinter::PrintAffineExprOfOperands(AffineExpr expr, ValueRange dimensions,
                                          ValueRange symbols) {
  internal::PrintAffineExpr(*this, expr, [&](AffineExpr leaf) {
    const bool is_symbol = leaf.op() == AffineExpr::Op::kSymbol;
    const ValueRange values = is_symbol ? symbols : dimensions;
    if (is_symbol) Write("symbol(");
    PrintOperand(leaf.value() < values.size() ? values[leaf.value()] : Value());
    if (is_symbol) Write(')');
  });
}

void OpPrinter::PrintArgument(Value argument, llvm::ArrayRef<NamedAttribute> attributes,
                              bool with_type) {
  is_remembering_ = false;
  PrintOperand(argument);
  if (with_type) Write(": ");
  if (with_type || is_collecting()) PrintType(argument.type());
  if (is_collecting()) {
    for (const NamedAttribute& entry : attributes) aliases()->VisitQuietly(entry.value.storage());
  } else if (!attributes.empty()) {
    PrintOptionalAttributeDict(attributes);
  }
  if (!options_.debug_info) return;
  if (delegate()) return delegate()->PrintLocation(argument.location());
  const LocationAttr location = argument.location().Resolve(argument.type().context());
  if (is_collecting()) return aliases()->Visit(location.storage());
  Write(' ');
  PrintInFull(location.storage());
}

void OpPrinter::PrintOptionalLocation(Location location) {
  if (!options_.debug_info) return;
  if (delegate()) return delegate()->PrintLocation(location);
  is_remembering_ = false;
  const internal::Storage* node = location.Resolve(*context_).storage();
  if (is_collecting()) return aliases()->Visit(node, /*can_defer=*/true);
  const internal::Alias* alias = aliases() ? aliases()->Find(node) : nullptr;
  if (!alias) {
    Write(' ');
    return Print(node, TypeSuffix::kAlways);
  }
  Write(" loc(");
  PrintName(*alias);
  Write(')');
}

void OpPrinter::PrintBlock(const Block* block) {
  Write("^bb");
  WriteUnsigned(names_.NumberOf(block));
}

void OpPrinter::PrintSuccessor(const Block* block) {
  if (!block) return Write("^<<null>>");
  if (delegate()) return Write(delegate()->LabelOf(block));
  if (is_collecting()) return;
  const uint32_t start = buffered().size();
  PrintBlock(block);
  if (is_remembering_) holes_.push_back({start, static_cast<uint32_t>(buffered().size()), block});
}

[[gnu::noinline]] void OpPrinter::FillInfo(OperationName name) {
  if (name.id() >= name_infos_.size()) name_infos_.resize(name.id() + 1);
  NameInfo& info = name_infos_[name.id()];
  info.is_filled = true;
  const std::string_view text = name.str();
  info.custom.Assign(text);
  if (std::ranges::count(text, '.') == 1) info.removable_dialect = name.dialect();
  const OpDefinition* definition = name.definition();
  internal::Form form = internal::Form::kCustom;
  if (definition && definition->dialect->contents().prints_as_read()) {
    form = name.context().resources().FormOf(origin_, name.dialect());
    // A .td file says for itself whether its dialect has properties.
    if (definition->dialect->contents().has_user_source()) {
      form = std::max(form, internal::Form::kProperties);
    }
  }
  info.hides_properties = form == internal::Form::kAttributes;
  info.may_be_custom = definition && !options_.generic && form == internal::Form::kCustom;
  // No two symbols have the same text.
  info.may_repeat = !name.HasTrait(Trait::kSymbol) &&
                    (!info.may_be_custom || !definition->dialect->contents().has_outside_hooks);
  std::string quoted = "\"";
  llvm::raw_string_ostream out(quoted);
  llvm::printEscapedString(text, out);
  info.generic.Assign(quoted + "\"(");
}

[[gnu::always_inline]] inline const OpPrinter::NameInfo& OpPrinter::InfoFor(OperationName name) {
  if (name.id() >= name_infos_.size() || !name_infos_[name.id()].is_filled) FillInfo(name);
  return name_infos_[name.id()];
}

void OpPrinter::PrintResultGroups(const Operation& op) {
  for (uint32_t first = 0, end = 0; first < op.num_results(); first = end) {
    ++end;
    while (end < op.num_results() && names_.LabelOf(op.result(end)).form() == ValueLabel::kMember)
      ++end;
    PrintLabel(names_.LabelOf(op.result(first)));
    if (end - first > 1) *this << ':' << end - first;
    Write(end < op.num_results() ? ", " : " = ");
  }
}

[[gnu::always_inline]] inline void OpPrinter::PrintCustomName(OperationName name,
                                                              const NameInfo& info) {
  if (!default_dialect_.empty() && info.removable_dialect == default_dialect_) {
    return Write(name.str().substr(default_dialect_.size() + 1));
  }
  info.custom.size > 0 ? Write(info.custom) : Write(name.str());
}

void OpPrinter::PrintCustom(const Operation& op) {
  custom_op_ = &op;
  PrintCustomName(op.name(), InfoFor(op.name()));
  internal::PrintCustom(op, *this);
}

[[gnu::always_inline]] inline void OpPrinter::PrintKnown(const Operation& op, const void* known) {
  for (const char* next = static_cast<const char*>(known);;) {
    const auto piece = internal::Load<Piece>(next);
    next += sizeof(Piece);
    char* place = Reserve(piece.size + 2 * internal::kVectorSize);
    size_t done = 0;
    do {
      std::memcpy(place + done, next + done, 2 * internal::kVectorSize);
    } while ((done += 2 * internal::kVectorSize) < piece.size);
    Commit(place + piece.size);
    next += piece.size;
    if (piece.next == Piece::kEnd) return;
    piece.next < Piece::kFirstSuccessor
        ? PrintValue(op.operand(piece.next))
        : PrintSuccessor(op.successors()[piece.next - Piece::kFirstSuccessor]);
  }
}

[[gnu::noinline]] void OpPrinter::PrintAndRemember(const Operation& op,
                                                   const internal::Signature& signature) {
  const NameInfo& info = InfoFor(op.name());
  Reserve(kLongestKnownText);
  const uint64_t flushed_before = flushed();
  uint32_t done = buffered().size();
  holes_.clear();
  is_remembering_ =
      info.may_repeat && op.successors().size() < Piece::kEnd - Piece::kFirstSuccessor;
  PrintBySyntax(op, info);
  const std::string_view text = buffered();
  if (!std::exchange(is_remembering_, false) || flushed() != flushed_before ||
      text.size() - done > kLongestKnownText || text.find('\n', done) != text.npos) {
    return;
  }
  llvm::SmallVector<const void*, 8> named;
  for (const Value operand : op.operands()) named.push_back(operand.storage());
  llvm::append_range(named, op.successors());
  llvm::SmallString<256> pieces;
  const auto add = [&](size_t end, size_t next) {
    const Piece piece = {static_cast<uint16_t>(end - done), static_cast<uint8_t>(next)};
    pieces += internal::AsBytes<Piece>(piece);
    pieces += text.substr(done, piece.size);
  };
  for (const Hole& hole : holes_) {
    // Where two are the same, nothing tells which goes here.
    if (llvm::count(named, hole.named) != 1) return;
    const size_t index = llvm::find(named, hole.named) - named.begin();
    add(hole.start,
        index < op.num_operands() ? index : Piece::kFirstSuccessor + index - op.num_operands());
    done = hole.end;
  }
  add(text.size(), Piece::kEnd);
  // PrintKnown reads past the end.
  pieces.append(2 * internal::kVectorSize, '\0');
  std::ranges::copy(pieces, static_cast<char*>(known_texts_.Add(signature, pieces.size())));
}

void OpPrinter::PrintGeneric(const Operation& op) {
  if (is_collecting()) return CollectGeneric(op);
  if (const NameInfo& info = InfoFor(op.name()); info.generic.size > 0) {
    Write(info.generic);
  } else {
    WriteString(op.name().str());
    Write('(');
  }
  const uint32_t num_operands = op.num_operands();
  for (uint32_t i = 0; i < num_operands; ++i) {
    if (i > 0) Write(", ");
    PrintOperand(op.operand(i));
  }
  Write(')');
  if (op.properties() || op.discardable_attributes() || !op.successors().empty() ||
      !op.regions().empty()) {
    PrintGenericExtras(op);
  }
  Write(" : (");
  for (uint32_t i = 0; i < num_operands; ++i) {
    if (i > 0) Write(", ");
    PrintType(op.operand(i) ? op.operand(i).type() : Type());
  }
  Write(") -> ");
  if (op.num_results() == 1 && !op.result(0).type().Is<FunctionType>()) {
    return PrintType(op.result(0).type());
  }
  PrintResultTypes(op.results().types());
}

void OpPrinter::PrintGenericExtras(const Operation& op) {
  if (!op.successors().empty()) {
    Write('[');
    WriteList(op.successors(), [&](const Block* successor) { PrintSuccessor(successor); });
    Write(']');
  }
  const bool hides_properties = InfoFor(op.name()).hides_properties;
  if (op.properties() && !hides_properties) *this << " <" << op.properties() << '>';
  if (!op.regions().empty()) {
    Write(" (");
    WriteList(op.regions(), [&](const Region& region) { PrintRegion(region, kGenericStyle); });
    Write(')');
  }
  if (hides_properties) return PrintOptionalAttributeDict(internal::AllAttributes(op));
  if (op.discardable_attributes()) *this << ' ' << op.discardable_attributes();
}

// Aliases are numbered in the order in which upstream meets them, which is not that of the text. It
// takes properties and attributes as one sorted list, and skips the properties of an unknown op.
void OpPrinter::CollectGeneric(const Operation& op) {
  for (const Region& region : op.regions()) PrintRegion(region, kGenericStyle);
  PrintTypes(op.operands().types());
  PrintTypes(op.results().types());
  llvm::ArrayRef<NamedAttribute> inherent;
  if (op.name().definition()) {
    inherent = op.properties().As<DictionaryAttr>().entries();
  } else {
    aliases()->VisitQuietly(op.properties().storage());
  }
  for (const NamedAttribute& entry : op.discardable_attributes().entries()) {
    while (!inherent.empty() && inherent.front().name.value() < entry.name.value()) {
      PrintAttribute(inherent.consume_front().value);
    }
    PrintAttribute(entry.value);
  }
  for (const NamedAttribute& entry : inherent) PrintAttribute(entry.value);
}

// An op that is like an earlier one has nothing new but its location.
void OpPrinter::CollectOperation(const Operation& op) {
  PrintOptionalLocation(op.location());
  const NameInfo& info = InfoFor(op.name());
  internal::Signature signature;
  if (info.may_repeat && op.regions().empty() && signature.Read(op)) {
    if (known_texts_.Find(signature)) return;
    known_texts_.Add(signature, 0);
  }
  PrintBySyntax(op, info);
}

[[gnu::always_inline]] inline void OpPrinter::PrintOperation(const Operation& op) {
  if (op.num_results() == 1) {
    PrintValue(op.result(0));
    Write(" = ");
  } else if (op.num_results() > 1) {
    PrintResultGroups(op);
  }
  internal::Signature signature;
  if (!op.regions().empty() || !signature.Read(op, default_dialect_.data())) {
    PrintBySyntax(op, InfoFor(op.name()));
  } else if (const void* known = known_texts_.Find(signature)) {
    PrintKnown(op, known);
  } else {
    PrintAndRemember(op, signature);
  }
  if (options_.debug_info) PrintOptionalLocation(op.location());
}

void OpPrinter::PrintBySyntax(const Operation& op, const NameInfo& info) {
  const bool is_custom = info.may_be_custom && internal::CanPrintCustom(op);
  if (!op.regions().empty()) return PrintWithRegions(op, is_custom);
  is_custom ? PrintCustom(op) : PrintGeneric(op);
}

// Custom syntax may show the arguments of any region before it prints that region.
void OpPrinter::PrintWithRegions(const Operation& op, bool is_custom) {
  prefetcher_.Enter(op);
  if (op.HasTrait(Trait::kIsolatedFromAbove)) {
    internal::FetchBody(op);
    if (options_.debug_info) FetchLocations(op.region(0));
  }
  const Enclosing outer = std::exchange(
      enclosing_,
      {names_.mark(), is_custom ? op.name().definition()->default_dialect : std::string_view()});
  if (!options_.generic && !is_collecting()) {
    for (const Region& region : op.regions()) {
      names_.Release(enclosing_.names_outside);
      names_.NameRegion(region);
    }
  }
  is_custom ? PrintCustom(op) : PrintGeneric(op);
  names_.Forget(enclosing_.names_outside);
  enclosing_ = outer;
}

void OpPrinter::PrintWithoutResults(const Operation& op) {
  if (is_collecting()) PrintOptionalLocation(op.location());
  PrintBySyntax(op, InfoFor(op.name()));
}

void OpPrinter::PrintRoot(const Operation& op) {
  context_ = &op.context();
  for (const Operation* outer = &op; outer; outer = outer->parent_op()) origin_ = outer->location();
  if (is_collecting()) return CollectOperation(op);
  names_.NameAround(op);
  PrintOperation(op);
}

bool OpPrinter::PrintShell(const Operation& op, bool generic, std::string_view default_dialect) {
  default_dialect_ = default_dialect;
  const bool is_custom =
      !generic && InfoFor(op.name()).may_be_custom && internal::CanPrintCustom(op);
  is_custom ? PrintCustom(op) : PrintGeneric(op);
  PrintOptionalLocation(op.location());
  return is_custom;
}

void OpPrinter::PrintOperations(const Operation* first, const Operation* end) {
  IncreaseIndent();
  for (const Operation* op = first; op != end; op = op->next()) {
    prefetcher_.Step();
    if (is_collecting()) {
      CollectOperation(*op);
    } else {
      PrintNewline();
      PrintOperation(*op);
    }
  }
  DecreaseIndent();
}

void OpPrinter::PrintRegion(const Region& region, RegionStyle style) {
  if (delegate()) return delegate()->PrintRegion(region, style);
  Write('{');
  if (const Block* entry = region.front()) {
    if (!options_.generic && !is_collecting() && region.parent_op()->regions().size() > 1) {
      names_.Release(enclosing_.names_outside);
      names_.NameRegion(region);
    }
    const std::string_view outer = std::exchange(default_dialect_, enclosing_.default_dialect);
    if ((style.empty_block && entry->empty()) ||
        (style.entry_arguments && !entry->arguments().empty())) {
      PrintBlockLabel(*entry);
    }
    const bool hides_last =
        !style.terminator && !entry->empty() && entry->back()->HasTrait(Trait::kTerminator);
    const Operation* end = hides_last ? entry->back() : nullptr;
    if (options_.jobs == 1 || !PrintInParallel(entry->front(), end)) {
      PrintOperations(entry->front(), end);
    }
    if (entry->next()) PrintLaterBlocks(region);
    default_dialect_ = outer;
  }
  PrintNewline();
  Write('}');
}

void OpPrinter::PrintBlockLabel(const Block& block) {
  PrintNewline();
  PrintBlockHeader(block);
}

void OpPrinter::PrintBlockHeader(const Block& block) {
  PrintSuccessor(&block);
  if (!block.arguments().empty()) {
    Write('(');
    WriteList(block.arguments(), [&](Value argument) { PrintArgument(argument); });
    Write(')');
  }
  Write(':');
}

[[gnu::noinline]] void OpPrinter::PrintLaterBlocks(const Region& region) {
  if (is_collecting()) {
    for (const Block* block = region.front()->next(); block; block = block->next()) {
      for (const Value argument : block->arguments()) PrintArgument(argument);
      PrintOperations(block->front(), nullptr);
    }
    return;
  }
  struct Edge {
    auto operator<=>(const Edge&) const = default;
    uint32_t to;
    uint32_t from;
  };
  std::vector<Edge> edges;
  for (const Block* block : region.blocks()) {
    for (const Block* successor : block->successors()) {
      if (successor && successor->parent_region() == &region && !successor->is_entry()) {
        edges.push_back({names_.NumberOf(successor), names_.NumberOf(block)});
      }
    }
  }
  std::ranges::sort(edges);

  llvm::ArrayRef<Edge> rest = edges;
  for (const Block* block = region.front()->next(); block; block = block->next()) {
    PrintBlockLabel(*block);
    const llvm::ArrayRef<Edge> incoming =
        rest.take_while([&](const Edge& edge) { return edge.to == names_.NumberOf(block); });
    rest = rest.drop_front(incoming.size());
    Write("  // ");
    if (incoming.size() > 1) WriteUnsigned(incoming.size());
    Write(incoming.empty() ? "no predecessors" : incoming.size() == 1 ? "pred: " : " preds: ");
    WriteList(incoming, [&](const Edge& edge) { *this << "^bb" << edge.from; });
    PrintOperations(block->front(), nullptr);
  }
}

}  // namespace graft
