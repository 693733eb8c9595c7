#include "ir/ods/tablegen/snapshot_writer.h"

#include <cstddef>
#include <cstring>
#include <map>
#include <utility>

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/xxhash.h"

namespace graft::internal {
namespace {

using llvm::StringRef;

// Those that only document, or hold C++ for a generator.
bool IsLeftOut(const llvm::Record& record, StringRef field, StringRef text) {
  // Only the C++ in a rule calls the builder of an op.
  if (field == "builders") {
    return !record.isSubClassOf("AttrOrTypeDef") && !record.getRecords().getClass("Pattern");
  }
  if (field == "extraClassDeclaration" || field == "extraClassDefinition") {
    return !text.contains("getDefaultDialect");
  }
  return llvm::is_contained(
      {"description", "extraConcreteClassDeclaration", "extraSharedClassDeclaration",
       "extraTraitClassDeclaration", "llvmBuilder", "methods", "mlirBuilder", "structured_op"},
      field);
}

const llvm::Init* FieldOf(const llvm::Record* record, StringRef name) {
  const llvm::RecordVal* field = record ? record->getValue(name) : nullptr;
  return field ? field->getValue() : nullptr;
}

StringRef TextOf(const llvm::Init* value) {
  const auto* text = llvm::dyn_cast_or_null<llvm::StringInit>(value);
  return text ? text->getValue() : "";
}

std::vector<std::string> KeysOf(const llvm::Record& record) {
  const auto text = [&](StringRef field) { return TextOf(FieldOf(&record, field)).trim().str(); };
  const auto dialect = [&](StringRef field) {
    const auto* def = llvm::dyn_cast_or_null<llvm::DefInit>(FieldOf(&record, field));
    return TextOf(FieldOf(def ? def->getDef() : nullptr, "name")).trim().str();
  };
  if (record.isSubClassOf("Dialect")) return {"dialect " + text("name")};
  if (record.isSubClassOf("Op")) {
    const auto [prefix, rest] = record.getName().split('_');
    const std::string name = text("opName").empty() ? record.getName().str() : text("opName");
    return {"op " + dialect("opDialect") + "." + name,
            "opclass " + (rest.empty() ? prefix : rest).str()};
  }
  if (record.isSubClassOf("AttrOrTypeDef")) {
    if (dialect("dialect") == "builtin") return {};
    const char* family = record.isSubClassOf("TypeDef") ? "type " : "attr ";
    return {family + dialect("dialect") + "." + text("mnemonic"), "class " + text("cppClassName")};
  }
  if (record.isSubClassOf("EnumInfo")) return {"enum " + text("className")};
  if (record.isSubClassOf("AttrInterface") || record.isSubClassOf("TypeInterface")) {
    return {"interface " + text("cppInterfaceName")};
  }
  return {};
}

// Places in the output are offsets, since it moves as it grows.
class Writer {
 public:
  Writer() { Allocate(sizeof(Snapshot)); }

  void PutFiles(llvm::ArrayRef<TriedFile> files) {
    PutItems<SnapshotFile>(offsetof(Snapshot, files), files, [&](size_t at, const TriedFile& file) {
      PutChars(at + offsetof(SnapshotFile, path), file.path);
      Put<uint32_t>(at + offsetof(SnapshotFile, exists), file.hash.has_value());
      Put(at + offsetof(SnapshotFile, hash), file.hash.value_or(0));
    });
  }

  void PutError(StringRef message, FilePlace place) {
    PutChars(offsetof(Snapshot, error), message);
    Put(offsetof(Snapshot, error_place), place);
  }

  void PutRecords(const llvm::RecordKeeper& records, bool definitions_only,
                  llvm::function_ref<FilePlace(llvm::SMLoc)> locate) {
    std::multimap<std::string, const llvm::Record*> index;
    for (const auto& [name, record] : records.getDefs()) {
      for (std::string& key : KeysOf(*record)) index.emplace(std::move(key), record.get());
      if (!definitions_only) index.emplace("def " + name, record.get());
    }
    Put<uint32_t>(offsetof(Snapshot, knows_patterns), records.getClass("Pattern") != nullptr);
    PutItems<IndexEntry>(offsetof(Snapshot, index), index, [&](size_t at, const auto& entry) {
      PutChars(at + offsetof(IndexEntry, key), entry.first);
      PutLink(at + offsetof(IndexEntry, record), Reserve(entry.second));
    });
    while (!pending_.empty()) {
      const llvm::Record* record = pending_.pop_back_val();
      Fill(*record);
      if (definitions_only) continue;
      PutItems<FilePlace>(places_[record] + offsetof(Record, places), record->getLoc(),
                          [&](size_t at, llvm::SMLoc place) { Put(at, locate(place)); });
    }
  }

  std::string Finish() && {
    Put<uint32_t>(offsetof(Snapshot, size), out_.size());
    Put(offsetof(Snapshot, hash), llvm::xxh3_64bits(StringRef(out_).drop_front(sizeof(uint64_t))));
    return std::move(out_);
  }

 private:
  size_t Allocate(size_t size) {
    const size_t at = out_.size();
    out_.append(llvm::alignTo(size, 4), '\0');
    return at;
  }

  template <typename T>
  void Put(size_t at, T value) {
    std::memcpy(&out_[at], &value, sizeof(value));
  }
  void PutLink(size_t at, size_t target) { Put(at, static_cast<int32_t>(target - at)); }
  void PutSpan(size_t at, size_t first, size_t size) {
    PutLink(at, first);
    Put<uint32_t>(at + sizeof(int32_t), size);
  }

  void PutChars(size_t at, StringRef text) {
    const auto [entry, is_new] = texts_.try_emplace(text, out_.size());
    if (is_new) out_.replace(Allocate(text.size()), text.size(), text);
    PutSpan(at, entry->second, text.size());
  }

  template <typename T, typename Range, typename PutItem>
  void PutItems(size_t at, const Range& items, PutItem put_item) {
    size_t next = Allocate(items.size() * sizeof(T));
    PutSpan(at, next, items.size());
    for (const auto& item : items) put_item(std::exchange(next, next + sizeof(T)), item);
  }

  using Named = std::pair<StringRef, const llvm::Init*>;
  void PutNamed(size_t at, llvm::ArrayRef<Named> values) {
    PutItems<NamedValue>(at, values, [&](size_t item, const Named& named) {
      PutChars(item + offsetof(NamedValue, name), named.first);
      PutLink(item + offsetof(NamedValue, value), Write(named.second));
    });
  }

  size_t Reserve(const llvm::Record* record) {
    const auto [entry, is_new] = places_.try_emplace(record, out_.size());
    if (!is_new) return entry->second;
    pending_.push_back(record);
    return Allocate(sizeof(Record));
  }

  void Fill(const llvm::Record& record) {
    const size_t at = places_[&record];
    PutChars(at + offsetof(Record, name), record.getName());
    Put<uint32_t>(at + offsetof(Record, id), record.getID());
    Put<uint32_t>(at + offsetof(Record, is_anonymous), record.isAnonymous());
    PutItems<Chars>(
        at + offsetof(Record, classes), record.getSuperClasses(),
        [&](size_t item, const llvm::Record* base) { PutChars(item, base->getName()); });
    std::vector<Named> fields;
    for (const llvm::RecordVal& field : record.getValues()) {
      const llvm::Init* value = field.getValue();
      const auto* list = llvm::dyn_cast<llvm::ListInit>(value);
      const bool is_empty = llvm::isa<llvm::UnsetInit>(value) || (list && list->empty()) ||
                            (llvm::isa<llvm::StringInit>(value) && TextOf(value).empty());
      if (is_empty || IsLeftOut(record, field.getName(), TextOf(value))) continue;
      fields.emplace_back(field.getName(), value);
    }
    PutNamed(at + offsetof(Record, fields), fields);
  }

  size_t Write(const llvm::Init* value) {
    const auto [entry, is_new] = places_.try_emplace(value, out_.size());
    if (!is_new) return entry->second;
    const size_t at = Allocate(sizeof(RecordValue));
    Put(at, WritePayload(at + sizeof(RecordValue::Kind), value));
    return at;
  }

  RecordValue::Kind WritePayload(size_t at, const llvm::Init* value) {
    using enum RecordValue::Kind;
    std::vector<Named> elements;
    if (llvm::isa<llvm::UnsetInit>(value)) return kUnset;
    if (const auto* bit = llvm::dyn_cast<llvm::BitInit>(value)) {
      Put<int64_t>(at, bit->getValue());
      return kInteger;
    }
    if (const auto* integer = llvm::dyn_cast<llvm::IntInit>(value)) {
      Put(at, integer->getValue());
      return kInteger;
    }
    if (const auto* def = llvm::dyn_cast<llvm::DefInit>(value)) {
      PutLink(at, Reserve(def->getDef()));
      return kRecord;
    }
    if (const auto* list = llvm::dyn_cast<llvm::ListInit>(value)) {
      for (const llvm::Init* element : *list) elements.emplace_back("", element);
      PutNamed(at, elements);
      return kList;
    }
    if (const auto* dag = llvm::dyn_cast<llvm::DagInit>(value)) {
      elements.emplace_back(dag->getNameStr(), dag->getOperator());
      for (unsigned i = 0; i < dag->getNumArgs(); ++i) {
        elements.emplace_back(dag->getArgNameStr(i), dag->getArg(i));
      }
      PutNamed(at, elements);
      return kDag;
    }
    PutChars(at, value->getAsUnquotedString());
    return llvm::isa<llvm::StringInit>(value) ? kString : kOther;
  }

  std::string out_;
  llvm::StringMap<size_t> texts_;
  // Of records and values.
  llvm::DenseMap<const void*, size_t> places_;
  llvm::SmallVector<const llvm::Record*, 0> pending_;
};

}  // namespace

FilePlace PlaceOf(const llvm::SourceMgr& buffers, llvm::ArrayRef<TriedFile> files,
                  llvm::SMLoc place) {
  const unsigned id = place.isValid() ? buffers.FindBufferContainingLoc(place) : 0;
  if (id == 0) return {0, UINT32_MAX};
  const llvm::MemoryBuffer& buffer = *buffers.getMemoryBuffer(id);
  const auto remaining = static_cast<uint32_t>(buffer.getBufferEnd() - place.getPointer());
  if (id == 1) return {0, remaining};
  const auto* file = llvm::find_if(
      files, [&](const TriedFile& each) { return each.path == buffer.getBufferIdentifier(); });
  if (file == files.end()) return {0, UINT32_MAX};
  return {static_cast<uint32_t>(file - files.begin()), remaining};
}

std::string WriteRecords(const llvm::RecordKeeper& records, const llvm::SourceMgr& buffers,
                         llvm::ArrayRef<TriedFile> files, bool definitions_only) {
  Writer writer;
  if (!definitions_only) writer.PutFiles(files);
  writer.PutRecords(records, definitions_only,
                    [&](llvm::SMLoc place) { return PlaceOf(buffers, files, place); });
  return std::move(writer).Finish();
}

std::string WriteFailure(StringRef message, FilePlace place, llvm::ArrayRef<TriedFile> files) {
  Writer writer;
  writer.PutFiles(files);
  writer.PutError(message, place);
  return std::move(writer).Finish();
}

}  // namespace graft::internal
