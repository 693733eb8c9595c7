// Writes the ops of a bytecode file.

#include "ir/bytecode/writer.h"

#include <memory>
#include <optional>
#include <tuple>

#include "ir/bytecode/file_writer.h"
#include "ir/bytecode/properties.h"
#include "ir/bytecode/use_order.h"
#include "ir/context.h"
#include "ir/definition/dialect_contents.h"
#include "ir/status.h"
#include "ir/support/str_cat.h"
#include "ir/text/labels.h"
#include "ir/text/remedies.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace graft {
namespace internal::bytecode {
namespace {

// Where the properties of an op go. A reader decodes them as its own definition of the op says, or
// lacking one as a single attribute, whatever the file claims. So where that is in doubt they join
// the attributes: every reader takes those, and one with a definition moves them back.
enum class Placement : uint8_t { kEncoded, kAsOneAttribute, kAmongAttributes };

// The places of an op's attributes and properties, for those that `has` names.
struct Listed {
  uint8_t has = 0;
  uint32_t attributes = 0;
  uint32_t properties = 0;
};

struct OpKind {
  uint32_t place;
  Placement placement;
  std::optional<PropertyLayout> layout;
  // Those of the latest such op.
  std::optional<std::pair<Attribute, DictionaryAttr>> latest;
  Listed listed;
};

class OpWriter {
 public:
  OpWriter(FileWriter& file, const Operation& root)
      : file_(file), context_(root.context()), root_(root) {
    labels_.TryToHoldSpareWords(context_.resources().spare_words_are_held);
    const Operation* outermost = &root;
    while (outermost->parent_op()) outermost = outermost->parent_op();
    origin_ = outermost->location();
    const Source* source = context_.FindSource(origin_.SourceOffset());
    is_from_bytecode_ = source && source->is_bytecode();
  }

  const ByteWriter& Write() {
    UseOrderWriter orders(root_);
    orders_ = &orders;
    out_.WriteFlagged(1, /*flag=*/false);
    WriteOp(root_);
    return out_;
  }

 private:
  [[gnu::noinline]] OpKind& AddKind(OperationName name) {
    if (name.id() >= kinds_.size()) kinds_.resize(name.id() + 1);
    OpKind& kind = *(kinds_[name.id()] = std::make_unique<OpKind>());
    const OpDefinition* definition = name.definition();
    bool is_registered = false;
    if (definition) {
      const DialectContents& dialect = definition->dialect->contents();
      const Form form = dialect.prints_as_read()
                            ? context_.resources().FormOf(origin_, name.dialect())
                            : Form::kCustom;
      kind.layout.emplace(*definition, file_.version());
      kind.placement = is_from_bytecode_ && form == Form::kProperties ? Placement::kAsOneAttribute
                       : dialect.is_of_mlir() || kind.layout->has_native()
                           ? Placement::kEncoded
                           : Placement::kAmongAttributes;
      is_registered = form == Form::kCustom || kind.placement == Placement::kEncoded;
    } else {
      kind.placement = !is_from_bytecode_ && ComesWithMlirOrJax(name.dialect())
                           ? Placement::kAmongAttributes
                           : Placement::kAsOneAttribute;
    }
    if (file_.version() < kProperties) kind.placement = Placement::kAmongAttributes;
    kind.place = file_.AddOpName(name, is_registered);
    return kind;
  }

  // Makes the attributes of `op` the latest of its kind.
  [[gnu::noinline]] void Recall(const Operation& op, OpKind& kind) {
    const auto [known, is_new] = listed_.try_emplace(
        {&kind, op.properties().storage(), op.discardable_attributes().storage()});
    if (is_new) known->second = List(op, kind);
    kind.latest = {op.properties(), op.discardable_attributes()};
    kind.listed = known->second;
  }

  Listed List(const Operation& op, const OpKind& kind) {
    const DictionaryAttr attributes = kind.placement == Placement::kAmongAttributes
                                          ? AllAttributes(op)
                                          : op.discardable_attributes();
    FieldWriter properties(file_);
    if (kind.placement == Placement::kEncoded) {
      std::string_view misfit = kind.layout->unknown();
      if (misfit.empty()) {
        misfit = kind.layout->Write(properties, op.properties().As<DictionaryAttr>());
      }
      if (!misfit.empty()) {
        file_.Fail(op.location(), StrCat("graft does not know how bytecode holds the property '",
                                         misfit, "' of this '", op.name(), "'"));
      }
    } else if (kind.placement == Placement::kAsOneAttribute && op.properties()) {
      properties.WriteAttribute(op.properties());
    }
    Listed listed;
    if (!attributes.empty()) {
      listed.has |= kHasAttributes;
      listed.attributes = file_.AddAttribute(attributes);
    }
    if (properties.size() > 0) {
      listed.has |= kHasProperties;
      listed.properties = file_.AddProperties(properties.bytes());
    }
    return listed;
  }

  DictionaryAttr AllAttributes(const Operation& op) {
    if (!op.properties()) return op.discardable_attributes();
    const auto refuse = [&](std::string_view what) {
      file_.Fail(
          op.location(),
          StrCat("bytecode of version ", file_.version(), " cannot hold ", what, " of '", op.name(),
                 "'", file_.version() < kProperties ? "; write version 5 or later" : ""));
    };
    if (!op.properties().Is<DictionaryAttr>()) refuse("the properties");
    const OpDefinition* definition = op.name().definition();
    llvm::SmallVector<NamedAttribute, 8> all(op.discardable_attributes().entries());
    for (const NamedAttribute& entry : op.properties().As<DictionaryAttr>().entries()) {
      const auto* declared = definition ? definition->FindAttribute(entry.name.value()) : nullptr;
      const bool is_native = declared && declared->is_native_property;
      if (is_native && entry.value == declared->default_value) continue;
      if (is_native || op.discardable_attributes().Find(entry.name)) {
        refuse(StrCat("the property '", entry.name.value(), "'"));
      }
      all.push_back(entry);
    }
    return DictionaryAttr::Get(context_, all);
  }

  [[gnu::always_inline]] void WriteOp(const Operation& op) {
    const uint32_t id = op.name().id();
    OpKind& kind = id < kinds_.size() && kinds_[id] ? *kinds_[id] : AddKind(op.name());
    if (kind.latest != std::pair(op.properties(), op.discardable_attributes())) Recall(op, kind);
    const bool has_orders = file_.version() >= kUseOrders && orders_->AnyIsShuffled(op.results());
    out_.WriteNumber(kind.place);
    out_.WriteByte(kind.listed.has | (op.num_results() > 0 ? kHasResults : 0) |
                   (op.num_operands() > 0 ? kHasOperands : 0) |
                   (op.successors().empty() ? 0 : kHasSuccessors) |
                   (op.regions().empty() ? 0 : kHasRegions) | (has_orders ? kHasUseOrders : 0));
    out_.WriteNumber(file_.AddLocation(op.location()));
    if (kind.listed.has & kHasAttributes) out_.WriteNumber(kind.listed.attributes);
    if (kind.listed.has & kHasProperties) out_.WriteNumber(kind.listed.properties);
    if (op.num_results() > 0) out_.WriteNumber(op.num_results());
    for (const Value result : op.results()) out_.WriteNumber(file_.AddType(result.type()));
    if (op.num_operands() > 0) out_.WriteNumber(op.num_operands());
    for (const Use& use : op.operand_uses()) out_.WriteNumber(labels_.Of(use.value()));
    if (!op.successors().empty()) out_.WriteNumber(op.successors().size());
    for (const Block* successor : op.successors()) out_.WriteNumber(labels_.Of(successor));
    if (has_orders) orders_->Write(out_, op.results());
    if (!op.regions().empty()) WriteRegions(op);
  }

  [[gnu::noinline]] void WriteRegions(const Operation& op) {
    const bool is_isolated = op.HasTrait(Trait::kIsolatedFromAbove);
    out_.WriteFlagged(op.regions().size(), is_isolated);
    UseOrderWriter own_orders(op);
    const llvm::SaveAndRestore orders(orders_, is_isolated ? &own_orders : orders_);
    const llvm::SaveAndRestore num_values(num_values_, is_isolated ? 0 : num_values_);
    const bool is_section = is_isolated && file_.version() >= kRegionSections;
    if (is_section) out_.WriteByte(static_cast<uint8_t>(Section::kIr));
    const uint64_t start = out_.size();
    for (const Region& region : op.regions()) WriteRegion(region);
    if (is_section) out_.InsertSize(start);
  }

  void WriteRegion(const Region& region) {
    const uint32_t num_outer_values = num_values_;
    llvm::SmallVector<uint32_t, 4> block_sizes;
    for (const Block* block : region.blocks()) {
      labels_.Set(block, block_sizes.size());
      uint32_t& num_ops = block_sizes.emplace_back();
      for (const Value argument : block->arguments()) labels_.Set(argument, num_values_++);
      for (const Operation* op : block->ops()) {
        ++num_ops;
        for (const Value result : op->results()) labels_.Set(result, num_values_++);
      }
    }
    out_.WriteNumber(block_sizes.size());
    if (!region.empty()) out_.WriteNumber(num_values_ - num_outer_values);
    for (const auto [block, num_ops] : llvm::zip(region.blocks(), block_sizes)) {
      out_.WriteFlagged(num_ops, !block->arguments().empty());
      if (!block->arguments().empty()) WriteArguments(block->arguments());
      for (const Operation* op : block->ops()) WriteOp(*op);
    }
    num_values_ = num_outer_values;
  }

  [[gnu::noinline]] void WriteArguments(ValueRange arguments) {
    out_.WriteNumber(arguments.size());
    for (const Value argument : arguments) {
      const uint32_t type = file_.AddType(argument.type());
      const Location location = argument.location();
      const bool is_optional = file_.version() >= kOptionalArgumentLocations;
      const bool has_location = !is_optional || location != Location();
      is_optional ? out_.WriteFlagged(type, has_location) : out_.WriteNumber(type);
      if (has_location) out_.WriteNumber(file_.AddLocation(location));
    }
    if (file_.version() < kUseOrders) return;
    const bool has_orders = orders_->AnyIsShuffled(arguments);
    out_.WriteByte(has_orders ? kHasUseOrders : 0);
    if (has_orders) orders_->Write(out_, arguments);
  }

  FileWriter& file_;
  Context& context_;
  const Operation& root_;
  // Stands for the file that the IR was read from.
  Location origin_;
  bool is_from_bytecode_;
  // By the ids of their names.
  std::vector<std::unique_ptr<OpKind>> kinds_;
  llvm::DenseMap<std::tuple<OpKind*, const Storage*, const Storage*>, Listed> listed_;
  Labels labels_;
  uint32_t num_values_ = 0;
  UseOrderWriter* orders_ = nullptr;
  ByteWriter out_;
};

}  // namespace
}  // namespace internal::bytecode

absl::StatusOr<std::function<void(llvm::raw_ostream&)>> internal::EncodeBytecode(
    const Operation& op, const BytecodeOptions& options) {
  Context& context = op.context();
  bytecode::FileWriter file(op, options.version);
  bytecode::ByteWriter bytes;
  if (options.version > kBytecodeVersion) {
    file.Fail(op.location(), StrCat("graft writes bytecode up to version ", kBytecodeVersion,
                                    ", not ", options.version));
  } else if (op.num_operands() + op.num_results() + op.successors().size() > 0 ||
             (op.block() && !op.regions().empty() && !op.HasTrait(Trait::kIsolatedFromAbove))) {
    file.Fail(op.location(), StrCat("'", op.name(),
                                    "' cannot be a file of bytecode, since it is tied to the IR "
                                    "around it; write a module or a function"));
  } else {
    bytes = file.Finish(bytecode::OpWriter(file, op).Write());
  }
  if (file.fault()) return Report(context, *file.fault());
  return [&context, bytes = std::move(bytes)](llvm::raw_ostream& out) { bytes.Emit(context, out); };
}

uint32_t internal::VersionOfBytecode(const Source& source) {
  bytecode::Reading reading(source);
  return bytecode::ByteReader(reading, source.text().substr(kBytecodeMagic.size())).ReadNumber();
}

absl::Status WriteBytecode(const Operation& op, llvm::raw_ostream& out,
                           const BytecodeOptions& options) {
  const auto emit = internal::EncodeBytecode(op, options);
  if (emit.ok()) (*emit)(out);
  return emit.status();
}

}  // namespace graft
