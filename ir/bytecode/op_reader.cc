#include "ir/bytecode/op_reader.h"

#include <deque>
#include <optional>
#include <tuple>

#include "ir/analysis/op_completion.h"
#include "ir/bytecode/properties.h"
#include "ir/bytecode/use_order.h"
#include "ir/context.h"
#include "ir/definition/dialect_contents.h"
#include "ir/mutate.h"
#include "ir/support/limits.h"
#include "ir/support/str_cat.h"
#include "ir/text/remedies.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace graft::internal::bytecode {
namespace {

constexpr std::string_view kModule = "builtin.module";

// Each is one more than its place in the file's list, or 0 if the op has none.
struct StoredAttributes {
  friend bool operator==(StoredAttributes, StoredAttributes) = default;

  uint64_t attributes = 0;
  uint64_t properties = 0;
};

// The same, as the op's definition has them.
struct SortedAttributes {
  Attribute properties;
  DictionaryAttr attributes;
};

// What is known of one of the file's op names.
struct OpKind {
  OperationName name;
  // Those of the latest such op.
  StoredAttributes stored = {UINT64_MAX};
  SortedAttributes sorted;
  std::optional<PropertyLayout> layout;
};

class OpReader {
 public:
  explicit OpReader(FileReader& file)
      : file_(file),
        context_(file.source().context()),
        kinds_(file.op_names().size()),
        unclaimed_(file.ops().remaining()) {}

  OwningOp Read() {
    ByteReader in = file_.ops();
    Block* block = Mutate::CreateBlock();
    Mutate::Insert(block, top_level_, nullptr);
    const auto [num_ops, has_arguments] = in.ReadFlagged();
    if (has_arguments) in.Damaged("the outermost block has arguments");
    if (!ReadOps(in, block, num_ops) || !in.Finish("the section of ops") || !orders_.Apply()) {
      return nullptr;
    }
    Operation* first = block->front();
    if (first && !first->next() && first->name().str() == kModule) {
      Mutate::Remove(first);
      return OwningOp(first);
    }
    const Source& source = file_.source();
    const auto start = FileLineColLoc::Get(StringAttr::Get(context_, source.name()), 0, 0);
    OwningOp module(Mutate::Create({.name = OperationName::Get(context_, kModule),
                                    .location = Locate(source.text().data(), start),
                                    .num_regions = 1}));
    Mutate::MoveBlocks(top_level_, module->region(0));
    return module;
  }

 private:
  Location Locate(const char* position, LocationAttr attribute) {
    Location::Written* record;
    const Location location =
        Location::FromWritten(context_, file_.source().LocationAt(position), record);
    record->attribute = attribute;
    return location;
  }

  // Of what starts at `position`.
  [[gnu::always_inline]] Location ReadLocation(ByteReader& in, const char* position) {
    const uint64_t index = in.ReadNumber();
    if (const Location::Point point = file_.FindNewPoint(in, index); point.file) {
      return Location::FromPoint(context_, file_.source().LocationAt(position), point);
    }
    const Attribute location(file_.Find(in, Family::kAttribute, index));
    if (!location.Is<LocationAttr>()) in.Damaged("a location belongs before this");
    return Locate(position, location.As<LocationAttr>());
  }

  // Each block and value takes a byte or more, so all regions together can have only so many.
  bool Claim(ByteReader& in, uint64_t count) {
    if (count > unclaimed_) return in.Damaged("a region has more in it than the file could hold");
    unclaimed_ -= count;
    return true;
  }

  size_t ReadArity(ByteReader& in, uint64_t count) {
    if (in.CheckCount(count) <= kMaxArity) return in.ok() ? count : 0;
    in.Refuse(StrCat("the op is past the limit of ", kMaxArity,
                     " operands, results, successors or regions"));
    return 0;
  }

  [[gnu::always_inline]] Value ReadOperand(ByteReader& in) {
    llvm::MutableArrayRef<Value> scope(values_.data() + scope_start_,
                                       values_.size() - scope_start_);
    Value* value = in.Pick(scope, in.ReadNumber(), "value");
    if (!value) return {};
    if (!*value) *value = Value(&placeholders_.emplace_back());
    return *value;
  }

  [[gnu::always_inline]] bool Define(ByteReader& in, Value value) {
    if (next_value_ == values_.size()) return in.Damaged("a region has more values than it says");
    if (const Value placeholder = std::exchange(values_[next_value_++], value)) {
      // Each move reverses the list.
      ValueStorage reversed;
      Mutate::ReplaceAllUses(placeholder, Value(&reversed));
      Mutate::ReplaceAllUses(Value(&reversed), value);
    }
    return true;
  }

  bool ReadOps(ByteReader& in, Block* block, uint64_t count) {
    for (size_t left = in.CheckCount(count); left > 0; --left) {
      if (!ReadOp(in, block)) return false;
    }
    return in.ok();
  }

  [[gnu::always_inline]] bool ReadOp(ByteReader& in, Block* block) {
    const char* start = in.position();
    OpKind* kind = in.Pick(kinds_, in.ReadNumber(), "op name");
    const uint8_t has = in.ReadByte();
    OperationParts parts = {.location = ReadLocation(in, start)};
    StoredAttributes stored;
    if (has & kHasAttributes) stored.attributes = std::min(in.ReadNumber(), kHuge) + 1;
    if (has & kHasProperties) stored.properties = std::min(in.ReadNumber(), kHuge) + 1;
    if (has & ~kAllParts) in.Damaged("an op has parts of no known kind");
    if (!in.ok()) return false;
    if (stored != kind->stored && !Recall(in, *kind, stored, parts.location)) return false;

    types_.resize_for_overwrite(has & kHasResults ? ReadArity(in, in.ReadNumber()) : 0);
    for (Type& type : types_) type = Type(file_.Find(in, Family::kType, in.ReadNumber()));
    operands_.resize_for_overwrite(has & kHasOperands ? ReadArity(in, in.ReadNumber()) : 0);
    for (Value& operand : operands_) operand = ReadOperand(in);
    parts.name = kind->name;
    parts.properties = kind->sorted.properties;
    parts.attributes = kind->sorted.attributes;
    parts.operands = operands_;
    parts.result_types = types_;
    if (has & (kHasSuccessors | kHasUseOrders | kHasRegions)) {
      return ReadRestOfOp(in, has, parts, block);
    }
    return in.ok() && Add(in, Mutate::CreateFlat(parts), block);
  }

  [[gnu::always_inline]] bool Add(ByteReader& in, Operation* op, Block* block) {
    Mutate::Insert(op, block, nullptr);
    for (uint32_t i = 0; i < op->num_results(); ++i) {
      if (!Define(in, op->result(i))) return false;
    }
    return true;
  }

  [[gnu::noinline]] bool ReadRestOfOp(ByteReader& in, uint8_t has, OperationParts& parts,
                                      Block* block) {
    successors_.resize(has & kHasSuccessors ? ReadArity(in, in.ReadNumber()) : 0);
    for (Block*& successor : successors_) {
      Block* const* found = in.Pick(blocks_, in.ReadNumber(), "block");
      successor = found ? *found : nullptr;
    }
    std::optional<ByteReader> orders;
    if ((has & kHasUseOrders) && file_.version() >= kUseOrders) {
      orders = in;
      UseOrderReader::Skip(in, types_.size());
    }
    const auto [num_regions, is_isolated] = has & kHasRegions ? in.ReadFlagged() : Flagged{};
    parts.successors = successors_;
    parts.num_regions = ReadArity(in, num_regions);
    if (!in.ok() || !Claim(in, parts.num_regions)) return false;
    Operation* op = Mutate::Create(parts);
    if (!Add(in, op, block)) return false;
    if (orders) orders_.Read(*orders, op->results());
    if (op->regions().empty()) return in.ok();
    if (!is_isolated) return ReadRegions(in, op);
    const llvm::SaveAndRestore scope(scope_start_, values_.size());
    if (file_.version() < kRegionSections) return ReadRegions(in, op);
    ByteReader section = ReadSection(in, Section::kIr);
    return ReadRegions(section, op) && section.Finish("the section of an op's regions");
  }

  bool ReadRegions(ByteReader& in, Operation* op) {
    const llvm::SaveAndRestore depth(depth_, depth_ + 1);
    return llvm::all_of(op->regions(), [&](Region& region) { return ReadRegion(in, region); });
  }

  bool ReadRegion(ByteReader& in, Region& region) {
    const size_t num_blocks = in.ReadCount();
    if (num_blocks == 0) return in.ok();
    if (depth_ > kMaxNesting) {
      return in.Refuse(StrCat("regions nest past the limit of ", kMaxNesting, " levels"));
    }
    const size_t num_values = in.ReadCount();
    if (!in.ok() || !Claim(in, num_blocks + num_values)) return false;
    llvm::SmallVector<Block*, 1> blocks(num_blocks);
    for (Block*& block : blocks) Mutate::Insert(block = Mutate::CreateBlock(), region, nullptr);
    const size_t first_value = values_.size();
    const llvm::SaveAndRestore outer_blocks(blocks_, llvm::ArrayRef(blocks));
    const llvm::SaveAndRestore outer_value(next_value_, first_value);
    values_.resize(first_value + num_values);
    for (Block* block : blocks) {
      const auto [num_ops, has_arguments] = in.ReadFlagged();
      if ((has_arguments && !ReadArguments(in, block)) || !ReadOps(in, block, num_ops)) {
        return false;
      }
    }
    if (next_value_ != values_.size()) return in.Damaged("a region has fewer values than it says");
    values_.resize(first_value);
    return true;
  }

  [[gnu::noinline]] bool ReadArguments(ByteReader& in, Block* block) {
    for (size_t left = in.ReadCount(); left > 0; --left) {
      const auto [index, has_location] = file_.version() >= kOptionalArgumentLocations
                                             ? in.ReadFlagged()
                                             : Flagged{in.ReadNumber(), true};
      const Type type(file_.Find(in, Family::kType, index));
      const Location location = has_location ? ReadLocation(in, in.position()) : Location();
      if (!in.ok() || !Define(in, Mutate::AddArgument(block, type, location))) return false;
    }
    if (file_.version() >= kUseOrders && in.ReadBool()) orders_.Read(in, block->arguments());
    return in.ok();
  }

  // Makes `stored` the latest attributes of `kind`.
  [[gnu::noinline]] bool Recall(ByteReader& in, OpKind& kind, StoredAttributes stored,
                                Location location) {
    const auto [known, is_new] = sorted_.try_emplace({&kind, stored.attributes, stored.properties});
    if (is_new && !Sort(in, kind, stored, location, known->second)) return false;
    kind.stored = stored;
    kind.sorted = known->second;
    return true;
  }

  bool Sort(ByteReader& in, OpKind& kind, StoredAttributes stored, Location location,
            SortedAttributes& sorted) {
    const FileReader::OpName& spelled = file_.op_names()[&kind - kinds_.data()];
    if (!kind.name) {
      const std::string name =
          StrCat(spelled.dialect, spelled.rest.empty() ? "" : ".", spelled.rest);
      if (name.empty() || name.find('\0') != name.npos) {
        return in.Damaged("the name of an op is empty or holds a NUL byte");
      }
      kind.name = OperationName::Get(context_, name);
    }
    OperationParts parts = {.location = location};
    if (stored.attributes) {
      const Attribute found(file_.Find(in, Family::kAttribute, stored.attributes - 1));
      parts.attributes = found.As<DictionaryAttr>();
      if (!parts.attributes) return in.Damaged("the attributes of an op are no dictionary");
    }
    if (stored.properties) {
      parts.properties = ReadProperties(in, kind, spelled.is_registered, stored.properties - 1);
    }
    if (!in.ok()) return false;
    if (const OpDefinition* definition = kind.name.definition()) {
      NoteForm(*definition->dialect, spelled.is_registered ? Form::kCustom
                                     : stored.properties   ? Form::kProperties
                                                           : Form::kAttributes);
      const size_t num_entries = parts.attributes.entries().size() +
                                 parts.properties.As<DictionaryAttr>().entries().size();
      if (!in.Charge(num_entries * sizeof(NamedAttribute))) return false;
      if (const Fault fault = SortAttributes(kind.name, parts.attributes.entries(), parts)) {
        return in.Refuse(fault->message);
      }
    }
    sorted = {parts.properties, parts.attributes};
    return true;
  }

  Attribute ReadProperties(ByteReader& op, OpKind& kind, bool is_registered, uint64_t index) {
    const std::string_view* bytes = op.Pick(file_.properties(), index, "set of properties");
    if (!bytes || !op.Charge(bytes->size())) return {};
    FieldReader in(file_, op.Part(*bytes));
    if (!is_registered) {
      const Attribute properties = in.ReadAttribute();
      return in.Finish("a set of properties") ? properties : Attribute();
    }
    const OpDefinition* definition = kind.name.definition();
    if (definition && !kind.layout) kind.layout.emplace(*definition, file_.version());
    Attribute properties;
    if (!definition) {
      in.Refuse(StrCat("the properties of '", kind.name,
                       "' are encoded by its definition, which graft lacks"),
                HowToLoadDialect(kind.name.dialect()));
    } else if (!kind.layout->unknown().empty()) {
      in.Refuse(StrCat("'", kind.name, "' leaves the encoding of its property '",
                       kind.layout->unknown(), "' to C++"));
    } else {
      properties = kind.layout->Read(in);
      if (in.Finish("a set of properties")) return properties;
      in.AddNote(StrCat("these are the properties of '", kind.name,
                        "', which may have had another definition where they were written"));
    }
    in.AddNote(
        "the program that wrote the file can convert it: --mlir-print-op-generic gives text that "
        "needs no definitions");
    return {};
  }

  void NoteForm(const Dialect& dialect, Form form) {
    if (!dialect.contents().prints_as_read()) return;
    const Source& source = file_.source();
    context_.resources().NoteForm(
        source.first_offset(), source.first_offset() + source.text().size(), dialect.name(), form);
  }

  // Past the end of any list.
  static constexpr uint64_t kHuge = uint64_t{1} << 62;

  FileReader& file_;
  Context& context_;
  std::vector<OpKind> kinds_;
  llvm::DenseMap<std::tuple<OpKind*, uint64_t, uint64_t>, SortedAttributes> sorted_;
  uint64_t unclaimed_;
  uint32_t depth_ = 0;

  // Those of the open regions. One that is not defined yet is null or a placeholder.
  std::vector<Value> values_;
  size_t scope_start_ = 0;
  size_t next_value_ = 0;
  llvm::ArrayRef<Block*> blocks_;
  UseOrderReader orders_;

  // Of the op that is being read.
  llvm::SmallVector<Type, 4> types_;
  llvm::SmallVector<Value, 8> operands_;
  llvm::SmallVector<Block*, 4> successors_;

  std::deque<ValueStorage> placeholders_;
  // Destroyed before the placeholders, which it may use.
  Region top_level_;
};

}  // namespace

OwningOp ReadOps(FileReader& file) { return OpReader(file).Read(); }

}  // namespace graft::internal::bytecode
